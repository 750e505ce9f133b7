use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use tokio::fs::File;
use tokio::io::{AsyncRead, AsyncReadExt};

use crate::{TransportError, TransportErrorKind};

const CHUNK_SIZE: u64 = 64 << 10;

/// The body of an [`HttpRequest`](crate::HttpRequest). It can be sent any number of times.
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
    /// These bytes.
    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self { source: Source::Bytes(bytes.into().into()), progress: None }
    }

    /// This file, streamed from disk each time that it is sent.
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
    pub async fn to_vec(&self) -> Result<Vec<u8>, TransportError> {
        let mut chunks = self.open().await?;
        let mut bytes = Vec::new();
        while let Some(chunk) = chunks.next().await? {
            bytes.extend_from_slice(chunk);
        }
        Ok(bytes)
    }

    pub(crate) async fn open(&self) -> Result<Chunks<'_>, TransportError> {
        let (reader, total): (Box<dyn AsyncRead + Send + Unpin>, _) = match &self.source {
            Source::Bytes(bytes) => (Box::new(&**bytes), bytes.len() as u64),
            Source::File(path) => {
                let unreadable = |error| self.unreadable(&error);
                // Asked first, since opening a named pipe would block.
                let metadata = tokio::fs::metadata(path).await.map_err(unreadable)?;
                if !metadata.is_file() {
                    return Err(unreadable(io::Error::other("it is not a regular file")));
                }
                let file = File::open(path).await.map_err(unreadable)?;
                (Box::new(file), metadata.len())
            }
        };
        Ok(Chunks { body: self, reader, total, done: 0, chunk: Vec::new() })
    }

    fn unreadable(&self, error: &io::Error) -> TransportError {
        let message = match &self.source {
            Source::File(path) => format!("cannot read {}: {error}", path.display()),
            Source::Bytes(_) => format!("cannot read the request's body: {error}"),
        };
        // A server discards a body that falls short of its length.
        TransportError::new(TransportErrorKind::InvalidConfig, message).never_sent()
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
pub(crate) struct Chunks<'a> {
    body: &'a Body,
    reader: Box<dyn AsyncRead + Send + Unpin + 'a>,
    pub(crate) total: u64,
    done: u64,
    chunk: Vec<u8>,
}

impl Chunks<'_> {
    /// The next chunk. Asking for it reports the one before as sent.
    pub(crate) async fn next(&mut self) -> Result<Option<&[u8]>, TransportError> {
        if let Some(progress) = &self.body.progress {
            progress(self.done, self.total);
        }
        let size = CHUNK_SIZE.min(self.total - self.done);
        if size == 0 {
            return Ok(None);
        }
        self.chunk.resize(size as usize, 0);
        if let Err(error) = self.reader.read_exact(&mut self.chunk).await {
            return Err(self.body.unreadable(&error));
        }
        self.done += size;
        Ok(Some(&self.chunk))
    }
}
