use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::Stream;

use crate::proxy::without_user;
use crate::{HttpRequest, HttpResponse, Proxy, Transport, TransportError, TransportErrorKind};

/// The messages of a one-way stream, such as a model's log. Dropping it closes its socket.
pub type MessageStream = Pin<Box<dyn Stream<Item = Result<String, TransportError>> + Send>>;

/// Opens sockets to a controller: the first, each model's, and the next after a cut.
///
/// The default one dials TLS and WebSocket. Implement it to reach a controller some other way, or
/// to stand in for one.
#[async_trait]
pub trait Connector: Send + Sync + 'static {
    /// Opens a socket to the model with this UUID, or else to the controller. It does not log in.
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError>;

    /// Makes one HTTP request. Any status is a response, not an error.
    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        let _ = (target, request);
        Err(unsupported("HTTP requests"))
    }

    /// Opens a WebSocket on which only the controller speaks.
    async fn stream(&self, target: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        let _ = (target, request);
        Err(unsupported("log streams"))
    }
}

fn unsupported(what: &str) -> TransportError {
    let message = format!("this connector does not support {what}");
    TransportError::new(TransportErrorKind::InvalidConfig, message).never_sent()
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
}

/// Where a controller is, how to trust it, and the limits of sockets to it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Target {
    /// Its addresses, best first: `host:port` or `[v6]:port`, with an optional path prefix.
    pub addresses: Vec<String>,
    /// Its own certificate authority, as PEM. Without one, the system's roots are trusted.
    pub ca_cert: Option<Arc<str>>,
    /// The name on its publicly signed certificate.
    pub public_hostname: Option<String>,
    /// What lies between us and it.
    pub proxy: Proxy,
    /// How long one address may take to answer.
    pub dial_timeout: Duration,
    /// How long a call may wait for its reply, unless the call says otherwise.
    pub call_timeout: Duration,
    /// The time between pings, which is also how long a ping may go unanswered.
    pub keepalive: Duration,
    /// The largest message accepted, in bytes.
    pub max_message_size: usize,
}

impl Target {
    /// A target with the default limits, the system's roots and the environment's proxy.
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
        }
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let addresses: Vec<_> = self.addresses.iter().map(|address| without_user(address)).collect();
        f.debug_struct("Target")
            .field("addresses", &addresses)
            .field("has_ca_cert", &self.ca_cert.is_some())
            .field("public_hostname", &self.public_hostname)
            .field("proxy", &self.proxy)
            .finish_non_exhaustive()
    }
}

/// A socket that a [`Connector`] opened.
#[derive(Clone)]
#[non_exhaustive]
pub struct Socket {
    /// Carries the calls.
    pub transport: Arc<dyn Transport>,
    /// The address that answered, as the [`Target`] spelt it.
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
        f.debug_struct("Socket").field("address", &self.address).finish_non_exhaustive()
    }
}
