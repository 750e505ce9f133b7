//! Compares units, and places those that are missing.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use super::machines::{Location, Machines, Need};
use super::{Draft, Inputs, Phase};
use crate::bundle::Step;
use crate::bundle::charms::Choice;
use crate::bundle::fault::Faults;
use crate::bundle::spec::{ApplicationSpec, At, Host, Target};
use crate::bundle::state::{LiveUnit, container_kind, top_level};
use crate::charm::same_base;
use crate::types::{Constraints, Text};

/// Where the bundle wants one unit.
struct Slot<'a> {
    target: Option<&'a At<Target>>,
    /// The other application's unit to go beside, as an index among those that it has and then those that it gets.
    beside: Option<(&'a str, usize)>,
}

pub fn diff<'a>(inputs: &'a Inputs<'a>, draft: &mut Draft, faults: &mut Faults) {
    let is_principal = |name: &&str| inputs.outline(name).is_none_or(|outline| !outline.is_subordinate);
    let order: Vec<_> = inputs.spec.placement_order().into_iter().filter(is_principal).collect();
    let units: HashMap<_, _> = order.iter().map(|name| (*name, inputs.state.units(name))).collect();
    let open: Vec<_> = order.iter().map(|name| (*name, open_slots(inputs, name, &units, draft))).collect();

    let mut placer = Placer {
        machines: Machines::new(inputs),
        inputs,
        of_bundle: BTreeMap::new(),
        of_units: HashMap::new(),
        early: Vec::new(),
        late: None,
    };
    placer.provide_bundle_machines(&open, draft);
    for (name, slots) in &open {
        let wanted = &inputs.spec.applications[*name];
        let mut locations = Vec::new();
        for unit in &units[name] {
            if unit.machine.is_empty() {
                faults.warn(&wanted.place, format!("{} has no machine yet; if that lasts, remove the unit", unit.name));
            }
            locations.push(Some(placer.machines.existing(unit.machine)).filter(|_| !unit.machine.is_empty()));
        }
        if let Some(choice) = inputs.plan.choices.get(*name) {
            let mut previous = None;
            for slot in slots {
                let location = placer.place(name, choice, slot, previous.as_ref(), draft, faults);
                locations.push(Some(location.clone()));
                previous = Some(location);
            }
        }
        placer.of_units.insert(*name, locations);
    }
    placer.finish(draft);
}

/// Returns the slots that need a new unit, and prunes the units that have no slot.
fn open_slots<'a>(
    inputs: &Inputs<'a>,
    name: &str,
    units: &HashMap<&str, Vec<LiveUnit<'_>>>,
    draft: &mut Draft,
) -> Vec<Slot<'a>> {
    // A unit on a machine is known by that machine, and one in a container also by its host and kind.
    let (own, mut free) = (&units[name], HashMap::<_, VecDeque<_>>::new());
    for (index, unit) in own.iter().enumerate() {
        free.entry((unit.machine, None)).or_default().push_back(index);
        if let Some(kind) = container_kind(unit.machine) {
            free.entry((top_level(unit.machine), Some(kind))).or_default().push_back(index);
        }
    }
    let mut unmatched: BTreeSet<_> = (0..own.len()).collect();
    let mut open = slots(inputs, name, units);
    open.retain(|slot| {
        let Some(target) = slot.target else { return true };
        let machine = match (&target.host, slot.beside) {
            (Host::Machine(id), _) => inputs.machines.get(id).map(String::as_str),
            (_, Some((other, index))) => units.get(other).and_then(|units| units.get(index)).map(|unit| unit.machine),
            _ => None,
        };
        let key = machine.map(|id| (if target.container.is_some() { top_level(id) } else { id }, target.container));
        let Some(candidates) = key.and_then(|key| free.get_mut(&key)) else { return true };
        !std::iter::from_fn(|| candidates.pop_front()).any(|index| unmatched.remove(&index))
    });
    // A unit that is elsewhere still counts. It fills a slot that names no machine, or else the last one.
    let is_loose =
        |slot: &Slot<'_>| slot.beside.is_none() && slot.target.is_none_or(|it| !matches!(it.host, Host::Machine(_)));
    open.retain(|slot| !(is_loose(slot) && unmatched.pop_first().is_some()));
    while !open.is_empty() && unmatched.pop_first().is_some() {
        open.pop();
    }
    for index in unmatched {
        let destroys_storage = inputs.plan.options.destroy_storage;
        draft.prune(Phase::Trim, Step::RemoveUnit { unit: own[index].name.to_owned(), destroys_storage });
    }
    open
}

fn slots<'a>(inputs: &Inputs<'a>, name: &str, units: &HashMap<&str, Vec<LiveUnit<'_>>>) -> Vec<Slot<'a>> {
    let (spec, mut others) = (inputs.spec, HashMap::new());
    let slot = |target: Option<&'a At<Target>>| {
        let beside = target.and_then(|target| {
            let other = target.value.host.application()?;
            let start =
                || (0, indices(units.get(other).map_or(&[][..], Vec::as_slice), spec.applications[other].units));
            let (next, indices) = others.entry(other).or_insert_with(start);
            let number = match target.host {
                Host::Unit(_, number) => number as usize,
                _ => std::mem::replace(next, *next + 1),
            };
            Some((other, *indices.get(number)?))
        });
        Slot { target, beside }
    };
    spec.applications[name].targets().map(slot).collect()
}

