use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::AsyncWrite;

use super::frames::{Control, OpCode, encode_frame};

/// A buffer that has grown past this is freed once it is written.
const KEPT_CAPACITY: usize = 16 << 10;

/// Encoded frames that have not been written yet.
#[derive(Default)]
pub(super) struct Outbox {
    pub bytes: Vec<u8>,
    written: usize,
    blocked: bool,
    drained: bool,
}

impl Outbox {
    /// Queues a ping or pong, unless a peer that does not read has let too much pile up.
    pub fn push_control(&mut self, control: Control, payload: &[u8]) {
        if self.bytes.len() < KEPT_CAPACITY {
            encode_frame(&mut self.bytes, OpCode::Control(control), &[payload]);
        }
    }

    /// Writes and flushes everything, which leaves `bytes` empty.
    pub fn poll_send(&mut self, cx: &mut Context<'_>, stream: &mut (impl AsyncWrite + Unpin)) -> Poll<io::Result<()>> {
        if self.bytes.is_empty() {
            return Poll::Ready(Ok(()));
        }
        while self.written < self.bytes.len() {
            let polled = Pin::new(&mut *stream).poll_write(cx, &self.bytes[self.written..]);
            self.drained |= self.blocked && polled.is_ready();
            self.blocked = polled.is_pending();
            match ready!(polled)? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                size => self.written += size,
            }
        }
        ready!(Pin::new(stream).poll_flush(cx))?;
        self.written = 0;
        self.bytes.clear();
        if self.bytes.capacity() > KEPT_CAPACITY {
            self.bytes = Vec::new();
        }
        Poll::Ready(Ok(()))
    }

    /// Returns whether a full socket has accepted more data since the last call, which shows that the peer is alive.
    pub fn take_drained(&mut self) -> bool {
        std::mem::take(&mut self.drained)
    }
}
