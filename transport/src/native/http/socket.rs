use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use crate::native::Io;

/// A socket whose writes stay pending after one has failed.
///
/// A server may refuse an upload and close the socket without reading the body. hyper would report the failed write
/// and lose the refusal. With this it goes on reading, and finds either the response or the end of the socket.
pub(super) struct IgnoreWriteErrors {
    stream: Box<dyn Io>,
    has_failed: bool,
}

impl IgnoreWriteErrors {
    pub fn new(stream: Box<dyn Io>) -> Self {
        Self { stream, has_failed: false }
    }

    fn write_with<T>(&mut self, write: impl FnOnce(Pin<&mut dyn Io>) -> Poll<io::Result<T>>) -> Poll<io::Result<T>> {
        if !self.has_failed
            && let Ok(done) = ready!(write(Pin::new(&mut *self.stream)))
        {
            return Poll::Ready(Ok(done));
        }
        self.has_failed = true;
        Poll::Pending
    }
}

impl AsyncRead for IgnoreWriteErrors {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for IgnoreWriteErrors {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.write_with(|stream| stream.poll_write(cx, bytes))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.write_with(|stream| stream.poll_flush(cx))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
