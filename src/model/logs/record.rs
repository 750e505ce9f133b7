//! One line of a log.

use std::fmt;

use crate::tags::Tag;
use crate::types::{Text, Timestamp};
use crate::{Error, ErrorKind, Result};

crate::facade! {
    /// The severity of a [`LogRecord`], from least to most.
    enum LogLevel {
        #[wire = "TRACE"] Trace,
        #[wire = "DEBUG"] Debug,
        #[wire = "INFO"] Info,
        #[wire = "WARNING"] Warning,
        #[wire = "ERROR"] Error,
        #[wire = "CRITICAL"] Critical,
    }
}

/// One line of a model's log. It prints much as `juju debug-log` prints it.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct LogRecord {
    /// The agent that wrote it, such as `unit-db-0`.
    pub entity: Tag,
    /// When, by that agent's clock.
    pub time: Timestamp,
    /// Its severity.
    pub level: LogLevel,
    /// The logger's name, such as `juju.worker.uniter`.
    pub module: Text,
    /// The file and line that wrote it.
    pub location: Text,
    /// The message.
    pub message: Text,
    /// Words before Juju 4, and `key=value` from then on.
    pub labels: Vec<Text>,
}

mod wire {
    #![allow(dead_code, missing_docs)]

    use serde_json::Value;

    use super::{LogLevel, Tag, Text, Timestamp};

    crate::facade! {
        struct Line { tag: Tag, ts: Option<Timestamp>, sev: LogLevel, r#mod: Text, loc: Text, msg: Text, lab: Value }
    }
}

impl LogRecord {
    pub(super) fn read(text: &str) -> Result<Self> {
        use serde_json::Value;
        let line: wire::Line = serde_json::from_str(text)
            .map_err(|error| Error::new(ErrorKind::BadReply, error).context("cannot read a log record"))?;
        let labels = match &line.lab {
            Value::Array(words) => words.iter().filter_map(Value::as_str).map(Text::from).collect(),
            Value::Object(pairs) => {
                pairs.iter().filter_map(|(key, value)| Some(format!("{key}={}", value.as_str()?).into())).collect()
            }
            _ => Vec::new(),
        };
        let wire::Line { tag: entity, ts, sev: level, r#mod: module, loc: location, msg: message, .. } = line;
        Ok(Self { entity, time: ts.unwrap_or_default(), level, module, location, message, labels })
    }
}

impl fmt::Display for LogRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:.3} {} {} {}", self.entity, self.time, self.level, self.module, self.message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_read_in_either_form() {
        for (labels, expected) in [("null", &[][..]), (r#"["http"]"#, &["http"]), (r#"{"a":"b"}"#, &["a=b"])] {
            let line = r#""tag":"unit-db-0","ts":"2025-01-02T04:04:05.6789+01:00","sev":"INFO","mod":"m","msg":"up""#;
            let record = LogRecord::read(&format!(r#"{{{line},"lab":{labels},"new":1}}"#)).unwrap();
            assert_eq!(record.labels, expected);
            assert_eq!(record.to_string(), "unit-db-0: 2025-01-02T03:04:05.678Z INFO m up");
        }
    }
}
