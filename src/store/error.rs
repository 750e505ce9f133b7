use std::fmt;
use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind};

/// Why the CLI's store, an `agent.conf` or the environment did not say how to connect.
///
/// It names the file, the entry and the cause, and never holds a secret.
#[derive(Clone, Debug)]
pub struct StoreError(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    path: Option<PathBuf>,
    line: Option<usize>,
    entry: Option<String>,
    cause: String,
}

impl StoreError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self(Box::new(Details { cause, ..Details::default() }))
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.path = Some(path.to_owned());
        self
    }

    pub(crate) fn on_line(mut self, line: impl Into<Option<usize>>) -> Self {
        self.0.line = line.into();
        self
    }

    pub(crate) fn at(mut self, entry: &str) -> Self {
        self.0.entry = (!entry.is_empty()).then(|| entry.to_owned());
        self
    }

    /// The file at fault, unless the fault is in the environment.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The entry at fault: a path of keys, such as `controllers.dev.uuid`, or a variable's name.
    pub fn entry(&self) -> Option<&str> {
        self.0.entry.as_deref()
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.path(), self.0.line) {
            (Some(path), Some(line)) => write!(f, "{}, line {line}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, _) => {}
        }
        if let Some(entry) = self.entry() {
            write!(f, "{entry}: ")?;
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for StoreError {}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::new(ErrorKind::InvalidConfig, error)
    }
}
