//! The error of an operation on many items.

use std::fmt;

use crate::{Error, ErrorKind, Result};

/// How many failures a message lists.
const LISTED: usize = 5;

/// The result of every item of a bulk operation in which at least one failed.
///
/// The operation's [`Error`] has the kind and code of the first failure, and returns this from
/// [`downcast_ref`](Error::downcast_ref).
pub struct BulkError<T>(Vec<Result<T>>);

impl<T: Send + Sync + 'static> BulkError<T> {
    /// Returns the values of all the items, or an error that holds every item's result.
    ///
    /// # Errors
    ///
    /// Fails if any item did. The error [may have been applied](Error::may_have_been_applied) if any item may have.
    pub fn check(results: Vec<Result<T>>) -> Result<Vec<T>> {
        let Some(first) = results.iter().find_map(|result| result.as_ref().err()) else {
            return Ok(results.into_iter().flatten().collect());
        };
        let (kind, code): (ErrorKind, _) = (first.kind(), first.code().cloned());
        let applied = results.iter().any(|result| result.as_ref().err().is_none_or(Error::may_have_been_applied));
        let error = Error::new(kind, Self(results)).with_applied(applied);
        Err(code.into_iter().fold(error, Error::with_code))
    }
}

impl<T> BulkError<T> {
    /// Returns each item's result, in the order of the inputs.
    pub fn results(&self) -> &[Result<T>] {
        &self.0
    }

    /// Returns the errors of the items that failed.
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.0.iter().filter_map(|result| result.as_ref().err())
    }
}

impl<T> fmt::Display for BulkError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let failed = self.errors().count();
        let listed: Vec<_> = self.errors().take(LISTED).map(Error::to_string).collect();
        write!(f, "{failed} of {} failed: {}", self.0.len(), listed.join("; "))?;
        if failed > LISTED { write!(f, "; and {} more", failed - LISTED) } else { Ok(()) }
    }
}

impl<T> fmt::Debug for BulkError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BulkError").field(&format_args!("{self}")).finish()
    }
}

impl<T> std::error::Error for BulkError<T> {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.errors().next()?)
    }
}
