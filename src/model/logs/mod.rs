//! A model's log, as `juju debug-log` shows it.
//!
//! ```no_run
//! use juju_api::model::logs::{DebugLog, LogLevel};
//!
//! # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
//! let mut log = model.debug_log(DebugLog::new().include("postgresql").level(LogLevel::Warning)).await?;
//! while let Some(record) = log.try_next().await? {
//!     println!("{record}");
//! }
//! # Ok(()) }
//! ```

mod cursor;
mod filter;
mod options;
mod reader;
mod record;

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_util::stream::{self, BoxStream};
use futures_util::{Stream, StreamExt};

pub use self::options::DebugLog;
use self::reader::Reader;
pub use self::record::{LogLevel, LogRecord};
use super::Model;
use crate::Result;

impl Model {
    /// Opens the model's log, on a socket of its own and as this connection's user.
    ///
    /// # Errors
    ///
    /// A malformed filter is [`InvalidInput`](crate::ErrorKind::InvalidInput), and one that this release cannot apply
    /// is [`Unsupported`](crate::ErrorKind::Unsupported).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::DebugLog;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let mut log = model.debug_log(DebugLog::new().include("postgresql").lines(100).no_tail()).await?;
    /// while let Some(record) = log.try_next().await? {
    ///     println!("{record}");
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn debug_log(&self, options: DebugLog) -> Result<LogStream> {
        let reader = Reader::open(self.clone(), options).await?;
        let records = stream::unfold(Some(reader), |reader| async {
            let mut reader = reader?;
            let record = reader.next().await?;
            Some((record, Some(reader).filter(|reader| !reader.has_ended())))
        });
        Ok(LogStream(records.fuse().boxed()))
    }
}

/// The records of a model's log. Dropping it closes its socket.
///
/// Nothing is read ahead, so a slow reader costs no memory. A record that cannot be read is an error, and the stream
/// continues.
///
/// A log that is being followed resumes by itself after a lost connection or a stall, with no record lost or repeated.
/// One with [`no_tail`](DebugLog::no_tail) fails with [`Disconnected`](crate::ErrorKind::Disconnected) if it is cut.
pub struct LogStream(BoxStream<'static, Result<LogRecord>>);

impl LogStream {
    /// Waits for the next record. This is cancel safe.
    ///
    /// # Errors
    ///
    /// Fails if a record cannot be read, or if the log is cut and cannot resume.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::DebugLog;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let mut log = model.debug_log(DebugLog::new()).await?;
    /// let first = log.try_next().await?;
    /// # Ok(()) }
    /// ```
    pub async fn try_next(&mut self) -> Result<Option<LogRecord>> {
        self.next().await.transpose()
    }
}

impl Stream for LogStream {
    type Item = Result<LogRecord>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.0.poll_next_unpin(context)
    }
}

impl fmt::Debug for LogStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LogStream").finish_non_exhaustive()
    }
}
