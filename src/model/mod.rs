//! A model, and the operations on its applications, units, machines and secrets.
//!
//! Start at [`Model`]. It returns the handles [`Application`], [`Unit`] and [`Machine`], which are only names: making one
//! asks the controller nothing. An operation returns when the controller has accepted it. To know when the charms have
//! acted on it, [`wait`].
//!
//! ```no_run
//! use juju_api::model::{Deploy, Model, wait::Wait};
//!
//! # async fn example() -> juju_api::Result<()> {
//! let model = Model::connect_current().await?;
//! let database = model.deploy(Deploy::new("postgresql").channel("14/stable")).await?;
//! let pool = model.deploy("pgbouncer").await?;
//! model.integrate(&pool, &database).await?;
//! model.wait(Wait::active([&database, &pool])).await?;
//! # Ok(()) }
//! ```

mod annotations;
mod blocks;
mod bundle;
mod charms;
mod config;
mod constraints;
mod deploy;
mod expose;
mod fast_forward;
mod handles;
pub mod history;
mod inspect;
mod journal;
pub mod logs;
mod machines;
mod placement;
mod provisioning;
mod refresh;
mod relations;
mod removal;
mod removal_preview;
mod remove;
mod resolve;
mod resources;
mod scale;
mod secret_backend;
mod secrets;
pub mod spaces;
#[cfg(feature = "ssh")]
pub mod ssh;
pub mod ssh_keys;
mod status;
pub mod storage;
mod suspension;
pub mod tasks;
mod units;
pub mod wait;

use std::sync::{Arc, OnceLock};

pub use self::charms::Deployed;
pub(crate) use self::charms::ModelCharm;
pub use self::config::{ConfigOption, ModelSetting};
pub use self::deploy::Deploy;
pub(crate) use self::deploy::{BundleDeploy, Platform, built_for, has_image};
pub use self::expose::Expose;
pub use self::handles::{Application, Machine, Unit};
use self::journal::Journal;
pub use self::machines::AddMachine;
pub use self::provisioning::SetBase;
pub use self::refresh::Refresh;
pub use self::removal::Remove;
pub use self::resolve::Resolve;
pub use self::resources::AttachResource;
pub use self::secrets::{AddSecret, UpdateSecret, UserSecret};
pub use self::units::AddUnits;
use crate::compat::Release;
use crate::connection::{Config, Connection};
use crate::error::invalid;
use crate::tags::ModelTag;
use crate::types::ModelType;
use crate::{Error, ErrorKind, Result};

const KUBERNETES: &str = "kubernetes";

/// A model. Clones share one [`Connection`], and the record of changes that a [`wait`](Self::wait) follows.
#[derive(Clone, Debug)]
pub struct Model {
    connection: Connection,
    tag: ModelTag,
    /// `None` if changes are not tracked.
    journal: Option<Arc<Journal>>,
    is_on_kubernetes: Arc<OnceLock<bool>>,
}

impl Model {
    /// Connects to the model that the configuration names.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig) if the configuration names no model, and otherwise
    /// as [`Connection::connect`] does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::{Model, Store};
    /// # async fn example() -> juju_api::Result<()> {
    /// let model = Model::connect(Store::from_env()?.model("production:shop")?).await?;
    /// # Ok(()) }
    /// ```
    pub async fn connect(config: Config) -> Result<Self> {
        if config.model.is_none() {
            return Err(Error::msg(ErrorKind::InvalidConfig, "no model is chosen; name one with `Config::model`"));
        }
        Self::new(Connection::connect(config).await?)
    }

    /// Wraps an open connection to a model.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidInput`](crate::ErrorKind::InvalidInput) if the connection is to a controller.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Model;
    /// # fn example(connection: juju_api::Connection) -> juju_api::Result<()> {
    /// let model = Model::new(connection)?;
    /// # Ok(()) }
    /// ```
    pub fn new(connection: Connection) -> Result<Self> {
        let tag = connection.model_tag().cloned().ok_or_else(|| {
            invalid("this connection is to a controller; `Connection::open_model` opens one to a model")
        })?;
        Ok(Self { connection, tag, journal: Some(Arc::default()), is_on_kubernetes: Arc::default() })
    }

    /// Returns the connection, for calling facades directly.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Returns the model's tag, whose id is its UUID.
    pub fn tag(&self) -> &ModelTag {
        &self.tag
    }

    /// Returns the model's name, without its owner's.
    ///
    /// # Errors
    ///
    /// Fails as [`config`](Self::config) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// println!("connected to {}", model.name().await?);
    /// # Ok(()) }
    /// ```
    pub async fn name(&self) -> Result<String> {
        self.setting("name").await
    }

    /// Returns whether the model runs on machines or on Kubernetes.
    ///
    /// # Errors
    ///
    /// Fails as [`config`](Self::config) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// use juju_api::types::ModelType;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let is_kubernetes = model.model_type().await? == ModelType::Caas;
    /// # Ok(()) }
    /// ```
    pub async fn model_type(&self) -> Result<ModelType> {
        Ok(if self.setting("type").await? == KUBERNETES { ModelType::Caas } else { ModelType::Iaas })
    }

    /// Asks only once. A mock or a recording that has no answer stands for a model on machines.
    async fn is_on_kubernetes(&self) -> Result<bool> {
        if let Some(known) = self.is_on_kubernetes.get() {
            return Ok(*known);
        }
        let config = match async { self.connection.model_config()?.__optional().model_get().await }.await {
            Err(error) if error.is_unsupported() => return Ok(false),
            config => config?,
        };
        Ok(*self.is_on_kubernetes.get_or_init(|| config.get("type").is_some_and(|kind| kind.value == KUBERNETES)))
    }

    pub(crate) fn release(&self) -> Release {
        self.connection.release()
    }

    /// Returns a string from the model's configuration, or an empty one.
    async fn setting(&self, key: &str) -> Result<String> {
        let config = self.config().await?;
        Ok(config.get(key).and_then(|entry| entry.value.as_str()).unwrap_or_default().to_owned())
    }
}
