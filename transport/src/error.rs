use std::fmt;
use std::sync::Arc;

/// Why a socket could not be opened, or a call got no reply.
#[derive(Clone, Debug)]
pub struct TransportError {
    kind: TransportErrorKind,
    message: Arc<str>,
    sent: bool,
}

/// The kinds of [`TransportError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TransportErrorKind {
    /// An address, certificate or other setting cannot be used as given.
    InvalidConfig,
    /// No address answered.
    Unreachable,
    /// The peer's certificate did not verify.
    Certificate,
    /// The socket was cut, or went silent.
    Disconnected,
    /// This side closed the socket.
    Closed,
    /// The call's deadline passed.
    Timeout,
    /// A message was over the limit.
    TooLarge,
    /// The peer sent something that is not Juju's protocol.
    Protocol,
}

impl TransportError {
    /// An error for a request that may have reached the controller, which is the safe assumption.
    pub fn new(kind: TransportErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into().into(),
            sent: true,
        }
    }

    /// Records that no byte of the request left, so that sending it again is safe.
    #[must_use]
    pub fn never_sent(mut self) -> Self {
        self.sent = false;
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> TransportErrorKind {
        self.kind
    }

    /// Whether the request may have reached the controller.
    pub fn may_have_been_sent(&self) -> bool {
        self.sent
    }
}

impl fmt::Display for TransportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for TransportError {}
