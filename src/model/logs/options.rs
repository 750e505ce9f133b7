//! Which records to read.

use std::collections::HashSet;

use juju_api_transport::HttpRequest;

use super::LogLevel;
use crate::Result;
use crate::error::{invalid, unsupported};
use crate::model::Model;
use crate::tags::{ApplicationTag, MachineTag, Tag, UnitTag};
use crate::types::Timestamp;

const DEFAULT_LINES: u32 = 10;
/// Asked for more, Juju closes the stream without a word.
const MOST_LINES: u32 = 10_000;
/// Where Juju 4 keeps the labels that earlier releases have as plain words.
const KEY_OF_WORDS: &str = "logger-tags";

/// The options of [`Model::debug_log`]. The default is the last 10 records, and then each new one.
///
/// The controller does the filtering. A filter that is given twice takes either value.
#[derive(Clone, Debug)]
#[must_use]
pub struct DebugLog {
    start: Start,
    pub(super) follows: bool,
    pub(super) limit: Option<u32>,
    level: Option<LogLevel>,
    filters: Vec<Filter>,
}

#[derive(Clone, Debug)]
enum Start {
    Lines(u32),
    Oldest,
    Since(Timestamp),
}

#[derive(Clone, Debug)]
struct Filter {
    /// `include` or `exclude`.
    verb: &'static str,
    subject: Subject,
    value: String,
}

#[derive(Clone, Copy, Debug)]
enum Subject {
    Entity,
    Module,
    Label,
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

    /// Begins this many records back, from 1 to 10,000. Of this, `replay` and `since`, the last one given counts.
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

    /// Leaves out what matters less than this level, or than its word in any case.
    pub fn level(self, level: impl Into<LogLevel>) -> Self {
        Self { level: Some(level.into()), ..self }
    }

    /// Keeps only a unit (`db/0`), an application's units (`db`), a machine (`3`) or a tag, which may hold `*`.
    ///
    /// Juju matches an application by the start of its name, so `db` also takes in `db-router`.
    pub fn include(self, entity: impl Into<String>) -> Self {
        self.filter("include", Subject::Entity, entity.into())
    }

    /// Leaves out what [`include`](Self::include) would keep.
    pub fn exclude(self, entity: impl Into<String>) -> Self {
        self.filter("exclude", Subject::Entity, entity.into())
    }

    /// Keeps only a logger, such as `juju.worker`, and those under it.
    pub fn include_module(self, module: impl Into<String>) -> Self {
        self.filter("include", Subject::Module, module.into())
    }

    /// Leaves out a logger and those under it.
    pub fn exclude_module(self, module: impl Into<String>) -> Self {
        self.filter("exclude", Subject::Module, module.into())
    }

    /// Keeps only the records with a label: a word such as `http`, or from Juju 4 on also `key=value`.
    pub fn include_label(self, label: impl Into<String>) -> Self {
        self.filter("include", Subject::Label, label.into())
    }

    /// Leaves out the records with a label.
    pub fn exclude_label(self, label: impl Into<String>) -> Self {
        self.filter("exclude", Subject::Label, label.into())
    }

    fn filter(mut self, verb: &'static str, subject: Subject, value: String) -> Self {
        self.filters.push(Filter { verb, subject, value });
        self
    }

    pub(super) fn to_request(&self, model: &Model) -> Result<HttpRequest> {
        let request = HttpRequest::new("GET", "/model").with_segment(model.tag().id()).with_segment("log");
        let request = request.with_query("version", "2");
        let mut request = match self.start {
            Start::Lines(count @ 1..=MOST_LINES) => request.with_query("backlog", &count.to_string()),
            Start::Lines(count) => {
                let message = format!("Juju goes back 1 to {MOST_LINES} lines, not {count}; use `since` or `replay`");
                return Err(invalid(message));
            }
            Start::Oldest => request.with_query("replay", "true"),
            Start::Since(time) => request.with_query("replay", "true").with_query("startTime", &time.to_string()),
        };
        if !self.follows {
            request = request.with_query("noTail", "true");
        }
        if let Some(level) = &self.level {
            request = request.with_query("level", &level_word(level)?);
        }
        let has_keyed_labels = model.major() >= 4;
        let mut label_keys = HashSet::new();
        for Filter { verb, subject, value } in &self.filters {
            let (noun, value) = match subject {
                _ if value.is_empty() => return Err(invalid(format!("a log filter has nothing to {verb}"))),
                Subject::Entity => ("Entity", entity_pattern(value)?),
                Subject::Module => ("Module", value.clone()),
                Subject::Label if has_keyed_labels => {
                    let (key, word) = value.split_once('=').unwrap_or((KEY_OF_WORDS, value));
                    if !label_keys.insert((verb, key)) {
                        return Err(unsupported(format!("Juju 4 can {verb} only one value of the label {key}")));
                    }
                    ("Labels", format!("{key}={word}"))
                }
                Subject::Label if value.contains('=') => {
                    return Err(unsupported(format!(
                        "the label {value:?} needs Juju 4; before that, a label is a word"
                    )));
                }
                Subject::Label => ("Label", value.clone()),
            };
            request = request.with_query(&format!("{verb}{noun}"), &value);
        }
        Ok(request)
    }
}

fn level_word(level: &LogLevel) -> Result<String> {
    const WORDS: [&str; 5] = ["TRACE", "DEBUG", "INFO", "WARNING", "ERROR"];
    let word = level.as_str().to_ascii_uppercase();
    if !WORDS.contains(&word.as_str()) {
        return Err(invalid(format!(
            "cannot filter a log by the level {:?}; use {}",
            level.as_str(),
            WORDS.join(", ")
        )));
    }
    Ok(word)
}

fn entity_pattern(entity: &str) -> Result<String> {
    const AGENTS: [&str; 4] = ["unit", "machine", "application", "controller"];
    if entity.contains('*') || entity.parse::<Tag>().is_ok_and(|tag| AGENTS.contains(&tag.kind())) {
        // The `*` of `db/*` stands for a unit's number.
        let units = entity.strip_suffix("/*").filter(|name| ApplicationTag::new(name).is_ok());
        return Ok(units.map_or_else(|| entity.to_owned(), |name| format!("unit-{name}-*")));
    }
    Ok(match entity {
        _ if entity.starts_with(|first: char| first.is_ascii_digit()) => MachineTag::new(entity)?.to_string(),
        _ if entity.contains('/') => UnitTag::new(entity)?.to_string(),
        _ => format!("unit-{}-*", ApplicationTag::new(entity)?.id()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_the_tags_of_agents() {
        for (entity, pattern) in [
            ("db/0", "unit-db-0"),
            ("db", "unit-db-*"),
            ("db/*", "unit-db-*"),
            ("3/lxd/0", "machine-3-lxd-0"),
            ("machine-*", "machine-*"),
            ("unit-db-0", "unit-db-0"),
            ("cloud-init", "unit-cloud-init-*"),
        ] {
            assert_eq!(entity_pattern(entity).unwrap(), pattern);
        }
    }
}
