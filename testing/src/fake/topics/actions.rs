//! Actions and commands, which Juju calls tasks once they are queued.

use juju_api::WatchStart;

use super::scripts::ActionScript;
use crate::fake::prelude::*;
use crate::fake::watchers::Feed;

const EXEC: &str = "juju-exec";

pub struct Task {
    /// A unit's name or a machine's id.
    pub receiver: Text,
    pub request: ActionRequest,
    pub result: ActionResult,
    operation: OperationTag,
}

impl Task {
    pub fn report(&self) -> ActionResult {
        self.result.clone().with_action(self.request.clone())
    }

    fn is_over(&self) -> bool {
        self.result.completed.is_some()
    }
}

pub fn route(routes: &mut Routes) {
    use api::Action;
    // Tasks never wait for each other here, which is all that `parallel` and `execution_group` could allow.
    routes.write(Action::ENQUEUE_OPERATION, "receiver name parameters parallel execution_group", enqueue);
    const RUN: &str = "commands timeout applications machines units parallel execution_group workload_context";
    routes.on(Action::RUN, RUN, |call, request| run(call.model_mut(Access::Admin)?, request));
    routes.on(Action::RUN_ON_ALL_MACHINES, "commands timeout parallel execution_group", |call, request| {
        let model = call.model_mut(Access::Admin)?;
        run(model, request.with_machines(model.machines.keys()))
    });
    routes.read_each(Action::ACTIONS, "tag", |model, action| model.task(&action.tag).map(Task::report));
    routes.write_each(Action::CANCEL, "tag", |model, Entity { tag, .. }| model.cancel_task(tag));
    routes.read(Action::OPERATIONS, "tag", |model, operations| {
        Ok(OperationResults::default().with_results(operations.into_iter().map(|it| operation(model, it.tag))))
    });
    routes.read(Action::LIST_OPERATIONS, "actions applications units machines status", list_operations);
    routes.read_each(Action::APPLICATIONS_CHARMS_ACTIONS, "tag", |model, Entity { tag, .. }| {
        let specs = model.application(tag.id())?.charm.actions.iter().map(|(name, spec)| {
            (name, ActionSpec::default().with_description(&spec.description).with_params(spec.params.clone()))
        });
        Ok(ApplicationCharmActionsResult::default().with_actions(map(specs)).with_application_tag(tag))
    });
    routes.on_each(Action::WATCH_ACTIONS_PROGRESS, "tag", watch_progress);
}

fn enqueue(model: &mut Model, requests: Vec<ActionRequest>) -> Result<EnqueuedActions> {
    let operation = OperationTag::new(model.next_task_id().to_string())?;
    let failed = |error| ActionResult::default().with_error(ServerError::from(&error));
    let tasks: Vec<_> = requests.into_iter().map(|it| model.add_task(&operation, it).unwrap_or_else(failed)).collect();
    Ok(EnqueuedActions::default().with_operation(operation).with_actions(tasks))
}

fn run(model: &mut Model, request: RunParams) -> Result<EnqueuedActions> {
    let mut units = Vec::new();
    for application in &request.applications {
        model.application(application)?;
        units.extend(model.unit_names(application));
    }
    for unit in &request.units {
        units.push(unit.strip_suffix("/leader").map_or(Ok(unit), |application| model.leader_of(application))?.clone());
    }
    units.sort();
    units.dedup();
    let units = units.iter().map(|name| UnitTag::new(name).map(Tag::from));
    let machines = request.machines.iter().map(|id| MachineTag::new(id).map(Tag::from));
    let timeout = u64::try_from(request.timeout.as_nanos()).unwrap_or(u64::MAX);
    let command = ActionRequest::default().with_name(EXEC);
    let mut command = command.with_parameters([("command", json!(request.commands)), ("timeout", json!(timeout))]);
    (command.parallel, command.execution_group) = (request.parallel, request.execution_group);
    let requests = units.chain(machines).map(|tag| Ok(command.clone().with_receiver(tag?.as_str())));
    enqueue(model, requests.collect::<Result<_>>()?)
}

fn list_operations(model: &Model, query: OperationQueryArgs) -> Result<OperationResults> {
    let has_targets = [&query.applications, &query.units, &query.machines].iter().any(|names| !names.is_empty());
    let is_wanted = |task: &&Task| {
        let application = task.receiver.split('/').next().unwrap_or_default().into();
        let is_target = [&query.units, &query.machines].iter().any(|names| names.contains(&task.receiver))
            || query.applications.contains(&application);
        (is_target || !has_targets) && (query.actions.is_empty() || query.actions.contains(&task.request.name))
    };
    let mut tags: Vec<_> = model.tasks.values().filter(is_wanted).map(|task| task.operation.clone()).collect();
    tags.dedup();
    let found = tags.into_iter().map(|tag| operation(model, tag));
    Ok(OperationResults::default()
        .with_results(found.filter(|it| query.status.is_empty() || query.status.contains(&it.status))))
}

