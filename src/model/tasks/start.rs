//! Starting actions and commands on one receiver or on many.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::options::Waiting;
use super::{Action, Exec, Operation, Task, TaskOutcome};
use crate::error::{BulkError, bad_reply, invalid, not_found};
use crate::model::{Application, Machine, Model, Unit};
use crate::names::{EntityName, application_of};
use crate::tags::{ActionTag, Tag, UnitTag};
use crate::types::{ActionResult, EnqueuedActions, FullStatus, Text};
use crate::{Call, Result};

/// Actions and commands.
impl Unit {
    /// Runs an action and waits for it to end.
    ///
    /// # Errors
    ///
    /// An action that fails or is cancelled is [`Failed`](crate::ErrorKind::Failed), and the error holds its
    /// [`TaskOutcome`]. Juju refuses an unknown action or a bad parameter. After [`Action::timeout`] the error is
    /// [`Timeout`](crate::ErrorKind::Timeout). An error that comes after the task has started
    /// [may have been applied](crate::Error::may_have_been_applied).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Action;
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// let outcome = unit.run(Action::new("get-password").param("username", "operator")).await?;
    /// let password = outcome.results().get("password");
    /// # Ok(()) }
    /// ```
    pub async fn run(&self, action: impl Into<Action>) -> Result<TaskOutcome> {
        self.start_action(action).await?.wait().await
    }

    /// Runs a command in the charm's context and waits for it to end.
    ///
    /// # Errors
    ///
    /// An exit code other than 0 is [`Failed`](crate::ErrorKind::Failed), and the error holds the [`TaskOutcome`].
    /// Without `admin` access to the model, the call is [unauthorized](crate::Error::is_unauthorized). An error that
    /// comes after the task has started [may have been applied](crate::Error::may_have_been_applied).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// println!("{}", unit.exec("is-leader").await?.stdout());
    /// # Ok(()) }
    /// ```
    pub async fn exec(&self, command: impl Into<Exec>) -> Result<TaskOutcome> {
        self.start_exec(command).await?.wait().await
    }

    /// Starts an action, and does not wait.
    ///
    /// # Errors
    ///
    /// Juju refuses an unknown action or a bad parameter. A list or map as a parameter is
    /// [`Unsupported`](crate::ErrorKind::Unsupported) on Juju 4.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// let task = unit.start_action("create-backup").await?;
    /// println!("started task {}", task.id());
    /// # Ok(()) }
    /// ```
    pub async fn start_action(&self, action: impl Into<Action>) -> Result<Task> {
        only_task(self.model().enqueue_action([self.name()], action.into()).await?)
    }

    /// Starts a command, and does not wait.
    ///
    /// # Errors
    ///
    /// An empty command is [`InvalidInput`](crate::ErrorKind::InvalidInput). Without `admin` access to the model, the
    /// call is [unauthorized](crate::Error::is_unauthorized).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// let task = unit.start_exec("sleep 600").await?;
    /// task.cancel().await?;
    /// # Ok(()) }
    /// ```
    pub async fn start_exec(&self, command: impl Into<Exec>) -> Result<Task> {
        only_task(self.model().enqueue_command([self.name()], command.into()).await?)
    }
}

/// Commands.
impl Machine {
    /// Runs a command as the user `ubuntu`, who may use `sudo`, and waits for it to end.
    ///
    /// # Errors
    ///
    /// An exit code other than 0 is [`Failed`](crate::ErrorKind::Failed), and the error holds the [`TaskOutcome`].
    /// Without `admin` access to the model, the call is [unauthorized](crate::Error::is_unauthorized). An error that
    /// comes after the task has started [may have been applied](crate::Error::may_have_been_applied).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(machine: juju_api::Machine) -> juju_api::Result<()> {
    /// println!("{}", machine.exec("uptime").await?.stdout());
    /// # Ok(()) }
    /// ```
    pub async fn exec(&self, command: impl Into<Exec>) -> Result<TaskOutcome> {
        self.start_exec(command).await?.wait().await
    }

