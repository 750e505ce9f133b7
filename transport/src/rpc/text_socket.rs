//! Runs the RPC core over a user's own stream and sink of strings.

use std::collections::VecDeque;
use std::error::Error as StdError;
use std::mem;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::{Sink, SinkExt, Stream};

use super::{Batch, MessageSocket, Received};
use crate::{Socket, Target, TransportError, TransportErrorKind};

type BoxError = Box<dyn StdError + Send + Sync>;

impl Socket {
    /// Runs Juju's RPC over any socket that sends and receives whole text messages.
    ///
    /// The result numbers requests, matches replies to calls, applies the target's timeouts and size limit, pings, and
    /// writes the wire log. `address` names the peer in errors and in the connection's state.
    ///
    /// Only a whole message counts as a sign of life. If one may take longer than [`Target::keepalive`] to transfer,
    /// raise that setting.
    ///
    /// ```
    /// use futures_util::{Sink, Stream};
    /// use juju_api_transport::{Socket, Target};
    ///
    /// fn wrap<S>(messages: S, target: &Target) -> Socket
    /// where
    ///     S: Stream<Item = std::io::Result<String>> + Sink<String, Error = std::io::Error> + Send + 'static,
    /// {
    ///     Socket::from_messages(messages, target, "my-tunnel")
    /// }
    /// ```
    pub fn from_messages<S, E>(messages: S, target: &Target, address: impl Into<String>) -> Self
    where
        S: Stream<Item = Result<String, E>> + Sink<String, Error = E> + Send + 'static,
        E: Into<Box<dyn StdError + Send + Sync>> + 'static,
    {
        let socket = TextSocket {
            messages: Box::pin(messages),
            batch: VecDeque::new(),
            needs_flush: false,
            has_received: false,
            max_message_size: target.max_message_size,
        };
        super::start(socket, target, address.into())
    }
}

struct TextSocket<S> {
    messages: Pin<Box<S>>,
    batch: VecDeque<String>,
    needs_flush: bool,
    has_received: bool,
    max_message_size: usize,
}

impl Batch for VecDeque<String> {
    fn push(&mut self, parts: &[&[u8]]) {
        self.push_back(parts.iter().map(|part| String::from_utf8_lossy(part)).collect());
    }
}

impl<S, E> MessageSocket for TextSocket<S>
where
    S: Stream<Item = Result<String, E>> + Sink<String, Error = E> + Send + 'static,
    E: Into<BoxError> + 'static,
{
    type Batch = VecDeque<String>;

    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Result<Received, TransportError>> {
        let message = ready!(self.messages.as_mut().poll_next(cx)).transpose().map_err(socket_failed)?;
        self.has_received = true;
        Poll::Ready(Ok(match message {
            Some(text) if text.len() > self.max_message_size => Received::TooLarge(text.into_bytes()),
            Some(text) => Received::Message(text.into_bytes()),
            None => Received::End,
        }))
    }

    fn batch(&mut self) -> &mut Self::Batch {
        &mut self.batch
    }

    fn poll_send(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), TransportError>> {
        while let Some(text) = self.batch.front_mut() {
            ready!(self.messages.as_mut().poll_ready(cx)).map_err(socket_failed)?;
            self.messages.as_mut().start_send(mem::take(text)).map_err(socket_failed)?;
            self.batch.pop_front();
            self.needs_flush = true;
        }
        if self.needs_flush {
            ready!(self.messages.as_mut().poll_flush(cx)).map_err(socket_failed)?;
            self.needs_flush = false;
        }
        Poll::Ready(Ok(()))
    }

    fn take_activity(&mut self) -> bool {
        mem::take(&mut self.has_received)
    }

    async fn close(&mut self) {
        let _ = self.messages.close().await;
    }
}

fn socket_failed(error: impl Into<BoxError>) -> TransportError {
    TransportError::new(TransportErrorKind::Disconnected, "the socket failed").with_source(error)
}
