//! What a test can do to a model behind its clients' backs.

use std::fmt;

use juju_api::Config;

use super::prelude::*;
use super::state::Shared;
use super::{ActionScript, LogLine};

/// The controls of one model of a [`FakeController`](super::FakeController): what its charms and agents would do.
///
/// Each fails with `not found` if the model, or what it names, does not exist.
#[derive(Clone)]
pub struct FakeModel {
    shared: Shared,
    tag: ModelTag,
    config: Config,
}

impl FakeModel {
    pub(super) fn new(shared: Shared, tag: ModelTag, config: Config) -> Self {
        Self { shared, config: config.model_uuid(tag.id()), tag }
    }

    /// Returns the model's tag, whose id is its UUID.
    pub fn tag(&self) -> &ModelTag {
        &self.tag
    }

    /// A configuration that logs in to this model as `admin`.
    pub fn config(&self) -> Config {
        self.config.clone()
    }

    /// Starts a unit and its machine now, and leaves its statuses alone.
    pub fn start_unit(&self, unit: &str) -> Result<()> {
        self.change(|model| model.start_unit(unit))
    }

    /// Sets the URL of the charm that a unit runs, as its agent would once it has taken up a refresh.
    pub fn set_unit_charm(&self, unit: &str, url: &str) -> Result<()> {
        self.change(|model| model.unit_mut(unit).map(|unit| unit.charm_url = url.into()))
    }

    /// Sets a unit's workload status, which then stays until it is set again.
    ///
    /// [`Status::Error`] is a failed hook: it covers the status until a client resolves it or another is set.
    pub fn set_unit_status(&self, unit: &str, status: Status, message: &str) -> Result<()> {
        self.change(|model| {
            let status = model.new_status(status, message);
            if status.status == Status::Error {
                return model.fail_unit(unit, status);
            }
            let idle = model.new_status(Status::Idle, "");
            let unit = model.unit_mut(unit)?;
            (unit.workload, unit.is_pinned) = (status, true);
            // To Juju a failed hook is a status of the agent, so that status changes when the error ends.
            if unit.error.is_some() {
                unit.set_agent(idle);
            }
            unit.clear_error();
            model.sweep_after_step();
            Ok(())
        })
    }

    /// Sets the status of a unit's agent, until its next hook. Juju shows [`Status::Error`] as the workload's.
    pub fn set_agent_status(&self, unit: &str, status: Status, message: &str) -> Result<()> {
        self.change(|model| {
            let status = model.new_status(status, message);
            if status.status == Status::Error {
                return model.fail_unit(unit, status);
            }
            let unit = model.unit_mut(unit)?;
            unit.set_agent(status);
            unit.clear_error();
            model.sweep_after_step();
            Ok(())
        })
    }

    /// Sets an application's own status, as its leader would. Until then it has that of its worst unit.
    pub fn set_application_status(&self, application: &str, status: Status, message: &str) -> Result<()> {
        self.change(|model| {
            model.application_mut(application)?.status = model.new_status(status, message);
            Ok(())
        })
    }

    /// Sets the status of a machine's instance, such as [`Status::ProvisioningError`].
    ///
    /// A machine that has not started yet then never does, and nor do its units.
    pub fn set_instance_status(&self, machine: &str, status: Status, message: &str) -> Result<()> {
        self.change(|model| {
            let status = model.new_status(status, message);
            let machine = model.machine_mut(machine)?;
            (machine.instance, machine.is_pinned) = (status, true);
            Ok(())
        })
    }

    /// Sets the version that an application reports for its workload.
    pub fn set_workload_version(&self, application: &str, version: &str) -> Result<()> {
        self.change(|model| model.application_mut(application).map(|it| it.workload_version = version.into()))
    }

    /// Makes a unit the leader of its application.
    pub fn set_leader(&self, unit: &str) -> Result<()> {
        self.change(|model| {
            let application = model.unit(unit)?.application.clone();
            model.application_mut(&application)?.leader = Some(unit.into());
            Ok(())
        })
    }

    /// After a client has resolved a unit's error, whether it asked for the hook to be run again.
    pub fn told_to_retry(&self, unit: &str) -> Result<Option<bool>> {
        Ok(self.shared.lock().model(self.tag.id())?.unit(unit)?.told_to_retry)
    }

    /// Has a unit join every relation on its `endpoint`, which brings its subordinates into being.
    ///
    /// Units do this by themselves, unless the agents are manual.
    pub fn join_relation(&self, unit: &str, endpoint: &str) -> Result<()> {
        self.change(|model| {
            model.set_relation_data(unit, endpoint, &Map::new())?;
            model.place_subordinates(unit)
        })
    }

    /// Writes to the data that a unit (`db/0`) or application (`db`) shares in every relation on its `endpoint`.
    ///
    /// An empty value removes its key.
    pub fn set_relation_data(
        &self,
        owner: &str,
        endpoint: &str,
        data: impl IntoIterator<Item = (impl Into<Text>, impl Into<Text>)>,
    ) -> Result<()> {
        let data = data.into_iter().collect();
        self.change(|model| model.set_relation_data(owner, endpoint, &data))
    }

    /// Decides how an action goes from now on, on a unit or on every unit of an application.
    ///
    /// An action with no script fails, and says so. With manual agents it stays pending.
    pub fn on_action(&self, target: &str, action: &str, script: ActionScript) -> Result<()> {
        self.change(|model| Ok(model.scripts.actions.insert((target.into(), action.into()), script))).map(drop)
    }

    /// Decides how exactly this command goes from now on, on a unit, a machine or every unit of an application.
    ///
    /// The command `*` stands for any that has no script of its own.
    pub fn on_exec(&self, target: &str, command: &str, script: ActionScript) -> Result<()> {
        self.change(|model| Ok(model.scripts.commands.insert((target.into(), command.into()), script))).map(drop)
    }

    /// Returns every action and command that clients have asked for, oldest first, with its parameters.
    pub fn actions(&self) -> Result<Vec<ActionResult>> {
        Ok(self.shared.lock().model(self.tag.id())?.tasks.values().map(|task| task.report()).collect())
    }

    /// Marks an unfinished action as running, and adds these progress messages to it.
    pub fn begin_action(&self, action: &ActionTag, messages: &[&str]) -> Result<()> {
        self.change(|model| model.begin_task(action, messages.iter().copied().map(Text::from)))
    }

    /// Ends an unfinished action now, as the script says.
    pub fn finish_action(&self, action: &ActionTag, script: ActionScript) -> Result<()> {
        self.change(|model| {
            model.begin_task(action, script.progress.iter().cloned())?;
            model.finish_task(action, script)
        })
    }

    /// Adds a line to the model's debug-log.
    pub fn log(&self, line: LogLine) -> Result<()> {
        self.change(|model| {
            model.write_log(line);
            Ok(())
        })
    }

    fn change<T>(&self, change: impl FnOnce(&mut Model) -> Result<T>) -> Result<T> {
        change(self.shared.lock().model_mut(self.tag.id())?)
    }
}

impl fmt::Debug for FakeModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FakeModel").field(&self.tag.id()).finish()
    }
}
