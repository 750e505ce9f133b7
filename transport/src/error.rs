use std::fmt;
use std::sync::Arc;

/// Why a socket could not be opened, or a call got no reply.
#[derive(Clone, Debug)]
pub struct TransportError {
    kind: TransportErrorKind,
    message: Arc<str>,
    sent: bool,
    failures: Option<Arc<[(String, TransportError)]>>,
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
        Self { kind, message: message.into().into(), sent: true, failures: None }
    }

    /// The error of a dial in which every address failed. Its message lists each with its reason.
    pub fn from_failures(failures: Vec<(String, TransportError)>) -> Self {
        use TransportErrorKind::{Certificate, InvalidConfig, Protocol, Unreachable};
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
        Self { failures: Some(failures.into()), ..Self::new(kind, message).never_sent() }
    }

    /// Each address that was dialled, with why it failed. Empty unless dialling is what failed.
    pub fn failures(&self) -> &[(String, TransportError)] {
        self.failures.as_deref().unwrap_or_default()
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
