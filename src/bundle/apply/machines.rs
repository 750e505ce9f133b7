//! Adds machines and units.

use super::{Run, stale};
use crate::bundle::state::{MARK, live_units, top_level};
use crate::error::{bad_reply, not_found};
use crate::model::{AddMachine, AddUnits, Remove};
use crate::retry::retry_briefly;
use crate::tags::UnitTag;
use crate::types::{AddApplicationUnits, Placement};
use crate::{Error, ErrorKind, Result};

/// An application's units, as far as this apply knows.
#[derive(Clone, Copy)]
pub struct Tally {
    count: usize,
    /// The number that the next one gets, unless some were removed or someone else adds one.
    next: u64,
}

impl Run<'_> {
    pub(super) async fn add_machine(
        &self,
        label: &str,
        container: Option<&str>,
        host: Option<&str>,
        mut machine: AddMachine,
    ) -> Result<()> {
        if !self.state.was_interrupted() {
            let mark = self.state.new_mark();
            self.mark.get_or_try_init(|| self.plan.model.set_annotations([(MARK, mark)])).await?;
        }
        machine = match (container, host) {
            (Some(kind), Some(host)) => machine.to(format!("{kind}:{}", top_level(&self.machine_id(host).await?))),
            (Some(kind), None) => machine.to(kind),
            (None, _) => machine,
        };
        let added = self.plan.model.add_machine(machine).await?;
        self.learnt().machines.insert(label.to_owned(), added.id().to_owned());
        Ok(())
    }

    /// Returns the id of a machine that a step names by its id or label.
    pub(super) async fn machine_id(&self, name: &str) -> Result<String> {
        let (id, pioneer) = {
            let learnt = self.learnt();
            (learnt.machines.get(name).cloned(), learnt.pioneers.get(name).cloned())
        };
        let Some(unit) = pioneer.filter(|_| id.is_none()) else { return Ok(id.unwrap_or_else(|| name.to_owned())) };
        let find = || async {
            let status = self.plan.model.status_without_storage().await?;
            let id = status.unit(&unit).map(|unit| unit.machine.to_string()).filter(|id| !id.is_empty());
            id.ok_or_else(|| not_found(format!("{unit} has no machine")))
        };
        let id = retry_briefly(find, Error::is_not_found).await?;
        self.learnt().machines.insert(name.to_owned(), id.clone());
        Ok(id)
    }

    pub(super) async fn add_unit(&self, application: &str, machine: &str, is_placed: bool) -> Result<()> {
        let placement: Option<Placement> =
            if is_placed { Some(self.machine_id(machine).await?.parse()?) } else { None };
        // Juju 2 and 3 keep a unit that they cannot place.
        let may_remain = |error: Error| {
            if error.kind() == ErrorKind::Refused && !error.is_unauthorized() {
                error.with_applied(true)
            } else {
                error
            }
        };
        let unit = self.send_unit(application, placement).await.map_err(may_remain)?;
        let unit = unit.ok_or_else(|| bad_reply("the controller added no unit"))?;
        if !is_placed {
            self.learnt().pioneers.insert(machine.to_owned(), unit.clone());
        }
        self.count(application, &unit).await.map_err(|error| error.with_applied(true))
    }

    async fn send_unit(&self, application: &str, placement: Option<Placement>) -> Result<Option<String>> {
        let model = &self.plan.model;
        if self.state.applications.contains_key(application) {
            let units = placement.into_iter().fold(AddUnits::new(1), AddUnits::to);
            return Ok(model.application(application)?.add_units(units).await?.pop().map(|unit| unit.to_string()));
        }
        // The operation reads the whole status for each call, to learn what is known here.
        let args =
            AddApplicationUnits::default().with_application(application).with_num_units(1).with_placement(placement);
        Ok(model.connection().application()?.add_units(&args).await?.pop().map(String::from))
    }

    /// Takes a new unit away again if someone else has added the one that was missing.
    async fn count(&self, application: &str, unit: &str) -> Result<()> {
        let number = UnitTag::new(unit)?.number().unwrap_or_default();
        let at_start = || {
            let units = self.state.units(application);
            Tally { count: units.len(), next: units.last().map_or(0, |last| last.number + 1) }
        };
        let before = self.learnt().units.remove(application).unwrap_or_else(at_start);
        if number != before.next {
            let status = self.plan.model.status_without_storage().await?;
            if live_units(&status, application).iter().filter(|other| other.number < number).count() > before.count {
                self.plan.model.unit(unit)?.remove(Remove::new()).await?;
                return Err(stale(&format!(
                    "someone else has added a unit of {application}, so {unit} is removed again"
                )));
            }
        }
        self.learnt().units.insert(application.to_owned(), Tally { count: before.count + 1, next: number + 1 });
        Ok(())
    }
}
