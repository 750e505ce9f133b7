//! What a connection needs to know before it dials.

mod credentials;
mod dialing;
mod interaction;
mod origin;
mod reconnect;
#[cfg(not(target_family = "wasm"))]
mod route;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use juju_api_facades::__private::Extensions;
use juju_api_facades::facades::Extension;
use juju_api_transport::{Connector, Target, Transport};

pub(crate) use self::credentials::Login;
pub use self::credentials::{Cookie, Credentials};
use self::dialing::Dialing;
pub use self::interaction::Visit;
pub(crate) use self::origin::Origin;
pub use self::reconnect::Reconnect;
use super::Connection;
use crate::names::ModelName;
use crate::tags::ModelTag;

pub(crate) type BoxError = Box<dyn std::error::Error + Send + Sync>;
type Ask<In, Out> = Arc<dyn Fn(In) -> BoxFuture<'static, Result<Out, BoxError>> + Send + Sync>;
/// Wraps a socket whose calls have this timeout.
pub(crate) type Middleware = Arc<dyn Fn(Arc<dyn Transport>, Duration) -> Arc<dyn Transport> + Send + Sync>;

#[derive(Clone, Debug)]
pub(crate) enum ModelChoice {
    Uuid(String),
    /// It carries the code that looks it up, which only a program that names a model then links.
    Named(NamedModel, fn(Config, NamedModel) -> BoxFuture<'static, crate::Result<Connection>>),
}

#[derive(Clone, Debug)]
pub(crate) enum NamedModel {
    Typed(String),
    /// A model that a cache lists under this name.
    Cached {
        tag: ModelTag,
        name: ModelName,
    },
}

/// Where a controller is, who logs in, and how the connection behaves.
///
/// One built with [`Config::new`] reads no Juju file.
///
/// ```
/// use juju_api::{Config, Credentials};
///
/// # let pem = "";
/// let config = Config::new(["192.0.2.5:17070", "[2001:db8::5]:17070"])
///     .ca_cert(pem)
///     .credentials(Credentials::password("admin", "hunter2"));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Config {
    pub(crate) target: Target,
    pub(crate) model: Option<ModelChoice>,
    pub(crate) credentials: Option<Ask<(), Credentials>>,
    pub(crate) ask_password: Option<Ask<String, String>>,
    pub(crate) ask_to_visit: Option<Arc<dyn Fn(Visit) + Send + Sync>>,
    pub(crate) dialing: Dialing,
    pub(crate) middleware: Vec<Middleware>,
    pub(crate) extensions: Extensions,
    pub(crate) login_timeout: Duration,
    pub(crate) reconnect: Reconnect,
    pub(crate) follow_migration: bool,
    pub(crate) origin: Option<Arc<dyn Origin>>,
}

