use std::fmt;
use std::time::Duration;

use crate::Error;
use crate::types::{DetailedStatus, Status, Text};

/// How many unready things a message lists. The rest are counted.
const LISTED: usize = 10;

/// Where a wait stands. It prints as one line.
///
/// [`Wait::on_progress`](crate::Wait::on_progress) gets one each round. The error of a wait that timed out or failed
/// early holds the last, which [`Error::downcast_ref`] returns.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WaitProgress {
    /// The time since the wait began.
    pub elapsed: Duration,
    /// How many of the units that the goals cover were ready at the last read.
    pub ready_units: usize,
    /// What was not ready at the last read.
    pub unready: Vec<Unready>,
    /// How much of the quiet period is still to pass. `None` unless everything is ready.
    pub quiet_left: Option<Duration>,
    /// Why the status could not be read this round. The other fields are then those of the last good read.
    pub stale: Option<Error>,
}

/// One thing that a wait is still waiting for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unready {
    /// An application, unit or machine, or the description of your own condition.
    pub name: Text,
    /// The reason, for a person to read.
    pub reason: Text,
    /// The status that stands in the way, or else the workload's. It is [`Status::Unset`] for what has none.
    pub status: Status,
    /// The message that goes with that status.
    pub message: Text,
}

impl Unready {
    pub(super) fn new(name: &str, reason: impl Into<Text>) -> Self {
        Self { name: name.into(), reason: reason.into(), status: Status::Unset, message: Text::default() }
    }

    pub(super) fn showing(self, status: &DetailedStatus) -> Self {
        Self { status: status.status.clone(), message: status.info.clone(), ..self }
    }
}

impl fmt::Display for Unready {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.reason)?;
        match (self.status.as_str(), self.message.as_str()) {
            ("", _) => Ok(()),
            (status, "") => write!(f, " ({status})"),
            (status, message) => write!(f, " ({status}: {message:?})"),
        }
    }
}

impl fmt::Display for WaitProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<_> = self.stale.iter().map(|error| format!("cannot read the status: {error}")).collect();
        parts.extend(self.unready.iter().take(LISTED).map(Unready::to_string));
        if self.unready.len() > LISTED {
            parts.push(format!("and {} more", self.unready.len() - LISTED));
        }
        match self.quiet_left {
            Some(Duration::ZERO) => parts.push("ready".into()),
            Some(left) => parts.push(format!("ready, but must stay unchanged for {left:.1?} more")),
            None => {}
        }
        f.write_str(&parts.join("; "))
    }
}

impl std::error::Error for WaitProgress {}
