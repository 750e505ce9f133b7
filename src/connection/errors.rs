//! The errors of connecting, and which of them another attempt may cure.

use juju_api_transport::{TransportError, TransportErrorKind};

use crate::connection::config::BoxError;
use crate::types::{ErrorCode, ServerError};
use crate::{Error, ErrorKind};

pub(crate) fn invalid(message: impl Into<String>) -> Error {
    unsent(TransportErrorKind::InvalidConfig, message)
}

pub(crate) fn protocol(message: impl Into<String>) -> Error {
    unsent(TransportErrorKind::Protocol, message)
}

pub(crate) fn unreachable(message: impl Into<String>) -> Error {
    unsent(TransportErrorKind::Unreachable, message)
}

pub(crate) fn timeout(message: impl Into<String>) -> Error {
    unsent(TransportErrorKind::Timeout, message)
}

pub(crate) fn closed() -> Error {
    unsent(TransportErrorKind::Closed, "the connection was closed")
}

fn unsent(kind: TransportErrorKind, message: impl Into<String>) -> Error {
    TransportError::new(kind, message).never_sent().into()
}

/// The same trouble, as it is for a call that has not left: it was the login that had.
pub(crate) fn before_sending(error: Error) -> Error {
    if !error.may_have_been_applied() {
        return error;
    }
    let kind = error.downcast_ref::<TransportError>().map(TransportError::kind);
    unsent(kind.unwrap_or(TransportErrorKind::Protocol), error.to_string())
}

pub(super) fn unauthorized(message: impl Into<String>) -> Error {
    ServerError::new(ErrorCode::Unauthorized, message.into()).into()
}

pub(super) fn login_required(user: Option<&str>, setting: &str) -> Error {
    let who = user.unwrap_or("the user");
    let message = format!("{who} must log in again: run `juju login`, or allow it here with `Config::{setting}`");
    Error::new(ErrorKind::LoginRequired, message)
}

/// Passes one of our errors through, and gives any other this kind.
pub(super) fn from_callback(kind: ErrorKind, error: BoxError) -> Error {
    match error.downcast::<Error>() {
        Ok(error) => *error,
        Err(error) => Error::new(kind, error).context("cannot get the credentials"),
    }
}

/// Whether the controller restricts what this socket may do until it logs in again.
pub(crate) fn is_restriction(error: &Error) -> bool {
    matches!(error.code(), Some(ErrorCode::UpgradeInProgress | ErrorCode::MigrationInProgress))
}

/// Whether the controller answered a login by asking for patience.
pub(crate) fn is_busy(error: &Error) -> bool {
    use ErrorCode::{ExcessiveContention, NotYetAvailable, Retry, TryAgain};
    // These come without a code.
    const PHRASES: [&str; 4] =
        ["maintenance in progress", "upgrade in progress", "upgrade is in progress", "migration in progress"];
    let Some(refusal) = error.server_error() else { return false };
    is_restriction(error)
        || matches!(refusal.code, TryAgain | Retry | ExcessiveContention | NotYetAvailable)
        || (error.code().is_none() && PHRASES.iter().any(|phrase| refusal.message.contains(phrase)))
}

/// Whether a login that failed this way may work later, with nothing changed on this side.
pub(crate) fn may_pass(error: &Error) -> bool {
    match error.kind() {
        ErrorKind::Unreachable
        | ErrorKind::Disconnected
        | ErrorKind::Timeout
        | ErrorKind::BadReply
        | ErrorKind::Other => true,
        // A controller whose database is away fails logins with no code.
        ErrorKind::Refused => is_busy(error) || error.code().is_none(),
        // A file of credentials may be caught while it is being replaced.
        ErrorKind::InvalidConfig => error.downcast_ref::<TransportError>().is_none(),
        // A stranger at one old address must not end the search for a node that is restarting.
        ErrorKind::Certificate => {
            let failures = error.downcast_ref::<TransportError>().map(TransportError::failures);
            failures.unwrap_or_default().iter().any(|(_, why)| why.kind() == TransportErrorKind::Unreachable)
        }
        _ => false,
    }
}
