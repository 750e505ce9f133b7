//! The rounds of a wait: read the status, judge it, pause.

use std::time::Duration;

use juju_api_transport::rt::{Instant, timeout};

use super::follow::{Follower, Review};
use super::stamps::Stamps;
use super::verdict::{Verdict, judge};
use super::{Subject, Unready, Wait, WaitProgress};
use crate::compat::Handover;
use crate::connection::ConnectionState;
use crate::model::Model;
use crate::retry::{Poll, poll};
use crate::types::{FullStatus, Text};
use crate::{Error, ErrorKind, Result};

impl Model {
    /// Waits until the model is as `wait` describes, and returns the status that showed it.
    ///
    /// Each round reads the status once, on every release of Juju, and nothing read before the call counts. A lost
    /// connection is waited out.
    ///
    /// After a change that was made through this `Model` or its handles, such as
    /// [`set_config`](crate::Application::set_config) or [`integrate`](Self::integrate), a unit is not ready until it has
    /// run the hooks for that change.
    ///
    /// # Errors
    ///
    /// Fails with [`Timeout`](crate::ErrorKind::Timeout) if time runs out, or with [`Failed`](crate::ErrorKind::Failed)
    /// if the wait was told to fail early. Both errors say what was not ready, and hold a [`WaitProgress`]. A wait for
    /// nothing is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use std::time::Duration;
    /// # use juju_api::Wait;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let status = model.wait(Wait::active(["postgresql"]).timeout(Duration::from_secs(900))).await?;
    /// # Ok(()) }
    /// ```
    pub async fn wait(&self, wait: Wait) -> Result<FullStatus> {
        wait.check()?;
        let mut rounds = Rounds {
            model: self,
            wait: &wait,
            began: Instant::now(),
            follower: Follower::new(self, &wait),
            handover: Handover::default(),
            quiet: None,
            busy_units: Vec::new(),
            progress: WaitProgress::default(),
        };
        match timeout(wait.timeout, poll(self.connection(), &mut rounds)).await {
            Ok(outcome) => outcome,
            Err(_) => Err(rounds.out_of_time()),
        }
    }
}

struct Rounds<'a> {
    model: &'a Model,
    wait: &'a Wait,
    began: Instant,
    follower: Follower<'a>,
    handover: Handover,
    quiet: Option<QuietPeriod>,
    /// The units whose hooks last restarted the quiet period.
    busy_units: Vec<Text>,
    progress: WaitProgress,
}

/// An unbroken run of reads that found everything ready and nothing touched.
struct QuietPeriod {
    since: Instant,
    stamps: Stamps,
    /// A read is silently repeated on a new socket, and anything may have happened in the gap.
    login: Option<u64>,
}

impl Poll for Rounds<'_> {
    type Output = FullStatus;

    async fn read(&mut self) -> Result<Option<FullStatus>> {
        let asked = Instant::now();
        let mut status = self.model.status_in_one_call().await.map_err(|error| self.handover.explain(error))?;
        self.handover.check(&status.model.model_status.status, &status.model.model_status.info)?;
        // Only the caller looks at storage: in a condition, or in the status that the wait returns.
        let has_conditions = !self.wait.conditions.is_empty();
        if has_conditions {
            self.model.complete_status(&mut status).await?;
        }
        let review = self.follower.review(&status, asked).await;
        self.record(&status, &review, asked)?;
        if self.progress.quiet_left != Some(Duration::ZERO) {
            return Ok(None);
        }
        if !has_conditions {
            self.model.complete_status(&mut status).await?;
        }
        self.follower.finish();
        Ok(Some(status))
    }

    fn failed(&mut self, error: Error) {
        self.model.connection().leave_if_migrated(&error);
        self.quiet = None;
        self.follower.interrupt();
        self.progress.quiet_left = None;
        self.progress.stale = Some(error);
        self.report();
    }

    fn pause(&mut self, _reads: u32) -> Duration {
        self.progress.quiet_left.map_or(self.wait.poll, |left| left.min(self.wait.poll))
    }
}

impl Rounds<'_> {
    fn record(&mut self, status: &FullStatus, review: &Review, asked: Instant) -> Result<()> {
        let Verdict { unready, ready_units, failures, stamps } = judge(self.wait, status, review);
        let has_failed = !failures.is_empty();
        let unready = if has_failed { failures } else { unready };
        let login = match self.model.connection().state() {
            ConnectionState::Connected { logins, .. } => Some(logins),
            _ => None,
        };
        let mut unbroken = self.quiet.take().filter(|quiet| quiet.login == login);
        if let Some(Err(units)) = unbroken.as_mut().map(|quiet| quiet.stamps.compare(&stamps)) {
            (self.busy_units, unbroken) = (units, None);
        }
        let restarted = || QuietPeriod { since: Instant::now(), stamps, login };
        self.quiet = unready.is_empty().then(|| unbroken.unwrap_or_else(restarted));
        // From the first reply to the last request: a slow reply may describe any moment after its request.
        let quiet_left = self.quiet.as_ref().map(|quiet| self.quiet_left(status, review, asked - quiet.since));
        self.progress = WaitProgress { ready_units, unready, quiet_left, ..WaitProgress::default() };
        self.report();
        if has_failed {
            return Err(Error::new(ErrorKind::Failed, std::mem::take(&mut self.progress)).context("gave up waiting"));
        }
        Ok(())
    }

    fn quiet_left(&self, status: &FullStatus, review: &Review, quiet_for: Duration) -> Duration {
        let left = self.wait.quiet_period().saturating_sub(quiet_for);
        let is_proven = match &self.wait.subject {
            Subject::Goals(goals) => goals.iter().all(|goal| review.proven.contains(&goal.application)),
            Subject::EveryApplication => status.applications.keys().all(|name| review.proven.contains(name)),
            Subject::Gone(_) | Subject::ConditionsOnly => return left,
        };
        if is_proven && self.wait.quiet.is_none() { review.settling } else { left.max(review.settling) }
    }

    fn report(&mut self) {
        self.progress.elapsed = self.began.elapsed();
        if let Some(observer) = &self.wait.observer {
            observer(&self.progress);
        }
    }

    fn out_of_time(self) -> Error {
        let mut progress = WaitProgress { elapsed: self.began.elapsed(), ..self.progress };
        if let ConnectionState::Reconnecting { cause, .. } = self.model.connection().state() {
            progress.quiet_left = None;
            progress.stale = Some(cause);
        } else if progress.unready.is_empty() && progress.quiet_left.is_none() {
            progress.stale.get_or_insert_with(|| Error::msg(ErrorKind::Timeout, "the controller has not answered"));
        } else if progress.unready.is_empty() {
            progress.unready = self.busy_units.iter().map(|unit| Unready::new(unit, "keeps running hooks")).collect();
        }
        Error::new(ErrorKind::Timeout, progress).context(format_args!("not ready after {:?}", self.wait.timeout))
    }
}
