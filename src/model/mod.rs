//! A model, and the everyday operations on what it holds.

mod annotations;
mod bundle;
mod charms;
mod config;
mod constraints;
mod deploy;
mod expose;
mod handles;
pub mod logs;
mod machines;
mod refresh;
mod relations;
mod removal;
mod remove;
mod resources;
mod scale;
mod secrets;
mod status;
pub mod tasks;
mod units;
pub mod wait;

pub use self::charms::Deployed;
pub use self::config::{ConfigOption, ModelSetting};
pub use self::deploy::Deploy;
pub use self::expose::Expose;
pub use self::handles::{Application, Machine, Unit};
pub use self::machines::AddMachine;
pub use self::refresh::Refresh;
pub use self::removal::Remove;
pub use self::resources::AttachResource;
pub use self::secrets::{AddSecret, UpdateSecret, UserSecret};
pub use self::units::{AddUnits, Resolve};
use crate::compat::Release;
use crate::connection::{Config, Connection};
use crate::error::invalid;
use crate::store::Store;
use crate::tags::ModelTag;
use crate::types::ModelType;
use crate::{Error, ErrorKind, Result};

/// A model. Clones share one [`Connection`].
#[derive(Clone, Debug)]
pub struct Model {
    connection: Connection,
    tag: ModelTag,
}

impl Model {
    /// Connects to the model that the configuration names.
    pub async fn connect(config: Config) -> Result<Self> {
        if config.model.is_none() {
            return Err(Error::msg(ErrorKind::InvalidConfig, "no model is chosen; name one with `Config::model`"));
        }
        Self::new(Connection::connect(config).await?)
    }

    /// Connects to the model that `juju status` would use.
    pub async fn connect_current() -> Result<Self> {
        Self::connect(Store::from_env()?.current_model()?).await
    }

    /// Uses a connection that is already open. It must be to a model.
    pub fn new(connection: Connection) -> Result<Self> {
        let tag = connection.model_tag().cloned().ok_or_else(|| {
            invalid("this connection is to a controller; `Connection::open_model` gives one to a model")
        })?;
        Ok(Self { connection, tag })
    }

    /// The connection, for calling facades directly.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The model's tag, whose id is its UUID.
    pub fn tag(&self) -> &ModelTag {
        &self.tag
    }

    /// Asks for the model's name, without its owner's.
    pub async fn name(&self) -> Result<String> {
        self.setting("name").await
    }

    /// Asks whether the model runs on machines or on Kubernetes.
    pub async fn model_type(&self) -> Result<ModelType> {
        Ok(if self.setting("type").await? == "kubernetes" { ModelType::Caas } else { ModelType::Iaas })
    }

    pub(crate) fn release(&self) -> Release {
        self.connection.release()
    }

    /// A text value of the model's configuration, or nothing.
    async fn setting(&self, key: &str) -> Result<String> {
        let config = self.config().await?;
        Ok(config.get(key).and_then(|entry| entry.value.as_str()).unwrap_or_default().to_owned())
    }
}
