use std::time::Duration;

use crate::retry::Backoff;

/// When a connection retries after its socket is lost.
///
/// The pause between attempts doubles up to a cap, and is shortened at random by up to half so that
/// many clients do not return at once. Refused credentials and a wrong certificate end the attempts
/// whatever is set here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Reconnect {
    limit: Limit,
    backoff: Backoff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Limit {
    Never,
    UpTo(Duration),
    Forever,
}

impl Reconnect {
    /// Never reconnects: once the socket is lost, every call fails.
    pub fn never() -> Self {
        Self::with(Limit::Never)
    }

    /// Keeps trying for this long. After that, the next call starts trying again.
    pub fn for_up_to(limit: Duration) -> Self {
        Self::with(Limit::UpTo(limit))
    }

    /// Never gives up, even while making the first connection. This suits a daemon.
    pub fn forever() -> Self {
        Self::with(Limit::Forever)
    }

    /// Sets the first and the longest pause. The defaults are 100 ms and 10 seconds.
    pub fn backoff(mut self, first: Duration, longest: Duration) -> Self {
        let first = first.max(Duration::from_millis(1));
        self.backoff = Backoff { first, longest: longest.max(first) };
        self
    }

    fn with(limit: Limit) -> Self {
        Self { limit, backoff: Backoff::RECONNECT }
    }

    /// Returns the pause after this many failures in a row.
    pub(crate) fn pause(&self, failures: u32) -> Duration {
        self.backoff.jittered(failures)
    }

    /// Returns whether to go on after trying for this long.
    pub(crate) fn allows(&self, elapsed: Duration) -> bool {
        match self.limit {
            Limit::Never => false,
            Limit::UpTo(limit) => elapsed < limit,
            Limit::Forever => true,
        }
    }

    pub(crate) fn is_never(&self) -> bool {
        self.limit == Limit::Never
    }

    pub(crate) fn is_forever(&self) -> bool {
        self.limit == Limit::Forever
    }
}

impl Default for Reconnect {
    fn default() -> Self {
        Self::for_up_to(Duration::from_secs(120))
    }
}