    /// Starts a command, and does not wait.
    ///
    /// # Errors
    ///
    /// An empty command is [`InvalidInput`](crate::ErrorKind::InvalidInput). Without `admin` access to the model, the
    /// call is [unauthorized](crate::Error::is_unauthorized).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(machine: juju_api::Machine) -> juju_api::Result<()> {
    /// let task = machine.start_exec("sudo apt-get update").await?;
    /// task.wait().await?;
    /// # Ok(()) }
    /// ```
    pub async fn start_exec(&self, command: impl Into<Exec>) -> Result<Task> {
        only_task(self.model().enqueue_command([self.id()], command.into()).await?)
    }
}

/// Actions and commands on many receivers at once.
///
/// A target is a unit (`db/0`), a leader (`db/leader`), every unit of an application (`db`) or, for a command, a
/// machine (`3`). Outcomes are in the order of the targets, and a unit that several targets name runs once.
impl Model {
    /// Runs an action on each target and waits for them all.
    ///
    /// # Errors
    ///
    /// Fails if any target does, once the others have ended. The error holds a [`BulkError`]
    /// with the result of each.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// for outcome in model.run(["postgresql", "mysql/leader"], "create-backup").await? {
    ///     println!("{outcome}");
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn run(
        &self,
        targets: impl IntoIterator<Item = impl AsRef<str>>,
        action: impl Into<Action>,
    ) -> Result<Vec<TaskOutcome>> {
        wait_for_all(self.enqueue_action(targets, action.into()).await?).await
    }

