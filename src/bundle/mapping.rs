//! Works out which of a model's machines stand for a bundle's. Juju keeps no record of that.

use std::collections::{BTreeMap, BTreeSet};

use super::PlanOptions;
use super::spec::{Host, Spec};
use super::state::{LiveUnit, State, container_kind, top_level};
use crate::Result;
use crate::error::{invalid, not_found};

/// The model's id for each of the bundle's machines that it has.
pub type MachineMap = BTreeMap<u32, String>;

/// An application's units, and its placements on the bundle's machines.
struct Evidence<'a> {
    units: Vec<LiveUnit<'a>>,
    slots: Vec<Slot>,
}

struct Slot {
    /// The number of the unit that a first apply puts here.
    number: u64,
    machine: u32,
    container: Option<&'static str>,
}

pub fn map_machines(spec: &Spec, state: &State, options: &PlanOptions) -> Result<MachineMap> {
    let given = given(spec, state, options)?;
    let evidence: Vec<_> = (spec.applications.iter())
        .map(|(name, application)| {
            let slots = application.to.iter().zip(0..).filter_map(|(target, number)| match target.host {
                Host::Machine(machine) => Some(Slot { number, machine, container: target.container }),
                _ => None,
            });
            let (slots, mut units) = (Vec::from_iter(slots), state.units(name));
            // A unit that was meant for some other place says nothing about the bundle's machines.
            let has_slot = |number| slots.binary_search_by_key(&number, |slot: &Slot| slot.number).is_ok();
            units.retain(|unit| unit.number >= u64::from(application.units) || has_slot(unit.number));
            Evidence { units, slots }
        })
        .collect();
    // Ids match in a model that began empty, however its units have changed since. Units' numbers match in any model.
    let by_id = Guess::new(&given, &evidence, |slot, evidence| {
        let id = slot.machine.to_string();
        evidence
            .units
            .iter()
            .find(|unit| top_level(unit.machine) == id && container_kind(unit.machine) == slot.container)
    });
    let by_number = Guess::new(&given, &evidence, |slot, evidence| {
        evidence.units.binary_search_by_key(&slot.number, |unit| unit.number).ok().map(|index| &evidence.units[index])
    });
    let (for_id, for_number) = (by_id.score(&evidence), by_number.score(&evidence));
    Ok(if for_id > for_number || (for_id == for_number && !state.was_interrupted()) {
        by_id.map
    } else {
        by_number.map
    })
}

fn given(spec: &Spec, state: &State, options: &PlanOptions) -> Result<MachineMap> {
    let exists = |id: &str| state.status.machines.get(id).is_some_and(|machine| machine.agent_status.life.is_alive());
    let mut map = MachineMap::new();
    if options.existing_machines {
        map.extend(spec.machines.keys().map(|id| (*id, id.to_string())).filter(|(_, id)| exists(id)));
    }
    for (in_bundle, in_model) in &options.machines {
        let id = in_bundle.parse().ok().filter(|id| spec.machines.contains_key(id));
        let id =
            id.ok_or_else(|| invalid(format!("cannot map machine {in_bundle:?}: the bundle has no such machine")))?;
        if !exists(in_model) {
            return Err(not_found(format!(
                "cannot map to machine {in_model:?}: the model has no such top-level machine"
            )));
        }
        map.insert(id, in_model.clone());
    }
    Ok(map)
}

struct Guess {
    map: MachineMap,
    taken: BTreeSet<String>,
    /// How many machines the first rule found.
    sure: usize,
}

impl Guess {
    fn new<'a>(
        given: &MachineMap,
        evidence: &'a [Evidence<'a>],
        rule: impl Fn(&Slot, &'a Evidence<'a>) -> Option<&'a LiveUnit<'a>>,
    ) -> Self {
        let mut guess = Self { map: given.clone(), taken: given.values().cloned().collect(), sure: 0 };
        for each in evidence {
            for slot in &each.slots {
                if !guess.map.contains_key(&slot.machine) && rule(slot, each).is_some_and(|unit| guess.take(slot, unit))
                {
                    guess.sure += 1;
                }
            }
        }
        // What is left pairs up in order, as when a unit has been replaced.
        for each in evidence {
            for slot in &each.slots {
                if !guess.map.contains_key(&slot.machine) {
                    each.units.iter().any(|unit| guess.take(slot, unit));
                }
            }
        }
        guess
    }

    /// Maps the slot's machine to the unit's, if the unit fits and its machine is still free.
    fn take(&mut self, slot: &Slot, unit: &LiveUnit<'_>) -> bool {
        let host = top_level(unit.machine);
        let fits = !host.is_empty() && container_kind(unit.machine) == slot.container && !self.taken.contains(host);
        if fits {
            self.taken.insert(host.to_owned());
            self.map.insert(slot.machine, host.to_owned());
        }
        fits
    }

    /// Returns how many placements are met, and how many machines are sure.
    fn score(&self, evidence: &[Evidence<'_>]) -> (usize, usize) {
        let met = |each: &Evidence<'_>| {
            let used: BTreeSet<_> =
                each.units.iter().map(|it| (top_level(it.machine), container_kind(it.machine))).collect();
            let wanted =
                each.slots.iter().filter_map(|slot| Some((self.map.get(&slot.machine)?.as_str(), slot.container)));
            used.intersection(&wanted.collect()).count()
        };
        (evidence.iter().map(met).sum(), self.sure)
    }
}
