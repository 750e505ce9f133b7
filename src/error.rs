//! The error of every call and operation.
//!
//! ```no_run
//! # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
//! match model.application("db")?.scale(3).await {
//!     Ok(()) => {}
//!     Err(error) if error.is_not_found() => println!("there is no such application"),
//!     Err(error) if error.is_transient() && !error.may_have_been_applied() => println!("try again later"),
//!     Err(error) => return Err(error),
//! }
//! # Ok(()) }
//! ```

pub use juju_api_facades::{BulkError, DecodeError, Error, ErrorKind, Result};

use crate::types::ErrorCode;

/// An argument is refused before anything is changed.
pub(crate) fn invalid(message: impl Into<String>) -> Error {
    Error::msg(ErrorKind::InvalidInput, message)
}

/// This release of Juju would ignore the request, or get it wrong.
pub(crate) fn unsupported(message: impl Into<String>) -> Error {
    Error::msg(ErrorKind::Unsupported, message)
}

pub(crate) fn bad_reply(message: impl Into<String>) -> Error {
    Error::msg(ErrorKind::BadReply, message)
}

/// The client found that the controller's state rules an operation out.
pub(crate) fn precondition(code: ErrorCode, message: impl Into<String>) -> Error {
    Error::msg(ErrorKind::FailedPrecondition, message).with_code(code)
}

pub(crate) fn not_found(message: impl Into<String>) -> Error {
    precondition(ErrorCode::NotFound, message)
}

/// Lists a few of the names that would have worked, for an error about one that did not.
pub(crate) fn some_of(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 10;
    let shown: Vec<_> = names.iter().take(SHOWN).map(AsRef::as_ref).collect();
    match names.len() {
        0 => "none".to_owned(),
        1..=SHOWN => shown.join(", "),
        count => format!("{} and {} more", shown.join(", "), count - SHOWN),
    }
}
