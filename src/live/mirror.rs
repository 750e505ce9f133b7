//! A model's contents, from a watcher's deltas.
//!
//! Deltas leave to the client some things that a status works out: an application's status from its units', the charm
//! of a unit that has not installed one, and a subordinate's machine.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::entities::*;
use super::snapshot::Contents;
use super::tree::Tree;
use crate::names::application_of;
use crate::types::{
    Address, ApplicationDelta, Delta, DeltaEntity, DeltaStatus, DeltaVerb, PortRange, Status, Text, UnitDelta,
};

/// Worst first. An application with no status of its own shows the first of these that any of its units has.
const SEVERITY: [Status; 6] =
    [Status::Error, Status::Blocked, Status::Maintenance, Status::Waiting, Status::Active, Status::Terminated];

const MIRRORED_KINDS: [&str; 7] =
    ["model", "machine", "application", "remoteApplication", "unit", "relation", "applicationOffer"];

#[derive(Default)]
pub(super) struct Mirror {
    pub contents: Contents,
    /// The watcher said that the model itself is gone.
    pub is_removed: bool,
    /// A delta that matters could not be read, so the contents are wrong for this reason.
    pub decode_error: Option<Text>,
    indexes: HashMap<Text, AppIndex>,
    touched: HashSet<Text>,
    /// By machine. Juju sends no change for a unit when its machine gets an address, or gets another.
    addresses: HashMap<Text, Text>,
    units_by_machine: HashMap<Text, BTreeSet<Text>>,
}

/// Indexes an application's units, so that a change need not visit them all.
#[derive(Default)]
struct AppIndex {
    is_status_derived: bool,
    by_severity: BTreeSet<(usize, Text)>,
    without_charm: BTreeSet<Text>,
}

impl Mirror {
    pub fn apply(&mut self, deltas: Vec<Delta>) {
        let mut subordinates = Vec::new();
        for delta in deltas {
            match &delta.entity {
                DeltaEntity::Unit(unit) if !unit.principal.is_empty() => subordinates.push(delta),
                _ => self.apply_one(delta),
            }
        }
        subordinates.into_iter().for_each(|delta| self.apply_one(delta));
        for application in std::mem::take(&mut self.touched) {
            self.settle(application);
        }
    }

    fn apply_one(&mut self, delta: Delta) {
        let exists = delta.verb != DeltaVerb::Remove;
        let contents = &mut self.contents;
        match delta.entity {
            DeltaEntity::Unit(unit) if exists => self.put_unit(*unit),
            DeltaEntity::Unit(unit) => self.remove_unit(&unit.name),
            DeltaEntity::Application(application) if exists => self.put_application(*application),
            DeltaEntity::Application(application) => {
                contents.applications.remove(&application.name);
                self.touched.insert(application.name);
            }
            DeltaEntity::Model(model) => {
                self.is_removed = !exists;
                contents.name = model.name;
                contents.status = snapshot_of(model.status).of_model();
            }
            DeltaEntity::Machine(machine) => {
                match public_address(&machine.addresses).filter(|_| exists) {
                    Some(address) => {
                        let old = self.addresses.insert(machine.id.clone(), address.clone());
                        let is_outdated = |unit: &&Arc<UnitSnapshot>| {
                            let is_known = |own| machine.addresses.iter().any(|it| it.value == own);
                            unit.address == old || !unit.address.clone().is_some_and(is_known)
                        };
                        let hosted = self.units_by_machine.get(&machine.id).filter(|_| old.as_ref() != Some(address));
                        for name in hosted.into_iter().flatten() {
                            if let Some(unit) = contents.units.get(name).filter(is_outdated) {
                                let unit = UnitSnapshot { address: Some(address.clone()), ..(**unit).clone() };
                                contents.units.insert(name.clone(), unit);
                            }
                        }
                    }
                    None => drop(self.addresses.remove(&machine.id)),
                }
                let (name, channel) = machine.base.split_once('@').unwrap_or_default();
                let machine = MachineSnapshot {
                    base: base(name, channel, &machine.series),
                    address: public_address(&machine.addresses).cloned(),
                    agent_version: unless_empty(machine.agent_status.version.clone()),
                    id: machine.id,
                    life: life(machine.life),
                    instance_id: unless_empty(machine.instance_id),
                    agent: snapshot_of(machine.agent_status),
                    instance: snapshot_of(machine.instance_status),
                };
                set(&mut contents.machines, machine.id.clone(), exists.then_some(machine));
            }
            DeltaEntity::RemoteApplication(remote) if !is_consumer_proxy(&remote.name) => {
                let remote = RemoteApplicationSnapshot {
                    name: remote.name,
                    life: life(remote.life),
                    offer_url: remote.offer_url,
                    status: snapshot_of(remote.status),
                };
                set(&mut contents.remote_applications, remote.name.clone(), exists.then_some(remote));
            }
            DeltaEntity::Relation(relation) => {
                let interface = relation.endpoints.last().map(|end| end.relation.interface.clone()).unwrap_or_default();
                let relation = RelationSnapshot { key: relation.key, id: relation.id, interface };
                let is_shown = exists && !relation.endpoints().any(|(application, _)| is_consumer_proxy(application));
                set(&mut contents.relations, relation.key.clone(), is_shown.then_some(relation));
            }
            DeltaEntity::ApplicationOffer(offer) => {
                let offer = OfferSnapshot { name: offer.offer_name, application: offer.application_name };
                set(&mut contents.offers, offer.name.clone(), exists.then_some(offer));
            }
            DeltaEntity::Untyped { kind, problem: Some(problem), .. } if MIRRORED_KINDS.contains(&kind.as_str()) => {
                self.decode_error = Some(format!("cannot read a change to a {kind}: {problem}").into());
            }
            _ => {}
        }
    }

