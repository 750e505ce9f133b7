use std::error::Error as StdError;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use crate::address::redact;

/// The reason that a socket could not be opened, or that a call got no reply.
///
/// The message is complete by itself. [`source`](StdError::source) returns the underlying error, such as an
/// [`io::Error`], whose own text the message does not repeat.
///
/// ```
/// use std::error::Error;
/// use std::io;
///
/// use juju_api_transport::{TransportError, TransportErrorKind};
///
/// let error = TransportError::new(TransportErrorKind::Unreachable, "cannot open the tunnel")
///     .with_source(io::Error::from(io::ErrorKind::ConnectionRefused))
///     .never_sent();
/// assert!(error.source().unwrap().is::<io::Error>());
/// assert!(!error.may_have_been_sent());
/// ```
#[derive(Clone)]
pub struct TransportError {
    kind: TransportErrorKind,
    sent: bool,
    details: Arc<Details>,
}

#[derive(Clone, Default)]
struct Details {
    message: String,
    source: Option<Arc<dyn StdError + Send + Sync>>,
    failures: Vec<(String, TransportError)>,
    http_status: Option<u16>,
}

/// The kinds of [`TransportError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TransportErrorKind {
    /// An address, certificate, file or other setting cannot be used as given.
    InvalidConfig,
    /// No address answered.
    Unreachable,
    /// The peer's certificate did not verify.
    Certificate,
    /// The socket was cut, or stopped answering pings.
    Disconnected,
    /// This side closed the socket.
    Closed,
    /// The call's deadline passed.
    Timeout,
    /// A message was over the size limit.
    TooLarge,
    /// The peer sent something that is not Juju's protocol.
    Protocol,
}

impl TransportError {
    /// Creates an error. It assumes that the request may have reached the controller, which is the safe default.
    pub fn new(kind: TransportErrorKind, message: impl Into<String>) -> Self {
        Self { kind, sent: true, details: Arc::new(Details { message: message.into(), ..Details::default() }) }
    }

    /// Creates the error for a dial in which every address failed.
    ///
    /// Its message lists each address, without any user or password, and the reason that it failed.
    pub fn from_failures(mut failures: Vec<(String, TransportError)>) -> Self {
        use TransportErrorKind::{Certificate, InvalidConfig, Protocol, Unreachable};
        for (address, _) in &mut failures {
            *address = redact(address).to_owned();
        }
        let any = |kind| failures.iter().any(|(_, error)| error.kind == kind);
        let all = |kind| failures.iter().all(|(_, error)| error.kind == kind);
        let kind = if any(Certificate) {
            Certificate
        } else if all(InvalidConfig) {
            InvalidConfig
        } else if all(Protocol) {
            Protocol
        } else {
            Unreachable
        };
        let reasons: Vec<_> = failures.iter().map(|(address, error)| format!("{address}: {error}")).collect();
        let message = match reasons.as_slice() {
            [] => "cannot connect: no address was given".to_owned(),
            [reason] => format!("cannot connect to {reason}"),
            _ => format!("cannot connect to any address:\n  {}", reasons.join("\n  ")),
        };
        let mut of_this_kind = failures.iter().filter(|(_, error)| error.kind == kind);
        let source = of_this_kind.find_map(|(_, error)| error.details.source.clone());
        let http_status = failures.iter().filter_map(|(_, error)| error.http_status()).min();
        Self { kind, sent: false, details: Arc::new(Details { message, source, failures, http_status }) }
    }

    /// Returns each address that was dialled and the reason that it failed. It is empty unless a dial failed.
    pub fn failures(&self) -> &[(String, TransportError)] {
        &self.details.failures
    }

    /// Sets the underlying error. Leave its text out of the message, or a printed chain will show it twice.
    #[must_use]
    pub fn with_source(mut self, source: impl Into<Box<dyn StdError + Send + Sync>>) -> Self {
        Arc::make_mut(&mut self.details).source = Some(source.into().into());
        self
    }

