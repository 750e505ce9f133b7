//! The default connector: TCP, a proxy or a tunnel, then TLS, then HTTP or WebSocket.

mod address;
pub(crate) mod http1;
#[cfg(feature = "kubernetes")]
mod kubernetes;
mod race;
mod tcp;
mod tls;
mod tunnel;

use std::sync::Arc;

use async_trait::async_trait;
use tokio::io::{AsyncRead, AsyncWrite};

use self::address::Address;
use self::tls::{Trust, TrustCache};
use crate::websocket::{self, WebSocket};
use crate::{
    Connector, Deadline, HttpRequest, HttpResponse, MessageStream, Proxy, Socket, Target, TransportError,
    TransportErrorKind,
};

/// The name on every certificate that a controller's own authority signs.
const CONTROLLER_NAME: &str = "juju-apiserver";

pub(crate) trait Io: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Io for T {}

pub(crate) type TlsStream = Box<tokio_rustls::client::TlsStream<Box<dyn Io>>>;

/// The default [`Connector`], which speaks WebSocket over verified TLS.
///
/// It dials a target's addresses a moment apart and keeps the first that works.
#[derive(Clone, Debug, Default)]
pub struct Dialer {
    trust: Arc<TrustCache>,
}

impl Dialer {
    /// A dialer. Its clones share parsed certificates and resume each other's TLS sessions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Races the target's addresses through TLS and then `finish`.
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
                return Err(invalid(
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
                    let address = Address::parse(&text)?;
                    let stream = self.secure(target, own, &address).await?;
                    finish(stream, address).await
                };
                let limit = target.dial_timeout;
                let outcome = tokio::time::timeout(limit, attempt).await;
                match outcome.unwrap_or_else(|_| Err(unreachable(format!("no answer within {limit:?}")))) {
                    Ok(value) => Ok((value, text)),
                    Err(error) => Err((crate::proxy::without_user(&text).to_owned(), error)),
                }
            }
        };
        let outcome = race::first_success(addresses.into_iter().map(attempt).collect()).await;
        outcome.map_err(TransportError::from_failures)
    }

    async fn secure(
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
        let name = public_name.map_or(address.host.as_str(), address::host_of);
        public.handshake(stream, name).await
    }

    async fn open(&self, target: &Target, address: &Address) -> Result<Box<dyn Io>, TransportError> {
        #[cfg(feature = "kubernetes")]
        if let Proxy::Kubernetes(forward) = &target.proxy {
            return Box::pin(kubernetes::open(forward, &self.trust)).await;
        }
        tunnel::open(&target.proxy, address).await
    }

    async fn upgrade(&self, target: &Target, request: &HttpRequest) -> Result<(TlsStream, String), TransportError> {
        self.dial(target, |mut stream, address| async move {
            http1::upgrade(&mut stream, &address, request).await?;
            Ok(stream)
        })
        .await
    }
}

#[async_trait]
impl Connector for Dialer {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        let request = match model {
            Some(uuid) => HttpRequest::new("GET", "/model").with_segment(uuid),
            None => HttpRequest::new("GET", ""),
        };
        let (stream, address) = self.upgrade(target, &request.with_segment("api")).await?;
        let transport = WebSocket::start(stream, target, &address);
        Ok(Socket::new(Arc::new(transport), address))
    }

    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        let body = request.body.open().await?;
        // The request itself stays out of the race, so that only one node receives it.
        let connected = |stream, address| async { Ok((stream, address)) };
        let ((stream, address), _) = self.dial(target, connected).await?;
        let patience = match request.deadline {
            Deadline::Default => target.call_timeout,
            Deadline::After(patience) => patience,
            Deadline::Never => std::time::Duration::MAX,
        };
        http1::exchange(stream, &address, request, body, patience, target.max_message_size).await
    }

    async fn stream(&self, target: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        let (stream, _) = self.upgrade(target, request).await?;
        Ok(websocket::text_messages(stream, target))
    }
}

fn invalid(message: impl Into<String>) -> TransportError {
    TransportError::new(TransportErrorKind::InvalidConfig, message).never_sent()
}

fn unreachable(message: impl Into<String>) -> TransportError {
    TransportError::new(TransportErrorKind::Unreachable, message).never_sent()
}
