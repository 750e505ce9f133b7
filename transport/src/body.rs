use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use futures_util::{Stream, TryStreamExt, stream};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::Notify;

use crate::{TransportError, TransportErrorKind, files, rt};

const CHUNK_SIZE: u64 = 64 << 10;

/// The body of an [`HttpRequest`](crate::HttpRequest). It can be sent any number of times.
///
/// ```
/// use juju_api_transport::{Body, HttpRequest};
///
/// let body = Body::file("db.charm").with_progress(|sent, total| println!("{sent} of {total} bytes"));
/// let request = HttpRequest::new("POST", "/charms").with_body(body);
/// ```
#[derive(Clone, Default)]
pub struct Body {
    source: Source,
    progress: Option<Arc<dyn Fn(u64, u64) + Send + Sync>>,
}

#[derive(Clone)]
enum Source {
    Bytes(Arc<[u8]>),
    File(PathBuf),
}

impl Default for Source {
    fn default() -> Self {
        Self::Bytes(Arc::default())
    }
}

impl Body {
    /// Creates a body from bytes in memory.
    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::shared(bytes.into().into())
    }

    /// Creates a body from bytes that are not copied.
    #[doc(hidden)]
    pub fn shared(bytes: Arc<[u8]>) -> Self {
        Self { source: Source::Bytes(bytes), progress: None }
    }

    /// Creates a body that is streamed from this file each time it is sent.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { source: Source::File(path.into()), progress: None }
    }

    /// Reports the bytes sent so far and the total. The count starts again if the body is resent.
    #[must_use]
    pub fn with_progress(mut self, progress: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(progress));
        self
    }

    /// Reads the whole body into memory, and reports progress as sending it would.
    ///
    /// ```
    /// # async fn example() -> Result<(), juju_api_transport::TransportError> {
    /// assert_eq!(juju_api_transport::Body::bytes("zip").to_vec().await?, b"zip");
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Fails with `InvalidConfig` if the body is a file that cannot be read.
    pub async fn to_vec(&self) -> Result<Vec<u8>, TransportError> {
        self.open().await?.into_stream().try_concat().await
    }

    pub(crate) async fn open(&self) -> Result<Chunks, TransportError> {
        let (reader, total): (Box<dyn AsyncRead + Send + Unpin>, _) = match &self.source {
            Source::Bytes(bytes) => (Box::new(io::Cursor::new(bytes.clone())), bytes.len() as u64),
            Source::File(path) => {
                let (file, size) = rt::in_runtime(files::open(path)).await.map_err(|error| self.unreadable(error))?;
                (Box::new(file), size)
            }
        };
        self.report(0, total);
        Ok(Chunks { body: self.clone(), reader, total, done: 0 })
    }

    /// Returns a signal that fires whenever a chunk of this body is read.
    pub(crate) fn watch_progress(&mut self) -> Progress {
        let (signal, earlier) = (Arc::new(Notify::new()), self.progress.take());
        let progress = Progress(signal.clone());
        self.progress = Some(Arc::new(move |done, total| {
            signal.notify_one();
            if let Some(earlier) = &earlier {
                earlier(done, total);
            }
        }));
        progress
    }

    fn report(&self, done: u64, total: u64) {
        if let Some(progress) = &self.progress {
            progress(done, total);
        }
    }

    fn unreadable(&self, error: io::Error) -> TransportError {
        let name = match &self.source {
            Source::File(path) => path.display().to_string(),
            Source::Bytes(_) => "the request's body".to_owned(),
        };
        let error = TransportError::io(TransportErrorKind::InvalidConfig, error);
        // A server discards a body that is shorter than its announced length.
        error.context(format_args!("cannot read {name}")).never_sent()
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Source::Bytes(bytes) => write!(f, "Body({} bytes)", bytes.len()),
            Source::File(path) => write!(f, "Body({path:?})"),
        }
    }
}

/// One pass over a body.
pub(crate) struct Chunks {
    pub(crate) body: Body,
    reader: Box<dyn AsyncRead + Send + Unpin>,
    pub(crate) total: u64,
    done: u64,
}

impl Chunks {
    pub(crate) fn into_stream(self) -> impl Stream<Item = Result<Vec<u8>, TransportError>> + Send {
        stream::try_unfold(self, |mut chunks| async {
            let mut chunk = vec![0; CHUNK_SIZE.min(chunks.total - chunks.done) as usize];
            if chunk.is_empty() {
                return Ok(None);
            }
            let read = rt::in_runtime(chunks.reader.read_exact(&mut chunk)).await;
            read.map_err(|error| chunks.body.unreadable(error))?;
            chunks.done += chunk.len() as u64;
            chunks.body.report(chunks.done, chunks.total);
            Ok(Some((chunk, chunks)))
        })
    }
}

/// Fires whenever a chunk of a body is read.
pub(crate) struct Progress(Arc<Notify>);

impl Progress {
    /// Runs `work`, and fails once `timeout` passes without progress.
    pub(crate) async fn timeout<F: Future>(&self, timeout: Duration, work: F) -> Result<F::Output, TransportError> {
        let mut work = pin!(work);
        loop {
            tokio::select! {
                biased;
                output = &mut work => return Ok(output),
                () = self.0.notified() => {}
                () = rt::sleep(timeout) => return Err(TransportError::no_progress(timeout)),
            }
        }
    }
}
