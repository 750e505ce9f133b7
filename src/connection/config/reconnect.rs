use std::time::Duration;

/// How hard a connection tries to get its socket back.
///
/// The pause between attempts doubles up to a cap, and is shortened at random by up to half so that
/// many clients do not return at once. Refused credentials and a wrong certificate end the attempts
/// whatever is set here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Reconnect {
    patience: Patience,
    first_pause: Duration,
    longest_pause: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Patience {
    None,
    Limited(Duration),
    Endless,
}

impl Reconnect {
    /// Never reconnects: once the socket is lost, every call fails.
    pub fn never() -> Self {
        Self::with(Patience::None)
    }

    /// Keeps trying for this long. After that, the next call starts trying again.
    pub fn for_up_to(limit: Duration) -> Self {
        Self::with(Patience::Limited(limit))
    }

    /// Never gives up, even while making the first connection. This suits a daemon.
    pub fn forever() -> Self {
        Self::with(Patience::Endless)
    }

    /// Sets the first and the longest pause. The defaults are 100 ms and 10 seconds.
    pub fn backoff(mut self, first: Duration, longest: Duration) -> Self {
        self.first_pause = first.max(Duration::from_millis(1));
        self.longest_pause = longest.max(self.first_pause);
        self
    }

    fn with(patience: Patience) -> Self {
        Self { patience, first_pause: Duration::from_millis(100), longest_pause: Duration::from_secs(10) }
    }

    /// The pause after this many failures in a row.
    pub(crate) fn pause(&self, failures: u32) -> Duration {
        let Some(doublings) = failures.checked_sub(1) else {
            return Duration::ZERO;
        };
        let full = self.first_pause.saturating_mul(2u32.saturating_pow(doublings));
        let half = full.min(self.longest_pause) / 2;
        half.saturating_add(half.mul_f64(fastrand::f64()))
    }

    /// Whether to go on after trying for this long.
    pub(crate) fn allows(&self, elapsed: Duration) -> bool {
        match self.patience {
            Patience::None => false,
            Patience::Limited(limit) => elapsed < limit,
            Patience::Endless => true,
        }
    }

    pub(crate) fn is_never(&self) -> bool {
        self.patience == Patience::None
    }

    pub(crate) fn is_forever(&self) -> bool {
        self.patience == Patience::Endless
    }
}

impl Default for Reconnect {
    fn default() -> Self {
        Self::for_up_to(Duration::from_secs(120))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_the_cap_and_vary() {
        let policy = Reconnect::default();
        assert_eq!(policy.pause(0), Duration::ZERO);
        for (failures, full) in [(1, 100), (2, 200), (4, 800), (8, 10_000), (u32::MAX, 10_000)] {
            let pauses: Vec<_> = (0..50).map(|_| policy.pause(failures)).collect();
            let full = Duration::from_millis(full);
            assert!(pauses.iter().all(|pause| (full / 2..=full).contains(pause)));
            assert!(pauses.iter().any(|pause| *pause != pauses[0]));
        }
    }
}
