//! Finds or adds the machines and containers that units go on.

use std::collections::HashMap;

use super::{Draft, Inputs};
use crate::bundle::Step;
use crate::bundle::state::{base_of_machine, comparable, container_kind, top_level};
use crate::charm::same_base;
use crate::types::{Base, Constraints, MachineStatus};

/// A machine or container that the model has, or will have.
#[derive(Clone)]
pub struct Location {
    /// Its id or label.
    pub machine: String,
    /// The id or label by which its top-level machine is found.
    pub host: String,
    pub base: Option<Base>,
    /// The task that adds it.
    pub task: Option<usize>,
    /// Whether it waits for a unit that Juju places itself.
    pub is_late: bool,
}

/// What kind of machine is needed.
pub struct Need<'a> {
    pub in_bundle: Option<u32>,
    pub container: Option<&'static str>,
    pub host: Option<&'a Location>,
    pub base: Option<&'a Base>,
    pub constraints: &'a Constraints,
}

pub struct Machines<'a> {
    inputs: &'a Inputs<'a>,
    /// What an interrupted apply added and did not use.
    leftovers: Vec<(&'a str, &'a MachineStatus)>,
    labels: usize,
    /// The last machine that is added, by its host. Adding them in order numbers them as the CLI does.
    last_on: HashMap<Option<String>, Location>,
}

impl<'a> Machines<'a> {
    pub fn new(inputs: &'a Inputs<'a>) -> Self {
        let mut leftovers = inputs.state.leftover_machines();
        leftovers.retain(|(id, _)| !inputs.machines.values().any(|mapped| mapped == id));
        Self { inputs, leftovers, labels: 0, last_on: HashMap::new() }
    }

    pub fn existing(&self, id: &str) -> Location {
        let base = self.inputs.state.status.machine(id).and_then(base_of_machine);
        Location { machine: id.to_owned(), host: top_level(id).to_owned(), base, task: None, is_late: false }
    }

    pub fn label(&mut self) -> String {
        self.labels += 1;
        format!("new-{}", self.labels - 1)
    }

    pub fn provide(&mut self, need: &Need<'_>, draft: &mut Draft) -> Location {
        if let Some(id) = self.take_leftover(need) {
            return self.existing(id);
        }
        let (machine, host) = (self.label(), need.host.map(|host| host.host.clone()));
        let earlier = || need.host.into_iter().chain(self.last_on.get(&host));
        let is_late = earlier().any(|earlier| earlier.is_late);
        let step = Step::AddMachine {
            machine: machine.clone(),
            in_bundle: need.in_bundle,
            container: need.container.map(str::to_owned),
            host: host.clone(),
            base: need.base.map(Base::to_string),
            constraints: need.constraints.to_string(),
        };
        let task = Some(draft.add(step, earlier().filter_map(|earlier| earlier.task)));
        let own_host = host.clone().unwrap_or_else(|| machine.clone());
        let location = Location { machine, host: own_host, base: need.base.cloned(), task, is_late };
        self.last_on.insert(host, location.clone());
        location
    }

    /// Machines are asked for in the order in which they were added, so the oldest that fits is the one.
    fn take_leftover(&mut self, need: &Need<'_>) -> Option<&'a str> {
        let is_leftover = |id: &str| self.leftovers.iter().any(|(each, _)| *each == id);
        let fits = |(id, machine): &(&str, &MachineStatus)| {
            let has = comparable(&machine.constraints.parse().unwrap_or_default());
            container_kind(id) == need.container
                && need.host.map_or_else(|| is_leftover(top_level(id)), |host| host.host == top_level(id))
                && need.base.zip(base_of_machine(machine)).is_none_or(|(wanted, has)| same_base(wanted, &has))
                && comparable(need.constraints).is_subset(&has)
        };
        let (id, _) = self.leftovers[self.leftovers.iter().position(fits)?];
        self.leftovers.retain(|(each, _)| *each != id && (need.host.is_some() || *each != top_level(id)));
        Some(id)
    }
}
