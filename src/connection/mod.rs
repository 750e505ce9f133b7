//! Connecting, logging in, and reconnecting when a socket is lost.
//!
//! A [`Config`] says where the controller is and which [`Credentials`] to use. A [`Connection`] made from it has a client
//! for every facade, and follows its [`Reconnect`] policy after a failure. A read that is cut is repeated on the new
//! socket. A write is never sent twice: its error says that it [may have been applied](crate::Error::may_have_been_applied).
//!
//! ```no_run
//! use juju_api::connection::{Config, Connection, Credentials, Reconnect};
//!
//! # async fn example(pem: &str) -> juju_api::Result<()> {
//! let config = Config::new(["192.0.2.5:17070"])
//!     .ca_cert(pem)
//!     .credentials(Credentials::password("admin", "hunter2"))
//!     .reconnect(Reconnect::forever());
//! let clouds = Connection::connect(config).await?.cloud()?.clouds().await?;
//! # Ok(()) }
//! ```

mod accessors;
mod auth;
pub(crate) mod config;
pub(crate) mod errors;
mod http;
mod link;
mod lookup;
mod middleware;
mod public;
mod recovery;
mod state;
mod supervisor;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use futures_util::Stream;
use juju_api_facades::__private::{Handle, call_raw};
use juju_api_transport::Target;
use serde_json::Value;

use self::auth::Identity;
pub use self::auth::Migration;
use self::config::ModelChoice;
pub use self::config::{Config, Cookie, Credentials, Reconnect, Visit};
use self::link::Link;
pub use self::state::ConnectionState;
use crate::compat::Release;
use crate::tags::{ControllerTag, ModelTag, UserTag};
use crate::types::Version;
use crate::{Call, Facade, RawCall, Result};

/// A connection to a controller, or to one of its models.
///
/// It pings by itself, and logs in again when its socket is lost. Clones share the socket, which
/// closes when the last clone, facade client and watcher has been dropped.
///
/// ```no_run
/// use juju_api::{Config, Connection, Credentials};
///
/// # async fn example(pem: &str) -> juju_api::Result<()> {
/// let config = Config::new(["192.0.2.5:17070"])
///     .ca_cert(pem)
///     .credentials(Credentials::password("admin", "hunter2"));
/// let connection = Connection::connect(config).await?;
/// connection.pinger()?.ping().await?;
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Connection {
    link: Arc<Link>,
}

impl Connection {
    /// Dials the controller and logs in.
    ///
    /// A controller that cannot be reached is an error at once, unless the configuration says
    /// [`Reconnect::forever`](crate::Reconnect::forever). One that is upgrading is waited for.
    ///
    /// # Errors
    ///
    /// Fails with [`Unreachable`](crate::ErrorKind::Unreachable) if no address answers,
    /// [`Certificate`](crate::ErrorKind::Certificate) if the certificate is not trusted, and as
    /// [unauthorized](crate::Error::is_unauthorized) if the credentials are refused. A model that does not exist is
    /// [not found](crate::Error::is_not_found), and one that has moved is [`Migrated`](crate::ErrorKind::Migrated).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::{Connection, Store};
    /// # async fn example() -> juju_api::Result<()> {
    /// let connection = Connection::connect(Store::from_env()?.current_controller()?).await?;
    /// println!("logged in to {:?}", connection.server_version());
    /// # Ok(()) }
    /// ```
    pub async fn connect(config: Config) -> Result<Self> {
        let model = match config.model.clone() {
            None => None,
            Some(ModelChoice::Uuid(uuid)) => Some(ModelTag::new(uuid)?),
            Some(ModelChoice::Named(model, connect)) => return connect(config, model).await,
        };
        let (home, policy) = (config.target.clone(), config.reconnect);
        Self::open(Arc::new(Identity::new(config)), home, model, policy).await
    }

