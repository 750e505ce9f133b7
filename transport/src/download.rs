use std::path::Path;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use std::{fmt, io, mem};

use futures_util::stream::{self, BoxStream};
use futures_util::{Stream, StreamExt};
use tokio::io::{AsyncWrite, AsyncWriteExt};

use crate::http::find_header;
use crate::{HttpResponse, TransportError, TransportErrorKind, files, rt};

type Chunk = Result<Vec<u8>, TransportError>;

/// An HTTP response whose body is read in chunks, so that it can be of any size.
///
/// It is a [`Stream`] of chunks. A body that is cut short ends with an error. Dropping it closes its socket. `Debug`
/// shows neither the headers nor the body.
///
/// ```no_run
/// use juju_api_transport::{Download, TransportError};
///
/// async fn count_bytes(mut download: Download) -> Result<usize, TransportError> {
///     let mut count = 0;
///     while let Some(chunk) = download.chunk().await? {
///         count += chunk.len();
///     }
///     Ok(count)
/// }
/// ```
#[non_exhaustive]
pub struct Download {
    /// The status code.
    pub status: u16,
    /// Names and values.
    pub headers: Vec<(String, String)>,
    /// The size of the body in bytes, if the server announced it.
    pub size: Option<u64>,
    chunks: BoxStream<'static, Chunk>,
    /// How the body ended, once it has.
    end: Option<Result<(), TransportError>>,
}

impl Download {
    /// Creates a download without headers. `chunks` must end with an error if the body is incomplete.
    ///
    /// ```
    /// use futures_util::stream;
    /// use juju_api_transport::Download;
    ///
    /// let download = Download::new(200, stream::iter([Ok(b"one".to_vec()), Ok(b"two".to_vec())]));
    /// assert!(download.is_success());
    /// ```
    pub fn new(status: u16, chunks: impl Stream<Item = Result<Vec<u8>, TransportError>> + Send + 'static) -> Self {
        Self { status, headers: Vec::new(), size: None, chunks: chunks.boxed(), end: None }
    }

    /// Returns the first header with this name, ignoring case.
    pub fn header(&self, name: &str) -> Option<&str> {
        find_header(&self.headers, name)
    }

    /// Returns whether the status is in the 200s.
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Waits for the next chunk, or returns `None` once the body is complete. Cancelling this loses no data.
    ///
    /// # Errors
    ///
    /// Fails with `Disconnected` if the body is cut short, and with `Timeout` if no data arrives within the request's
    /// deadline. Later calls return the same error.
    pub async fn chunk(&mut self) -> Result<Option<Vec<u8>>, TransportError> {
        match &self.end {
            Some(Err(error)) => Err(error.clone()),
            _ => self.next().await.transpose(),
        }
    }

    /// Writes the rest of the body and flushes the writer. Returns the number of bytes written.
    ///
    /// ```no_run
    /// # async fn example(download: juju_api_transport::Download) -> Result<(), Box<dyn std::error::Error>> {
    /// let mut file = tokio::fs::File::create("agent.tgz").await?;
    /// let size = download.write_to(&mut file).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`chunk`](Self::chunk) does, or with `InvalidConfig` if the writer fails. The writer may then have
    /// received part of the body.
    pub async fn write_to(self, writer: &mut (impl AsyncWrite + Unpin)) -> Result<u64, TransportError> {
        self.copy(writer, "the download").await
    }

    /// Writes the rest of the body to a file, and returns its size.
    ///
    /// The file is created or replaced only once the body is complete. On Unix only its owner can read it, because a
    /// download such as a backup contains secrets.
    ///
    /// ```no_run
    /// # async fn example(download: juju_api_transport::Download) -> Result<(), Box<dyn std::error::Error>> {
    /// let size = download.save("postgresql.charm").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`chunk`](Self::chunk) does, or with `InvalidConfig` if the file cannot be written or the path is not
    /// a regular file. Any existing file is then unchanged.
    pub async fn save(self, path: impl AsRef<Path>) -> Result<u64, TransportError> {
        rt::in_runtime(files::save(self, path.as_ref())).await
    }

