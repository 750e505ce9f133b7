use std::io;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::{TcpStream, lookup_host};

use super::{Address, Io, race, unreachable};
use crate::TransportError;

const READ_AHEAD: usize = 64 << 10;

/// Connects to the first of the host's IP addresses that answers.
pub(super) async fn connect(address: &Address) -> Result<Box<dyn Io>, TransportError> {
    let resolved = lookup_host((address.host.as_str(), address.port)).await;
    let resolved = resolved.map_err(|error| unreachable(format!("cannot resolve it: {error}")))?;
    let attempts = resolved.map(|address| async move {
        let stream = TcpStream::connect(address).await?;
        // Otherwise each call made beside a waiting watcher sits out a delayed acknowledgement.
        stream.set_nodelay(true)?;
        Ok::<_, io::Error>(stream)
    });
    match race::first_success(attempts.collect()).await {
        Ok(stream) => Ok(Box::new(ReadAhead { stream, buffer: Vec::new(), position: 0 })),
        Err(errors) => {
            let mut reasons: Vec<_> = errors.iter().map(io::Error::to_string).collect();
            reasons.dedup();
            Err(unreachable(reasons.join("; ")))
        }
    }
}

/// rustls asks for 4 KiB at a time. This spares a large reply most of those system calls, with a
/// buffer that exists only while data is pouring in.
struct ReadAhead {
    stream: TcpStream,
    buffer: Vec<u8>,
    position: usize,
}

impl AsyncRead for ReadAhead {
    fn poll_read(self: Pin<&mut Self>, cx: &mut Context<'_>, out: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        if this.buffer.capacity() == 0 {
            ready!(Pin::new(&mut this.stream).poll_read(cx, out))?;
            if out.remaining() == 0 {
                this.buffer.reserve_exact(READ_AHEAD);
            }
            return Poll::Ready(Ok(()));
        }
        if this.position == this.buffer.len() {
            this.buffer.clear();
            this.position = 0;
            if pin!(this.stream.read_buf(&mut this.buffer)).poll(cx)?.is_pending() {
                this.buffer = Vec::new();
                return Poll::Pending;
            }
        }
        let unread = &this.buffer[this.position..];
        let size = unread.len().min(out.remaining());
        out.put_slice(&unread[..size]);
        this.position += size;
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for ReadAhead {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[io::IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        match slices {
            [bytes] => self.poll_write(cx, bytes),
            _ => Pin::new(&mut self.stream).poll_write_vectored(cx, slices),
        }
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
