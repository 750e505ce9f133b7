//! The one error type.

use std::error::Error as StdError;
use std::fmt;
use std::sync::Arc;

use juju_api_transport::{TransportError, TransportErrorKind};

use crate::secrets::hide_userinfo;
use crate::tags::ParseError;
use crate::values::{ErrorCode, ServerError};
use crate::wire::DecodeError;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The error of any call or operation, or of one item of a bulk call.
///
/// Its message names the operation and the cause, and never shows a secret. Test it with [`kind`](Self::kind) and
/// predicates such as [`is_not_found`](Self::is_not_found).
#[derive(Clone)]
pub struct Error(Arc<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    /// What was being done, such as `Cloud.AddCloud: `, followed by the message if there is no cause.
    text: String,
    cause: Option<Arc<dyn StdError + Send + Sync>>,
    code: Option<ErrorCode>,
    may_have_been_applied: bool,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The controller refused the request. [`Error::server_error`] returns its answer.
    Refused,
    /// The client found that the controller's state rules the operation out, for example because an application does
    /// not exist. [`Error::code`] returns the code that Juju uses for the same cause.
    FailedPrecondition,
    /// This controller cannot do what was asked, so nothing was sent.
    Unsupported,
    /// An argument is invalid, so nothing was changed.
    InvalidInput,
    /// The connection's settings, or a file that holds them, cannot be used.
    InvalidConfig,
    /// A reply does not fit its type, or is not Juju's protocol.
    BadReply,
    /// No address answered.
    Unreachable,
    /// The controller's certificate did not verify.
    Certificate,
    /// A person must log in again.
    LoginRequired,
    /// The model has moved to another controller.
    Migrated,
    /// The connection was lost. See [`Error::may_have_been_applied`].
    Disconnected,
    /// This side closed the connection.
    Closed,
    /// A deadline passed.
    Timeout,
    /// A message, or the job itself, is over a limit.
    TooLarge,
    /// The controller accepted the request, but the work that it started failed.
    Failed,
    /// The caller's own error, or one of no other kind.
    Other,
}

impl Error {
    /// Creates an error from another, which [`downcast_ref`](Self::downcast_ref) and `source` return.
    pub fn new(kind: ErrorKind, cause: impl Into<Box<dyn StdError + Send + Sync>>) -> Self {
        let cause: Arc<dyn StdError + Send + Sync> = cause.into().into();
        let code = cause.downcast_ref().and_then(ServerError::effective_code);
        let was_sent = cause.downcast_ref().map(TransportError::may_have_been_sent);
        let may_have_been_applied = was_sent.unwrap_or(kind == ErrorKind::BadReply);
        Self(Arc::new(Details { kind, text: String::new(), cause: Some(cause), code, may_have_been_applied }))
    }

    /// Creates an error that has only a message.
    pub fn msg(kind: ErrorKind, message: impl Into<String>) -> Self {
        let may_have_been_applied = kind == ErrorKind::BadReply;
        Self(Arc::new(Details { kind, text: message.into(), cause: None, code: None, may_have_been_applied }))
    }

    /// Puts what was being done in front of the message.
    #[must_use]
    pub fn context(mut self, doing: impl fmt::Display) -> Self {
        Arc::make_mut(&mut self.0).text.insert_str(0, &format!("{doing}: "));
        self
    }

    /// Sets what [`code`](Self::code) returns.
    #[must_use]
    pub fn with_code(mut self, code: ErrorCode) -> Self {
        Arc::make_mut(&mut self.0).code = Some(code);
        self
    }

    /// Sets what [`may_have_been_applied`](Self::may_have_been_applied) returns, for an operation of several calls.
    #[must_use]
    pub fn with_applied(mut self, may_have_been_applied: bool) -> Self {
        Arc::make_mut(&mut self.0).may_have_been_applied = may_have_been_applied;
        self
    }

