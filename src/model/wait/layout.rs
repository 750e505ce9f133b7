//! An index of one status: which units belong to an application, share a machine, or are related.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::names::application_of;
use crate::types::{EndpointStatus, FullStatus, RelationStatus, Status, Timestamp, UnitStatus};

#[derive(Clone, Copy)]
pub(super) struct Unit<'a> {
    pub name: &'a str,
    /// The unit itself, unless it is a subordinate.
    pub principal: &'a str,
    /// Empty on Kubernetes.
    pub machine: &'a str,
    pub status: &'a UnitStatus,
}

impl Unit<'_> {
    pub fn since(&self) -> Option<Timestamp> {
        self.status.agent_status.since
    }

    pub fn is_alive(&self) -> bool {
        self.status.agent_status.life.is_alive()
    }

    pub fn is_idle(&self) -> bool {
        self.status.agent_status.status == Status::Idle && !self.has_failed()
    }

    pub fn is_executing(&self) -> bool {
        self.status.agent_status.status == Status::Executing
    }

    pub fn has_failed(&self) -> bool {
        self.status.workload_status.status == Status::Error
    }
}

pub(super) struct Layout<'a> {
    pub status: &'a FullStatus,
    by_application: HashMap<&'a str, Vec<Unit<'a>>>,
    executing_by_machine: HashMap<&'a str, Vec<Unit<'a>>>,
    alive: HashSet<&'a str>,
}

impl<'a> Layout<'a> {
    pub fn new(status: &'a FullStatus) -> Self {
        let mut layout = Self {
            status,
            by_application: HashMap::new(),
            executing_by_machine: HashMap::new(),
            alive: HashSet::new(),
        };
        for (principal, host) in status.applications.values().flat_map(|application| &application.units) {
            for (name, status) in [(principal, host)].into_iter().chain(&host.subordinates) {
                let unit = Unit { name, principal, machine: &host.machine, status };
                layout.by_application.entry(application_of(name)).or_default().push(unit);
                layout.alive.extend(unit.is_alive().then_some(unit.name));
                if unit.is_executing() && !unit.machine.is_empty() {
                    layout.executing_by_machine.entry(unit.machine).or_default().push(unit);
                }
            }
        }
        layout
    }

    pub fn units_of(&self, application: &str) -> &[Unit<'a>] {
        self.by_application.get(application).map_or(&[], Vec::as_slice)
    }

    /// Returns whether a unit exists and is not being removed.
    pub fn is_alive(&self, unit: &str) -> bool {
        self.alive.contains(unit)
    }

    /// Returns the units that hold, or wait for, the lock that lets one hook at a time run on a machine.
    pub fn executing_on(&self, machine: &str) -> &[Unit<'a>] {
        self.executing_by_machine.get(machine).map_or(&[], Vec::as_slice)
    }

    /// Returns the other applications that this one is related to, those of other models included.
    pub fn related_to(&self, application: &str) -> BTreeSet<&'a str> {
        let others = sides(&self.status.relations, application).map(|side| side.far.application.as_str());
        others.filter(|other| *other != application).collect()
    }

    /// Returns whether a unit will go on running hooks without anybody's help.
    pub fn is_working(&self, unit: &Unit<'_>) -> bool {
        let is_error = |status: &Status| matches!(status, Status::Error | Status::ProvisioningError);
        let machine_has_failed = || {
            let machine = self.status.machine(unit.machine);
            machine.is_some_and(|it| is_error(&it.instance_status.status) || is_error(&it.agent_status.status))
        };
        match unit.status.agent_status.status {
            Status::Idle | Status::Executing => !unit.has_failed(),
            Status::Allocating => !machine_has_failed(),
            _ => false,
        }
    }
}

/// A relation as one of its applications sees it. In a peer relation both ends are the same.
pub(super) struct Side<'a> {
    pub relation: &'a RelationStatus,
    pub own: &'a EndpointStatus,
    pub far: &'a EndpointStatus,
}

impl Side<'_> {
    /// Juju runs no hooks for the `juju-info` endpoint that it adds to every charm.
    pub fn runs_hooks(&self) -> bool {
        !(self.own.name == "juju-info" && self.own.role == "provider")
    }

    /// Returns whether each unit sees only the units that have the same principal.
    pub fn is_container_scoped(&self) -> bool {
        self.relation.scope == "container"
    }
}

pub(super) fn sides<'a>(relations: &'a [RelationStatus], application: &str) -> impl Iterator<Item = Side<'a>> {
    relations.iter().filter_map(move |relation| {
        let own = relation.endpoints.iter().find(|end| end.application == application)?;
        let far = relation.endpoints.iter().find(|end| end.application != application).unwrap_or(own);
        Some(Side { relation, own, far })
    })
}
