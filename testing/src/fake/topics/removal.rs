//! Removals. What is removed is dying for a step, and then gone.
//!
//! Only a unit in error holds one up, and `force` overrides that. There is no other wait for `max_wait` to limit.

use std::collections::BTreeSet;

use super::history::relation_hook;
use crate::fake::prelude::*;

pub fn route(routes: &mut Routes) {
    use api::Application as Applications;
    const APPLICATION: &str = "application_tag destroy_storage force max_wait dry_run";
    routes.on(Applications::DESTROY_APPLICATION, APPLICATION, |call, requests| {
        let offers = call.model(Access::Write)?.offers.values();
        let in_use = offers.filter(|offer| call.state.connections(offer).next().is_some());
        let consumed: Vec<_> = in_use.map(|offer| offer.application.clone()).collect();
        let model = call.model_mut(Access::Write)?;
        each(requests, |request| destroy_application(model, &request, &consumed))
    });
    routes.write(Applications::DESTROY_UNIT, "unit_tag destroy_storage force max_wait dry_run", |model, requests| {
        ensure(!model.is_kubernetes(), || not_supported("removing units from a Kubernetes model"))?;
        each(requests, |request| destroy_unit(model, &request))
    });
    routes.write(Applications::DESTROY_RELATION, "endpoints relation_id force max_wait", |model, request| {
        let id =
            if request.endpoints.is_empty() { request.relation_id } else { model.find_relation(&request.endpoints)? };
        let relation = model.relations.get(&id).ok_or_else(|| not_found("relation", id))?;
        let key = relation.key();
        ensure(relation.ends.len() == 2, || {
            failure(format_args!("cannot destroy relation {key:?}: is a peer relation"))
        })?;
        model.destroy_relations(|other, _| other == id);
        Ok(())
    });
    routes.write_each(
        Applications::DESTROY_CONSUMED_APPLICATIONS,
        "application_tag force max_wait",
        |model, request| {
            let name = request.application_tag.id();
            model.remotes.remove(name).ok_or_else(|| not_found("saas application", name))?;
            model.destroy_relations(|_, ends| ends.iter().any(|end| end.application_name == name));
            Ok(())
        },
    );
    // No instance is real, so none can be kept or lost.
    const MACHINES: &str = "machine_tags force keep max_wait dry_run";
    routes.write(api::MachineManager::DESTROY_MACHINE_WITH_PARAMS, MACHINES, |model, request| {
        let (force, dry_run) = (request.force == Some(true), request.dry_run == Some(true));
        let hosted = model.units_by_machine();
        each(request.machine_tags, |tag| {
            let outcome = destroy_machine(model, &hosted, &tag.id(), force, dry_run);
            outcome.map_err(|error| model.release().uncoded_in_4(error))
        })
    });
}

fn destroy_application(
    model: &mut Model,
    request: &DestroyApplicationParams,
    consumed: &[Text],
) -> Result<DestroyApplicationInfo> {
    let name = Text::from(request.application_tag.id());
    model.application(&name)?;
    let (units, destroy_storage) = (model.unit_names(&name), request.destroy_storage == Some(true));
    let mut info = DestroyApplicationInfo::default().with_destroyed_units(units.iter().map(|it| &model.units[it].tag));
    (info.destroyed_storage, info.detached_storage) = model.storage_fate(&units, destroy_storage);
    if request.dry_run == Some(true) {
        return Ok(info);
    }
    ensure(request.force || !consumed.contains(&name), || {
        failure(format_args!("cannot destroy application {name:?}: application is used by consumers of its offer"))
    })?;
    model.offers.retain(|_, offer| offer.application != name);
    model.application_mut(&name)?.life = Life::Dying;
    model.destroy_relations(|_, ends| ends.iter().any(|end| end.application_name == name));
    for unit in &units {
        model.unit_mut(unit)?.error.take_if(|_| request.force);
        model.destroy_unit(unit, destroy_storage)?;
    }
    model.sweep_after_step();
    Ok(info)
}

fn destroy_unit(model: &mut Model, request: &DestroyUnitParams) -> Result<DestroyUnitInfo> {
    let name = Text::from(request.unit_tag.id());
    let unit = model
        .unit(&name)
        .map_err(|error| model.release().pick(failure(format_args!("unit {name:?} does not exist")), error))?;
    ensure(unit.principal.is_none(), || failure(format_args!("unit {name:?} is a subordinate: remove its relation")))?;
    let destroy_storage = request.destroy_storage == Some(true);
    let mut info = DestroyUnitInfo::default();
    (info.destroyed_storage, info.detached_storage) = model.storage_fate(std::slice::from_ref(&name), destroy_storage);
    if request.dry_run != Some(true) {
        model.unit_mut(&name)?.error.take_if(|_| request.force == Some(true));
        model.destroy_unit(&name, destroy_storage)?;
    }
    Ok(info)
}