    /// Returns the broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Returns the error that this one was made from, if it is a `T`.
    pub fn downcast_ref<T: StdError + 'static>(&self) -> Option<&T> {
        self.0.cause.as_ref()?.downcast_ref()
    }

    /// Returns the controller's message, code and info as it sent them, if it refused.
    pub fn server_error(&self) -> Option<&ServerError> {
        self.downcast_ref()
    }

    /// Returns Juju's code for the cause, if there is one.
    ///
    /// Where a release sends "not found" or "already exists" without its code, this returns the code anyway.
    pub fn code(&self) -> Option<&ErrorCode> {
        self.0.code.as_ref()
    }

    /// Returns whether something does not exist, by any of Juju's codes for that.
    pub fn is_not_found(&self) -> bool {
        self.code().is_some_and(|code| code.as_str().ends_with("not found"))
    }

    /// Returns whether something exists already.
    pub fn is_already_exists(&self) -> bool {
        self.code().is_some_and(|code| code.as_str().ends_with("already exists"))
    }

    /// Returns whether the controller refused the credentials, or denied permission.
    pub fn is_unauthorized(&self) -> bool {
        use ErrorCode::{AccessRequired, Forbidden, LoginExpired, NoCredentials, SessionTokenInvalid, Unauthorized};
        matches!(
            self.code(),
            Some(Unauthorized | Forbidden | AccessRequired | LoginExpired | NoCredentials | SessionTokenInvalid)
        )
    }

    /// Returns whether this controller cannot do what was asked.
    pub fn is_unsupported(&self) -> bool {
        self.kind() == ErrorKind::Unsupported
            || matches!(self.code(), Some(ErrorCode::NotImplemented | ErrorCode::NotSupported))
    }

    /// Returns whether the same request may succeed later: the controller was unreachable, slow or busy.
    ///
    /// Before you retry a change, also check [`may_have_been_applied`](Self::may_have_been_applied).
    pub fn is_transient(&self) -> bool {
        match self.kind() {
            ErrorKind::Unreachable | ErrorKind::Disconnected | ErrorKind::Timeout => true,
            ErrorKind::Refused => self.server_error().is_some_and(ServerError::is_busy),
            // Another server may have taken an old address of a controller that is restarting.
            ErrorKind::Certificate => {
                let failures = self.downcast_ref().map(TransportError::failures).unwrap_or_default();
                failures.iter().any(|(_, why)| why.kind() == TransportErrorKind::Unreachable)
            }
            _ => false,
        }
    }

    /// Returns whether the controller may have carried out the operation, or part of it, despite this error.
    ///
    /// That is so when a reply was lost, late or unreadable, and when a later step failed after a change was made.
    /// Check the controller's state before you repeat the operation.
    pub fn may_have_been_applied(&self) -> bool {
        self.0.may_have_been_applied
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = self.0.cause.as_ref().map(ToString::to_string).unwrap_or_default();
        write!(f, "{}{}", hide_userinfo(&self.0.text), hide_userinfo(&cause))
    }
}

/// Shows the message and the kind, since this is what `main` prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} [{:?}]", self.kind())
    }
}

impl StdError for Error {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        Some(self.0.cause.as_deref()?)
    }
}

impl From<ServerError> for Error {
    fn from(error: ServerError) -> Self {
        Self::new(ErrorKind::Refused, error)
    }
}

/// What a fake controller sends for this error.
impl From<&Error> for ServerError {
    fn from(error: &Error) -> Self {
        error
            .server_error()
            .cloned()
            .unwrap_or_else(|| Self::new(error.code().cloned().unwrap_or_default(), error.to_string()))
    }
}

impl From<ParseError> for Error {
    fn from(error: ParseError) -> Self {
        Self::new(ErrorKind::InvalidInput, error)
    }
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::new(ErrorKind::BadReply, error).context("cannot read the reply")
    }
}

impl From<std::convert::Infallible> for Error {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

impl From<TransportError> for Error {
    fn from(error: TransportError) -> Self {
        let kind = match error.kind() {
            TransportErrorKind::InvalidConfig => ErrorKind::InvalidConfig,
            TransportErrorKind::Unreachable => ErrorKind::Unreachable,
            TransportErrorKind::Certificate => ErrorKind::Certificate,
            TransportErrorKind::Disconnected => ErrorKind::Disconnected,
            TransportErrorKind::Closed => ErrorKind::Closed,
            TransportErrorKind::Timeout => ErrorKind::Timeout,
            TransportErrorKind::TooLarge => ErrorKind::TooLarge,
            TransportErrorKind::Protocol => ErrorKind::BadReply,
            _ => ErrorKind::Other,
        };
        Self::new(kind, error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refused(code: &str, message: &str) -> Error {
        Error::from(ServerError::new(code, message)).context("Some.Call")
    }

    #[test]
    fn a_missing_code_is_inferred_and_a_given_one_is_kept() {
        for (code, message, expected) in [
            ("", "relation already exists", Some(ErrorCode::AlreadyExists)),
            ("", r#"user already has "read" access or greater"#, Some(ErrorCode::AlreadyExists)),
            ("", r#"unit "db/0" does not exist"#, Some(ErrorCode::NotFound)),
            ("", "disk full", None),
            ("bad request", "pool not found", Some(ErrorCode::BadRequest)),
        ] {
            let error = refused(code, message);
            assert_eq!(error.code(), expected.as_ref(), "{message}");
            assert_eq!(error.server_error().unwrap().code, code);
        }
    }

    #[test]
    fn the_source_is_the_cause() {
        let error = Error::new(ErrorKind::Other, std::io::Error::other("disk full")).context("saving");
        assert!(error.source().unwrap().is::<std::io::Error>());
        assert!(refused("", "no").source().unwrap().is::<ServerError>());
        assert!(Error::msg(ErrorKind::InvalidInput, "empty").source().is_none());
    }

    #[test]
    fn only_outages_and_busy_controllers_are_transient() {
        let lost = |kind| Error::from(TransportError::new(kind, "gone"));
        assert!(lost(TransportErrorKind::Disconnected).is_transient());
        assert!(refused("try again", "").is_transient() && refused("", "upgrade in progress").is_transient());
        for error in [lost(TransportErrorKind::Closed), refused("not found", "x"), refused("", "bad value")] {
            assert!(!error.is_transient(), "{error}");
        }
    }
}