    fn put_application(&mut self, delta: ApplicationDelta) {
        let index = self.indexes.entry(delta.name.clone()).or_default();
        index.is_status_derived = matches!(delta.status.current, Status::NotSet | Status::Unset);
        let is_unknown = delta.status.current == Status::Unknown;
        let application = Arc::new(ApplicationSnapshot {
            name: delta.name.clone(),
            life: life(delta.life),
            charm: delta.charm_url,
            exposed: delta.exposed,
            workload_version: unless_empty(delta.workload_version),
            status: if is_unknown { StatusSnapshot::unknown() } else { snapshot_of(delta.status) },
        });
        let before = self.contents.applications.insert(delta.name.clone(), application.clone());
        if before.is_none_or(|before| before.charm != application.charm) {
            for name in &index.without_charm {
                let unit = self.contents.units.get(name);
                let unit = unit.map(|unit| UnitSnapshot { charm: application.charm.clone(), ..(**unit).clone() });
                set(&mut self.contents.units, name.clone(), unit);
            }
        }
        self.touched.insert(delta.name);
    }

    fn put_unit(&mut self, delta: UnitDelta) {
        let Contents { applications, units, .. } = &mut self.contents;
        let (name, application) = (delta.name.clone(), Text::from(application_of(&delta.name)));
        let index = self.indexes.entry(application.clone()).or_default();
        let mut charm = delta.charm_url;
        if charm.is_empty() {
            index.without_charm.insert(name.clone());
            charm = applications.get(&application).map(|it| it.charm.clone()).unwrap_or_default();
        } else {
            index.without_charm.remove(&name);
        }
        let principal = unless_empty(delta.principal);
        let machine = unless_empty(delta.machine_id).or_else(|| units.get(principal.as_ref()?)?.machine.clone());
        let address = match &machine {
            Some(machine) => {
                self.units_by_machine.entry(machine.clone()).or_default().insert(name.clone());
                unless_empty(delta.public_address).or_else(|| self.addresses.get(machine).cloned())
            }
            // With no machine it is a pod, whose public address is its application's.
            None => unless_empty(delta.private_address),
        };
        let rank = severity(&delta.workload_status.current);
        let unit = UnitSnapshot {
            name: delta.name,
            life: life(delta.life),
            charm,
            address,
            machine,
            principal,
            ports: sorted(delta.port_ranges.iter().map(port_text).collect()),
            workload: snapshot_of(delta.workload_status),
            agent: snapshot_of(delta.agent_status),
        };
        let old_rank = units.insert(name.clone(), unit).map(|before| severity(&before.workload.status));
        if old_rank != Some(rank) {
            old_rank.map(|old_rank| index.by_severity.remove(&(old_rank, name.clone())));
            index.by_severity.insert((rank, name));
        }
        self.touched.insert(application);
    }

    fn remove_unit(&mut self, name: &Text) {
        let Some(unit) = self.contents.units.remove(name) else { return };
        if let Some(Entry::Occupied(mut hosted)) = unit.machine.clone().map(|id| self.units_by_machine.entry(id)) {
            hosted.get_mut().remove(name);
            if hosted.get().is_empty() {
                hosted.remove();
            }
        }
        if let Some(index) = self.indexes.get_mut(unit.application()) {
            index.by_severity.remove(&(severity(&unit.workload.status), name.clone()));
            index.without_charm.remove(name);
        }
        self.touched.insert(unit.application().into());
    }

