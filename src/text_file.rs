//! Reads small text files, in whichever encoding an editor saved them.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use juju_api_transport::rt;

use crate::{Error, ErrorKind, Result};

/// Enough for about 70,000 cached models. It also bounds a file that is inflated from an archive.
const MAX_MIB: u64 = 8;
const MAX_BYTES: u64 = MAX_MIB << 20;

/// A fault in a text file, and where it is. It never contains a secret value from the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileError {
    pub path: Option<PathBuf>,
    pub line: Option<usize>,
    /// A path of keys, such as `controllers.dev.uuid`.
    pub entry: Option<String>,
    pub cause: String,
}

impl FileError {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), ..Self::default() }
    }

    pub fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    pub fn on_line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    pub fn at(self, entry: &str) -> Self {
        Self { entry: (!entry.is_empty()).then(|| entry.to_owned()), ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(f, "{}, line {line}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, _) => {}
        }
        if let Some(entry) = &self.entry {
            write!(f, "{entry}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FileError {}

/// Runs `read` on a thread that may block. Every read during a login must use this.
pub(crate) async fn off_thread<T: Send + 'static>(read: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    rt::spawn_blocking(read).await.map_err(|error| Error::new(ErrorKind::Other, error))?
}

/// Returns the file's text, or `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<String>, FileError> {
    match open(path).and_then(read_bytes) {
        Ok(bytes) => decode(&bytes).map(Some),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(FileError::new(format!("cannot be read: {error}"))),
    }
    .map_err(|error| error.in_file(path))
}

/// Reads text in which a damaged character does no harm, and replaces any such character.
pub(crate) fn read_lossy(reader: impl Read) -> io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(reader)?).0.into_owned())
}

/// Opens a regular file.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    let explain = |error: io::Error| match error.kind() {
        io::ErrorKind::Unsupported => io::Error::other("a page has no files; give the bytes or the text instead"),
        _ => error,
    };
    // Opening a pipe would wait for a writer.
    if !fs::metadata(path).map_err(explain)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}

fn read_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is over the limit of {MAX_MIB} MiB")));
    }
    Ok(bytes)
}

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
fn decode(bytes: &[u8]) -> Result<String, FileError> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    // A parser may take NUL for the end of the file, and silently lose the rest.
    match text.find(|c| c == '\0' || (is_damaged && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text.into_owned()),
        Some(position) => {
            let cause = format!("this is not {} text; save the file as UTF-8", encoding.name());
            Err(FileError::new(cause).on_line(text[..position].matches('\n').count() + 1))
        }
    }
}
