use std::task::{Context, Poll};

use crate::TransportError;

/// What the driver needs from a socket.
pub(crate) trait MessageSocket: Send + 'static {
    type Batch: Batch;

    /// Whether a send that has failed fails again, so that the driver learns of it even if a caller tried first.
    const REPEATS_ERRORS: bool = false;

    /// Receives the next message. An error ends the socket.
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Result<Received, TransportError>>;

    /// Returns the messages that `poll_send` will send.
    fn batch(&mut self) -> &mut Self::Batch;

    /// Sends and flushes the whole batch, which leaves it empty.
    fn poll_send(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), TransportError>>;

    /// Returns whether the peer has shown any sign of life since the last call of this method.
    fn take_activity(&mut self) -> bool;

    /// Tells the peer that this side is closing the socket. Errors no longer matter.
    fn close(&mut self) -> impl Future<Output = ()> + Send;
}

/// Outgoing messages, already in the form in which the socket sends them, so that each is copied only once.
pub(crate) trait Batch: Default + Send + 'static {
    /// Appends one message, which is the concatenation of these pieces of UTF-8.
    fn push(&mut self, parts: &[&[u8]]);
}

pub(crate) enum Received {
    Message(Vec<u8>),
    /// At least the start of a message that is over the size limit.
    TooLarge(Vec<u8>),
    /// The peer closed the socket deliberately.
    End,
}
