//! What a task reports on its way, and at its end.

use std::borrow::Cow;
use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::ser::{Serialize, SerializeStruct, Serializer};
use serde_json::Value;

use crate::types::{ActionMessage, ActionResult, ActionStatus, Map, Secret, Text};

/// A step of a running task.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TaskProgress {
    /// The unit's name or the machine's id.
    pub receiver: Text,
    /// The task's status.
    pub status: ActionStatus,
    /// What the charm logged with `action-log`, or `None` if only the status changed.
    pub line: Option<ActionMessage>,
}

/// How an action or a command ended.
///
/// One that did not [succeed](Self::is_success) comes as an error of kind [`Failed`](crate::ErrorKind::Failed), from
/// which [`downcast_ref`](crate::Error::downcast_ref) returns it, unless its options say `allow_failure`.
/// Neither `Debug` nor `Display` shows results or output, since actions hand out passwords.
#[derive(Clone, Debug, PartialEq)]
pub struct TaskOutcome {
    id: Text,
    receiver: Text,
    status: ActionStatus,
    message: Text,
    exit_code: Option<i32>,
    results: Secret<Map<Value>>,
    stdout: Secret<Vec<u8>>,
    stderr: Secret<Vec<u8>>,
    log: Vec<ActionMessage>,
}

impl TaskOutcome {
    pub(super) fn new(id: &str, receiver: &str, result: ActionResult) -> Self {
        let mut output = result.output.into_exposed();
        let code = take(&mut output, ["return-code", "Code"]);
        let code = code.and_then(|code| code.as_i64().or_else(|| code.as_str()?.parse().ok()));
        // Agents report 0 for a process that was killed. Only `action-fail` fails a task whose process did exit with 0.
        let is_command = result.action.is_some_and(|action| matches!(action.name.as_str(), "juju-exec" | "juju-run"));
        let has_exited = match result.status {
            ActionStatus::Completed => true,
            ActionStatus::Failed => !is_command && !result.message.starts_with("signal: "),
            _ => false,
        };
        Self {
            id: id.into(),
            receiver: receiver.into(),
            status: result.status,
            message: result.message,
            // Windows has codes above `i32::MAX`, which wrap as they do in `std::process`.
            exit_code: code.filter(|&code| code != 0 || has_exited).map(|code| code as i32),
            stdout: take_stream(
                &mut output,
                ["stdout", "Stdout"],
                ["stdout-encoding", "StdoutEncoding", "stdoutEncoding"],
            )
            .into(),
            stderr: take_stream(
                &mut output,
                ["stderr", "Stderr"],
                ["stderr-encoding", "StderrEncoding", "stderrEncoding"],
            )
            .into(),
            results: output.into(),
            log: result.log,
        }
    }

    /// Returns whether it completed, with no exit code but 0. To Juju, a command that exits with 1 has completed too.
    pub fn is_success(&self) -> bool {
        self.status == ActionStatus::Completed && self.exit_code.unwrap_or(0) == 0
    }

    /// Returns the task's id, as `juju show-task` takes it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Returns the name of the unit, or the id of the machine, that it ran on.
    pub fn receiver(&self) -> &str {
        &self.receiver
    }

    /// Returns its final status.
    pub fn status(&self) -> &ActionStatus {
        &self.status
    }

    /// Returns why it failed, such as what the charm passed to `action-fail`.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Returns the exit code, unless no process ran to its end.
    pub fn exit_code(&self) -> Option<i32> {
        self.exit_code
    }

    /// Returns what the charm set with `action-set`.
    pub fn results(&self) -> &Map<Value> {
        self.results.expose()
    }

    /// Returns the standard output, with `�` for what is not UTF-8.
    pub fn stdout(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.stdout_bytes())
    }

    /// Returns the standard error, with `�` for what is not UTF-8.
    pub fn stderr(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.stderr_bytes())
    }

    /// Returns the standard output as it was written.
    pub fn stdout_bytes(&self) -> &[u8] {
        self.stdout.expose()
    }

    /// Returns the standard error as it was written.
    pub fn stderr_bytes(&self) -> &[u8] {
        self.stderr.expose()
    }

    /// Returns what the charm logged with `action-log`.
    pub fn log(&self) -> &[ActionMessage] {
        &self.log
    }
}

