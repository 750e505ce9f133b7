use std::fmt;
use std::path::Path;

use crate::text_file::FileError;
use crate::{Error, ErrorKind};

/// The reason that the CLI's store, an `agent.conf` or the environment does not say how to connect.
///
/// It names the file, the entry and the cause, and never contains a secret.
#[derive(Clone, Debug)]
pub struct StoreError(Box<FileError>);

impl StoreError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        FileError::new(cause).into()
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        self.0.in_file(path).into()
    }

    pub(super) fn at(self, entry: &str) -> Self {
        self.0.at(entry).into()
    }

    /// Returns the file that has the fault, or `None` if the fault is in the environment.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// Returns the entry that has the fault: a path of keys, such as `controllers.dev.uuid`, or a variable's name.
    pub fn entry(&self) -> Option<&str> {
        self.0.entry.as_deref()
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for StoreError {}

impl From<FileError> for StoreError {
    fn from(error: FileError) -> Self {
        Self(Box::new(error))
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::new(ErrorKind::InvalidConfig, error)
    }
}
