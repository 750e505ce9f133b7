//! The content of an upload, on disk or in memory.

use std::fmt::{self, Display};
use std::io::{self, Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;

use sha2::Digest;

use crate::Result;
use crate::checksum::hex;
use crate::error::invalid;
use crate::text_file::{off_thread, open};
use crate::transport::Body;

#[derive(Clone)]
pub enum Blob {
    /// A file, or a charm's directory that is yet to be packed.
    Path(PathBuf),
    Bytes(Arc<[u8]>),
}

pub trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

impl Blob {
    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::Bytes(bytes.into().into())
    }

    pub fn open(&self) -> io::Result<Box<dyn ReadSeek>> {
        Ok(match self {
            Self::Path(path) => Box::new(open(path)?),
            Self::Bytes(bytes) => Box::new(Cursor::new(bytes.clone())),
        })
    }

    pub fn body(&self) -> Body {
        match self {
            Self::Path(path) => Body::file(path),
            Self::Bytes(bytes) => Body::shared(bytes.clone()),
        }
    }

    /// Reads it without blocking the runtime, and names it in any error.
    pub(super) async fn read_as<T: Send + 'static, E: Display>(
        &self,
        what: &'static str,
        read: impl FnOnce(&Self) -> Result<T, E> + Send + 'static,
    ) -> Result<T> {
        let blob = self.clone();
        off_thread(move || read(&blob).map_err(|why| invalid(format!("cannot use {blob} as a {what}: {why}")))).await
    }

    pub(super) fn hex_digest<D: Digest>(&self) -> io::Result<String> {
        let (mut content, mut digest, mut chunk) = (self.open()?, D::new(), vec![0; 64 << 10]);
        loop {
            match content.read(&mut chunk) {
                Ok(0) => return Ok(hex(&digest.finalize())),
                Ok(count) => digest.update(&chunk[..count]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }
}

impl Display for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => Display::fmt(&path.display(), f),
            Self::Bytes(bytes) => write!(f, "these {} bytes", bytes.len()),
        }
    }
}

/// A resource may hold a registry's password, so no byte is shown.
impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