    /// Runs a command on each target and waits for them all.
    ///
    /// # Errors
    ///
    /// Fails if any target does, once the others have ended. The error holds a [`BulkError`]
    /// with the result of each.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::{TaskOutcome, error::BulkError};
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// if let Err(error) = model.exec(["postgresql", "3"], "df -h").await {
    ///     let each = error.downcast_ref::<BulkError<TaskOutcome>>().map(BulkError::results);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn exec(
        &self,
        targets: impl IntoIterator<Item = impl AsRef<str>>,
        command: impl Into<Exec>,
    ) -> Result<Vec<TaskOutcome>> {
        wait_for_all(self.enqueue_command(targets, command.into()).await?).await
    }

    /// Runs a command on every machine and container, and waits for all of them.
    ///
    /// # Errors
    ///
    /// Fails as [`exec`](Self::exec) does. A model without machines is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let outcomes = model.exec_on_all_machines("uptime").await?;
    /// # Ok(()) }
    /// ```
    pub async fn exec_on_all_machines(&self, command: impl Into<Exec>) -> Result<Vec<TaskOutcome>> {
        let command = command.into();
        command.check()?;
        let ids: Vec<Text> = self.status_without_storage().await?.machines().map(|(id, _)| id.into()).collect();
        if ids.is_empty() {
            return Err(not_found("the model has no machines"));
        }
        self.exec(ids, command).await
    }

    /// Starts an action on each target, and does not wait.
    ///
    /// # Errors
    ///
    /// Fails if any target cannot start. The error holds a [`BulkError`] with the tasks that
    /// did.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let operation = model.start_action(["postgresql"], "create-backup").await?;
    /// let outcomes = operation.wait().await?;
    /// # Ok(()) }
    /// ```
    pub async fn start_action(
        &self,
        targets: impl IntoIterator<Item = impl AsRef<str>>,
        action: impl Into<Action>,
    ) -> Result<Operation> {
        BulkError::check(self.enqueue_action(targets, action.into()).await?).map(|tasks| Operation { tasks })
    }

    async fn enqueue_action(
        &self,
        targets: impl IntoIterator<Item = impl AsRef<str>>,
        action: Action,
    ) -> Result<Vec<Result<Task>>> {
        let targets = self.parse_targets(targets)?;
        let request = action.request(&self.release())?;
        if let Some(Target::Machine(machine)) = targets.iter().find(|target| matches!(target, Target::Machine(_))) {
            return Err(invalid(format!("{} is a machine, and actions run on units; use `exec`", machine.id())));
        }
        let receivers = self.find_receivers(targets).await?;
        let client = self.connection().action()?;
        // Juju 4 refuses an operation that spans applications.
        let application = |unit: &Tag| unit.id().split('/').next().map(str::to_owned);
        let started = start_in_groups(&receivers, application, |units| {
            client.enqueue_operation(units.iter().map(|unit| request.clone().with_receiver(unit.as_str())))
        });
        let started = started.await;
        let tasks = self.tasks(receivers, started, &action.waiting);
        self.track(&tasks);
        Ok(tasks)
    }

    /// Starts a command on each target, and does not wait. It needs `admin` access to the model.
    ///
    /// # Errors
    ///
    /// Fails if any target cannot start. The error holds a [`BulkError`] with the tasks that
    /// did.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let operation = model.start_exec(["0", "1"], "uptime").await?;
    /// println!("{} tasks", operation.tasks().len());
    /// # Ok(()) }
    /// ```
    pub async fn start_exec(
        &self,
        targets: impl IntoIterator<Item = impl AsRef<str>>,
        command: impl Into<Exec>,
    ) -> Result<Operation> {
        BulkError::check(self.enqueue_command(targets, command.into()).await?).map(|tasks| Operation { tasks })
    }

    async fn enqueue_command(
        &self,
        targets: impl IntoIterator<Item = impl AsRef<str>>,
        mut command: Exec,
    ) -> Result<Vec<Result<Task>>> {
        let targets = self.parse_targets(targets)?;
        command.check()?;
        let has_operator = self.release().has_operator_pods() && self.is_on_kubernetes().await?;
        if command.is_for_operator && !has_operator {
            return Err(invalid("only a model on Kubernetes before Juju 4 has operators; leave `operator` out"));
        }
        command.params.workload_context = (has_operator && !command.is_for_operator).then_some(true);
        if self.release().can_serialize_commands() {
            command.params.parallel.get_or_insert(false);
        }
        let receivers = self.find_receivers(targets).await?;
        let client = self.connection().action()?;
        // Releases differ in whether they answer for units or for machines first.
        let is_unit = |receiver: &Tag| receiver.kind() == UnitTag::KIND;
        let started = start_in_groups(&receivers, is_unit, |group| {
            let (params, names) = (command.params.clone(), group.iter().map(Tag::id));
            client.run(&if group.iter().all(is_unit) { params.with_units(names) } else { params.with_machines(names) })
        });
        let started = started.await;
        let tasks = self.tasks(receivers, started, &command.waiting);
        // A parallel command may be meant to run in the background for as long as it likes.
        if command.params.parallel != Some(true) {
            self.track(&tasks);
        }
        Ok(tasks)
    }

    fn parse_targets(&self, targets: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Target>> {
        let parse = |target: &str| match EntityName::parse(target)? {
            EntityName::Machine(_) => self.machine(target).map(Target::Machine),
            EntityName::Unit(_) | EntityName::Leader(_) => self.unit(target).map(Target::Unit),
            EntityName::Application(_) => self.application(target).map(Target::Application),
        };
        let targets = targets.into_iter().map(|target| parse(target.as_ref())).collect::<Result<Vec<_>>>()?;
        if targets.is_empty() {
            return Err(invalid("name at least one unit, application or machine to run on"));
        }
        Ok(targets)
    }

    /// Returns each unit and machine once, or the reason why a target has none.
    async fn find_receivers(&self, targets: Vec<Target>) -> Result<Vec<Result<Tag>>> {
        let needs_status = targets.iter().any(|target| matches!(target, Target::Application(_)));
        let status = if needs_status { self.status_without_storage().await? } else { FullStatus::default() };
        let mut receivers = Vec::new();
        for target in targets {
            match target {
                Target::Machine(machine) => receivers.push(Ok(machine.tag().into())),
                Target::Unit(unit) => receivers.push(unit.tag().await.map(Tag::from)),
                Target::Application(application) => receivers.extend(units_of(&status, application.name())),
            }
        }
        let mut seen = HashSet::new();
        receivers.retain(|receiver| receiver.as_ref().map_or(true, |tag| seen.insert(tag.clone())));
        Ok(receivers)
    }

    fn tasks(&self, receivers: Vec<Result<Tag>>, mut started: Started, waiting: &Waiting) -> Vec<Result<Task>> {
        let task = |receiver: Result<Tag>| {
            let receiver = receiver?;
            let name = Text::from(receiver.id());
            let answer = started.remove(&receiver).unwrap_or_else(|| Err(bad_reply("the reply does not mention it")));
            let tag = answer.map_err(|error| error.context(format_args!("cannot start a task on {name}")))?;
            Ok(Task { model: self.clone(), tag, receiver: name, waiting: waiting.clone() })
        };
        receivers.into_iter().map(task).collect()
    }

    /// Lets a later wait know of the tasks that run on units.
    fn track(&self, tasks: &[Result<Task>]) {
        let mut by_application = HashMap::<_, HashMap<_, _>>::new();
        for task in tasks.iter().flatten().filter(|task| UnitTag::new(&task.receiver).is_ok()) {
            let tasks = by_application.entry(application_of(&task.receiver)).or_default();
            tasks.insert(task.receiver.clone(), task.tag.clone());
        }
        by_application.into_iter().for_each(|(application, tasks)| self.record_tasks(application, tasks));
    }
}

