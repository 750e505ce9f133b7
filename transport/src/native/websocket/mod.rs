//! A client's WebSocket over TLS, for RPC and for one-way streams.

pub(super) mod frames;
mod outbox;
mod stream;

use std::future::poll_fn;
use std::io::{self, Cursor};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncReadExt, AsyncWriteExt, Chain};

use self::frames::{Control, Data, Decoder, Event, NORMAL_CLOSURE, OpCode, encode_frame};
use self::outbox::Outbox;
pub(super) use self::stream::text_messages;
use super::TlsStream;
use crate::rpc::{Batch, MessageSocket, Received};
use crate::{TransportError, TransportErrorKind};

pub(super) struct WebSocket {
    /// The bytes that arrived together with the HTTP response, and then the socket itself.
    stream: Chain<Cursor<Vec<u8>>, TlsStream>,
    decoder: Decoder,
    outbox: Outbox,
}

impl WebSocket {
    pub fn new(stream: TlsStream, already_read: Vec<u8>, max_message_size: usize) -> Self {
        let stream = Cursor::new(already_read).chain(stream);
        Self { stream, decoder: Decoder::new(max_message_size), outbox: Outbox::default() }
    }
}

/// A batch of encoded frames.
impl Batch for Vec<u8> {
    fn push(&mut self, parts: &[&[u8]]) {
        encode_frame(self, OpCode::Data(Data::Text), parts);
    }
}

impl MessageSocket for WebSocket {
    type Batch = Vec<u8>;

    const REPEATS_ERRORS: bool = true;

    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Result<Received, TransportError>> {
        loop {
            match ready!(self.decoder.poll_event(cx, &mut self.stream)).map_err(disconnected)? {
                Event::Message(message) => return Poll::Ready(Ok(Received::Message(message))),
                Event::TooLarge(start) => return Poll::Ready(Ok(Received::TooLarge(start))),
                Event::End => return Poll::Ready(Ok(Received::End)),
                Event::Ping(payload) => self.outbox.push_control(Control::Pong, &payload),
            }
        }
    }

    fn batch(&mut self) -> &mut Vec<u8> {
        &mut self.outbox.bytes
    }

    fn poll_send(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), TransportError>> {
        self.outbox.poll_send(cx, self.stream.get_mut().1).map_err(disconnected)
    }

    fn take_activity(&mut self) -> bool {
        self.decoder.take_received() | self.outbox.take_drained()
    }

    async fn close(&mut self) {
        encode_frame(&mut self.outbox.bytes, OpCode::Control(Control::Close), &[&NORMAL_CLOSURE.to_be_bytes()]);
        if poll_fn(|cx| self.poll_send(cx)).await.is_ok() {
            let _ = self.stream.get_mut().1.shutdown().await;
        }
    }
}

#[cold]
fn disconnected(error: io::Error) -> TransportError {
    TransportError::io(TransportErrorKind::Disconnected, error)
}
