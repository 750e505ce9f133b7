use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::Stream;

use crate::address::redact;
use crate::managed::Provides;
use crate::{Download, HttpRequest, HttpResponse, Proxy, Transport, TransportError};

/// The messages of a one-way stream, such as a model's log. Dropping it closes its socket.
///
/// It ends without an error only if the server closed it deliberately. A socket that is cut yields an error of kind
/// [`Disconnected`](crate::TransportErrorKind::Disconnected) first.
pub type MessageStream = Pin<Box<dyn Stream<Item = Result<String, TransportError>> + Send>>;

/// The header to send when opening an RPC socket. Without it, JAAS takes the client for Juju 3 and refuses it the
/// models of Juju 4.
pub const CLIENT_VERSION_HEADER: (&str, &str) = ("X-Juju-ClientVersion", "4.1.0");

/// Opens every socket to a controller: the first one, one for each model, and a new one after a disconnection.
///
/// The default connector dials TLS and WebSocket. Implement this trait to reach a controller some other way, or to
/// stand in for one. The connection applies its timeouts to every method.
///
/// ```
/// use std::sync::Arc;
///
/// use juju_api_transport::{Connector, Socket, Target, Transport, TransportError, async_trait};
///
/// /// Uses one transport for every connection.
/// struct Fixed(Arc<dyn Transport>);
///
/// #[async_trait]
/// impl Connector for Fixed {
///     async fn connect(&self, _: &Target, _model: Option<&str>) -> Result<Socket, TransportError> {
///         Ok(Socket::new(self.0.clone(), "in-process"))
///     }
/// }
/// ```
#[async_trait]
pub trait Connector: Send + Sync + 'static {
    /// Opens a socket to the model with this UUID, or else to the controller. It does not log in.
    ///
    /// # Errors
    ///
    /// Fails if no socket can be opened. Use the kind `Unreachable` where a retry may help, and `InvalidConfig` or
    /// `Certificate` where it cannot.
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError>;

    /// Makes one HTTP request and reads the whole response.
    ///
    /// # Errors
    ///
    /// Fails if no complete response arrives. No HTTP status is an error. The default always fails.
    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        let _ = (target, request);
        Err(unsupported("HTTP requests"))
    }

    /// Makes one HTTP request and streams the response's body.
    ///
    /// The default calls [`http`](Self::http), so it holds the whole body in memory. A connector that wraps another
    /// should forward this method too.
    ///
    /// # Errors
    ///
    /// Fails if the response's headers do not arrive. No HTTP status is an error.
    async fn download(&self, target: &Target, request: &HttpRequest) -> Result<Download, TransportError> {
        self.http(target, request).await.map(Download::from)
    }

    /// Opens a WebSocket on which only the controller sends messages.
    ///
    /// # Errors
    ///
    /// Fails as [`connect`](Self::connect) does. The default always fails.
    async fn stream(&self, target: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        let _ = (target, request);
        Err(unsupported("log streams"))
    }

    /// Returns what this connector does by itself, so that the connection does not add it again.
    #[doc(hidden)]
    fn provides(&self) -> Provides {
        Provides::Nothing
    }
}

fn unsupported(what: &str) -> TransportError {
    TransportError::invalid(format!("this connector does not support {what}"))
}

#[async_trait]
impl<C: Connector + ?Sized> Connector for Arc<C> {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        C::connect(self, target, model).await
    }

    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        C::http(self, target, request).await
    }

    async fn stream(&self, target: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        C::stream(self, target, request).await
    }

    async fn download(&self, target: &Target, request: &HttpRequest) -> Result<Download, TransportError> {
        C::download(self, target, request).await
    }

    fn provides(&self) -> Provides {
        C::provides(self)
    }
}

/// Where a controller is, how to trust it, and the limits for sockets to it.
///
/// ```
/// use std::time::Duration;
///
/// let mut target = juju_api_transport::Target::new(["192.0.2.5:17070"]);
/// target.dial_timeout = Duration::from_secs(5);
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Target {
    /// Its addresses, best first: `host:port` or `[v6]:port`, with an optional path prefix.
    pub addresses: Vec<String>,
    /// Its own certificate authority, as PEM. Without one, the system's roots are trusted.
    pub ca_cert: Option<Arc<str>>,
    /// The name on its publicly signed certificate.
    pub public_hostname: Option<String>,
    /// The proxy to go through.
    pub proxy: Proxy,
    /// How long one address may take to answer.
    pub dial_timeout: Duration,
    /// How long a call may wait for its reply, unless the call says otherwise.
    pub call_timeout: Duration,
    /// The time between pings, which is also how long a ping may go unanswered.
    pub keepalive: Duration,
    /// The largest message accepted, in bytes. It does not apply to a [`Download`].
    pub max_message_size: usize,
    /// Whether an HTTP request goes without TLS. It is set only for an identity provider that the controller names
    /// with `http://`, and never applies to a WebSocket.
    pub is_plain_http: bool,
}

impl Target {
    /// Creates a target with the default limits, the system's roots and the environment's proxy.
    pub fn new(addresses: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            addresses: addresses.into_iter().map(Into::into).collect(),
            ca_cert: None,
            public_hostname: None,
            proxy: Proxy::default(),
            dial_timeout: Duration::from_secs(15),
            call_timeout: Duration::from_secs(300),
            keepalive: Duration::from_secs(30),
            max_message_size: 256 << 20,
            is_plain_http: false,
        }
    }

    /// Returns the keepalive period, clamped so that a timer neither spins nor overflows.
    pub(crate) fn keepalive_period(&self) -> Duration {
        self.keepalive.clamp(Duration::from_millis(1), Duration::from_secs(365 * 86_400))
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let addresses: Vec<_> = self.addresses.iter().map(|address| redact(address)).collect();
        f.debug_struct("Target")
            .field("addresses", &addresses)
            .field("has_ca_cert", &self.ca_cert.is_some())
            .field("public_hostname", &self.public_hostname.as_deref().map(redact))
            .field("proxy", &self.proxy)
            .finish_non_exhaustive()
    }
}

/// A socket that a [`Connector`] opened.
///
/// Create one from a [`Transport`] with [`new`](Self::new), or from any socket of text messages with
/// [`from_messages`](Self::from_messages).
#[derive(Clone)]
#[non_exhaustive]
pub struct Socket {
    /// Carries the calls.
    pub transport: Arc<dyn Transport>,
    /// The address that answered, as it is written in the [`Target`].
    pub address: String,
}

impl Socket {
    /// Pairs a transport with the address that it reached.
    pub fn new(transport: Arc<dyn Transport>, address: impl Into<String>) -> Self {
        let address = address.into();
        Self { transport, address }
    }
}

impl fmt::Debug for Socket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Socket").field("address", &redact(&self.address)).finish_non_exhaustive()
    }
}
