//! Units: adding them, their errors and their details.

use std::collections::VecDeque;

use super::applications::Application;
use super::machines::Place;
use super::{history, storage};
use crate::fake::prelude::*;

/// More in one request is surely a mistake, and would exhaust the memory of the test.
const MAX_NEW_UNITS: i64 = 100_000;

pub struct Unit {
    pub tag: UnitTag,
    pub application: Text,
    /// Empty on Kubernetes. A subordinate's is that of its principal.
    pub machine: Text,
    pub pod_address: Text,
    pub principal: Option<Text>,
    /// The latest unit that each subordinate application put beside it, which may have gone since.
    pub subordinates: BTreeMap<Text, Text>,
    /// The charm that it runs, which is empty at first and lags behind a refresh.
    pub charm_url: Text,
    pub life: Life,
    pub agent: DetailedStatus,
    /// Of the agent, oldest first.
    pub history: VecDeque<DetailedStatus>,
    pub workload: DetailedStatus,
    /// A failed hook.
    pub error: Option<DetailedStatus>,
    pub told_to_retry: Option<bool>,
    pub is_started: bool,
    /// A test has set its workload's status.
    pub is_pinned: bool,
    pub hooks_running: u32,
    pub storage: Vec<StorageTag>,
    pub takes_storage_along: bool,
}

impl Unit {
    pub fn clear_error(&mut self) {
        (self.error, self.told_to_retry) = (None, None);
    }

    pub fn shown_workload(&self) -> &DetailedStatus {
        self.error.as_ref().unwrap_or(&self.workload)
    }
}

impl Model {
    pub fn unit(&self, name: &str) -> Result<&Unit> {
        self.units.get(name).ok_or_else(|| not_found("unit", name))
    }

    pub fn unit_mut(&mut self, name: &str) -> Result<&mut Unit> {
        self.units.get_mut(name).ok_or_else(|| not_found("unit", name))
    }

    pub fn units_of(&self, application: &str) -> impl Iterator<Item = (&Text, &Unit)> {
        let from = Text::from(format!("{application}/"));
        self.units.range(from..).take_while(move |(_, unit)| unit.application == application)
    }

