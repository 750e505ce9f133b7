//! Tasks that have started: waiting for them, and cancelling them.

use std::time::Duration;

use juju_api_transport::rt::timeout;

use super::options::Waiting;
use super::{TaskOutcome, TaskProgress};
use crate::error::BulkError;
use crate::model::Model;
use crate::retry::{Backoff, Poll, is_worth_retrying, poll};
use crate::tags::{ActionTag, Tag};
use crate::types::{ActionMessage, ActionResult, ActionStatus, Text};
use crate::{Error, ErrorKind, Result};

const TIME_TO_CANCEL: Duration = Duration::from_secs(5);

/// An action or a command that has been started on one unit or machine. Dropping it leaves it to run.
#[derive(Clone, Debug)]
pub struct Task {
    pub(super) model: Model,
    pub(super) tag: ActionTag,
    pub(super) receiver: Text,
    pub(super) waiting: Waiting,
}

impl Model {
    /// Finds a task by its id, whoever started it.
    ///
    /// # Errors
    ///
    /// An unknown id is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let outcome = model.task("42").await?.wait().await?;
    /// # Ok(()) }
    /// ```
    pub async fn task(&self, id: impl AsRef<str>) -> Result<Task> {
        let tag = ActionTag::new(id)?;
        let found = self.connection().action()?.actions([&tag]).one().await?;
        let receiver = found.action.unwrap_or_default().receiver;
        let receiver = receiver.parse().map_or(receiver, |tag: Tag| tag.id().into());
        Ok(Task { model: self.clone(), tag, receiver, waiting: Waiting::default() })
    }
}

impl Task {
    /// Returns its id, as `juju show-task` and [`Model::task`] take it.
    pub fn id(&self) -> &str {
        self.tag.id()
    }

    /// Returns the name of the unit, or the id of the machine, that it runs on.
    pub fn receiver(&self) -> &str {
        &self.receiver
    }

    /// Returns its current status.
    ///
    /// # Errors
    ///
    /// A task that Juju has pruned is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(task: juju_api::Task) -> juju_api::Result<()> {
    /// println!("{}", task.status().await?);
    /// # Ok(()) }
    /// ```
    pub async fn status(&self) -> Result<ActionStatus> {
        Ok(self.model.connection().action()?.actions([&self.tag]).one().await?.status)
    }

    /// Waits until it has ended, with the timeout and the observer of its options. It waits out an outage of any
    /// length.
    ///
    /// # Errors
    ///
    /// A task that fails or is cancelled is [`Failed`](crate::ErrorKind::Failed), and the error holds its
    /// [`TaskOutcome`]. After the options' timeout the error is [`Timeout`](crate::ErrorKind::Timeout). Every error
    /// [may have been applied](crate::Error::may_have_been_applied).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(task: juju_api::Task) -> juju_api::Result<()> {
    /// println!("{}", task.wait().await?.stdout());
    /// # Ok(()) }
    /// ```
    pub async fn wait(&self) -> Result<TaskOutcome> {
        let mut follower = [Follower::new(self)];
        follow(&mut follower).await;
        let [follower] = follower;
        follower.finish()
    }

    /// Cancels it if it is pending, and asks the agent to abort it if it is running. [`wait`](Self::wait) says which.
    ///
    /// # Errors
    ///
    /// Juju 4.1 refuses to cancel any task.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(task: juju_api::Task) -> juju_api::Result<()> {
    /// task.cancel().await?;
    /// # Ok(()) }
    /// ```
    pub async fn cancel(&self) -> Result<()> {
        self.model.connection().action()?.cancel([&self.tag]).one().await.map(drop)
    }
}

/// One action or command that has been started on several units or machines. Dropping it leaves them to run.
#[derive(Clone, Debug)]
pub struct Operation {
    pub(super) tasks: Vec<Task>,
}

impl Operation {
    /// Returns the task of each unit or machine, in the order of the targets.
    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    /// Waits until all the tasks have ended, and returns their outcomes in order. Each poll reads them all in one call.
    ///
    /// # Errors
    ///
    /// Fails if any task does. The error holds a [`BulkError`] with the result of each.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(operation: juju_api::Operation) -> juju_api::Result<()> {
    /// for outcome in operation.wait().await? {
    ///     println!("{outcome}");
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn wait(&self) -> Result<Vec<TaskOutcome>> {
        BulkError::check(self.outcomes().await)
    }

    /// A timeout or a lost connection is the error of the tasks that had not ended. The others keep their outcomes.
    pub(super) async fn outcomes(&self) -> Vec<Result<TaskOutcome>> {
        let mut followers: Vec<_> = self.tasks.iter().map(Follower::new).collect();
        follow(&mut followers).await;
        followers.into_iter().map(Follower::finish).collect()
    }

    /// [Cancels](Task::cancel) every task.
    ///
    /// # Errors
    ///
    /// Fails if any task cannot be cancelled. The error holds a [`BulkError`] with the result of each.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(operation: juju_api::Operation) -> juju_api::Result<()> {
    /// operation.cancel().await?;
    /// # Ok(()) }
    /// ```
    pub async fn cancel(&self) -> Result<()> {
        let Some(first) = self.tasks.first() else { return Ok(()) };
        let results = first.model.connection().action()?.cancel(self.tasks.iter().map(|task| &task.tag)).await?;
        BulkError::check(results.into_iter().map(|result| result.map(drop)).collect()).map(drop)
    }
}