    /// Opens a connection to a model of the same controller, as the same user and with the same settings.
    ///
    /// # Errors
    ///
    /// Fails as [`connect`](Self::connect) does. A model that the user cannot read is
    /// [unauthorized](crate::Error::is_unauthorized).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// use juju_api::tags::ModelTag;
    /// # async fn example(connection: juju_api::Connection) -> juju_api::Result<()> {
    /// let tag = ModelTag::new("6b1f0a52-7c3d-4e8f-9a10-2b3c4d5e6f70")?;
    /// let status = connection.open_model(&tag).await?.client()?.full_status(&Default::default()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn open_model(&self, model: &ModelTag) -> Result<Self> {
        self.open_sibling(Some(ModelTag::new(model.id())?), self.link.policy).await
    }

    /// Opens a connection to the controller itself, as the same user and with the same settings.
    ///
    /// # Errors
    ///
    /// Fails as [`connect`](Self::connect) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(connection: juju_api::Connection) -> juju_api::Result<()> {
    /// let clouds = connection.open_controller().await?.cloud()?.clouds().await?;
    /// # Ok(()) }
    /// ```
    pub async fn open_controller(&self) -> Result<Self> {
        self.open_sibling(None, self.link.policy).await
    }

    /// Opens a connection that logs in only once, for a caller that paces the logins of many.
    pub(crate) async fn open_model_once(&self, model: &ModelTag) -> Result<Self> {
        self.open_sibling(Some(model.clone()), Reconnect::never()).await
    }

    pub(crate) fn reconnects(&self) -> bool {
        self.link.reconnects()
    }

    async fn open_sibling(&self, model: Option<ModelTag>, policy: Reconnect) -> Result<Self> {
        let home = self.link.latest_login().home.clone();
        Self::open(self.link.identity.clone(), home, model, policy).await
    }

    async fn open(identity: Arc<Identity>, home: Target, model: Option<ModelTag>, policy: Reconnect) -> Result<Self> {
        let link = supervisor::start(identity, home, model, policy).await?;
        Ok(Self { link: Arc::new(link) })
    }

    /// Returns a client for any declared facade, including your own.
    ///
    /// # Errors
    ///
    /// Fails as [unsupported](crate::Error::is_unsupported) if this connection serves none of the declared versions.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// use juju_api::facades::Pinger;
    /// # async fn example(connection: juju_api::Connection) -> juju_api::Result<()> {
    /// connection.facade::<Pinger>()?.ping().await?;
    /// # Ok(()) }
    /// ```
    pub fn facade<F: Facade>(&self) -> Result<F> {
        Handle::client(self.link.clone())
    }

    /// Calls a method by its wire names, for facades that are not declared.
    ///
    /// # Errors
    ///
    /// The call fails with [`Refused`](crate::ErrorKind::Refused) if the controller refuses it. A raw call is never
    /// repeated after a lost connection.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::RawCall;
    /// # async fn example(connection: juju_api::Connection) -> juju_api::Result<()> {
    /// let reply = connection.call(RawCall::new("Pinger", "Ping")).await?;
    /// # Ok(()) }
    /// ```
    pub fn call(&self, call: RawCall) -> Call<Value> {
        call_raw(self.link.clone(), call)
    }

    /// Returns the model that this is a connection to, unless it is to the controller itself.
    pub fn model_tag(&self) -> Option<&ModelTag> {
        self.link.model.as_ref()
    }

    /// Returns the controller, if it named itself at login.
    pub fn controller_tag(&self) -> Option<ControllerTag> {
        self.link.latest_login().controller.clone()
    }

    /// Returns the user who is logged in, or `None` for an agent.
    pub fn user(&self) -> Option<UserTag> {
        self.link.latest_login().user.clone()
    }

    /// Returns the controller's release at the latest login, if it said.
    ///
    /// A connection to JAAS itself, and not to a model, has the release of the oldest controller behind it.
    pub fn server_version(&self) -> Option<Version> {
        self.link.latest_login().session.server_version.clone()
    }

    pub(crate) fn release(&self) -> Release {
        Release::new(self.server_version())
    }

    /// Returns the release of the controller that hosts a model. JAAS reports that of its oldest controller, except
    /// in a login to the model.
    pub(crate) async fn release_hosting(&self, model: &ModelTag) -> Result<Release> {
        Ok(if self.is_jaas() { self.open_model(model).await?.release() } else { self.release() })
    }

    pub(crate) fn is_jaas(&self) -> bool {
        self.link.latest_login().is_jaas
    }

    pub(crate) fn config(&self) -> &Config {
        &self.link.identity.config
    }

    /// Returns the limit on one call, and the time within which a dead socket is noticed.
    pub(crate) fn timeouts(&self) -> (Duration, Duration) {
        let target = &self.link.identity.config.target;
        (target.call_timeout, target.keepalive.saturating_mul(2))
    }

    /// Returns each facade's wire name and the versions that the controller offered at the latest login.
    pub fn served_facades(&self) -> crate::types::Map<Vec<u32>> {
        self.link.latest_login().session.facades.clone()
    }

    /// Returns the controller's addresses, as configured and as listed at login, with the one in use first.
    pub fn addresses(&self) -> Vec<String> {
        self.link.latest_login().target.addresses.clone()
    }

    /// Returns whether the socket is up.
    pub fn state(&self) -> ConnectionState {
        self.link.status.state()
    }

    /// Returns the state now, then each change, until [`Closed`](ConnectionState::Closed).
    ///
    /// A slow reader gets the newest state and misses those between. The stream does not keep the
    /// connection open.
    pub fn states(&self) -> impl Stream<Item = ConnectionState> + Send + Unpin + use<> {
        self.link.status.states()
    }

    /// Ends every call, watcher, upload and log stream, for every clone, and waits until the socket has closed.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(connection: juju_api::Connection) {
    /// connection.close().await;
    /// assert!(!connection.state().is_connected());
    /// # }
    /// ```
    pub async fn close(&self) {
        self.link.close().await;
    }
}

impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connection")
            .field("model", &self.link.model)
            .field("state", &self.state())
            .finish_non_exhaustive()
    }
}
