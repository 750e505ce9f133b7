//! Reads a log's socket, and replaces it when it is lost.

use std::collections::VecDeque;
use std::time::Duration;

use futures_util::StreamExt;
use juju_api_transport::rt::{Instant, timeout};

use super::cursor::Cursor;
use super::filter::Filters;
use super::options::{MOST_LINES, Start};
use super::{DebugLog, LogRecord};
use crate::model::Model;
use crate::retry::{Breaks, Poll, poll_after};
use crate::transport::MessageStream;
use crate::{Error, ErrorKind, Result};

pub(super) struct Reader {
    model: Model,
    options: DebugLog,
    filters: Filters,
    /// The last lines, where the client had to count them.
    backlog: VecDeque<LogRecord>,
    /// `None` once the log has ended.
    messages: Option<MessageStream>,
    opened: Instant,
    cursor: Cursor,
    breaks: Breaks,
}

impl Reader {
    pub async fn open(model: Model, options: DebugLog) -> Result<Self> {
        let filters = Filters::new(&options.filters, &model.release())?;
        options.check()?;
        let (mut start, cursor) = (options.start, Cursor::new(options.start));
        let (backlog, opened, breaks) = (VecDeque::new(), Instant::now(), Breaks::default());
        let mut reader = Self { model, options, filters, backlog, messages: None, opened, cursor, breaks };
        if let Start::Lines(count) = start
            && (count == 0 || reader.filters.needs_client())
        {
            if count == 0 {
                reader.skip_existing().await?
            } else {
                reader.read_backlog(count).await?
            }
            if !reader.options.follows {
                return Ok(reader);
            }
            start = reader.cursor.resume();
        }
        reader.messages = Some(reader.connect(start, reader.options.follows).await?);
        Ok(reader)
    }

    pub fn has_ended(&self) -> bool {
        self.options.limit == Some(0) || (self.messages.is_none() && self.backlog.is_empty())
    }

    pub async fn next(&mut self) -> Option<Result<LogRecord>> {
        if self.has_ended() {
            return None;
        }
        let record = match self.backlog.pop_front() {
            Some(record) => Ok(record),
            None => self.receive().await?,
        };
        // Counted here, since Juju 3.6 takes `maxLines` for where to begin and not for where to stop.
        self.options.limit = self.options.limit.map(|left| left - u32::from(record.is_ok()));
        Some(record)
    }

    async fn receive(&mut self) -> Option<Result<LogRecord>> {
        let (connection, follows) = (self.model.connection().clone(), self.options.follows);
        let resumes = follows && connection.reconnects();
        // Juju answers no ping on this socket, so only opening it again tells a quiet log from a dead one.
        let (call_timeout, dead_socket_timeout) = connection.timeouts();
        let limit = if follows { dead_socket_timeout } else { call_timeout };
        loop {
            let error = match timeout(limit, self.messages.as_mut()?.next()).await {
                Ok(Some(Ok(line))) => match LogRecord::read(&line) {
                    Ok(record) if !(self.cursor.advance(&record) && self.filters.admit(&record)) => continue,
                    record => return Some(record),
                },
                Ok(Some(Err(error))) => Error::from(error),
                Ok(None) if follows => Error::msg(ErrorKind::Disconnected, "the controller ended the log"),
                Ok(None) => return None,
                Err(_) if follows && !resumes && connection.state().is_connected() => continue,
                Err(_) => Error::msg(ErrorKind::Disconnected, format!("the log sent nothing for {limit:?}")),
            };
            // Only the one record is lost.
            if error.kind() == ErrorKind::TooLarge {
                return Some(Err(error));
            }
            self.messages = None;
            if !resumes || error.kind() != ErrorKind::Disconnected {
                return Some(Err(error));
            }
            self.breaks.worked_since(self.opened);
            match poll_after(error, &connection, self).await {
                Ok(messages) => (self.messages, self.opened) = (Some(messages), Instant::now()),
                Err(error) => return Some(Err(error.context("cannot resume the log"))),
            }
        }
    }

    /// Reads further and further back until `count` records have passed the filters that only the client applies.
    async fn read_backlog(&mut self, count: u32) -> Result<()> {
        let mut start = Start::Lines(count);
        loop {
            (self.backlog, self.cursor) = (VecDeque::new(), Cursor::new(start));
            let received = self.read_existing(start, count).await?;
            start = match start {
                Start::Lines(asked) if received < asked || self.backlog.len() == count as usize => return Ok(()),
                Start::Lines(MOST_LINES) => Start::Oldest,
                Start::Lines(asked) => Start::Lines(MOST_LINES.min(asked * 20)),
                _ => return Ok(()),
            };
        }
    }

    /// Moves the cursor past every record that exists, since Juju takes a backlog of 0 for all of them.
    async fn skip_existing(&mut self) -> Result<()> {
        self.read_existing(Start::Lines(1), 0).await?;
        // The last record to arrive need not be the newest, and a resumed log would repeat those that are newer.
        let start = self.cursor.resume();
        self.read_existing(start, 0).await.map(drop)
    }

    /// Keeps the last `count` records that pass the filters as the backlog, and returns how many the controller sent.
    async fn read_existing(&mut self, start: Start, count: u32) -> Result<u32> {
        let (call_timeout, _) = self.model.connection().timeouts();
        let (mut messages, mut received) = (self.connect(start, false).await?, 0u32);
        let stalled = |_| Error::msg(ErrorKind::Timeout, format!("the log sent nothing for {call_timeout:?}"));
        while let Some(line) = timeout(call_timeout, messages.next()).await.map_err(stalled)? {
            let record = LogRecord::read(&line?)?;
            received = received.saturating_add(1);
            if self.cursor.advance(&record) && self.filters.admit(&record) {
                self.backlog.push_back(record);
                self.backlog.drain(..self.backlog.len().saturating_sub(count as usize));
            }
        }
        Ok(received)
    }

    fn connect(&self, start: Start, follows: bool) -> impl Future<Output = Result<MessageStream>> + use<> {
        let request = self.filters.add_to(self.options.request(self.model.tag(), start, follows));
        let connection = self.model.connection().clone();
        async move { connection.stream(request).await }
    }
}

impl Poll for Reader {
    type Output = MessageStream;

    async fn read(&mut self) -> Result<Option<MessageStream>> {
        let start = self.cursor.resume();
        self.connect(start, true).await.map(Some)
    }

    fn failed(&mut self, error: Error) {
        tracing::debug!(%error, "will open the log again");
    }

    fn pause(&mut self, _reads: u32) -> Duration {
        self.breaks.next_pause()
    }

    fn is_unattended(&self) -> bool {
        true
    }
}
