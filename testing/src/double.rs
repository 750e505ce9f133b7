//! What the mock and the replay share.

use juju_api::transport::{Connector, Reply, Request, Socket, Target, Transport, TransportError, TransportErrorKind};
use juju_api::{Config, Credentials};
use serde_json::Value;
use tokio::sync::watch;

/// A configuration that reaches `connector` and nothing else.
pub(crate) fn config(connector: impl Connector) -> Config {
    Config::new(["127.0.0.1:17070"]).credentials(Credentials::password("admin", "unused")).connector(connector)
}

pub(crate) fn socket(transport: impl Transport, target: &Target) -> Socket {
    Socket::new(std::sync::Arc::new(transport), target.addresses.first().cloned().unwrap_or_default())
}

/// The parameters without their secrets. `None` for a raw call, whose secrets could be anywhere.
pub(crate) fn redacted_params(request: &Request<'_>) -> Option<Value> {
    let mut params = serde_json::from_str(request.params.unwrap_or("{}")).ok()?;
    request.description?.redact_params(&mut params);
    Some(params)
}

pub(crate) fn is_watcher_stop(request: &Request<'_>) -> bool {
    request.id.is_some() && request.method == "Stop"
}

pub(crate) fn empty_reply() -> Reply {
    Reply::from_frame(r#"{"response":{}}"#)
}

/// The answer to an optional call that has no other.
pub(crate) fn not_implemented() -> Reply {
    Reply::from_frame(r#"{"error":"not implemented","error-code":"not implemented"}"#)
}

/// A mistake in the test. It is no refusal, so that no fallback takes it for one, and is never retried.
pub(crate) fn mistake(message: impl Into<String>) -> TransportError {
    TransportError::new(TransportErrorKind::InvalidConfig, message).never_sent()
}

/// Ends a socket's calls when it is closed.
#[derive(Default)]
pub(crate) struct Closing(watch::Sender<bool>);

impl Closing {
    pub fn close(&self) {
        self.0.send_replace(true);
    }

    pub async fn closed(&self) -> TransportError {
        // The sender is alive, so the wait cannot fail.
        let _ = self.0.subscribe().wait_for(|closed| *closed).await;
        TransportError::new(TransportErrorKind::Closed, "the connection was closed")
    }

    pub async fn guard(
        &self,
        call: impl Future<Output = Result<Reply, TransportError>>,
    ) -> Result<Reply, TransportError> {
        tokio::select! {
            biased;
            reason = self.closed() => Err(reason),
            outcome = call => outcome,
        }
    }
}
