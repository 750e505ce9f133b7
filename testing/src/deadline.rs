//! The time limit of a call, for the transports here that have no socket.

use std::future::pending;
use std::time::Duration;

use juju_api::transport::{Deadline, TransportError, TransportErrorKind};

/// Ends when the call is late, with the error that says so.
pub(crate) async fn expiry(deadline: Deadline, default: Duration) -> TransportError {
    let limit = match deadline {
        Deadline::Never => return pending().await,
        Deadline::After(limit) => limit,
        _ => default,
    };
    tokio::time::sleep(limit).await;
    TransportError::new(TransportErrorKind::Timeout, format!("no reply within {limit:?}"))
}