    /// Records the HTTP status with which the peer refused a WebSocket. After a 401, a log stream renews its session.
    #[must_use]
    pub fn with_http_status(mut self, status: u16) -> Self {
        Arc::make_mut(&mut self.details).http_status = Some(status);
        self
    }

    /// Returns the HTTP status with which the peer refused a WebSocket, or the lowest if several addresses did.
    pub fn http_status(&self) -> Option<u16> {
        self.details.http_status
    }

    /// Records that no byte of the request was sent, so that it is safe to retry.
    #[must_use]
    pub fn never_sent(mut self) -> Self {
        self.sent = false;
        self
    }

    /// Returns the kind of error.
    pub fn kind(&self) -> TransportErrorKind {
        self.kind
    }

    /// Returns whether the request may have reached the controller.
    pub fn may_have_been_sent(&self) -> bool {
        self.sent
    }

    /// Puts a prefix in front of the message.
    pub(crate) fn context(mut self, prefix: impl fmt::Display) -> Self {
        Arc::make_mut(&mut self.details).message.insert_str(0, &format!("{prefix}: "));
        self
    }

    /// Describes an I/O error in plain words, and keeps it as the source.
    ///
    /// If there are no plainer words for it, its own text is the message and there is no source.
    pub(crate) fn io(kind: TransportErrorKind, error: io::Error) -> Self {
        use io::ErrorKind::*;
        let message = match error.kind() {
            ConnectionRefused => "it refused the connection",
            ConnectionReset | ConnectionAborted | BrokenPipe => "the peer hung up",
            UnexpectedEof => "it was cut",
            TimedOut => "it stopped answering",
            HostUnreachable | NetworkUnreachable | NetworkDown => "there is no route to it",
            NotFound => "it does not exist",
            PermissionDenied => "access is denied",
            StorageFull => "the disk is full",
            _ => return Self::new(kind, error.to_string()),
        };
        Self::new(kind, message).with_source(error)
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(TransportErrorKind::InvalidConfig, message).never_sent()
    }

    pub(crate) fn unreachable(message: impl Into<String>) -> Self {
        Self::new(TransportErrorKind::Unreachable, message).never_sent()
    }

    pub(crate) fn closed() -> Self {
        Self::new(TransportErrorKind::Closed, "the connection was closed")
    }

    #[cfg(feature = "websocket")]
    pub(crate) fn no_answer(timeout: Duration) -> Self {
        Self::unreachable(format!("no answer within {timeout:?}"))
    }

    pub(crate) fn no_reply(timeout: Duration) -> Self {
        Self::new(TransportErrorKind::Timeout, format!("no reply within {timeout:?}"))
    }

    pub(crate) fn no_progress(timeout: Duration) -> Self {
        Self::new(TransportErrorKind::Timeout, format!("no progress for {timeout:?}"))
    }

    pub(crate) fn no_ping_reply(keepalive: Duration) -> Self {
        Self::new(TransportErrorKind::Disconnected, format!("a ping went unanswered for {keepalive:?}"))
    }

    pub(crate) fn too_large(limit: usize) -> Self {
        let message = format!("the reply is over the limit of {limit} bytes: raise `Config::max_message_size`");
        Self::new(TransportErrorKind::TooLarge, message)
    }

    pub(crate) fn lost_connection(self, address: &str) -> Self {
        self.context(format_args!("lost the connection to {}", redact(address)))
    }
}

impl fmt::Display for TransportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.details.message)
    }
}

impl fmt::Debug for TransportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TransportError")
            .field("kind", &self.kind)
            .field("message", &self.details.message)
            .field("may_have_been_sent", &self.sent)
            // A socket library's own `Debug` may show the message that it failed to send.
            .field("source", &self.source().map(ToString::to_string))
            .finish()
    }
}

impl StdError for TransportError {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        Some(self.details.source.as_deref()?)
    }
}
