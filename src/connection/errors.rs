//! The errors of connecting.

use juju_api_transport::{TransportError, TransportErrorKind};

use crate::compat::is_importing;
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

pub(super) fn abandoned() -> Error {
    let message = match std::thread::panicking() {
        true => "the connection was closed by a panic while it reconnected",
        false => {
            "the runtime on which the connection was made has shut down: keep one runtime for as long as the \
             connection, or use `juju_api::blocking::block_on`"
        }
    };
    unsent(TransportErrorKind::Closed, message)
}

fn unsent(kind: TransportErrorKind, message: impl Into<String>) -> Error {
    TransportError::new(kind, message).never_sent().into()
}

/// Marks a login's error as not applied: the login may have been sent, but the caller's request was not.
pub(crate) fn before_sending(error: Error) -> Error {
    error.with_applied(false)
}

/// A refusal of the login in the words of the controller or its identity provider, which sent no code.
pub(super) fn unauthorized(message: impl Into<String>) -> Error {
    Error::from(ServerError::new(ErrorCode::Unset, message.into())).with_code(ErrorCode::Unauthorized)
}

pub(super) fn login_required(user: Option<&str>, setting: &str) -> Error {
    let who = user.unwrap_or("the user");
    let message = format!("{who} must log in again: run `juju login`, or allow it here with `Config::{setting}`");
    Error::msg(ErrorKind::LoginRequired, message)
}

pub(super) fn needs_macaroons() -> Error {
    let message = "the controller found no password or token that it takes, and asks for macaroons";
    Error::msg(ErrorKind::LoginRequired, message).with_code(ErrorCode::Unauthorized)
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
    matches!(error.code(), Some(ErrorCode::UpgradeInProgress | ErrorCode::MigrationInProgress)) || is_importing(error)
}
