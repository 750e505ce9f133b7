//! The loop of a wait: read, judge, pause.

use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use super::stamps::Stamps;
use super::verdict::{Verdict, judge};
use super::{Wait, WaitProgress};
use crate::connection::{ConnectionState, Setbacks};
use crate::model::Model;
use crate::types::FullStatus;
use crate::{Error, ErrorKind, Result};

impl Model {
    /// Waits until the model is as `wait` describes, and gives the status that showed it.
    ///
    /// Each round reads the status once, on every release of Juju, and nothing read before the call counts.
    /// A lost connection is waited out.
    ///
    /// The error is [`ErrorKind::Timeout`] if time runs out, or [`ErrorKind::Failed`] if the wait was told to fail
    /// early. Both say what was not ready, and hold a [`WaitProgress`].
    pub async fn wait(&self, wait: Wait) -> Result<FullStatus> {
        wait.check()?;
        let mut rounds =
            Rounds { model: self, wait: &wait, began: Instant::now(), calm: None, progress: WaitProgress::default() };
        match timeout(wait.timeout, rounds.run()).await {
            Ok(outcome) => outcome,
            Err(_) => Err(rounds.out_of_time()),
        }
    }
}

struct Rounds<'a> {
    model: &'a Model,
    wait: &'a Wait,
    began: Instant,
    calm: Option<Calm>,
    progress: WaitProgress,
}

/// An unbroken run of reads that found everything ready and nothing touched.
struct Calm {
    since: Instant,
    stamps: Stamps,
    /// A read is sent again on a new socket without a word, and anything may have happened in the gap.
    login: Option<u64>,
}

impl Rounds<'_> {
    async fn run(&mut self) -> Result<FullStatus> {
        let mut setbacks = Setbacks::default();
        loop {
            let asked = Instant::now();
            match self.model.status().await {
                Ok(status) => {
                    setbacks = Setbacks::default();
                    self.record(judge(self.wait, &status), asked)?;
                    if self.progress.quiet_left == Some(Duration::ZERO) {
                        return Ok(status);
                    }
                }
                Err(error) => {
                    let error = setbacks.bear(error, self.model.connection()).await?;
                    self.calm = None;
                    self.progress.quiet_left = None;
                    self.progress.stale = Some(error);
                    self.report();
                }
            }
            sleep(self.progress.quiet_left.map_or(self.wait.poll, |left| left.min(self.wait.poll))).await;
        }
    }

    fn record(&mut self, verdict: Verdict, asked: Instant) -> Result<()> {
        let Verdict { unready, ready_units, failures, stamps } = verdict;
        let has_failed = !failures.is_empty();
        let unready = if has_failed { failures } else { unready };
        let login = match self.model.connection().state() {
            ConnectionState::Connected { logins, .. } => Some(logins),
            _ => None,
        };
        let unbroken = self.calm.take_if(|calm| calm.login == login && calm.stamps.survive(&stamps));
        self.calm = unready.is_empty().then(|| unbroken.unwrap_or(Calm { since: Instant::now(), stamps, login }));
        // From the first reply to the last request: a slow reply may describe any moment after its request.
        let quiet_left = self.calm.as_ref().map(|calm| self.wait.quiet_period().saturating_sub(asked - calm.since));
        self.progress = WaitProgress { ready_units, unready, quiet_left, ..WaitProgress::default() };
        self.report();
        if has_failed {
            return Err(Error::new(ErrorKind::Failed, std::mem::take(&mut self.progress)).context("gave up waiting"));
        }
        Ok(())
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
            progress.stale.get_or_insert_with(|| Error::new(ErrorKind::Timeout, "the controller has not answered"));
        }
        Error::new(ErrorKind::Timeout, progress).context(format_args!("not ready after {:?}", self.wait.timeout))
    }
}
