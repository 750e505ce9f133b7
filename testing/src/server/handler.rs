use std::fmt;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;

use futures_util::Stream;
use juju_api::transport::{HttpRequest, HttpResponse, async_trait};
use juju_api::types::ErrorCode;
use serde_json::{Value, json};

/// The text messages of a log stream. The socket closes when they end.
#[doc(hidden)]
pub type LogLines = Pin<Box<dyn Stream<Item = String> + Send>>;

/// Decides what a [`Server`](super::Server) answers.
#[doc(hidden)]
#[async_trait]
pub trait Handler: Send + Sync + 'static {
    /// A client opened an RPC socket. The responder is that socket's state, and ends with it.
    fn open(&self, peer: Peer) -> Box<dyn Responder>;

    /// Returns a response to send in place of opening a WebSocket on loopback. The default opens every one.
    fn refuse_socket(&self, request: &HttpRequest) -> Option<HttpResponse> {
        let _ = request;
        None
    }

    /// Answers an HTTP request. The default is 404.
    async fn http(&self, peer: Peer, request: HttpRequest, body: Vec<u8>) -> HttpResponse {
        let _ = (peer, request, body);
        HttpResponse::new(404, "404 page not found\n")
    }

    /// Answers a WebSocket at any route but an RPC one. The default, `None`, is 404.
    async fn stream(&self, peer: Peer, request: HttpRequest) -> Option<LogLines> {
        let _ = (peer, request);
        None
    }
}

#[async_trait]
impl<H: Handler + ?Sized> Handler for Arc<H> {
    fn open(&self, peer: Peer) -> Box<dyn Responder> {
        H::open(self, peer)
    }

    fn refuse_socket(&self, request: &HttpRequest) -> Option<HttpResponse> {
        H::refuse_socket(self, request)
    }

    async fn http(&self, peer: Peer, request: HttpRequest, body: Vec<u8>) -> HttpResponse {
        H::http(self, peer, request, body).await
    }

    async fn stream(&self, peer: Peer, request: HttpRequest) -> Option<LogLines> {
        H::stream(self, peer, request).await
    }
}

/// Answers the calls of one socket. A closure from [`Incoming`] to a future [`Answer`] is one.
#[doc(hidden)]
#[async_trait]
pub trait Responder: Send + Sync + 'static {
    /// Answers one call. Calls run concurrently, and are dropped if the socket ends.
    async fn answer(&self, call: Incoming) -> Answer;
}

#[async_trait]
impl<F, A> Responder for F
where
    F: Fn(Incoming) -> A + Send + Sync + 'static,
    A: Future<Output = Answer> + Send,
{
    async fn answer(&self, call: Incoming) -> Answer {
        self(call).await
    }
}

/// What a client reached.
#[derive(Clone, Debug)]
#[doc(hidden)]
#[non_exhaustive]
pub struct Peer {
    /// The UUID of the model in the path, if there was one.
    pub model: Option<String>,
    /// The index of the node.
    pub node: usize,
    /// Every node's address.
    pub addresses: Vec<SocketAddr>,
    /// The server's certificate authority, as PEM. In memory it is a placeholder.
    pub ca_cert: String,
    /// The release that the client claimed when it opened an RPC socket.
    pub client_version: Option<String>,
}

impl Peer {
    /// Returns every node's address, in the form of a login reply's `servers`.
    pub fn servers(&self) -> Value {
        host_ports(&self.addresses)
    }
}

pub(super) fn host_ports(addresses: &[SocketAddr]) -> Value {
    let node = |address: &SocketAddr| {
        let kind = if address.is_ipv4() { "ipv4" } else { "ipv6" };
        let value = address.ip().to_string();
        json!([{"value": value, "type": kind, "scope": "local-cloud", "port": address.port()}])
    };
    addresses.iter().map(node).collect()
}

/// A call as it reached the server. `Debug` leaves out the parameters, which may hold secrets.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Incoming {
    /// The facade's wire name.
    pub facade: String,
    /// The facade's version.
    pub version: u32,
    /// The method's wire name.
    pub method: String,
    /// The id of the watcher that is addressed.
    pub watcher: Option<String>,
    /// The parameters: an empty object if none were sent.
    pub params: Value,
}

impl Incoming {
    /// Returns whether it calls this method, such as `("Admin", "Login")`.
    pub fn is(&self, facade: &str, method: &str) -> bool {
        self.facade == facade && self.method == method
    }

    /// Reads a request's frame, and its id. Juju hangs up on one that is not JSON.
    pub(super) fn parse(frame: &[u8]) -> Option<(u64, Self)> {
        let fields: serde_json::Map<String, Value> = serde_json::from_slice(frame).ok()?;
        // Go reads keys in any case, and python-libjuju sends `Id`.
        let mut fields: serde_json::Map<_, _> = fields.into_iter().map(|(key, it)| (key.to_lowercase(), it)).collect();
        let params = fields.remove("params").filter(|params| !params.is_null());
        let text = |key| fields.get(key).and_then(Value::as_str).unwrap_or_default().to_owned();
        let number = |key| fields.get(key).and_then(Value::as_u64).unwrap_or_default();
        let call = Self {
            facade: text("type"),
            version: number("version").try_into().ok()?,
            method: text("request"),
            watcher: Some(text("id")).filter(|id| !id.is_empty()),
            params: params.unwrap_or_else(|| json!({})),
        };
        Some((number("request-id"), call))
    }
}

impl fmt::Debug for Incoming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}).{}", self.facade, self.version, self.method)
    }
}

/// The reply to one call. `Debug` leaves out its content, which may hold secrets.
#[derive(Clone)]
pub struct Answer {
    /// The frame's fields after the id.
    fields: String,
}

impl Answer {
    /// A success, given as a `serde_json::Value` or as JSON text. The text is sent unchecked.
    pub fn response(json: impl fmt::Display) -> Self {
        Self { fields: format!(r#""response":{json}"#) }
    }

    /// A success with an empty response.
    pub fn empty() -> Self {
        Self::response("{}")
    }

    /// A refusal with one of Juju's codes, such as `not found`. The code may be empty.
    pub fn error(code: impl Into<ErrorCode>, message: impl fmt::Display) -> Self {
        Self::error_with_info(code, message, Value::Null)
    }

    /// A refusal that carries `error-info`.
    pub fn error_with_info(code: impl Into<ErrorCode>, message: impl fmt::Display, info: Value) -> Self {
        let code = code.into();
        let mut fields = format!(r#""error":{},"#, Value::from(message.to_string()));
        if code != ErrorCode::Unset {
            fields += &format!(r#""error-code":{},"#, Value::from(code.as_str()));
        }
        if !info.is_null() {
            fields += &format!(r#""error-info":{info},"#);
        }
        fields += r#""response":{}"#;
        Self { fields }
    }

    /// The refusal of a method that the server does not have.
    #[doc(hidden)]
    pub fn not_implemented(call: &Incoming) -> Self {
        Self::error("not implemented", format_args!("method {call:?} is not implemented"))
    }

    pub(super) fn frame(&self, id: u64) -> String {
        format!("{{\"request-id\":{id},{}}}\n", self.fields)
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Answer({} bytes)", self.fields.len())
    }
}