/// Returns which unit the bundle means by each number. A unit that is gone is stood for by one that replaces it.
fn indices(units: &[LiveUnit<'_>], count: u32) -> Vec<usize> {
    let mut replacements = units.partition_point(|unit| unit.number < u64::from(count))..;
    let index = |number: u32| {
        units.binary_search_by_key(&number.into(), |unit| unit.number).ok().or_else(|| replacements.next())
    };
    (0..count).filter_map(index).collect()
}

struct Placer<'a> {
    inputs: &'a Inputs<'a>,
    machines: Machines<'a>,
    of_bundle: BTreeMap<u32, Location>,
    of_units: HashMap<&'a str, Vec<Option<Location>>>,
    /// Juju 2 and 3 put a unit with no placement on any idle machine, so it is added after these tasks have filled
    /// the machines that are meant for others.
    early: Vec<usize>,
    /// The first and last of the tasks that wait for that. They run in order.
    late: Option<(usize, usize)>,
}

impl Placer<'_> {
    /// Adds those that a new unit needs, in the order of their ids.
    fn provide_bundle_machines(&mut self, open: &[(&str, Vec<Slot<'_>>)], draft: &mut Draft) {
        // A machine with no base of its own gets that of a unit which goes directly on it.
        let mut needed = BTreeMap::new();
        for (name, slots) in open {
            for target in slots.iter().filter_map(|slot| slot.target) {
                if let Host::Machine(id) = target.host {
                    let base =
                        self.inputs.plan.choices.get(*name).map(|it| &it.base).filter(|_| target.container.is_none());
                    let known: &mut Option<_> = needed.entry(id).or_default();
                    *known = known.or(base);
                }
            }
        }
        for (&id, wanted) in &self.inputs.spec.machines {
            let location = match (self.inputs.machines.get(&id), needed.get(&id)) {
                (Some(existing), _) => self.machines.existing(existing),
                (None, Some(base)) => {
                    let (base, constraints) = (wanted.base.as_ref().or(*base), &wanted.constraints);
                    self.machines
                        .provide(&Need { in_bundle: Some(id), container: None, host: None, base, constraints }, draft)
                }
                (None, None) => continue,
            };
            let keys = self.inputs.changed_annotations(&location.machine, &wanted.annotations);
            if !keys.is_empty() {
                draft.add(
                    Step::AnnotateMachine { machine: location.machine.clone(), in_bundle: id, keys },
                    location.task,
                );
            }
            self.of_bundle.insert(id, location);
        }
    }

    /// Adds a unit after the application's `previous` one. The location's task is then the one that adds the unit.
    fn place(
        &mut self,
        name: &str,
        choice: &Choice,
        slot: &Slot<'_>,
        previous: Option<&Location>,
        draft: &mut Draft,
        faults: &mut Faults,
    ) -> Location {
        let found = slot.target.and_then(|target| self.machine_for(name, choice, target, slot, draft, faults));
        let is_placed = found.is_some();
        let mut location = found.unwrap_or_else(|| {
            let label = self.machines.label();
            Location { machine: label.clone(), host: label, base: Some(choice.base.clone()), task: None, is_late: true }
        });
        location.is_late |= previous.is_some_and(|previous| previous.is_late);
        let last_late = self.late.filter(|_| location.is_late).map(|(_, last)| last);
        let needs = [location.task, previous.and_then(|previous| previous.task), last_late];
        let step = Step::AddUnit { application: name.to_owned(), machine: location.machine.clone(), is_placed };
        let task = draft.add(step, needs.into_iter().flatten());
        match location.is_late {
            true => self.late = Some((self.late.map_or(task, |(first, _)| first), task)),
            false => self.early.push(task),
        }
        Location { task: Some(task), ..location }
    }

    fn machine_for(
        &mut self,
        name: &str,
        choice: &Choice,
        target: &At<Target>,
        slot: &Slot<'_>,
        draft: &mut Draft,
        faults: &mut Faults,
    ) -> Option<Location> {
        let host = match (&target.host, slot.beside) {
            (Host::New, _) => None,
            (Host::Machine(id), _) => Some(self.of_bundle.get(id)?.clone()),
            (_, beside) => {
                let (other, index) = beside?;
                let location = self.of_units.get(other)?.get(index)?.clone();
                if location.is_none() {
                    faults.add(&target.place, format!("a unit of {other} has no machine yet; plan again when it has"));
                }
                Some(location?)
            }
        };
        if let Some(host) = host.as_ref().filter(|_| target.container.is_none()) {
            if let Some(other) = host.base.as_ref().filter(|other| !same_base(other, &choice.base)) {
                faults.add(
                    &target.place,
                    format!("{name} runs on {}, so it cannot go on a machine with {other}", choice.base),
                );
            }
            return Some(host.clone());
        }
        let mut constraints = machine_constraints(&self.inputs.spec.applications[name]);
        if choice.architecture != self.inputs.plan.default_architecture {
            constraints.arch = Some(choice.architecture.clone());
        }
        let (container, base) = (target.container, Some(&choice.base));
        Some(
            self.machines.provide(
                &Need { in_bundle: None, container, host: host.as_ref(), base, constraints: &constraints },
                draft,
            ),
        )
    }

    fn finish(self, draft: &mut Draft) {
        if let Some((first, _)) = self.late {
            draft.phases[Phase::Build as usize][first].needs.extend(self.early);
        }
    }
}

/// A machine that is made for one unit must also be in the spaces of the unit's endpoints.
fn machine_constraints(application: &ApplicationSpec) -> Constraints {
    let mut constraints = application.constraints.as_ref().map(|it| it.value.clone()).unwrap_or_default();
    if !application.bindings.is_empty() {
        let bound = application.bindings.values().map(|space| Text::from(&space.value));
        let spaces: BTreeSet<_> = constraints.spaces.take().into_iter().flatten().chain(bound).collect();
        constraints.spaces = Some(spaces.into_iter().collect());
    }
    constraints
}