    /// Brings an application's status in line with its units, or forgets an application that is gone.
    fn settle(&mut self, name: Text) {
        let Some(index) = self.indexes.get(&name) else { return };
        let Contents { applications, units, .. } = &mut self.contents;
        let Some(application) = applications.get(&name) else {
            if index.by_severity.is_empty() {
                self.indexes.remove(&name);
            }
            return;
        };
        let worst = index.by_severity.first().filter(|(rank, _)| *rank < SEVERITY.len());
        let worst = worst.and_then(|(_, unit)| units.get(unit));
        let status = worst.map_or_else(StatusSnapshot::unknown, |unit| unit.workload.clone());
        if index.is_status_derived && status != application.status {
            applications.insert(name, ApplicationSnapshot { status, ..(**application).clone() });
        }
    }
}

fn set<T>(tree: &mut Tree<T>, key: Text, value: Option<T>) {
    match value {
        Some(value) => tree.insert(key, value),
        None => tree.remove(&key),
    };
}

/// Chooses as Juju does: a public address before a private one, and IPv4 before IPv6.
fn public_address(addresses: &[Address]) -> Option<&Text> {
    let rank = |address: &Address| {
        let scope = ["public", "local-cloud", "local-fan", ""].iter().position(|scope| address.scope == *scope)?;
        Some((scope, address.r#type != "ipv4"))
    };
    let ranked = addresses.iter().filter_map(|address| Some((rank(address)?, &address.value)));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, value)| value)
}

fn severity(status: &Status) -> usize {
    SEVERITY.iter().position(|known| known == status).unwrap_or(SEVERITY.len())
}

fn snapshot_of(status: DeltaStatus) -> StatusSnapshot {
    StatusSnapshot { status: status.current, message: status.message, since: status.since }
}

fn port_text(range: &PortRange) -> Text {
    match (range.from_port, range.to_port, range.protocol.as_str()) {
        (_, _, "icmp") => "icmp".into(),
        (from, to, protocol) if from == to => format!("{from}/{protocol}").into(),
        (from, to, protocol) => format!("{from}-{to}/{protocol}").into(),
    }
}

/// Whether this is Juju's stand-in for an application that consumes an offer. A status hides these.
fn is_consumer_proxy(application: &str) -> bool {
    application.strip_prefix("remote-").is_some_and(|id| id.len() == 32 && id.bytes().all(|it| it.is_ascii_hexdigit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unit(name: String) -> UnitDelta {
        UnitDelta::default().with_name(name)
    }

    #[test]
    fn churn_leaves_nothing_behind() {
        let mut mirror = Mirror::default();
        for number in 0..100 {
            let application = ApplicationDelta::default().with_name(format!("app{number}"));
            let unit = unit(format!("app{number}/0"));
            mirror.apply(vec![Delta::change(unit.clone()), Delta::change(application.clone())]);
            let mut removals = [Delta::remove(application), Delta::remove(unit)];
            removals.rotate_left(number % 2);
            removals.into_iter().for_each(|removal| mirror.apply(vec![removal]));
        }
        assert_eq!((mirror.indexes.len(), mirror.contents.units.len(), mirror.contents.applications.len()), (0, 0, 0));
    }

    #[test]
    fn a_unit_gets_the_address_that_its_machine_gets_later() {
        let machine = |addresses: &[(&str, &str)]| {
            let addresses =
                addresses.iter().map(|(value, scope)| Address::default().with_value(*value).with_scope(*scope));
            Delta::change(crate::types::MachineDelta::default().with_id("0").with_addresses(addresses))
        };
        let on_machine = || Delta::change(unit("db/0".into()).with_machine_id("0"));
        let (local, private) = (("127.0.0.1", "local-machine"), ("10.77.0.3", "local-cloud"));
        let mut mirror = Mirror::default();
        for (delta, address) in [
            (on_machine(), None),
            (machine(&[local]), None),
            (machine(&[local, private]), Some("10.77.0.3")),
            (on_machine(), Some("10.77.0.3")),
            (machine(&[private, ("192.0.2.1", "public")]), Some("192.0.2.1")),
        ] {
            mirror.apply(vec![delta]);
            assert_eq!(mirror.contents.units.get("db/0").unwrap().address.as_deref(), address);
        }
        mirror.apply(vec![Delta::remove(unit("db/0".into()))]);
        assert!(mirror.units_by_machine.is_empty());
    }

    #[test]
    fn a_batch_touches_only_what_it_names() {
        let mut mirror = Mirror::default();
        let application = || Delta::change(ApplicationDelta::default().with_name("db").with_charm_url("ch:db-1"));
        let units = (0..1000).map(|number| Delta::change(unit(format!("db/{number}"))));
        mirror.apply(units.chain([application()]).collect());
        let held = mirror.contents.clone();

        mirror.apply(vec![application(), Delta::change(unit("db/500".into()))]);
        let mut replaced = Vec::new();
        mirror.contents.units.replaced_since(&held.units, |diff| replaced.push(diff.latest().name.clone()));
        assert_eq!(replaced, ["db/500"]);
    }
}