fn operation(model: &Model, tag: OperationTag) -> OperationResult {
    let tasks: Vec<_> = model.tasks.values().filter(|task| task.operation == tag).collect();
    let Some(first) = tasks.first() else {
        return OperationResult::default().with_error(ServerError::from(&not_found("operation", tag.id())));
    };
    // The first of these that any task has.
    let order = ["running", "aborting", "pending", "error", "failed", "aborted", "cancelled", "completed"];
    let status = order.into_iter().find(|status| tasks.iter().any(|task| task.result.status == *status));
    let mut result = OperationResult::default()
        .with_operation(tag)
        .with_summary(format!("{} run on {}", first.request.name, first.request.receiver))
        .with_status(status.unwrap_or_default())
        .with_actions(tasks.iter().map(|task| task.report()));
    result.enqueued = first.result.enqueued;
    result.started = tasks.iter().filter_map(|task| task.result.started).min();
    result.completed =
        tasks.iter().map(|task| task.result.completed).collect::<Option<Vec<_>>>().into_iter().flatten().max();
    result
}

impl Model {
    /// Operations and tasks share one sequence, which Juju 4 starts at 0.
    fn next_task_id(&mut self) -> u64 {
        self.next_in("task") + self.release().pick(1, 0)
    }

    fn task(&self, tag: &ActionTag) -> Result<&Task> {
        tag.id().parse().ok().and_then(|id| self.tasks.get(&id)).ok_or_else(|| not_found("action", tag.id()))
    }

    fn unfinished_task(&mut self, tag: &ActionTag) -> Result<&mut ActionResult> {
        let task = tag.id().parse().ok().and_then(|id| self.tasks.get_mut(&id));
        let task = task.ok_or_else(|| not_found("action", tag.id()))?;
        ensure(!task.is_over(), || refusal(ErrorCode::ActionNotAvailable, "action no longer available"))?;
        Ok(&mut task.result)
    }

    fn add_task(&mut self, operation: &OperationTag, mut request: ActionRequest) -> Result<ActionResult> {
        let tag: Tag = match request.receiver.strip_suffix("/leader") {
            Some(application) => self.unit(self.leader_of(application)?)?.tag.clone().into(),
            None => request.receiver.parse().map_err(|_| not_valid(format_args!("receiver {:?}", request.receiver)))?,
        };
        let receiver = Text::from(tag.id());
        if tag.kind() == MachineTag::KIND && request.name == EXEC {
            self.machine(&receiver)?;
        } else {
            check_action(&self.application(&self.unit(&receiver)?.application)?.charm, &receiver, &mut request)?;
        }
        let id = self.next_task_id();
        (request.tag, request.receiver) = (ActionTag::new(id.to_string())?, tag.as_str().into());
        let result = ActionResult::default().with_status(ActionStatus::Pending).with_enqueued(self.now());
        let task = Task { receiver, request, result, operation: operation.clone() };
        self.play_task(&task);
        let report = task.report();
        self.tasks.insert(id, task);
        Ok(report)
    }

    fn play_task(&self, Task { receiver, request, .. }: &Task) {
        let parameter = |name| request.parameters.expose().get(name).filter(|_| request.name == EXEC);
        let command = parameter("command").and_then(Value::as_str);
        let mut script = match self.scripts.find(receiver, command.is_some(), command.unwrap_or(&request.name)) {
            Some(script) => script,
            None if self.settings.plays_agents => {
                let control = if command.is_some() { "on_exec" } else { "on_action" };
                let message =
                    format!("not implemented: the fake runs no code; script this with `FakeModel::{control}`");
                ActionScript::fails(&message).exit_code(1)
            }
            None => return,
        };
        let mut duration = script.duration.unwrap_or(self.settings.step);
        let timeout = parameter("timeout").and_then(Value::as_u64).filter(|it| *it > 0).map(Duration::from_nanos);
        if let Some(timeout) = timeout.filter(|timeout| *timeout < duration) {
            (script, duration) =
                (ActionScript { output: Secret::default(), ..ActionScript::fails("command cancelled") }, timeout);
        }
        let tag = request.tag.clone();
        self.after_step(move |model| {
            model.begin_task(&tag, script.progress.iter().cloned())?;
            model.after(duration, move |model| model.finish_task(&tag, script));
            Ok(())
        });
    }

