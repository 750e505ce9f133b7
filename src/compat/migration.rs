//! Recognizes what a migration leaves behind on the old controller.
//!
//! That controller deletes its copy of the model piece by piece, which looks like a removal. It then closes its sockets,
//! unless it is Juju 2, and for a moment tells a login that there is no such model. Only after that does it say where the
//! model went.

use std::fmt;
use std::time::Duration;

use juju_api_transport::rt::Instant;

use crate::types::{ErrorCode, Status};
use crate::{Error, ErrorKind, Result};

/// How long after a model was last seen migrating its absence is put down to that.
const HANDOVER_LIMIT: Duration = Duration::from_secs(120);

/// When a reader last saw that its model was migrating.
#[derive(Default)]
pub(crate) struct Handover(Option<Instant>);

impl Handover {
    /// Notes the model's status. Fails, with an error that is worth retrying, if another controller has the model.
    pub fn check(&mut self, status: &Status, message: &str) -> Result<()> {
        let phase = message.strip_prefix("migrating: ").filter(|_| *status == Status::Busy);
        self.0 = phase.map(|_| Instant::now());
        if phase.is_some_and(|phase| phase.starts_with("successful")) { Err(moving()) } else { Ok(()) }
    }

    /// Returns whether the model was migrating when it was last read.
    pub fn is_underway(&self) -> bool {
        self.0.is_some()
    }

    /// Makes an error worth retrying if it says that a model that was just migrating is missing.
    pub fn explain(&self, error: Error) -> Error {
        let is_missing = error.is_not_found() || error.code() == Some(&ErrorCode::ModelNotFound);
        if is_missing && self.0.is_some_and(|seen| seen.elapsed() < HANDOVER_LIMIT) { moving() } else { error }
    }
}

/// The cause of an error about a model that another controller has taken over.
#[derive(Debug)]
pub(crate) struct Moving;

impl fmt::Display for Moving {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the model is moving to another controller")
    }
}

impl std::error::Error for Moving {}

fn moving() -> Error {
    Error::new(ErrorKind::Other, Moving)
}
