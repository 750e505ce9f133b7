//! The default connector in a browser: the page's `WebSocket` and `fetch`.

mod fetch;
mod socket;

use async_trait::async_trait;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use send_wrapper::SendWrapper;

use self::socket::PageSocket;
use crate::address::{Address, is_loopback};
use crate::managed::Provides;
use crate::{Connector, Download, HttpRequest, HttpResponse, MessageStream, Socket, Target, TransportError, race, rt};

/// The default [`Connector`] in a browser, which verifies certificates and chooses proxies itself.
///
/// It dials a target's addresses a moment apart and keeps the first that works. An address on loopback may start with
/// `http://`, which goes without TLS.
#[derive(Clone, Debug, Default)]
pub struct Dialer {
    has_gateway: bool,
}

impl Dialer {
    /// Creates a dialer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Creates a dialer for a gateway that can add headers to the WebSocket of a log, which a page cannot.
    ///
    /// It offers the subprotocols `juju` and `headers.X`, where `X` is a JSON list of name and value pairs in unpadded
    /// URL-safe base64. The gateway must choose `juju`.
    pub fn through_gateway() -> Self {
        Self { has_gateway: true }
    }
}

/// Returns the URL of `path`, with `scheme` being `http` or `ws` before the `s` of TLS.
fn url(scheme: &str, address: &str, path: &str, allows_plain: bool) -> Result<String, TransportError> {
    let is_plain = |it: &Address| matches!(&*it.scheme, "http" | "ws") && (allows_plain || is_loopback(&it.host));
    let (address, tls) = match Address::parse(address).ok().filter(is_plain) {
        Some(plain) => (plain, ""),
        None => (Address::parse_server(address)?, "s"),
    };
    if !path.starts_with('/') || path.contains('#') {
        return Err(TransportError::invalid("a request's path must start with `/`, and cannot have a `#`"));
    }
    Ok(format!("{scheme}{tls}://{}{}{path}", address.authority, address.path.trim_end_matches('/')))
}

async fn dial(target: &Target, path: &str, protocols: &[String]) -> Result<(PageSocket, String), TransportError> {
    let attempt = async |address: &String| {
        let open = async { PageSocket::open(&url("ws", address, path, false)?, protocols, target).await };
        match rt::timeout(target.dial_timeout, open).await {
            Ok(Ok(socket)) => Ok((socket, address.clone())),
            Ok(Err(error)) => Err((address.clone(), error)),
            Err(_) => Err((address.clone(), TransportError::no_answer(target.dial_timeout))),
        }
    };
    let attempts = SendWrapper::new(race::first_success(target.addresses.iter().map(attempt).collect()));
    attempts.await.map_err(TransportError::from_failures)
}

#[async_trait]
impl Connector for Dialer {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        let (socket, address) = SendWrapper::new(dial(target, &HttpRequest::for_rpc(model).path, &[])).await?;
        Ok(Socket::from_messages(socket, target, address))
    }

    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        self.download(target, request).await?.into_response(target.max_message_size).await
    }

    async fn download(&self, target: &Target, request: &HttpRequest) -> Result<Download, TransportError> {
        // A page cannot tell whether a failed request left, so only the address in use is tried.
        let address = target.addresses.first().ok_or_else(|| TransportError::from_failures(Vec::new()))?;
        let (url, limit) = (url("http", address, &request.path, target.is_plain_http)?, request.timeout(target));
        let outcome = rt::timeout(limit, SendWrapper::new(fetch::download(&url, request))).await;
        let download = outcome.unwrap_or_else(|_| Err(TransportError::no_reply(limit)));
        Ok(download.map_err(|error| error.context(request.summary()))?.with_timeout(limit))
    }

    async fn stream(&self, target: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        let mut protocols = Vec::new();
        if self.has_gateway {
            let headers = BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(&request.headers).unwrap_or_default());
            protocols = vec!["juju".to_owned(), format!("headers.{headers}")];
        }
        Ok(Box::pin(SendWrapper::new(dial(target, &request.path, &protocols)).await?.0))
    }

    fn provides(&self) -> Provides {
        Provides::Everything
    }
}
