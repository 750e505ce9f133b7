//! Reads a small text file, in whichever encoding an editor left it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::StoreError;
use crate::{Error, ErrorKind, Result};

/// Room for about 70,000 cached models.
const MAX_MIB: u64 = 8;
const MAX_BYTES: u64 = MAX_MIB << 20;

/// The file's text, or `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<String>, StoreError> {
    match read_bytes(path) {
        Ok(bytes) => decode(bytes).map(Some),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(StoreError::new(format!("cannot be read: {error}"))),
    }
    .map_err(|error| error.in_file(path))
}

/// Runs `read` on a thread that may block, as reads made during a login must.
pub(super) async fn off_thread<T: Send + 'static>(read: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(read).await.map_err(|error| Error::new(ErrorKind::Other, error))?
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for a writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is over the limit of {MAX_MIB} MiB")));
    }
    Ok(bytes)
}

fn decode(bytes: Vec<u8>) -> Result<String, StoreError> {
    match &bytes[..] {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        whole => utf8(whole),
    }
}

fn utf8(bytes: &[u8]) -> Result<String, StoreError> {
    // A parser may take NUL for the end of the file, and silently lose the rest.
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let text = valid.split('\0').next().unwrap_or_default();
    if text.len() == bytes.len() {
        return Ok(text.to_owned());
    }
    let line = text.matches('\n').count() + 1;
    Err(StoreError::new("this is not UTF-8 text; save the file as UTF-8").on_line(line))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, StoreError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    match char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>() {
        Ok(text) if odd_byte.is_empty() => utf8(text.as_bytes()),
        _ => Err(StoreError::new("this is damaged UTF-16; save the file as UTF-8")),
    }
}
