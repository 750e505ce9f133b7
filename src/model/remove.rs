//! Removing things, and waiting until they are gone.

use std::fmt::Display;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::codes::with_usual_code;
use crate::connection::{Connection, Setbacks};
use crate::error::{invalid, some_of};
use crate::model::{Application, Machine, Model, Unit};
use crate::retry::despite_races;
use crate::tags::UnitTag;
use crate::types::{DestroyApplicationParams, DestroyMachinesParams, DestroyUnitParams, ErrorCode, UnitStatus};
use crate::{Error, ErrorKind, Result};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// How to remove something.
///
/// By default the removal is only started, no step of it is skipped, and no storage is destroyed.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Remove {
    pub(crate) force: bool,
    /// Whether to destroy storage or release it, if the caller said.
    pub(crate) destroy_storage: Option<bool>,
    pub(crate) wait: Option<Duration>,
}

impl Remove {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Carries on past failed hooks and agents that do not answer, as the CLI's `--force` does.
    ///
    /// Juju 2 and 3 first give each step a minute. Juju 4 does not wait, so hooks may be skipped.
    pub fn force(mut self) -> Self {
        self.force = true;
        self
    }

    /// Destroys the storage that is attached, with its data.
    ///
    /// Storage that is part of a machine, such as the pool `rootfs`, goes with its unit in any case.
    pub fn destroy_storage(mut self) -> Self {
        self.destroy_storage = Some(true);
        self
    }

    /// Keeps storage. A model that has some can only be destroyed with this or `destroy_storage`.
    pub fn release_storage(mut self) -> Self {
        self.destroy_storage = Some(false);
        self
    }

    /// Returns only when the thing is gone and its name is free. A lost connection is waited out.
    ///
    /// Before Juju 4, a user who is no superuser loses sight of a model a moment before its name is free.
    ///
    /// After `timeout` the error is of kind [`Timeout`](ErrorKind::Timeout), and the removal goes on.
    pub fn wait(mut self, timeout: Duration) -> Self {
        self.wait = Some(timeout);
        self
    }

    /// For things whose removal has no say over storage.
    pub(crate) fn check_spares_storage(&self, what: &str) -> Result<()> {
        match self.destroy_storage {
            Some(true) => Err(invalid(format!("removing {what} cannot `destroy_storage`"))),
            _ => Ok(()),
        }
    }

    /// If the caller asked to wait, asks `remains` until it gives nothing. Until then it says what is left.
    pub(crate) async fn until_gone<F>(
        &self,
        connection: &Connection,
        what: impl Display,
        remains: impl Fn() -> F,
    ) -> Result<()>
    where
        F: Future<Output = Result<Option<String>>>,
    {
        let Some(limit) = self.wait else { return Ok(()) };
        let mut last = "the controller has not answered".to_owned();
        let poll = async {
            let (mut pause, mut setbacks) = (FIRST_PAUSE, Setbacks::default());
            loop {
                last = match remains().await {
                    Ok(None) => return Ok(()),
                    Ok(Some(left)) => {
                        setbacks = Setbacks::default();
                        left
                    }
                    Err(error) => setbacks.bear(error, connection).await?.to_string(),
                };
                sleep(pause).await;
                pause = LONGEST_PAUSE.min(pause * 2);
            }
        };
        let outcome = timeout(limit, poll).await;
        outcome.map_err(|_| Error::new(ErrorKind::Timeout, format!("{what} is not gone after {limit:?}: {last}")))?
    }
}

impl Application {
    /// Removes the application, with its units and relations.
    pub async fn remove(&self, how: Remove) -> Result<()> {
        let (model, name) = (self.model(), self.name());
        let mut args = DestroyApplicationParams::default().with_application_tag(self.tag().clone());
        (args.force, args.destroy_storage) = (how.force, how.destroy_storage);
        model.connection.application()?.destroy_application([args]).one().await?;
        let remains = || async {
            let status = model.status().await?;
            let units: Vec<_> = status.units_of(name).map(|(name, unit)| describe(name, unit)).collect();
            Ok(status.applications.contains_key(name).then(|| format!("its units are: {}", some_of(&units))))
        };
        how.until_gone(model.connection(), format!("application {name}"), remains).await
    }
}

impl Unit {
    /// Removes the unit from a model on machines. On Kubernetes use [`Application::scale`].
    pub async fn remove(&self, how: Remove) -> Result<()> {
        let (model, tag) = (self.model(), self.tag().await?);
        let name = tag.id();
        model.start_removing_units(&[tag], &how).await?;
        let remains = || async { Ok(model.status().await?.unit(&name).map(|unit| describe(&name, unit))) };
        how.until_gone(model.connection(), format!("unit {name}"), remains).await
    }
}

impl Machine {
    /// Removes the machine. One that holds units or containers needs [`force`](Remove::force), which removes them too.
    pub async fn remove(&self, how: Remove) -> Result<()> {
        how.check_spares_storage("a machine")?;
        let (model, id) = (self.model(), self.id());
        let args = DestroyMachinesParams::default().with_machine_tags([self.tag().clone()]).with_force(how.force);
        let manager = model.connection.machine_manager()?;
        // Juju 2 takes a unit or container out of the status a moment before it takes it off its machine.
        let is_race = |error: &Error| {
            model.major() == 2 && matches!(error.code(), Some(ErrorCode::HasContainers | ErrorCode::HasAssignedUnits))
        };
        despite_races(|| manager.destroy_machine_with_params(&args).one(), is_race).await.map_err(with_usual_code)?;
        let remains = || async {
            let status = model.status().await?;
            Ok(status.machine(id).map(|machine| format!("its agent is {}", machine.agent_status.status)))
        };
        how.until_gone(model.connection(), format!("machine {id}"), remains).await
    }
}

impl Model {
    /// Tries every unit, and reports the first that was refused.
    pub(super) async fn start_removing_units(&self, units: &[UnitTag], how: &Remove) -> Result<()> {
        if units.is_empty() {
            return Ok(());
        }
        let params = |unit: &UnitTag| {
            let mut params = DestroyUnitParams::default().with_unit_tag(unit.clone());
            (params.force, params.destroy_storage) = (how.force.then_some(true), how.destroy_storage);
            params
        };
        let params: Vec<_> = units.iter().map(params).collect();
        let outcomes = self.connection.application()?.destroy_unit(params).await?;
        let mut outcomes = outcomes.into_iter().zip(units);
        outcomes.try_for_each(|(outcome, unit)| {
            outcome.map(drop).map_err(|error| with_usual_code(error).context(unit.id()))
        })
    }
}

fn describe(name: &str, unit: &UnitStatus) -> String {
    let (workload, agent) = (&unit.workload_status, &unit.agent_status);
    let colon = if workload.info.is_empty() { "" } else { ": " };
    format!("{name} ({}, {}{colon}{})", agent.status, workload.status, workload.info)
}