/// Such as `task 7 on db/0 failed with exit code 1: disk full`.
impl fmt::Display for TaskOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "task {} on {} ", self.id, self.receiver)?;
        match &self.status {
            ActionStatus::Completed if self.is_success() => f.write_str("completed")?,
            ActionStatus::Completed | ActionStatus::Failed => f.write_str("failed")?,
            ActionStatus::Cancelled | ActionStatus::Aborted => write!(f, "was {}", self.status)?,
            status => write!(f, "ended with the status {status}")?,
        }
        if let Some(code) = self.exit_code.filter(|&code| code != 0) {
            write!(f, " with exit code {code}")?;
        }
        if !self.message.is_empty() {
            write!(f, ": {}", self.message)?;
        }
        // A machine's agent kills only the `su` through which it runs the command.
        let was_killed = self.message == "command cancelled" || self.message.starts_with("tried to kill process");
        if was_killed && self.receiver.starts_with(|first: char| first.is_ascii_digit()) {
            f.write_str("; its processes may still run")?;
        }
        Ok(())
    }
}

impl std::error::Error for TaskOutcome {}

/// Writes everything, the results and the output included. The output is written as text.
impl Serialize for TaskOutcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("TaskOutcome", 9)?;
        object.serialize_field("id", &self.id)?;
        object.serialize_field("receiver", &self.receiver)?;
        object.serialize_field("status", &self.status)?;
        object.serialize_field("message", &self.message)?;
        object.serialize_field("exit_code", &self.exit_code)?;
        object.serialize_field("results", self.results())?;
        object.serialize_field("stdout", &self.stdout())?;
        object.serialize_field("stderr", &self.stderr())?;
        object.serialize_field("log", &self.log)?;
        object.end()
    }
}

/// Removes every spelling of a key. Juju 2's agents capitalize it, and machine agents have a spelling of their own.
fn take<const N: usize>(output: &mut Map<Value>, spellings: [&str; N]) -> Option<Value> {
    spellings.map(|key| output.remove(key)).into_iter().flatten().next()
}

fn take_stream(output: &mut Map<Value>, key: [&str; 2], encoding: [&str; 3]) -> Vec<u8> {
    let is_encoded = take(output, encoding).is_some_and(|encoding| encoding == "base64");
    match take(output, key) {
        Some(Value::String(text)) if is_encoded => BASE64_STANDARD.decode(&text).unwrap_or_else(|_| text.into_bytes()),
        Some(Value::String(text)) => text.into_bytes(),
        None | Some(Value::Null) => Vec::new(),
        Some(other) => other.to_string().into_bytes(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn outcome(result: Value) -> TaskOutcome {
        TaskOutcome::new("7", "db/0", serde_json::from_value(result).unwrap())
    }

    #[test]
    fn every_spelling_of_the_output_is_read() {
        for output in [
            json!({"return-code": 3, "stdout": "/wA=", "stdout-encoding": "base64", "stderr": "no", "size": 1}),
            json!({"return-code": 3, "stdout": "/wA=", "stdoutEncoding": "base64", "stderr": "no", "size": 1}),
            json!({"Code": "3", "Stdout": "/wA=", "StdoutEncoding": "base64", "Stderr": "no", "size": 1}),
        ] {
            let outcome = outcome(json!({"status": "completed", "output": output}));
            assert_eq!((outcome.exit_code(), outcome.stdout_bytes()), (Some(3), &[255, 0][..]));
            assert_eq!(outcome.stderr(), "no");
            assert_eq!(outcome.results(), &Map::from([("size", 1)]));
        }
    }

    #[test]
    fn a_process_that_was_killed_has_no_exit_code() {
        for (name, status, message, exit_code) in [
            ("juju-exec", "failed", "command cancelled", None),
            ("juju-run", "failed", "signal: killed", None),
            ("backup", "failed", "signal: killed", None),
            ("backup", "aborted", "", None),
            ("backup", "failed", "disk full", Some(0)),
            ("juju-exec", "completed", "", Some(0)),
        ] {
            let result =
                json!({"action": {"name": name}, "status": status, "message": message, "output": {"return-code": 0}});
            assert_eq!(outcome(result).exit_code(), exit_code, "{name} {status} {message}");
        }
    }

    #[test]
    fn the_summary_says_how_it_ended() {
        for (status, code, message, is_success, summary) in [
            ("completed", json!(0), "", true, "completed"),
            ("completed", json!(null), "", true, "completed"),
            ("completed", json!(2), "", false, "failed with exit code 2"),
            ("failed", json!(0), "disk full", false, "failed: disk full"),
            ("cancelled", json!(null), "", false, "was cancelled"),
            ("error", json!(null), "", false, "ended with the status error"),
        ] {
            let outcome = outcome(json!({"status": status, "message": message, "output": {"return-code": code}}));
            assert_eq!((outcome.is_success(), outcome.to_string()), (is_success, format!("task 7 on db/0 {summary}")));
        }
    }
}
