//! The default connector: TCP, a proxy or a tunnel, then TLS, then HTTP or WebSocket.

mod http;
#[cfg(feature = "kubernetes")]
mod kubernetes;
#[cfg(feature = "register")]
mod sealed;
mod tcp;
mod tls;
mod tungstenite;
mod tunnel;
mod websocket;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::io::{AsyncRead, AsyncWrite};

#[cfg(feature = "kubernetes")]
pub use self::kubernetes::Container;
use self::tls::{Trust, TrustCache};
use self::websocket::WebSocket;
use crate::address::{Address, redact, split_host_port};
use crate::managed::Provides;
use crate::{
    CLIENT_VERSION_HEADER, Connector, Download, HttpRequest, HttpResponse, MessageStream, Proxy, Socket, Target,
    TransportError, TransportErrorKind, race, rpc, rt,
};

/// The name on every certificate that a controller's own authority signs.
const CONTROLLER_NAME: &str = "juju-apiserver";

trait Io: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Io for T {}

type TlsStream = Box<tokio_rustls::client::TlsStream<Box<dyn Io>>>;

/// The default [`Connector`], which speaks WebSocket over verified TLS.
///
/// It dials a target's addresses a moment apart and keeps the first that works.
///
/// ```no_run
/// use juju_api_transport::{Connector, Dialer, HttpRequest, Target};
///
/// # async fn example() -> Result<(), juju_api_transport::TransportError> {
/// let target = Target::new(["jaas.example:443"]);
/// let health = Dialer::new().http(&target, &HttpRequest::new("GET", "/health")).await?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Dialer {
    trust: Arc<TrustCache>,
}

impl Dialer {
    /// Creates a dialer. Its clones share parsed certificates and resume each other's TLS sessions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Dials the target's addresses, and returns the first for which both TLS and `finish` succeed.
    async fn dial<T, F>(
        &self,
        target: &Target,
        finish: impl Fn(TlsStream, Address) -> F + Sync,
    ) -> Result<(T, String), TransportError>
    where
        F: Future<Output = Result<T, TransportError>>,
    {
        let own = match &target.ca_cert {
            Some(pem) => Some(self.trust.authority(pem)?),
            None => None,
        };
        let addresses = match &target.proxy {
            Proxy::Kubernetes(_) if cfg!(not(feature = "kubernetes")) => {
                return Err(TransportError::invalid(
                    "this controller is reached through a Kubernetes port-forward \
                     (`proxy-config`): enable the `kubernetes` feature of juju-api",
                ));
            }
            Proxy::Kubernetes(to) => vec![format!("{}.{}:{}", to.service, to.namespace, to.port)],
            _ => target.addresses.clone(),
        };
        let attempt = |text: String| {
            let (own, finish) = (own.as_ref(), &finish);
            async move {
                let attempt = async {
                    let address = Address::parse_server(&text)?;
                    let stream = self.open_tls(target, own, &address).await?;
                    finish(stream, address).await
                };
                match within(target.dial_timeout, attempt).await {
                    Ok(value) => Ok((value, text)),
                    Err(error) => Err((text, error)),
                }
            }
        };
        let outcome = race::first_success(addresses.into_iter().map(attempt).collect()).await;
        outcome.map_err(TransportError::from_failures)
    }

    async fn open_tls(
        &self,
        target: &Target,
        own: Option<&Trust>,
        address: &Address,
    ) -> Result<TlsStream, TransportError> {
        let public_name = target.public_hostname.as_deref();
        if let Some(own) = own {
            let stream = self.open(target, address).await?;
            match own.handshake(stream, CONTROLLER_NAME).await {
                // A controller with a public name may have replaced its own certificate.
                Err(error) if error.kind() == TransportErrorKind::Certificate && public_name.is_some() => {}
                outcome => return outcome,
            }
        }
        let public = Trust::system().await?;
        let stream = self.open(target, address).await?;
        // A public host name is sometimes stored with its port.
        let name = public_name.map_or(address.host.as_str(), |name| split_host_port(redact(name)).0);
        public.handshake(stream, name).await
    }

    async fn open(&self, target: &Target, address: &Address) -> Result<Box<dyn Io>, TransportError> {
        #[cfg(feature = "kubernetes")]
        if let Proxy::Kubernetes(forward) = &target.proxy {
            return Box::pin(kubernetes::open(forward, &self.trust)).await;
        }
        tunnel::open(&target.proxy, address).await
    }

    async fn upgrade(&self, target: &Target, request: &HttpRequest) -> Result<(WebSocket, String), TransportError> {
        self.dial(target, |mut stream, address| async move {
            let already_read = Box::pin(http::upgrade(&mut stream, &address, request)).await?;
            Ok(WebSocket::new(stream, already_read, target.max_message_size))
        })
        .await
    }

    /// Opens a socket for one HTTP request. The request is not part of the race, so only one node receives it.
    async fn dial_for_http(&self, target: &Target) -> Result<(Box<dyn Io>, Address), TransportError> {
        if let ([text], true) = (target.addresses.as_slice(), target.is_plain_http) {
            let address = Address::parse(text)?;
            let opened = within(target.dial_timeout, tunnel::open(&target.proxy, &address)).await;
            return Ok((opened.map_err(|error| TransportError::from_failures(vec![(text.clone(), error)]))?, address));
        }
        let ((stream, address), _) = self.dial(target, |stream, address| async { Ok((stream, address)) }).await?;
        Ok((stream, address))
    }
}

async fn within<T>(
    limit: Duration,
    dial: impl Future<Output = Result<T, TransportError>>,
) -> Result<T, TransportError> {
    let outcome = rt::timeout(limit, dial).await;
    outcome.unwrap_or_else(|_| Err(TransportError::no_answer(limit)))
}

#[async_trait]
impl Connector for Dialer {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        let (name, version) = CLIENT_VERSION_HEADER;
        let (socket, address) = self.upgrade(target, &HttpRequest::for_rpc(model).with_header(name, version)).await?;
        Ok(rpc::start(socket, target, address))
    }

    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        let body = request.body.open().await?;
        let (stream, address) = self.dial_for_http(target).await?;
        http::fetch(stream, &address, request, body, request.timeout(target), target.max_message_size).await
    }

    async fn download(&self, target: &Target, request: &HttpRequest) -> Result<Download, TransportError> {
        let body = request.body.open().await?;
        let (stream, address) = self.dial_for_http(target).await?;
        http::download(stream, &address, request, body, request.timeout(target)).await
    }

    async fn stream(&self, target: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        let (socket, _) = self.upgrade(target, request).await?;
        Ok(websocket::text_messages(socket, target))
    }

    fn provides(&self) -> Provides {
        Provides::Everything
    }
}