fn destroy_machine(
    model: &mut Model,
    hosted: &BTreeMap<Text, Vec<Text>>,
    id: &str,
    force: bool,
    dry_run: bool,
) -> Result<DestroyMachineInfo> {
    model.machine(id)?;
    let units = hosted.get(id).cloned().unwrap_or_default();
    let containers: Vec<_> = model.containers_of(id).map(|(id, _)| id.clone()).collect();
    if !force && !dry_run {
        let has_containers = format!("machine {id} is hosting containers {:?}", containers.join(","));
        ensure(containers.is_empty(), || refusal(ErrorCode::HasContainers, has_containers))?;
        let has_units = format!("machine {id} has unit {:?} assigned", units.join(","));
        ensure(units.is_empty(), || refusal(ErrorCode::HasAssignedUnits, has_units))?;
    }
    let mut info = DestroyMachineInfo::default().with_machine_id(id);
    info = info.with_destroyed_units(units.iter().map(|name| &model.units[name].tag));
    (info.destroyed_storage, info.detached_storage) = model.storage_fate(&units, false);
    for container in containers {
        let inner = destroy_machine(model, hosted, &container, force, dry_run)?;
        info.destroyed_containers.push(DestroyMachineResult::default().with_info(inner));
    }
    if !dry_run {
        for unit in &units {
            model.unit_mut(unit)?.error = None;
            model.destroy_unit(unit, false)?;
        }
        model.machine_mut(id)?.life = Life::Dying;
        model.sweep_after_step();
    }
    Ok(info)
}

impl Model {
    pub fn destroy_unit(&mut self, name: &str, destroy_storage: bool) -> Result<()> {
        let unit = self.unit_mut(name)?;
        unit.life = Life::Dying;
        unit.takes_storage_along |= destroy_storage;
        self.sweep_after_step();
        Ok(())
    }

    pub fn destroy_relations(&mut self, is_chosen: impl Fn(i64, &[Endpoint]) -> bool) {
        let chosen = self.relations.iter_mut().filter(|(id, relation)| is_chosen(**id, &relation.ends));
        chosen.for_each(|(_, relation)| relation.life = Life::Dying);
        self.sweep_after_step();
    }

    /// A sweep looks at the whole model, so one that is already due serves every removal.
    pub fn sweep_after_step(&mut self) {
        if !std::mem::replace(&mut self.is_sweep_due, true) {
            self.after_step(Self::sweep);
        }
    }

    /// Removes whatever is dying and has nothing left to wait for.
    fn sweep(&mut self) -> Result<()> {
        self.is_sweep_due = false;
        let dying = self.relations.iter().filter(|(_, relation)| !relation.life.is_alive());
        let ends = dying.flat_map(|(id, relation)| relation.ends.iter().map(|end| (*id, end.application_name.clone())));
        for (id, application) in ends.collect::<Vec<_>>() {
            for unit in self.unit_names(&application) {
                self.run_pair_hooks(&unit, &["departed"], Some(id))?;
            }
        }
        let broken: Vec<_> = self.relations.extract_if(.., |_, it| !it.life.is_alive()).collect();
        let is_done = |name: &Text| self.units.get(name).is_none_or(|it| !it.life.is_alive() && it.error.is_none());
        let is_orphan = |name: &Text, application| {
            is_done(name) || !self.subordinates_of(&self.units[name].application).contains(application)
        };
        let gone = self.units.iter().filter(|(name, unit)| {
            is_done(name) || unit.principal.as_ref().is_some_and(|principal| is_orphan(principal, &unit.application))
        });
        let gone: Vec<_> = gone.map(|(name, _)| name.clone()).collect();
        self.remove_units(&gone)?;

        let dying = self.applications.iter().filter(|(_, it)| !it.life.is_alive()).map(|(name, _)| name);
        let empty: BTreeSet<_> = dying.filter(|name| self.units_of(name).next().is_none()).cloned().collect();
        self.applications.retain(|name, _| !empty.contains(name));
        self.machines.retain(|_, machine| machine.life.is_alive());
        self.prune_annotations();
        let mut ends = broken.iter().flat_map(|(_, relation)| &relation.ends);
        ends.try_for_each(|end| {
            relation_hook(end, "broken").map_or(Ok(()), |hook| self.run_hooks(&end.application_name, &hook))
        })
    }

    fn remove_units(&mut self, names: &[Text]) -> Result<()> {
        let (mut vacated, mut leaderless) = (BTreeSet::new(), Vec::new());
        for name in names {
            self.run_pair_hooks(name, &["departed"], None)?;
            self.release_storage(name, self.unit(name)?.takes_storage_along);
            let unit = self.units.remove(name).ok_or_else(|| not_found("unit", name))?;
            if self.is_leader(name, &unit) {
                leaderless.push(unit.application);
            }
            vacated.insert(unit.machine);
        }
        for application in leaderless {
            let heir = self.units_of(&application).find(|(_, it)| it.is_started && it.life.is_alive());
            self.application_mut(&application)?.leader = heir.map(|(name, _)| name.clone());
        }
        // A machine goes with its last unit.
        for unit in self.units.values() {
            vacated.remove(&unit.machine);
        }
        for id in vacated {
            if self.containers_of(&id).next().is_none() {
                self.machines.remove(&id);
            }
        }
        Ok(())
    }

    fn units_by_machine(&self) -> BTreeMap<Text, Vec<Text>> {
        let mut hosted = BTreeMap::<_, Vec<_>>::new();
        for (name, unit) in &self.units {
            hosted.entry(unit.machine.clone()).or_default().push(name.clone());
        }
        hosted
    }
}
