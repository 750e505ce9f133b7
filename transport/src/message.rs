use std::time::Duration;

use serde_json::Value;

/// Describes a declared method, so that middleware does not need to know any facade.
pub trait Description: Sync {
    /// Returns whether the call changes nothing, and so is safe to retry.
    fn is_read_only(&self) -> bool;

    /// Redacts every secret in the call's parameters.
    fn redact_params(&self, params: &mut Value);

    /// Redacts every secret in the call's response.
    fn redact_response(&self, response: &mut Value);

    /// Blanks the secrets of `params` wherever an error message in the whole reply `frame` repeats them.
    fn redact_errors(&self, params: Option<&str>, frame: &mut Value) {
        let _ = (params, frame);
    }
}

/// How long a call may wait for its reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deadline {
    /// The target's [`call_timeout`](crate::Target::call_timeout).
    #[default]
    Default,
    /// This long.
    After(Duration),
    /// As long as the socket is open. A watcher's `Next` uses this.
    Never,
}

impl Deadline {
    /// Returns the time limit, if there is one.
    pub(crate) fn timeout(self, default: Duration) -> Option<Duration> {
        match self {
            Self::Default => Some(default),
            Self::After(timeout) => Some(timeout),
            Self::Never => None,
        }
    }
}

/// One call, as a [`Transport`](crate::Transport) receives it. `Debug` does not show the parameters.
///
/// ```
/// use juju_api_transport::Request;
///
/// let mut request = Request::new("Client", 8, "FullStatus");
/// request.params = Some(r#"{"patterns":[]}"#);
/// ```
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The facade's wire name.
    pub facade: &'a str,
    /// The facade's version.
    pub version: u32,
    /// The method's wire name.
    pub method: &'a str,
    /// The id of the watcher that the call is for.
    pub id: Option<&'a str>,
    /// The parameters, as the text of a JSON object.
    pub params: Option<&'a str>,
    /// How long to wait for the reply.
    pub deadline: Deadline,
    /// `None` for a raw call, whose bodies must never be logged.
    pub description: Option<&'static dyn Description>,
    /// Whether the library makes the call for its own bookkeeping, and carries on if it is refused as `not implemented`.
    ///
    /// Mocks and replays refuse such calls, and do not count them as mistakes.
    pub is_optional: bool,
    /// Whether this is the connection's own periodic ping. A transport with no link to check can answer it itself.
    pub is_keepalive: bool,
    /// Whether the request is already in the wire log.
    pub(crate) is_logged: bool,
}

impl<'a> Request<'a> {
    /// Creates a raw call without parameters.
    pub fn new(facade: &'a str, version: u32, method: &'a str) -> Self {
        Self {
            facade,
            version,
            method,
            id: None,
            params: None,
            deadline: Deadline::Default,
            description: None,
            is_optional: false,
            is_keepalive: false,
            is_logged: false,
        }
    }

    pub(crate) fn keepalive() -> Self {
        Self { is_keepalive: true, ..Self::new("Pinger", 1, "Ping") }
    }
}

impl std::fmt::Debug for Request<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Request")
            .field("facade", &self.facade)
            .field("version", &self.version)
            .field("method", &self.method)
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}

/// The controller's reply. It is still JSON text, which the caller's task decodes in one pass.
///
/// ```
/// use juju_api_transport::Reply;
///
/// let success = Reply::from_frame(r#"{"response":{}}"#);
/// let refusal = Reply::from_frame(r#"{"error":"no such model","error-code":"not found"}"#);
/// ```
#[derive(Clone)]
pub struct Reply(String);

impl Reply {
    /// Wraps a whole frame, such as `{"request-id":1,"response":{}}`. The id may be left out.
    pub fn from_frame(frame: impl Into<String>) -> Self {
        Self(frame.into())
    }

    /// Returns the frame's JSON text, including any secrets.
    pub fn frame(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Debug for Reply {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Reply({} bytes)", self.frame().len())
    }
}
