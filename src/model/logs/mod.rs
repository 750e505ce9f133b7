//! A model's log, as `juju debug-log` gives it.

mod options;
mod record;

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::{Stream, StreamExt};
use juju_api_transport::MessageStream;

pub use self::options::DebugLog;
pub use self::record::{LogLevel, LogRecord};
use crate::model::Model;
use crate::{Error, ErrorKind, Result};

impl Model {
    /// Opens the model's log, on a socket of its own and as this connection's user.
    pub async fn debug_log(&self, options: DebugLog) -> Result<LogStream> {
        let request = options.to_request(self)?;
        let messages = self.connection().stream(request).await?;
        Ok(LogStream { messages: Some(messages), follows: options.follows, remaining: options.limit })
    }
}

/// The records of a model's log. Dropping it closes its socket.
///
/// Nothing is read ahead, so a slow reader costs no memory. A record that cannot be read is an error, and the stream
/// goes on. A log that is being followed never ends by itself without an error of kind
/// [`Disconnected`](ErrorKind::Disconnected).
pub struct LogStream {
    messages: Option<MessageStream>,
    follows: bool,
    /// Counted here, since Juju 3.6 takes `maxLines` for where to begin and not for where to stop.
    remaining: Option<u32>,
}

impl LogStream {
    /// Waits for the next record. Cancelling this loses none.
    pub async fn try_next(&mut self) -> Result<Option<LogRecord>> {
        self.next().await.transpose()
    }
}

impl Stream for LogStream {
    type Item = Result<LogRecord>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let has_more = self.remaining != Some(0);
        let Some(messages) = self.messages.as_mut().filter(|_| has_more) else { return Poll::Ready(None) };
        let (item, is_last) = match ready!(messages.poll_next_unpin(context)) {
            Some(Ok(line)) => {
                self.remaining = self.remaining.map(|count| count - 1);
                (Some(LogRecord::read(&line)), self.remaining == Some(0))
            }
            Some(Err(error)) => {
                let error = Error::from(error);
                let is_last = error.kind() != ErrorKind::TooLarge;
                (Some(Err(error)), is_last)
            }
            None => {
                let message = "the controller ended the log; open it again, `since` the last record's time";
                (self.follows.then(|| Err(Error::new(ErrorKind::Disconnected, message))), true)
            }
        };
        if is_last {
            self.messages = None;
        }
        Poll::Ready(item)
    }
}

impl fmt::Debug for LogStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LogStream").field("is_open", &self.messages.is_some()).finish_non_exhaustive()
    }
}