    /// Reads the rest of the body into memory, up to `limit` bytes.
    ///
    /// ```no_run
    /// # async fn example(download: juju_api_transport::Download) -> Result<(), Box<dyn std::error::Error>> {
    /// let body = download.into_response(1 << 20).await?.body;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`chunk`](Self::chunk) does, or with `TooLarge` as soon as the body is known to be over the limit.
    pub async fn into_response(mut self, limit: usize) -> Result<HttpResponse, TransportError> {
        let too_large = || {
            let message = format!(
                "the body is over the limit of {limit} bytes (`Config::max_message_size`): \
                 stream it with `Connection::download`"
            );
            TransportError::new(TransportErrorKind::TooLarge, message)
        };
        let announced = usize::try_from(self.size.unwrap_or_default()).ok().filter(|size| *size <= limit);
        let mut body = Vec::new();
        body.try_reserve_exact(announced.ok_or_else(too_large)?).map_err(|_| too_large())?;
        while let Some(chunk) = self.chunk().await? {
            if chunk.len() > limit - body.len() {
                return Err(too_large());
            }
            if chunk.len() > body.capacity() - body.len() {
                // A vector doubles by default, which could take twice the body's size.
                body.reserve_exact(chunk.len().max(body.len() / 8));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(HttpResponse { status: self.status, headers: self.headers, body })
    }

    /// Replaces the chunks with a stream that is made from them.
    #[doc(hidden)]
    #[must_use]
    pub fn map_chunks<S>(mut self, wrap: impl FnOnce(BoxStream<'static, Chunk>) -> S) -> Self
    where
        S: Stream<Item = Chunk> + Send + 'static,
    {
        self.chunks = wrap(mem::replace(&mut self.chunks, stream::empty().boxed())).boxed();
        self
    }

    /// Fails the body if the reader waits longer than `timeout` for one chunk.
    pub(crate) fn with_timeout(self, timeout: Duration) -> Self {
        self.map_chunks(|chunks| {
            stream::unfold(chunks, move |mut chunks| async move {
                let next = rt::timeout(timeout, chunks.next()).await;
                Some((next.unwrap_or_else(|_| Some(Err(TransportError::no_progress(timeout))))?, chunks))
            })
        })
    }

    pub(crate) async fn copy(
        mut self,
        writer: &mut (impl AsyncWrite + Unpin),
        name: &str,
    ) -> Result<u64, TransportError> {
        let mut size = 0;
        while let Some(chunk) = self.chunk().await? {
            writer.write_all(&chunk).await.map_err(|error| cannot_write(name, error))?;
            size += chunk.len() as u64;
        }
        writer.flush().await.map_err(|error| cannot_write(name, error))?;
        Ok(size)
    }
}

impl Stream for Download {
    type Item = Result<Vec<u8>, TransportError>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if self.end.is_some() {
            return Poll::Ready(None);
        }
        let item = ready!(self.chunks.poll_next_unpin(cx));
        self.end = match &item {
            Some(Ok(_)) => return Poll::Ready(item),
            Some(Err(error)) => Some(Err(error.clone())),
            None => Some(Ok(())),
        };
        // Close the socket now.
        self.chunks = stream::empty().boxed();
        Poll::Ready(item)
    }
}

impl From<HttpResponse> for Download {
    fn from(HttpResponse { status, headers, body }: HttpResponse) -> Self {
        let size = Some(body.len() as u64);
        let chunk = (!body.is_empty()).then_some(Ok(body));
        Self { headers, size, ..Self::new(status, stream::iter(chunk)) }
    }
}

impl fmt::Debug for Download {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Download").field("status", &self.status).field("size", &self.size).finish_non_exhaustive()
    }
}

pub(crate) fn cannot_write(name: &str, error: io::Error) -> TransportError {
    TransportError::io(TransportErrorKind::InvalidConfig, error).context(format_args!("cannot write {name}"))
}
