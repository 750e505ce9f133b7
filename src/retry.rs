//! Every decision to try again: which errors are worth it, how long to pause, and the loop that polls.

use std::time::Duration;

use juju_api_transport::rt::{Instant, sleep};

use crate::transport::TransportError;
use crate::types::ErrorCode;
use crate::{Error, ErrorKind, Result};

/// Pauses that double from the first to the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Backoff {
    pub first: Duration,
    pub longest: Duration,
}

impl Backoff {
    /// For something that may be done at once, or may take minutes.
    pub const POLL: Self = Self { first: Duration::from_millis(50), longest: Duration::from_secs(1) };
    /// The default for a lost socket.
    pub const RECONNECT: Self = Self { first: Duration::from_millis(100), longest: Duration::from_secs(10) };
    /// For a watcher or log that broke.
    pub const RESYNC: Self = Self { first: Duration::from_millis(250), longest: Duration::from_secs(30) };

    /// Returns the pause after this many attempts.
    pub fn delay(&self, attempts: u32) -> Duration {
        let Some(doublings) = attempts.checked_sub(1) else { return Duration::ZERO };
        self.first.saturating_mul(2u32.saturating_pow(doublings)).min(self.longest)
    }

    /// Returns a pause that grows by half with each attempt, for a poll whose caller is waiting for the end.
    pub fn eager_delay(&self, attempts: u32) -> Duration {
        (self.first / 2).mul_f64(1.5_f64.powf(attempts.min(100).into())).min(self.longest)
    }

    /// Returns between half and all of the delay, so that many clients do not return at once.
    pub fn jittered(&self, attempts: u32) -> Duration {
        let half = self.delay(attempts) / 2;
        half.saturating_add(half.mul_f64(fastrand::f64()))
    }
}

/// Counts how often a stream has broken without recovering in between.
#[derive(Default)]
pub(crate) struct Breaks(u32);

impl Breaks {
    /// A stream that breaks sooner than this has not recovered, so its pauses keep growing.
    const STEADY_AFTER: Duration = Duration::from_secs(10);

    pub fn worked_since(&mut self, start: Instant) {
        if start.elapsed() >= Self::STEADY_AFTER {
            self.0 = 0;
        }
    }

    /// Counts a break, and returns the pause before the next attempt.
    pub fn next_pause(&mut self) -> Duration {
        self.0 = self.0.saturating_add(1);
        Backoff::RESYNC.jittered(self.0)
    }
}

/// Returns whether a request that is safe to repeat is worth repeating.
///
/// This covers more than [`Error::is_transient`]: a controller whose database is away refuses with no code, and a
/// proxy in front of one that is restarting answers with anything.
pub(crate) fn is_worth_retrying(error: &Error) -> bool {
    error.is_transient() || has_no_code(error) || matches!(error.kind(), ErrorKind::BadReply | ErrorKind::Other)
}

/// Returns whether a login is worth repeating, with nothing changed on this side.
pub(crate) fn is_worth_another_login(error: &Error) -> bool {
    // A file of credentials may be read while it is being replaced.
    let is_about_a_file = error.kind() == ErrorKind::InvalidConfig && error.downcast_ref::<TransportError>().is_none();
    is_worth_retrying(error) || is_about_a_file
}

/// Returns whether the controller turned a change down, untouched, because it collided with others.
pub(crate) fn was_refused_as_busy(error: &Error) -> bool {
    error.kind() == ErrorKind::Refused && error.is_transient() && !error.may_have_been_applied()
}

fn has_no_code(error: &Error) -> bool {
    error.kind() == ErrorKind::Refused && error.code().is_none()
}

/// How often [`retry_briefly`] pauses. The pauses add up to 2.5 seconds.
const BRIEF_RETRIES: u32 = 6;

/// Repeats a call for as long as `is_race` holds for its error, for under three seconds.
///
/// Juju refuses some calls, with nothing changed, only because it is in the middle of something else.
pub(crate) async fn retry_briefly<T, F>(call: impl Fn() -> F, is_race: impl Fn(&Error) -> bool) -> Result<T>
where
    F: Future<Output = Result<T>>,
{
    for attempt in 1..=BRIEF_RETRIES {
        match call().await {
            Err(error) if is_race(&error) => sleep(Backoff::POLL.delay(attempt)).await,
            outcome => return outcome,
        }
    }
    call().await
}

/// Juju lists models, clouds or users and then reads each, and fails the whole call if one was removed in between.
pub(crate) async fn retry_listing<T, F>(list: impl Fn() -> F) -> Result<T>
where
    F: Future<Output = Result<T>>,
{
    retry_briefly(list, |error| error.is_not_found() || has_no_code(error)).await
}

