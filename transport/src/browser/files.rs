//! A page has no files.

use std::io;
use std::path::Path;

use crate::download::cannot_write;
use crate::{Download, TransportError};

pub(crate) async fn open(_: &Path) -> io::Result<(tokio::io::Empty, u64)> {
    Err(io::Error::other("a page has no files; use `Body::bytes`"))
}

pub(crate) async fn save(_: Download, path: &Path) -> Result<u64, TransportError> {
    Err(cannot_write(&path.display().to_string(), io::Error::other("a page has no files")))
}
