//! The one error type.

use std::error::Error as StdError;
use std::fmt;
use std::sync::Arc;

use juju_api_transport::{TransportError, TransportErrorKind};

use crate::tags::ParseError;
use crate::values::{ErrorCode, ServerError};
use crate::wire::DecodeError;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Anything that can go wrong, with a call or with one item of a bulk call. It holds no secret that prints.
#[derive(Clone)]
pub struct Error(Arc<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    /// What was being done, such as `Cloud.AddCloud: `.
    context: String,
    cause: Arc<dyn StdError + Send + Sync>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The controller said no. [`Error::server_error`] has its words.
    Refused,
    /// This controller has no version that can carry the call, so nothing was sent.
    Unsupported,
    /// An argument is malformed, so nothing was sent.
    InvalidInput,
    /// The connection's details, or a file that holds them, cannot be used.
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
    /// The link was cut. See [`Error::may_have_been_applied`].
    Disconnected,
    /// This side closed the connection.
    Closed,
    /// A deadline passed.
    Timeout,
    /// A message was over the limit.
    TooLarge,
    /// The controller took the request, but what it set going failed.
    Failed,
    /// The caller's own error, or one of no other kind.
    Other,
}

impl Error {
    /// An error from a message or from another error, which [`downcast_ref`](Self::downcast_ref) gives back.
    pub fn new(kind: ErrorKind, cause: impl Into<Box<dyn StdError + Send + Sync>>) -> Self {
        Self(Arc::new(Details { kind, context: String::new(), cause: cause.into().into() }))
    }

    /// Puts what was being done in front of the message.
    #[must_use]
    pub fn context(mut self, doing: impl fmt::Display) -> Self {
        Arc::make_mut(&mut self.0).context.insert_str(0, &format!("{doing}: "));
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The error that this one was made from, if it is a `T`.
    pub fn downcast_ref<T: StdError + 'static>(&self) -> Option<&T> {
        self.0.cause.downcast_ref()
    }

    /// The controller's message, code and info, if it refused.
    pub fn server_error(&self) -> Option<&ServerError> {
        self.downcast_ref()
    }

    /// The controller's error code, if it refused and gave one.
    pub fn code(&self) -> Option<&ErrorCode> {
        self.server_error().map(|error| &error.code).filter(|code| **code != ErrorCode::Unset)
    }

    /// Whether the controller says that something does not exist, by any of its codes for that.
    pub fn is_not_found(&self) -> bool {
        self.code().is_some_and(|code| code.as_str().ends_with("not found"))
    }

    /// Whether the controller says that something exists already.
    pub fn is_already_exists(&self) -> bool {
        self.code().is_some_and(|code| code.as_str().ends_with("already exists"))
    }

    /// Whether the controller refused the credentials, or denied permission.
    pub fn is_unauthorized(&self) -> bool {
        use ErrorCode::{AccessRequired, Forbidden, LoginExpired, NoCredentials, SessionTokenInvalid, Unauthorized};
        matches!(
            self.code(),
            Some(Unauthorized | Forbidden | AccessRequired | LoginExpired | NoCredentials | SessionTokenInvalid)
        )
    }

    /// Whether this controller cannot do what was asked, by its own word or by its versions.
    pub fn is_unsupported(&self) -> bool {
        self.kind() == ErrorKind::Unsupported
            || matches!(self.code(), Some(ErrorCode::NotImplemented | ErrorCode::NotSupported))
    }

    /// Whether the request left but its outcome is not known: the reply was lost, late or unreadable.
    ///
    /// If so, check the controller's state before repeating a call that changes something.
    pub fn may_have_been_applied(&self) -> bool {
        match self.downcast_ref::<TransportError>() {
            Some(error) => error.may_have_been_sent(),
            None => self.kind() == ErrorKind::BadReply,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0.context, self.0.cause)
    }
}

/// The message and the kind, since this is what `main` prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} [{:?}]", self.kind())
    }
}

impl StdError for Error {
    /// The cause is already in the message, so the chain goes on from its source.
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        self.0.cause.source()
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
        error.server_error().cloned().unwrap_or_else(|| Self::new(ErrorCode::Unset, error.to_string()))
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