impl Config {
    /// A controller at these addresses: `host:port` or `[ipv6]:port`, with an optional path prefix.
    pub fn new(addresses: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            target: Target::new(addresses),
            model: None,
            credentials: None,
            ask_password: None,
            ask_to_visit: None,
            dialing: Dialing::new(),
            middleware: Vec::new(),
            extensions: Extensions::default(),
            login_timeout: Duration::from_secs(60),
            reconnect: Reconnect::default(),
            follow_migration: false,
            origin: None,
        }
    }

    /// Logs in to the model with this name: `[owner/]model`, by default one of the user's own.
    ///
    /// Connecting first asks the controller for its UUID, a step that [`model_uuid`](Self::model_uuid) saves.
    pub fn model(self, name: impl Into<String>) -> Self {
        self.named_model(NamedModel::Typed(name.into()))
    }

    /// Logs in to the model with this UUID, and not to the controller.
    pub fn model_uuid(mut self, uuid: impl Into<String>) -> Self {
        self.model = Some(ModelChoice::Uuid(uuid.into()));
        self
    }

    /// Logs in to a cached model, or looks its name up if the controller no longer has it.
    pub(crate) fn cached_model(self, tag: ModelTag, name: ModelName) -> Self {
        self.named_model(NamedModel::Cached { tag, name })
    }

    fn named_model(mut self, model: NamedModel) -> Self {
        self.model =
            Some(ModelChoice::Named(model, |config, model| Box::pin(Connection::connect_by_name(config, model))));
        self
    }

    /// Logs in to the controller, even if a model was chosen before.
    pub fn without_model(mut self) -> Self {
        self.model = None;
        self
    }

    /// Sets the credentials to log in with.
    pub fn credentials(self, credentials: Credentials) -> Self {
        self.credentials_with(move || std::future::ready(Ok::<_, BoxError>(credentials.clone())))
    }

    /// Asks for credentials before every login, so that a long-lived connection outlasts them.
    pub fn credentials_with<F, E>(mut self, fetch: impl Fn() -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Credentials, E>> + Send + 'static,
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        self.credentials = Some(boxed(move |()| fetch()));
        self
    }

    /// Asks for the named local user's password when their macaroons have expired.
    ///
    /// Without this, such a login fails and says that the user must log in again.
    pub fn ask_password<F, E>(mut self, ask: impl Fn(String) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<String, E>> + Send + 'static,
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        self.ask_password = Some(boxed(ask));
        self
    }

    /// Allows logins that need a browser. `show` tells the person where to go, and must not block.
    ///
    /// Without this, such a login fails and says that the user must log in again.
    pub fn ask_to_visit(mut self, show: impl Fn(Visit) + Send + Sync + 'static) -> Self {
        self.ask_to_visit = Some(Arc::new(show));
        self
    }

    /// Opens sockets with this, and not by dialling TLS and WebSocket.
    pub fn connector(mut self, connector: impl Connector) -> Self {
        self.dialing = Dialing::own(connector);
        self
    }

    /// Wraps every socket, before its login. Middleware added later sees each call earlier.
    ///
    /// It need only implement [`Transport::call`]: the other methods reach the socket anyway.
    pub fn middleware<T: Transport>(mut self, wrap: impl Fn(Arc<dyn Transport>) -> T + Send + Sync + 'static) -> Self {
        self.middleware.push(super::middleware::layer(wrap));
        self
    }

    /// Makes every client of a facade negotiate the versions that `E` adds to it, including the clients behind `Model`
    /// and `Controller`.
    ///
    /// ```
    /// juju_api::facade! {
    ///     pub NewApplication extends juju_api::facades::Application;
    ///     v23: v22 {}
    /// }
    ///
    /// let config = juju_api::Config::new(["192.0.2.5:17070"]).extend::<NewApplication>();
    /// ```
    pub fn extend<E: Extension>(mut self) -> Self {
        self.extensions.add(E::INFO);
        self
    }

    /// Sets how long one address may take to open a socket. The default is 15 seconds.
    pub fn dial_timeout(mut self, timeout: Duration) -> Self {
        self.target.dial_timeout = timeout;
        self
    }

    /// Sets how long each step of a login may take, unless it waits for a person. The default is a minute.
    pub fn login_timeout(mut self, timeout: Duration) -> Self {
        self.login_timeout = timeout;
        self
    }

    /// Sets how long a call may take, any reconnection included. The default is five minutes; watchers are exempt.
    pub fn call_timeout(mut self, timeout: Duration) -> Self {
        self.target.call_timeout = timeout;
        self
    }

    /// Sets the time between pings. A dead link is noticed within twice this. The default is 30 seconds.
    ///
    /// Juju disconnects an agent, but not a user, after three minutes without a ping. JAAS does so after 90 seconds.
    pub fn keepalive(mut self, period: Duration) -> Self {
        self.target.keepalive = period;
        self
    }

    /// Sets the largest reply accepted, in bytes. The default is 256 MiB.
    pub fn max_message_size(mut self, bytes: usize) -> Self {
        self.target.max_message_size = bytes;
        self
    }

    /// Sets what to do when the socket is lost. The default keeps trying for two minutes.
    pub fn reconnect(mut self, reconnect: Reconnect) -> Self {
        self.reconnect = reconnect;
        self
    }

    /// Follows a migrated model to its new controller, which sends the credentials there.
    pub fn follow_migration(mut self, follow: bool) -> Self {
        self.follow_migration = follow;
        self
    }

    pub(crate) fn http_connector(&self) -> crate::Result<Arc<dyn Connector>> {
        Ok(self.dialing.connector(self.login_timeout)?)
    }

    /// Returns the addresses, trust and limits that a [`Connector`] will be given.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Returns the UUID of the model to log in to, unless none was chosen or its name has yet to be looked up.
    pub fn chosen_model(&self) -> Option<&str> {
        match &self.model {
            Some(ModelChoice::Uuid(uuid)) => Some(uuid),
            Some(ModelChoice::Named(NamedModel::Cached { tag, .. }, _)) => Some(tag.id()),
            _ => None,
        }
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let model: &dyn fmt::Debug = match &self.model {
            Some(ModelChoice::Named(model, _)) => model,
            other => other,
        };
        f.debug_struct("Config")
            .field("target", &self.target)
            .field("model", model)
            .field("reconnect", &self.reconnect)
            .finish_non_exhaustive()
    }
}

fn boxed<In, Out, F, E>(ask: impl Fn(In) -> F + Send + Sync + 'static) -> Ask<In, Out>
where
    F: Future<Output = Result<Out, E>> + Send + 'static,
    E: Into<BoxError>,
{
    Arc::new(move |input| {
        let answer = ask(input);
        Box::pin(async { answer.await.map_err(Into::into) })
    })
}