enum Target {
    Unit(Unit),
    Application(Application),
    Machine(Machine),
}

/// Waits for the tasks that started, even if others did not.
async fn wait_for_all(tasks: Vec<Result<Task>>) -> Result<Vec<TaskOutcome>> {
    let started = Operation { tasks: tasks.iter().flatten().cloned().collect() };
    let mut outcomes = started.outcomes().await.into_iter();
    let in_order = tasks.into_iter().filter_map(|task| task.map_or_else(|error| Some(Err(error)), |_| outcomes.next()));
    BulkError::check(in_order.collect())
}

fn only_task(tasks: Vec<Result<Task>>) -> Result<Task> {
    tasks.into_iter().next().unwrap_or_else(|| Err(bad_reply("the reply has no task")))
}

/// By number. Running on nothing would look like success, so that is an error.
fn units_of(status: &FullStatus, application: &str) -> Vec<Result<Tag>> {
    let tags = status.units_of(application).filter_map(|(name, _)| UnitTag::new(name).ok());
    let units: BTreeSet<_> = tags.map(|tag| (tag.number(), tag)).collect();
    if units.is_empty() {
        let what = if status.applications.contains_key(application) { "has no units" } else { "not found" };
        return vec![Err(not_found(format!("application {application:?} {what}")))];
    }
    units.into_iter().map(|(_, tag)| Ok(tag.into())).collect()
}

type Started = HashMap<Tag, Result<ActionTag>>;

/// Makes one call for each group. Its failure is each member's, since other groups may have started.
async fn start_in_groups<Key: Ord>(
    receivers: &[Result<Tag>],
    key: impl Fn(&Tag) -> Key,
    start: impl Fn(&[Tag]) -> Call<EnqueuedActions>,
) -> Started {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for receiver in receivers.iter().flatten() {
        groups.entry(key(receiver)).or_default().push(receiver.clone());
    }
    let mut started = Started::new();
    for mut group in groups.into_values() {
        // The order in which Juju answers for a command's units, however they were sent.
        group.sort_by_cached_key(Tag::id);
        match start(&group).await.and_then(|reply| pair(&group, reply.actions)) {
            Ok(answers) => started.extend(answers),
            Err(error) => started.extend(group.into_iter().map(|receiver| (receiver, Err(error.clone())))),
        }
    }
    started
}

/// An answer that names its receiver is that one's. Refusals name none, and go to the others in order.
fn pair(sent: &[Tag], answers: Vec<ActionResult>) -> Result<Started> {
    if answers.len() != sent.len() {
        return Err(bad_reply(format!("expected {} tasks, but got {}", sent.len(), answers.len())));
    }
    let (mut started, mut unnamed) = (Started::new(), Vec::new());
    for answer in answers {
        let action = answer.action.unwrap_or_default();
        let outcome = match answer.error {
            Some(error) => Err(error.into()),
            None if action.tag.is_empty() => Err(bad_reply("the reply has neither a task nor an error")),
            None => Ok(action.tag),
        };
        match action.receiver.parse::<Tag>() {
            Ok(receiver) => drop(started.insert(receiver, outcome)),
            Err(_) => unnamed.push(outcome),
        }
    }
    let others: Vec<_> = sent.iter().filter(|tag| !started.contains_key(*tag)).cloned().collect();
    started.extend(others.into_iter().zip(unnamed));
    Ok(started)
}
