//! Tasks that have started: waiting for them, and cancelling them.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::options::Waiting;
use super::{TaskOutcome, TaskProgress};
use crate::connection::errors::is_busy;
use crate::model::Model;
use crate::retry::despite_races;
use crate::tags::{ActionTag, Tag};
use crate::types::{ActionMessage, ActionResult, ActionStatus, Text};
use crate::{Error, ErrorKind, Result};

/// Quick commands answer quickly, and slow actions cost one call a second.
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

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
    pub async fn task(&self, id: impl AsRef<str>) -> Result<Task> {
        let tag = ActionTag::new(id)?;
        let found = self.connection().action()?.actions([&tag]).one().await?;
        let receiver = found.action.unwrap_or_default().receiver;
        let receiver = receiver.parse().map_or(receiver, |tag: Tag| tag.id().into());
        Ok(Task { model: self.clone(), tag, receiver, waiting: Waiting::default() })
    }
}

impl Task {
    /// Its id, as `juju show-task` and [`Model::task`] take it.
    pub fn id(&self) -> &str {
        self.tag.id()
    }

    /// The name of the unit, or the id of the machine, that it runs on.
    pub fn receiver(&self) -> &str {
        &self.receiver
    }

    /// Asks for its status now.
    pub async fn status(&self) -> Result<ActionStatus> {
        Ok(self.model.connection().action()?.actions([&self.tag]).one().await?.status)
    }

    /// Waits until it has ended, with the timeout and the observer of its options. It outlasts a lost socket.
    pub async fn wait(&self) -> Result<TaskOutcome> {
        let mut follower = [Follower::new(self)];
        follow(&mut follower).await;
        let [follower] = follower;
        follower.finish()
    }

    /// Cancels it if it is pending, and asks the agent to abort it if it is running. [`wait`](Self::wait) says which.
    pub async fn cancel(&self) -> Result<()> {
        self.model.connection().action()?.cancel([&self.tag]).one().await.map(drop)
    }
}

/// One action or command that has been started on several units or machines. Dropping it leaves them to run.
#[derive(Clone, Debug)]
pub struct Operation {
    pub(super) tasks: Vec<Result<Task>>,
}

impl Operation {
    /// For each unit or machine in turn, its task or why it has none.
    pub fn tasks(&self) -> &[Result<Task>] {
        &self.tasks
    }

    /// Waits until all have ended, asking after them together, and gives an outcome for each of [`tasks`](Self::tasks).
    ///
    /// A timeout or a lost connection is the error of those that had not ended, and the others keep their outcomes.
    pub async fn wait(&self) -> Vec<Result<TaskOutcome>> {
        let mut followers: Vec<_> = self.tasks.iter().flatten().map(Follower::new).collect();
        follow(&mut followers).await;
        let mut outcomes: Vec<_> = followers.into_iter().map(Follower::finish).collect();
        for (index, task) in self.tasks.iter().enumerate() {
            if let Err(error) = task {
                outcomes.insert(index, Err(error.clone()));
            }
        }
        outcomes
    }

    /// [Cancels](Task::cancel) every task that started. If some cannot be cancelled, it gives the first one's error.
    pub async fn cancel(&self) -> Result<()> {
        let tasks: Vec<_> = self.tasks.iter().flatten().collect();
        let Some(first) = tasks.first() else { return Ok(()) };
        let outcomes = first.model.connection().action()?.cancel(tasks.iter().map(|task| &task.tag)).await?;
        outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))
    }
}

/// Polls, since Juju's watcher of a task does not report its end, and dies with the socket.
async fn follow(followers: &mut [Follower<'_>]) {
    let Some(first) = followers.first().map(|follower| follower.task) else { return };
    let polling = poll_until_ended(&first.model, followers);
    let polled = match first.waiting.timeout {
        Some(limit) => timeout(limit, polling).await.unwrap_or(Ok(())),
        None => polling.await,
    };
    if let Err(error) = polled {
        for follower in followers {
            follower.end.get_or_insert_with(|| Err(error.clone()));
        }
    }
}

async fn poll_until_ended(model: &Model, followers: &mut [Follower<'_>]) -> Result<()> {
    let client = model.connection().action()?;
    let mut pause = FIRST_PAUSE;
    loop {
        let open: Vec<_> = followers.iter_mut().filter(|follower| follower.end.is_none()).collect();
        let tags: Vec<_> = open.iter().map(|follower| follower.task.tag.clone()).collect();
        let reports = despite_races(|| client.actions(&tags), is_busy).await?;
        open.into_iter().zip(reports).for_each(|(follower, report)| follower.learn(report));
        if followers.iter().all(|follower| follower.end.is_some()) {
            return Ok(());
        }
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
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

    fn finish(self) -> Result<TaskOutcome> {
        let Task { receiver, waiting, .. } = self.task;
        let id = self.task.id();
        let Some(end) = self.end else {
            let status = if self.status == ActionStatus::Unset { "not seen to end" } else { self.status.as_str() };
            let waited = waiting.timeout.unwrap_or_default();
            let message = format!("task {id} on {receiver} is {status} after {waited:?}, and has not been cancelled");
            return Err(Error::new(ErrorKind::Timeout, message));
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

fn has_ended(result: &ActionResult) -> bool {
    use ActionStatus::{Aborted, Aborting, Cancelled, Completed, Error, Failed, Pending, Running};
    match result.status {
        Completed | Failed | Cancelled | Aborted | Error => true,
        Pending | Running | Aborting => false,
        // A later release's word may be either.
        _ => result.completed.is_some(),
    }
}
