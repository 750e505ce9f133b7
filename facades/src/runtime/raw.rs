//! Calls that no declaration describes.

use std::sync::Arc;
use std::time::Duration;

use juju_api_transport::{Deadline, Request};
use serde_json::Value;

use super::exchange::{Outgoing, exchange};
use super::negotiate::unsupported;
use super::{Call, Session, Sessions};
use crate::values::{Secret, Text};
use crate::wire::Wire;
use crate::{Error, ErrorKind, Result};

/// A call by wire names, for a facade or version that is not declared.
///
/// It has no guards, it is never sent twice, and its bodies are never logged.
#[derive(Clone, Debug)]
#[must_use]
pub struct RawCall {
    facade: Text,
    method: Text,
    version: Option<u32>,
    id: Option<Text>,
    params: Secret<Value>,
    deadline: Deadline,
}

impl RawCall {
    /// A call without parameters, at the highest version that the controller serves.
    pub fn new(facade: impl Into<Text>, method: impl Into<Text>) -> Self {
        let (facade, method) = (facade.into(), method.into());
        Self { facade, method, version: None, id: None, params: Secret::default(), deadline: Deadline::Default }
    }

    /// Calls this version, whether or not the controller lists it.
    pub fn version(self, version: u32) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Addresses a watcher. Its id means nothing after a reconnection.
    pub fn id(self, id: impl Into<Text>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Sends these parameters, which must be a JSON object.
    pub fn params(self, params: Value) -> Self {
        Self { params: params.into(), ..self }
    }

    /// Waits this long for the reply, or with `None` for as long as it takes.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { deadline: timeout.into().map_or(Deadline::Never, Deadline::After), ..self }
    }
}

pub fn call_raw(sessions: Arc<dyn Sessions>, call: RawCall) -> Call<Value> {
    Call::new(async move {
        let params = match call.params.expose() {
            Value::Null => None,
            object @ Value::Object(_) => Some(object.to_string()),
            _ => {
                let error = Error::msg(ErrorKind::InvalidInput, "the parameters must be a JSON object");
                return Err(error.context(format_args!("{}.{}", call.facade, call.method)));
            }
        };
        let mut response = Value::Object(serde_json::Map::new());
        exchange(&Encoded { sessions, call, params }, &mut |reader| response.decode(reader)).await?;
        Ok(response)
    })
}

struct Encoded {
    sessions: Arc<dyn Sessions>,
    call: RawCall,
    params: Option<String>,
}

impl Outgoing for Encoded {
    fn sessions(&self) -> &dyn Sessions {
        &*self.sessions
    }

    fn request(&self) -> Request<'_> {
        let mut request = Request::new(&self.call.facade, 0, &self.call.method);
        request.id = self.call.id.as_deref();
        request.params = self.params.as_deref();
        request.deadline = self.call.deadline;
        request
    }

    fn choose_version(&self, session: &Session) -> Result<u32> {
        let highest = || session.versions_of(&self.call.facade).iter().max().copied();
        self.call.version.or_else(highest).ok_or_else(|| {
            let served: Vec<&str> = session.facades.keys().map(Text::as_str).collect();
            unsupported(format!("this connection does not serve that facade; it serves {}", served.join(", ")))
        })
    }
}