/// What [`poll`] needs to know about the connection that it reads from.
pub(crate) trait Recover: Sync {
    /// Returns whether the connection has a socket, or will get another.
    fn may_recover(&self) -> bool;

    /// Returns the error of a new login, if that shows that the model or the access to it is gone.
    fn loss_of_access(&self) -> impl Future<Output = Option<Error>> + Send;
}

/// A read that [`poll`] repeats.
pub(crate) trait Poll: Send {
    type Output;

    /// Reads once, and returns `None` to be called again.
    fn read(&mut self) -> impl Future<Output = Result<Option<Self::Output>>> + Send;

    /// Is told of a failed read that will be repeated.
    fn failed(&mut self, error: Error);

    /// Returns the pause after this many reads.
    fn pause(&mut self, reads: u32) -> Duration {
        Backoff::POLL.delay(reads)
    }

    /// Returns whether the caller has no timeout and is not told of failures. An error that is not
    /// [transient](Error::is_transient) then ends the polling once it has lasted ten minutes, or it would hang.
    fn is_unattended(&self) -> bool {
        false
    }
}

/// Reads until there is an output or an error that another read cannot cure. Outages are waited out.
pub(crate) async fn poll<P: Poll>(connection: &impl Recover, reader: &mut P) -> Result<P::Output> {
    let (mut failures, mut reads) = (Failures::default(), 0u32);
    loop {
        let error = match reader.read().await {
            Ok(Some(output)) => return Ok(output),
            Ok(None) => None,
            Err(error) => Some(error),
        };
        match error {
            Some(error) => {
                failures.check(&error, connection, reader.is_unattended()).await?;
                reader.failed(error);
            }
            None => failures = Failures::default(),
        }
        reads = reads.saturating_add(1);
        sleep(reader.pause(reads)).await;
    }
}

/// Reports the error that broke a stream, pauses, and then polls.
pub(crate) async fn poll_after<P: Poll>(error: Error, connection: &impl Recover, reader: &mut P) -> Result<P::Output> {
    reader.failed(error);
    sleep(reader.pause(0)).await;
    poll(connection, reader).await
}

/// The failed reads since the last that succeeded.
#[derive(Default)]
struct Failures {
    not_found: u32,
    without_code: u32,
    lasting_since: Option<Instant>,
}

impl Failures {
    /// A status read can trip over something that is being removed. When that is the model, it does so every time.
    const NOT_FOUND_LIMIT: u32 = 3;
    /// This many refusals without a code raise the question whether the model is still there.
    const WITHOUT_CODE_LIMIT: u32 = 4;
    const UNATTENDED_LIMIT: Duration = Duration::from_secs(600);

    /// Counts a failure, and fails if polling should end.
    async fn check(&mut self, error: &Error, connection: &impl Recover, is_unattended: bool) -> Result<()> {
        self.not_found = if error.is_not_found() { self.not_found + 1 } else { 0 };
        self.without_code = if has_no_code(error) { self.without_code.saturating_add(1) } else { 0 };
        self.lasting_since = (!error.is_transient()).then(|| self.lasting_since.unwrap_or_else(Instant::now));
        let has_lasted = self.lasting_since.is_some_and(|since| since.elapsed() >= Self::UNATTENDED_LIMIT);
        let may_pass = match error.kind() {
            ErrorKind::Refused if error.is_unauthorized() || error.is_unsupported() => false,
            ErrorKind::Refused => {
                error.code() != Some(&ErrorCode::ModelNotFound) && self.not_found < Self::NOT_FOUND_LIMIT
            }
            _ => is_worth_retrying(error) && connection.may_recover(),
        };
        if !may_pass || (is_unattended && has_lasted) {
            return Err(error.clone());
        }
        // Juju 4 keeps a removed model's sockets open, and answers with its database's errors. Only a login says why.
        if self.without_code >= Self::WITHOUT_CODE_LIMIT && self.without_code.is_power_of_two() {
            return connection.loss_of_access().await.map_or(Ok(()), Err);
        }
        Ok(())
    }
}

#[test]
fn pauses_double_up_to_the_longest_and_vary() {
    assert_eq!(Backoff::RECONNECT.jittered(0), Duration::ZERO);
    for (attempts, full) in [(1, 100), (2, 200), (4, 800), (8, 10_000), (u32::MAX, 10_000)] {
        let pauses: Vec<_> = (0..50).map(|_| Backoff::RECONNECT.jittered(attempts)).collect();
        let full = Duration::from_millis(full);
        assert_eq!(Backoff::RECONNECT.delay(attempts), full);
        assert!(pauses.iter().all(|pause| (full / 2..=full).contains(pause)));
        assert!(pauses.iter().any(|pause| *pause != pauses[0]));
    }
}
