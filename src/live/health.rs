use crate::Error;

/// Whether a snapshot can be trusted, and enough history to tell a slow reader of a failure that it missed.
#[derive(Clone, Debug, Default)]
pub(super) struct Health {
    pub is_fresh: bool,
    /// Nothing will update the snapshot again.
    pub has_ended: bool,
    pub failures: u64,
    pub last_failure: Option<Error>,
}

impl Health {
    pub fn error(&self) -> Option<&Error> {
        self.last_failure.as_ref().filter(|_| !self.is_fresh)
    }

    /// Records a failure. The same error again does not count as a new one.
    pub fn fail(&mut self, error: Error) {
        if self.error().is_none_or(|known| known.to_string() != error.to_string()) {
            self.failures += 1;
        }
        self.is_fresh = false;
        self.last_failure = Some(error);
    }

    pub fn end(&mut self, error: Error) {
        if !self.has_ended {
            self.fail(error);
            self.has_ended = true;
        }
    }
}
