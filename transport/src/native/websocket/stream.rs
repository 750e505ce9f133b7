use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::Stream;

use super::WebSocket;
use super::frames::Control;
use crate::rpc::{MessageSocket, Received};
use crate::rt::{Instant, Sleep, sleep};
use crate::{MessageStream, Target, TransportError};

/// Returns the messages of a socket on which only the controller sends.
///
/// Juju never reads a log's socket, so it answers no ping, and a quiet log looks like a dead one. An occasional write
/// still keeps middleboxes open, and lets TCP notice a peer that is gone.
pub(in crate::native) fn text_messages(socket: WebSocket, target: &Target) -> MessageStream {
    let keepalive = target.keepalive_period();
    Box::pin(TextMessages {
        socket: Some(socket),
        max_message_size: target.max_message_size,
        keepalive,
        timer: Box::pin(sleep(keepalive)),
    })
}

/// It has no task, so a slow reader slows the server down and nothing piles up here.
struct TextMessages {
    socket: Option<WebSocket>,
    max_message_size: usize,
    keepalive: Duration,
    timer: Pin<Box<Sleep>>,
}

impl TextMessages {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Result<Received, TransportError>> {
        let Some(socket) = &mut self.socket else {
            return Poll::Ready(Ok(Received::End));
        };
        let received = socket.poll_receive(cx);
        if received.is_pending() {
            while self.timer.as_mut().poll(cx).is_ready() {
                self.timer.as_mut().reset(Instant::now() + self.keepalive);
                if !socket.decoder.take_received() {
                    socket.outbox.push_control(Control::Pong, &[]);
                }
            }
            let _ = socket.poll_send(cx)?;
        }
        received
    }
}

impl Stream for TextMessages {
    type Item = Result<String, TransportError>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let last = match ready!(self.poll_receive(cx)) {
            Ok(Received::Message(bytes)) => {
                let text = String::from_utf8(bytes)
                    .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
                return Poll::Ready(Some(Ok(text)));
            }
            Ok(Received::TooLarge(_)) => {
                return Poll::Ready(Some(Err(TransportError::too_large(self.max_message_size))));
            }
            Ok(Received::End) => None,
            Err(error) => Some(Err(error.context("lost the stream"))),
        };
        self.socket = None;
        Poll::Ready(last)
    }
}
