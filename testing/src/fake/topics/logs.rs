//! debug-log.

use futures_util::{StreamExt, stream};
use juju_api::LogLevel;
use juju_api::transport::HttpRequest;
use tokio::sync::watch;

use crate::fake::prelude::*;
use crate::fake::state::Shared;
use crate::server::{LogLines, Peer};

const LEVELS: [&str; 6] = ["TRACE", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"];

/// A line for [`FakeModel::log`](crate::FakeModel::log).
#[derive(Clone, Debug)]
#[must_use]
pub struct LogLine {
    entity: Tag,
    level: Text,
    module: Text,
    message: Text,
    labels: Map<Text>,
}

impl LogLine {
    /// A line at the level `INFO`, from the agent with this tag.
    pub fn new(entity: impl Into<Tag>, message: impl Into<Text>) -> Self {
        let (level, module) = ("INFO".into(), "juju".into());
        Self { entity: entity.into(), level, module, message: message.into(), labels: Map::new() }
    }

    /// Sets the level, such as `WARNING`.
    pub fn level(mut self, level: impl Into<LogLevel>) -> Self {
        self.level = level.into().as_str().to_uppercase().into();
        self
    }

    /// Sets the logger's name, such as `juju.worker.uniter`.
    pub fn module(mut self, module: &str) -> Self {
        self.module = module.into();
        self
    }

    /// Adds a label.
    pub fn label(mut self, key: &str, value: &str) -> Self {
        self.labels.insert(key, value.into());
        self
    }
}

impl Model {
    pub fn write_log(&mut self, line: LogLine) {
        self.log.push((self.now(), line));
    }
}

/// A status line, and then the records.
pub fn stream(shared: &Shared, peer: &Peer, request: &HttpRequest) -> LogLines {
    match Tail::open(shared, peer, request) {
        Ok(tail) => Box::pin(stream::iter(["{}\n".to_owned()]).chain(stream::unfold(tail, Tail::next))),
        Err(error) => Box::pin(stream::iter([format!("{}\n", json!({"error": ServerError::from(&error)}))])),
    }
}

struct Tail {
    shared: Shared,
    model: ModelTag,
    changes: watch::Receiver<u64>,
    query: Query,
    position: usize,
}

impl Tail {
    fn open(shared: &Shared, peer: &Peer, request: &HttpRequest) -> Result<Self> {
        let state = shared.lock();
        let user = state.authenticate_request(peer, request)?;
        let model = state.model_for(&user, peer.model.as_deref().unwrap_or(&state.controller_model), &Access::Read)?;
        let query = Query::parse(request)?;
        let admitted = model.log.iter().enumerate().rev().filter(|(_, (time, line))| query.admits(*time, line));
        // With no backlog Juju starts at the oldest record, even without `replay`.
        let backlog = query.backlog.filter(|_| !query.replay).unwrap_or(usize::MAX);
        let position = admitted.take(backlog).last().map_or(model.log.len(), |(index, _)| index);
        Ok(Self {
            shared: shared.clone(),
            model: model.tag.clone(),
            changes: model.revision.subscribe(),
            query,
            position,
        })
    }

    async fn next(mut self) -> Option<(String, Self)> {
        while self.query.lines_left != Some(0) {
            if let Some(record) = self.next_written() {
                self.query.lines_left = self.query.lines_left.map(|left| left - 1);
                return Some((record, self));
            }
            if self.query.no_tail || self.changes.changed().await.is_err() {
                break;
            }
        }
        None
    }

    fn next_written(&mut self) -> Option<String> {
        let state = self.shared.lock();
        let mut unread =
            state.model(self.model.id()).ok()?.log.get(self.position..)?.iter().inspect(|_| self.position += 1);
        let (time, line) = unread.find(|(time, line)| self.query.admits(*time, line))?;
        let LogLine { entity, level, module, message, labels } = line;
        let mut record = json!({"tag": entity, "ts": time, "sev": level, "mod": module, "loc": "", "msg": message});
        if self.query.has_label_maps {
            (record["lab"], record["uuid"]) = (json!(labels), json!(self.model.id()));
        } else {
            record["lab"] = labels.iter().map(|(key, value)| format!("{key}={value}")).collect();
        }
        Some(format!("{record}\n"))
    }
}

#[derive(Default)]
struct Query {
    /// The `include…` and `exclude…` keys.
    filters: Vec<(String, String)>,
    level: usize,
    start: Option<Timestamp>,
    backlog: Option<usize>,
    lines_left: Option<usize>,
    replay: bool,
    no_tail: bool,
    has_label_maps: bool,
}

impl Query {
    fn parse(request: &HttpRequest) -> Result<Self> {
        let mut query = Self::default();
        for (key, value) in request.query() {
            let invalid = || failure(format_args!("{key} value {value:?} is not valid"));
            let count = || value.parse().map(|count| Some(count).filter(|count| *count > 0)).map_err(|_| invalid());
            match key.as_str() {
                "level" => query.level = rank(&value).ok_or_else(invalid)?,
                "startTime" => query.start = Some(value.parse().map_err(|_| invalid())?),
                "backlog" => query.backlog = count()?,
                "maxLines" => query.lines_left = count()?,
                "replay" => query.replay = value.parse().map_err(|_| invalid())?,
                "noTail" => query.no_tail = value.parse().map_err(|_| invalid())?,
                "version" => query.has_label_maps = value == "2",
                "includeEntity" | "excludeEntity" | "includeModule" | "excludeModule" | "includeLabels"
                | "excludeLabels" | "includeLabel" | "excludeLabel" => {
                    query.filters.push((key.trim_end_matches('s').to_owned(), value))
                }
                _ => return Err(unmodelled(format_args!("the log's option {key:?}"))),
            }
        }
        Ok(query)
    }

    fn admits(&self, time: Timestamp, line: &LogLine) -> bool {
        let passes = |kind: &str, matches: &dyn Fn(&str) -> bool| {
            let patterns = |verb| {
                let own = self.filters.iter().filter(move |(key, _)| key.strip_prefix(verb) == Some(kind));
                own.map(|(_, pattern)| pattern.as_str())
            };
            (patterns("include").next().is_none() || patterns("include").any(matches))
                && !patterns("exclude").any(matches)
        };
        let entity = line.entity.as_str();
        let is_entity = |it: &str| it.strip_suffix('*').map_or(it == entity, |prefix| entity.starts_with(prefix));
        let is_module =
            |it: &str| line.module.strip_prefix(it).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let is_label = |it: &str| line.labels.iter().any(|(key, value)| it == format!("{key}={value}") || key == it);
        rank(&line.level).is_none_or(|rank| rank >= self.level)
            && self.start.is_none_or(|start| time >= start)
            && passes("Entity", &is_entity)
            && passes("Module", &is_module)
            && passes("Label", &is_label)
    }
}

fn rank(level: &str) -> Option<usize> {
    LEVELS.iter().position(|known| known.eq_ignore_ascii_case(level))
}
