//! Which records to read.

use super::LogLevel;
use super::filter::{Filter, Subject};
use crate::Result;
use crate::error::invalid;
use crate::tags::ModelTag;
use crate::transport::HttpRequest;
use crate::types::Timestamp;

const DEFAULT_LINES: u32 = 10;
/// If asked for more, Juju closes the stream without an error.
pub(super) const MOST_LINES: u32 = 10_000;
const LEVELS: [&str; 5] = ["TRACE", "DEBUG", "INFO", "WARNING", "ERROR"];

/// The options of [`Model::debug_log`](crate::Model::debug_log). The default is the last 10 records, and then each new one.
///
/// A filter that is given twice matches either value.
#[derive(Clone, Debug)]
#[must_use]
pub struct DebugLog {
    pub(super) start: Start,
    pub(super) follows: bool,
    pub(super) limit: Option<u32>,
    level: Option<LogLevel>,
    pub(super) filters: Vec<Filter>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Start {
    Lines(u32),
    Oldest,
    Since(Timestamp),
}

impl Default for DebugLog {
    fn default() -> Self {
        Self { start: Start::Lines(DEFAULT_LINES), follows: true, limit: None, level: None, filters: Vec::new() }
    }
}

impl DebugLog {
    /// The last 10 records, and then each new one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Begins this many records back, up to 10,000, or with 0 at the next new record.
    ///
    /// Of this, `replay` and `since`, the last one given counts.
    pub fn lines(self, count: u32) -> Self {
        Self { start: Start::Lines(count), ..self }
    }

    /// Begins at the oldest record.
    pub fn replay(self) -> Self {
        Self { start: Start::Oldest, ..self }
    }

    /// Begins at this time, which may be a `SystemTime`.
    pub fn since(self, time: impl Into<Timestamp>) -> Self {
        Self { start: Start::Since(time.into()), ..self }
    }

    /// Ends after the records that exist now.
    pub fn no_tail(self) -> Self {
        Self { follows: false, ..self }
    }

    /// Ends after this many records.
    pub fn limit(self, count: u32) -> Self {
        Self { limit: Some(count), ..self }
    }

    /// Sets the minimum severity. Accepts a [`LogLevel`] or its name in any case, such as `"warning"`.
    pub fn level(self, level: impl Into<LogLevel>) -> Self {
        Self { level: Some(level.into()), ..self }
    }

    /// Keeps only a unit (`db/0`), an application's units (`db`), a machine (`3`) or a tag, which may hold `*`.
    pub fn include(self, entity: impl AsRef<str>) -> Self {
        self.filter(true, Subject::Entity, entity.as_ref().to_owned())
    }

    /// Leaves out what [`include`](Self::include) would keep.
    pub fn exclude(self, entity: impl AsRef<str>) -> Self {
        self.filter(false, Subject::Entity, entity.as_ref().to_owned())
    }

    /// Keeps only a logger, such as `juju.worker`, and those under it.
    pub fn include_module(self, module: impl Into<String>) -> Self {
        self.filter(true, Subject::Module, module.into())
    }

    /// Leaves out a logger and those under it.
    pub fn exclude_module(self, module: impl Into<String>) -> Self {
        self.filter(false, Subject::Module, module.into())
    }

    /// Keeps only the records with a label: a word such as `http`, or from Juju 4 on also `key=value`.
    pub fn include_label(self, label: impl Into<String>) -> Self {
        self.filter(true, Subject::Label, label.into())
    }

    /// Leaves out the records with a label.
    pub fn exclude_label(self, label: impl Into<String>) -> Self {
        self.filter(false, Subject::Label, label.into())
    }

    fn filter(mut self, includes: bool, subject: Subject, value: String) -> Self {
        self.filters.push(Filter { includes, subject, value });
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        if let Start::Lines(count) = self.start
            && count > MOST_LINES
        {
            return Err(invalid(format!(
                "Juju goes back at most {MOST_LINES} lines, not {count}; use `since` or `replay`"
            )));
        }
        match self.level_name() {
            Some(level) if !LEVELS.contains(&level.as_str()) => {
                Err(invalid(format!("cannot filter a log by the level {level:?}; use {}", LEVELS.join(", "))))
            }
            _ => Ok(()),
        }
    }

    fn level_name(&self) -> Option<String> {
        self.level.as_ref().map(|level| level.as_str().to_ascii_uppercase())
    }

    /// Returns the request for the log, without the filters.
    pub(super) fn request(&self, model: &ModelTag, start: Start, follows: bool) -> HttpRequest {
        let request = HttpRequest::new("GET", "/model").with_segment(model.id()).with_segment("log");
        let request = request.with_query("version", "2");
        let mut request = match start {
            Start::Lines(count) => request.with_query("backlog", &count.to_string()),
            Start::Oldest => request.with_query("replay", "true"),
            Start::Since(time) => request.with_query("replay", "true").with_query("startTime", &time.to_string()),
        };
        if !follows {
            request = request.with_query("noTail", "true");
        }
        self.level_name().into_iter().fold(request, |request, level| request.with_query("level", &level))
    }
}