    pub fn begin_task(&mut self, tag: &ActionTag, progress: impl Iterator<Item = Text>) -> Result<()> {
        let now = self.now();
        let log: Vec<_> =
            progress.map(|it| ActionMessage::default().with_message(it).with_timestamp(self.now())).collect();
        let result = self.unfinished_task(tag)?;
        if result.status == ActionStatus::Pending {
            (result.status, result.started) = (ActionStatus::Running, Some(now));
        }
        result.log.extend(log);
        Ok(())
    }

    pub fn finish_task(&mut self, tag: &ActionTag, script: ActionScript) -> Result<()> {
        let now = self.now();
        let result = self.unfinished_task(tag)?;
        let status = if result.status == ActionStatus::Aborting { ActionStatus::Aborted } else { script.status };
        (result.status, result.message, result.output, result.completed) =
            (status, script.message, script.output, Some(now));
        Ok(())
    }

    fn cancel_task(&mut self, tag: ActionTag) -> Result<ActionResult> {
        let ended =
            |status, message| ActionScript { status, output: Secret::default(), ..ActionScript::fails(message) };
        match self.task(&tag)?.result.status {
            ActionStatus::Pending => {
                self.finish_task(&tag, ended(ActionStatus::Cancelled, "action cancelled via the API"))?
            }
            ActionStatus::Running => {
                self.unfinished_task(&tag)?.status = ActionStatus::Aborting;
                let (tag, script) = (tag.clone(), ended(ActionStatus::Aborted, "action aborted"));
                if self.settings.plays_agents {
                    self.after_step(move |model| model.finish_task(&tag, script));
                }
            }
            _ => {}
        }
        self.task(&tag).map(Task::report)
    }
}

/// Checks the names and types of the parameters, and fills in their defaults.
fn check_action(charm: &FakeCharm, unit: &str, request: &mut ActionRequest) -> Result<()> {
    let name = &request.name;
    if name == EXEC {
        return Ok(());
    }
    let spec =
        charm.actions.get(name).ok_or_else(|| failure(format!("action {name:?} not defined on unit {unit:?}")))?;
    let (schema, given) = (json!(spec.params), request.parameters.expose_mut());
    let invalid = |why: String| failure(format_args!("validation failed: {why}"));
    for required in schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        ensure(given.contains_key(required), || invalid(format!("{required:?} property is missing and required")))?;
    }
    for (key, value) in given.iter() {
        let declared = &schema["properties"][key.as_str()];
        let is_allowed = !declared.is_null() || schema["additionalProperties"] != false;
        ensure(is_allowed, || invalid(format!("additional property {key:?} is not allowed")))?;
        let fits = match declared["type"].as_str() {
            Some("string") => value.is_string(),
            Some("integer") => value.is_i64() || value.is_u64(),
            Some("number") => value.is_number(),
            Some("boolean") => value.is_boolean(),
            Some("array") => value.is_array(),
            Some("object") => value.is_object(),
            _ => true,
        };
        ensure(fits, || invalid(format!("{key} must be of type {}", declared["type"])))?;
    }
    for (key, declared) in schema["properties"].as_object().into_iter().flatten() {
        if !given.contains_key(key) && !declared["default"].is_null() {
            given.insert(key, declared["default"].clone());
        }
    }
    Ok(())
}

fn watch_progress(call: &mut Call<'_>, action: Entity<ActionTag>) -> Result<WatchStart<api::StringsWatcher>> {
    let model = call.model(Access::Read)?;
    let mut feed = Progress { model: model.tag.clone(), action: action.tag, sent: 0 };
    let so_far = feed.news(call.state)?;
    Ok(call.watchers.start(Some(&model.tag), so_far, feed))
}

struct Progress {
    model: ModelTag,
    action: ActionTag,
    sent: usize,
}

impl Progress {
    fn news(&mut self, state: &State) -> Result<Vec<Text>> {
        let log = &state.model(self.model.id())?.task(&self.action)?.result.log;
        let sent = std::mem::replace(&mut self.sent, log.len());
        Ok(log[sent..].iter().map(|message| json!(message).to_string().into()).collect())
    }
}

impl Feed for Progress {
    fn poll(&mut self, state: &State) -> Result<Option<String>> {
        let news = self.news(state)?;
        Ok((!news.is_empty()).then(|| api::StringsWatcher::NEXT.encode_response(&news)))
    }
}
