//! Juju's ways of saying no.

use std::fmt::Display;

use juju_api::Error;
use juju_api::types::{ErrorCode, ServerError};

pub(super) fn refusal(code: ErrorCode, message: impl Display) -> Error {
    ServerError::new(code, message.to_string()).into()
}

/// Many of Juju's refusals have no code.
pub(super) fn failure(message: impl Display) -> Error {
    refusal(ErrorCode::Unset, message)
}

pub(super) fn not_found(kind: &str, name: impl Display) -> Error {
    refusal(ErrorCode::NotFound, format_args!("{kind} \"{name}\" not found"))
}

pub(super) fn already_exists(what: impl Display) -> Error {
    refusal(ErrorCode::AlreadyExists, format_args!("{what} already exists"))
}

pub(super) fn not_valid(what: impl Display) -> Error {
    refusal(ErrorCode::NotValid, format_args!("{what} not valid"))
}

pub(super) fn not_supported(what: impl Display) -> Error {
    refusal(ErrorCode::NotSupported, format_args!("{what} not supported"))
}

pub(super) fn permission_denied() -> Error {
    refusal(ErrorCode::Unauthorized, "permission denied")
}

/// For what Juju does and the fake does not.
pub(super) fn unmodelled(what: impl Display) -> Error {
    refusal(ErrorCode::NotImplemented, format_args!("{what} is not implemented by the fake controller"))
}

pub(super) fn ensure(condition: bool, otherwise: impl FnOnce() -> Error) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(otherwise()) }
}
