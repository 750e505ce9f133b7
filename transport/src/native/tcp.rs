use std::io;
use std::io::ErrorKind::ConnectionRefused;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::{TcpStream, lookup_host};

use super::Io;
use crate::address::Address;
use crate::{TransportError, TransportErrorKind, race, rt};

const READ_AHEAD: usize = 64 << 10;

/// Connects to the first of the host's IP addresses that answers.
pub(super) async fn connect(address: &Address) -> Result<Box<dyn Io>, TransportError> {
    let resolved = rt::in_runtime(lookup_host((address.host.as_str(), address.port))).await;
    let resolved =
        resolved.map_err(|error| TransportError::unreachable("cannot resolve the host name").with_source(error))?;
    let attempts = resolved.map(|address| async move {
        let stream = rt::in_runtime(TcpStream::connect(address)).await?;
        // Otherwise each call made beside a waiting watcher waits for a delayed acknowledgement.
        stream.set_nodelay(true)?;
        Ok::<_, io::Error>(stream)
    });
    match race::first_success(attempts.collect()).await {
        Ok(stream) => Ok(Box::new(ReadAhead { stream, buffer: Vec::new(), position: 0 })),
        // A host that has no route over IPv6 may still have refused over IPv4, which says more.
        Err(errors) => Err(match errors.into_iter().min_by_key(|error| error.kind() != ConnectionRefused) {
            Some(error) => TransportError::io(TransportErrorKind::Unreachable, error).never_sent(),
            None => TransportError::unreachable("the host name has no IP address"),
        }),
    }
}

/// rustls asks for 4 KiB at a time. This saves most of those system calls for a large reply, with a
/// buffer that exists only while data keeps arriving.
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
