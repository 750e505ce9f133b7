use std::fmt;

use juju_api::transport::Request;
use juju_api_facades::__private::MethodInfo;
use serde_json::Value;

use crate::double::redacted_params;

/// A call that reached a [`Mock`](super::Mock). It prints with its parameters, but not their secrets.
#[derive(Clone)]
#[non_exhaustive]
pub struct Received {
    /// The UUID of the model that the connection was to, if it was to one.
    pub model: Option<String>,
    /// The facade's wire name.
    pub facade: String,
    /// The facade's version.
    pub version: u32,
    /// The method's wire name.
    pub method: String,
    /// The id of the watcher that was addressed.
    pub watcher: Option<String>,
    pub(super) params: String,
    shown_params: Option<Value>,
}

impl Received {
    pub(super) fn new(model: Option<&str>, request: &Request<'_>) -> Self {
        Self {
            model: model.map(str::to_owned),
            facade: request.facade.to_owned(),
            version: request.version,
            method: request.method.to_owned(),
            watcher: request.id.map(str::to_owned),
            params: request.params.unwrap_or("{}").to_owned(),
            shown_params: redacted_params(request),
        }
    }

    pub(super) fn is_of(&self, method: &MethodInfo) -> bool {
        // A version beyond the declared ones comes from an extension, and is answered as the newest is.
        let version = method.facade.versions.last().map_or(self.version, |newest| self.version.min(*newest));
        self.facade == method.facade.name && self.method == method.name && method.versions.contains(&version)
    }
}

impl fmt::Display for Received {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}).{} ", self.facade, self.version, self.method)?;
        match &self.shown_params {
            Some(params) => write!(f, "{params}"),
            None => write!(f, "<{} bytes>", self.params.len()),
        }
    }
}

impl fmt::Debug for Received {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
