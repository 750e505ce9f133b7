//! Removes applications, units and machines.

use super::journal::Cause;
use super::{Application, Machine, Model, Remove, Unit};
use crate::error::some_of;
use crate::retry::retry_briefly;
use crate::tags::UnitTag;
use crate::types::{
    DestroyApplicationParams, DestroyMachinesParams, DestroyUnitParams, ErrorCode, RelationStatus, UnitStatus,
};
use crate::{Error, Result};

impl Application {
    /// Removes the application, with its units and relations.
    ///
    /// # Errors
    ///
    /// An application that does not exist is [not found](crate::Error::is_not_found). If [`Remove::wait`] runs out, the
    /// error is [`Timeout`](crate::ErrorKind::Timeout) and the removal continues.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use std::time::Duration;
    /// # use juju_api::Remove;
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.remove(Remove::new().wait(Duration::from_secs(300))).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove(&self, how: Remove) -> Result<()> {
        let (model, name) = (self.model(), self.name());
        let mut args = DestroyApplicationParams::default().with_application_tag(self.tag().clone());
        (args.force, args.max_wait, args.destroy_storage) = (how.force, how.max_wait, how.destroy_storage);
        let before = model.before_change().await?;
        let outcome = model.connection.application()?.destroy_application([args]).one().await;
        let is_its_own = |relation: &RelationStatus| relation.endpoints.iter().any(|end| end.application == name);
        before.record_removed_relations(&outcome, is_its_own, !how.force);
        outcome?;
        let remains = || async {
            let status = model.status_without_storage().await?;
            let units: Vec<_> = status.units_of(name).map(|(name, unit)| describe(name, unit)).collect();
            Ok(status.applications.contains_key(name).then(|| format!("its units are: {}", some_of(&units))))
        };
        how.until_gone(model.connection(), format!("application {name}"), remains).await
    }
}

impl Unit {
    /// Removes the unit from a model on machines. On Kubernetes use [`Application::scale`].
    ///
    /// # Errors
    ///
    /// Juju refuses a unit that does not exist, a subordinate, and a unit on Kubernetes. If [`Remove::wait`] runs out,
    /// the error is [`Timeout`](crate::ErrorKind::Timeout) and the removal continues.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// unit.remove(Remove::new().destroy_storage()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove(&self, how: Remove) -> Result<()> {
        let (model, tag) = (self.model(), self.tag().await?);
        let name = tag.id();
        model.start_removing_units(&[tag], &how).await?.into_iter().collect::<Result<()>>()?;
        let remains =
            || async { Ok(model.status_without_storage().await?.unit(&name).map(|unit| describe(&name, unit))) };
        how.until_gone(model.connection(), format!("unit {name}"), remains).await
    }
}

impl Machine {
    /// Removes the machine. One that holds units or containers needs [`force`](Remove::force), which removes them too.
    ///
    /// # Errors
    ///
    /// A machine that is in use fails with the code `HasAssignedUnits` or `HasContainers`. If [`Remove::wait`] runs
    /// out, the error is [`Timeout`](crate::ErrorKind::Timeout) and the removal continues.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(machine: juju_api::Machine) -> juju_api::Result<()> {
    /// machine.remove(Remove::new().force()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove(&self, how: Remove) -> Result<()> {
        self.remove_with(DestroyMachinesParams::default(), how).await
    }

    /// Removes the machine from the model, and leaves its instance running in the cloud.
    ///
    /// # Errors
    ///
    /// Fails as [`remove`](Self::remove) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(machine: juju_api::Machine) -> juju_api::Result<()> {
    /// machine.remove_keeping_instance(Remove::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_keeping_instance(&self, how: Remove) -> Result<()> {
        self.remove_with(DestroyMachinesParams::default().with_keep(true), how).await
    }

    async fn remove_with(&self, mut args: DestroyMachinesParams, how: Remove) -> Result<()> {
        how.refuse_storage("a machine")?;
        args.max_wait = how.max_wait;
        let (model, id) = (self.model(), self.id());
        let args = args.with_machine_tags([self.tag().clone()]).with_force(how.force);
        let manager = model.connection.machine_manager()?;
        let is_race = |error: &Error| {
            model.release().frees_machines_late()
                && matches!(error.code(), Some(ErrorCode::HasContainers | ErrorCode::HasAssignedUnits))
        };
        retry_briefly(|| manager.destroy_machine_with_params(&args).one(), is_race).await?;
        let remains = || async {
            let status = model.status_without_storage().await?;
            Ok(status.machine(id).map(|machine| format!("its agent is {}", machine.agent_status.status)))
        };
        how.until_gone(model.connection(), format!("machine {id}"), remains).await
    }
}

impl Model {
    /// Takes units of one application, and returns each unit's result.
    pub(super) async fn start_removing_units(&self, units: &[UnitTag], how: &Remove) -> Result<Vec<Result<()>>> {
        let Some(application) = units.first().map(UnitTag::application) else { return Ok(Vec::new()) };
        let params = |unit: &UnitTag| {
            let mut params = DestroyUnitParams::default().with_unit_tag(unit.clone());
            (params.force, params.destroy_storage) = (how.force.then_some(true), how.destroy_storage);
            params.max_wait = how.max_wait;
            params
        };
        let params: Vec<_> = units.iter().map(params).collect();
        let before = self.before_change().await?;
        let outcomes = self.connection.application()?.destroy_unit(params).await;
        let cause = Cause::UnitsRemoved { of: application.id().into() };
        before.record_units(&outcomes, application.id(), &cause, !how.force);
        let named = outcomes?.into_iter().zip(units);
        Ok(named.map(|(outcome, unit)| outcome.map(drop).map_err(|error| error.context(unit.id()))).collect())
    }
}

fn describe(name: &str, unit: &UnitStatus) -> String {
    let (workload, agent) = (&unit.workload_status, &unit.agent_status);
    let colon = if workload.info.is_empty() { "" } else { ": " };
    format!("{name} ({}, {}{colon}{})", agent.status, workload.status, workload.info)
}