/// Polls, since Juju's watcher of a task does not report its end, and dies with the socket.
async fn follow(followers: &mut [Follower<'_>]) {
    let Some(first) = followers.first().map(|follower| follower.task) else { return };
    let mut reader = Followers { first, followers };
    let polling = poll(first.model.connection(), &mut reader);
    let polled = match first.waiting.timeout {
        Some(limit) => timeout(limit, polling).await.unwrap_or(Ok(())),
        None => polling.await,
    };
    if polled.is_ok() && first.waiting.is_command {
        cancel_pending(&first.model, followers).await;
    }
    if let Err(error) = polled {
        for follower in followers {
            follower.end.get_or_insert_with(|| Err(error.clone()));
        }
    }
}

/// An agent counts a command's timeout from its start, so one that is still queued would run after the wait has ended.
async fn cancel_pending(model: &Model, followers: &mut [Follower<'_>]) {
    let is_pending = |follower: &&mut Follower<'_>| follower.end.is_none() && follower.status == ActionStatus::Pending;
    let pending: Vec<_> = followers.iter_mut().filter(is_pending).collect();
    let (false, Ok(client)) = (pending.is_empty(), model.connection().action()) else { return };
    let tags: Vec<_> = pending.iter().map(|follower| follower.task.tag.clone()).collect();
    let Ok(Ok(reports)) = timeout(TIME_TO_CANCEL, client.__optional().cancel(&tags)).await else { return };
    for (follower, report) in pending.into_iter().zip(reports) {
        if report.is_ok_and(|report| report.status == ActionStatus::Cancelled) {
            follower.move_to(&ActionStatus::Cancelled);
        }
    }
}

/// The tasks of one wait, which share a model and options.
struct Followers<'a, 'b> {
    first: &'a Task,
    followers: &'b mut [Follower<'a>],
}

impl Poll for Followers<'_, '_> {
    type Output = ();

    async fn read(&mut self) -> Result<Option<()>> {
        let open: Vec<_> = self.followers.iter_mut().filter(|follower| follower.end.is_none()).collect();
        let tags: Vec<_> = open.iter().map(|follower| follower.task.tag.clone()).collect();
        let reports = self.first.model.connection().action()?.actions(tags).await?;
        let mut failure = None;
        for (follower, report) in open.into_iter().zip(reports) {
            match report {
                Err(error) if is_worth_retrying(&error) => failure = Some(error),
                report => follower.learn(report),
            }
        }
        failure.map_or_else(|| Ok(self.followers.iter().all(|follower| follower.end.is_some()).then_some(())), Err)
    }

    fn failed(&mut self, error: Error) {
        tracing::debug!(%error, "cannot read a task; will try again");
    }

    fn pause(&mut self, reads: u32) -> Duration {
        Backoff::POLL.eager_delay(reads)
    }

    fn is_unattended(&self) -> bool {
        self.first.waiting.timeout.is_none()
    }
}

/// What one wait has seen of one task.
struct Follower<'a> {
    task: &'a Task,
    status: ActionStatus,
    lines_seen: usize,
    end: Option<Result<ActionResult>>,
}

impl<'a> Follower<'a> {
    fn new(task: &'a Task) -> Self {
        Self { task, status: ActionStatus::Unset, lines_seen: 0, end: None }
    }

    fn learn(&mut self, report: Result<ActionResult>) {
        let Ok(result) = &report else {
            self.end = Some(report);
            return;
        };
        let has_ended = has_ended(result);
        // Lines come after `running` and before the last status, even if one poll brings them all.
        if !has_ended {
            self.move_to(&result.status);
        }
        for line in result.log.iter().skip(self.lines_seen) {
            if matches!(self.status, ActionStatus::Unset | ActionStatus::Pending) && has_ended {
                self.move_to(&ActionStatus::Running);
            }
            self.report(Some(line));
            self.lines_seen += 1;
        }
        if has_ended {
            self.move_to(&result.status);
            self.end = Some(report);
        }
    }

    fn move_to(&mut self, status: &ActionStatus) {
        if self.status != *status {
            self.status = status.clone();
            self.report(None);
        }
    }

    fn report(&self, line: Option<&ActionMessage>) {
        if let Some(observer) = &self.task.waiting.observer {
            let receiver = self.task.receiver.clone();
            observer(&TaskProgress { receiver, status: self.status.clone(), line: line.cloned() });
        }
    }

    /// The task was started, so whatever went wrong, it may have had its effect.
    fn finish(self) -> Result<TaskOutcome> {
        self.outcome().map_err(|error| error.with_applied(true))
    }

    fn outcome(self) -> Result<TaskOutcome> {
        let Task { receiver, waiting, .. } = self.task;
        let id = self.task.id();
        let Some(end) = self.end else {
            let status = if self.status == ActionStatus::Unset { "not seen to end" } else { self.status.as_str() };
            let waited = waiting.timeout.unwrap_or_default();
            let fate = match self.status {
                ActionStatus::Cancelled => format!("had not started after {waited:?}, and was cancelled"),
                _ if waiting.is_command => format!("is {status} after {waited:?}, and may still run"),
                _ => format!("is {status} after {waited:?}, and has not been cancelled"),
            };
            return Err(Error::msg(ErrorKind::Timeout, format!("task {id} on {receiver} {fate}")));
        };
        let result = end.map_err(|error| error.context(format_args!("waiting for task {id} on {receiver}")))?;
        let outcome = TaskOutcome::new(id, receiver, result);
        if outcome.is_success() || waiting.allows_failure {
            Ok(outcome)
        } else {
            Err(Error::new(ErrorKind::Failed, outcome))
        }
    }
}

pub(in crate::model) fn has_ended(result: &ActionResult) -> bool {
    use ActionStatus::{Aborted, Aborting, Cancelled, Completed, Error, Failed, Pending, Running};
    match result.status {
        Completed | Failed | Cancelled | Aborted | Error => true,
        Pending | Running | Aborting => false,
        // A later release's new status may be either.
        _ => result.completed.is_some(),
    }
}
