use std::time::Duration;

use serde_json::Value;

/// What a declaration says of its method, so that middleware needs to know no facade.
pub trait Description: Sync {
    /// Whether the call changes nothing, and so is safe to send again.
    fn is_read_only(&self) -> bool;

    /// Blanks every secret in the call's parameters.
    fn redact_params(&self, params: &mut Value);

    /// Blanks every secret in the call's response.
    fn redact_response(&self, response: &mut Value);
}

/// How long a call may wait for its reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deadline {
    /// The transport's own setting.
    #[default]
    Default,
    /// This long.
    After(Duration),
    /// As long as the socket lives, like a watcher's `Next`.
    Never,
}

/// One call, as it is handed to a [`Transport`](crate::Transport).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The facade's wire name.
    pub facade: &'a str,
    /// The facade's version.
    pub version: u32,
    /// The method's wire name.
    pub method: &'a str,
    /// The watcher that is addressed.
    pub id: Option<&'a str>,
    /// The parameters, as the text of a JSON object.
    pub params: Option<&'a str>,
    /// How long to wait for the reply.
    pub deadline: Deadline,
    /// `None` for a raw call, whose bodies must never be logged.
    pub description: Option<&'static dyn Description>,
}

impl<'a> Request<'a> {
    /// A raw call without parameters.
    pub fn new(facade: &'a str, version: u32, method: &'a str) -> Self {
        Self { facade, version, method, id: None, params: None, deadline: Deadline::Default, description: None }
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

/// The controller's answer, still undecoded, so that the caller's task decodes it in one pass.
#[derive(Clone)]
pub struct Reply(String);

impl Reply {
    /// Wraps a whole frame, such as `{"request-id":1,"response":{}}`. The id may be left out.
    pub fn from_frame(frame: impl Into<String>) -> Self {
        Self(frame.into())
    }

    /// The frame's JSON text, secrets included.
    pub fn frame(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Debug for Reply {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Reply({} bytes)", self.frame().len())
    }
}
