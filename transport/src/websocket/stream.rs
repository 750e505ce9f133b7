use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::Stream;
use tokio::time::{Instant, Sleep, sleep};

use super::driver::keepalive_period;
use super::frames::{Control, Decoder, Event, too_large};
use super::outbox::Outbox;
use crate::dial::TlsStream;
use crate::{MessageStream, Target, TransportError, TransportErrorKind};

/// Juju never reads a log's socket, so it answers no ping, and a quiet log looks like a dead one.
/// Writing now and then still keeps middleboxes open, and has TCP notice a peer that is gone.
pub(crate) fn text_messages(stream: TlsStream, target: &Target) -> MessageStream {
    let keepalive = keepalive_period(target);
    Box::pin(TextMessages {
        stream: Some(stream),
        decoder: Decoder::new(target.max_message_size),
        outbox: Outbox::default(),
        limit: target.max_message_size,
        keepalive,
        quiet: Box::pin(sleep(keepalive)),
    })
}

/// Has no task: a reader that falls behind slows the server down, and nothing piles up here.
struct TextMessages {
    stream: Option<TlsStream>,
    decoder: Decoder,
    outbox: Outbox,
    limit: usize,
    keepalive: Duration,
    quiet: Pin<Box<Sleep>>,
}

impl TextMessages {
    fn poll_event(&mut self, cx: &mut Context<'_>) -> Poll<std::io::Result<Event>> {
        let Some(stream) = &mut self.stream else {
            return Poll::Ready(Ok(Event::End));
        };
        let event = self.decoder.poll_event(cx, stream);
        if event.is_pending() {
            while self.quiet.as_mut().poll(cx).is_ready() {
                self.quiet.as_mut().reset(Instant::now() + self.keepalive);
                if !self.decoder.take_heard() {
                    self.outbox.push_control(Control::Pong, &[]);
                }
            }
            let _ = self.outbox.poll_send(cx, stream)?;
        }
        event
    }
}

impl Stream for TextMessages {
    type Item = Result<String, TransportError>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let last = loop {
            match ready!(self.poll_event(cx)) {
                Ok(Event::Message(bytes)) => {
                    let text = String::from_utf8(bytes)
                        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
                    return Poll::Ready(Some(Ok(text)));
                }
                Ok(Event::TooLarge(_)) => return Poll::Ready(Some(Err(too_large(self.limit)))),
                Ok(Event::Ping(payload)) => self.outbox.push_control(Control::Pong, &payload),
                Ok(Event::End) => break None,
                Err(error) => {
                    let message = format!("lost the stream: {error}");
                    break Some(Err(TransportError::new(TransportErrorKind::Disconnected, message)));
                }
            }
        };
        self.stream = None;
        Poll::Ready(last)
    }
}