    /// By number.
    pub fn unit_names(&self, application: &str) -> Vec<Text> {
        let mut units: Vec<_> = self.units_of(application).collect();
        units.sort_by_key(|(_, unit)| unit.tag.number());
        units.into_iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn address_of(&self, unit: &Unit) -> Text {
        self.machines.get(&unit.machine).and_then(|it| it.address.clone()).unwrap_or_else(|| unit.pod_address.clone())
    }

    pub fn is_leader(&self, name: &str, unit: &Unit) -> bool {
        self.applications.get(&unit.application).is_some_and(|it| it.leader.as_deref() == Some(name))
    }

    pub fn check_units(&self, count: i64, placements: &[Placement], application: &Application) -> Result<()> {
        ensure(count <= MAX_NEW_UNITS, || unmodelled(format_args!("adding over {MAX_NEW_UNITS} units at once")))?;
        // A subordinate has no units yet, but will get them one at a time.
        storage::check_total(count.unsigned_abs().max(1), &application.storage)?;
        placements.iter().try_for_each(|placement| match self.check_placement(Some(placement))? {
            Place::Existing(id) if self.machine(id)?.base != application.origin.base => {
                Err(failure(format_args!("cannot deploy to machine {id}: base does not match")))
            }
            _ => Ok(()),
        })
    }

    /// Each takes the next placement, and a new machine when those run out.
    pub fn add_units(&mut self, application: &str, count: i64, placements: &[Placement]) -> Result<Vec<Text>> {
        let found = self.application(application)?;
        let (base, constraints) = (found.origin.base.clone(), found.constraints.clone());
        let mut placements = placements.iter();
        let add = |_| {
            let mut machine = Text::default();
            if !self.is_kubernetes() {
                machine = self.machine_at(&self.check_placement(placements.next())?, &base, &constraints)?;
            }
            self.add_unit(application, machine, None)
        };
        (0..count).map(add).collect()
    }

    pub fn add_unit(&mut self, application: &str, machine: Text, principal: Option<Text>) -> Result<Text> {
        let name = Text::from(format!("{application}/{}", self.next_in(&format!("unit {application}"))));
        let waiting = if self.is_kubernetes() { "installing agent" } else { "waiting for machine" };
        let tag = UnitTag::new(&name)?;
        let unit = Unit {
            tag: tag.clone(),
            application: application.into(),
            machine,
            pod_address: Text::default(),
            principal,
            subordinates: BTreeMap::new(),
            charm_url: Text::default(),
            life: Life::Alive,
            agent: self.new_status(Status::Allocating, ""),
            history: VecDeque::new(),
            workload: self.new_status(Status::Waiting, waiting),
            error: None,
            told_to_retry: None,
            is_started: false,
            is_pinned: false,
            hooks_running: 0,
            storage: Vec::new(),
            takes_storage_along: false,
        };
        self.units.insert(name.clone(), unit);
        self.keeps_history &= self.units.len() <= history::MAX_UNITS;
        self.add_storage(&tag, &Map::new())?;
        self.boot_unit(name.clone());
        Ok(name)
    }

    pub fn fail_unit(&mut self, name: &str, error: DetailedStatus) -> Result<()> {
        let idle = self.new_status(Status::Idle, "");
        let unit = self.unit_mut(name)?;
        (unit.error, unit.told_to_retry) = (Some(error), None);
        unit.set_agent(idle);
        Ok(())
    }

    /// Whether the hook is tried again or skipped, the unit then catches up.
    fn resolve_error(&mut self, name: &str, retry: bool) -> Result<()> {
        let plays_agents = self.settings.plays_agents;
        let unit = self.unit_mut(name)?;
        ensure(unit.error.is_some(), || failure(format_args!("unit {name:?} is not in an error state")))?;
        unit.told_to_retry = Some(retry);
        unit.error.take_if(|_| plays_agents);
        self.sweep_after_step();
        self.run_hook(name, "config-changed")
    }
}

pub fn route(routes: &mut Routes) {
    use api::Application as Applications;
    routes.write(Applications::ADD_UNITS, "application num_units placement", |model, request| {
        ensure(!model.is_kubernetes(), || not_supported("adding units to a container-based model"))?;
        let code = model.release().pick(ErrorCode::Unset, ErrorCode::NotValid);
        ensure(request.num_units > 0, || refusal(code, "must add at least one unit"))?;
        let (name, application) = (&request.application, model.application(&request.application)?);
        let cannot = |why| failure(format_args!("cannot add unit to application {name:?}: application is {why}"));
        ensure(!application.charm.meta.subordinate, || cannot("a subordinate"))?;
        ensure(application.life.is_alive(), || cannot("not alive"))?;
        model.check_units(request.num_units, &request.placement, application)?;
        model.add_units(name, request.num_units, &request.placement)
    });
    routes.write(Applications::SCALE_APPLICATIONS, "application_tag scale scale_change force", |model, requests| {
        ensure(model.is_kubernetes(), || not_supported("scaling applications on a non-container model"))?;
        each(requests, |request| scale(model, &request))
    });
    routes.write(Applications::RESOLVE_UNIT_ERRORS, "all retry tags", |model, request| {
        let mut names: Vec<Text> = request.tags.entities.iter().map(|unit| unit.tag.id().into()).collect();
        let retry = request.retry == Some(true);
        if request.all == Some(true) {
            let failed = model.units.iter().filter(|(_, unit)| unit.error.is_some()).map(|(name, _)| name.clone());
            names = failed.collect();
            // Juju reports on none of them.
            return names.iter().try_for_each(|name| model.resolve_error(name, retry)).map(|()| Vec::new());
        }
        each(names, |name| model.resolve_error(&name, retry))
    });
    routes.read_each(Applications::UNITS_INFO, "tag", |model, Entity { tag, .. }| {
        let name = tag.id();
        let unit = model.unit(&name)?;
        let application = model.application(&unit.application)?;
        let info = UnitInfo::default()
            .with_tag(tag)
            .with_charm(&application.charm_url)
            .with_workload_version(&application.workload_version)
            .with_leader(model.is_leader(&name, unit))
            .with_life(unit.life.clone())
            .with_machine(&unit.machine)
            .with_relation_data(model.relation_data(&unit.application));
        let address = model.address_of(unit);
        Ok(if model.is_kubernetes() { info.with_address(address) } else { info.with_public_address(address) })
    });
}

fn scale(model: &mut Model, request: &ScaleApplicationParams) -> Result<ScaleApplicationInfo> {
    let (name, change) = (request.application_tag.id(), request.scale_change.unwrap_or_default());
    ensure(request.scale >= 0, || not_valid("scale < 0"))?;
    ensure(request.scale == 0 || change == 0, || not_valid("requesting both scale and scale-change"))?;
    let application =
        model.application(name).map_err(|_| failure(format_args!("application {name:?} does not exist")))?;
    let cannot = |why| failure(format_args!("cannot set scale for application {name:?}: application is {why}"));
    ensure(!application.charm.meta.subordinate, || cannot("a subordinate"))?;
    ensure(application.life.is_alive(), || cannot("no longer alive"))?;
    let mut alive = model.unit_names(name);
    alive.retain(|unit| model.units[unit].life.is_alive());
    let wanted = if change == 0 { request.scale } else { change.saturating_add(alive.len() as i64) };
    let kept = usize::try_from(wanted).map_err(|_| not_valid("cannot remove more units than currently exist:"))?;
    model.check_units(wanted, &[], application)?;
    model.add_units(name, wanted - alive.len() as i64, &[])?;
    alive.iter().skip(kept).try_for_each(|unit| model.destroy_unit(unit, false))?;
    Ok(ScaleApplicationInfo::default().with_num_units(wanted))
}
