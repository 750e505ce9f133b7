//! A model's contents, from a status.

use super::entities::*;
use super::snapshot::Contents;
use crate::names::application_of;
use crate::types::{ApplicationStatus, DetailedStatus, FullStatus, Status, Text, UnitStatus};

impl From<&FullStatus> for Contents {
    fn from(status: &FullStatus) -> Self {
        let model = &status.model;
        let mut contents =
            Self { name: model.name.clone(), status: snapshot_of(&model.model_status).of_model(), ..Self::default() };
        for (id, machine) in status.machines() {
            let machine = MachineSnapshot {
                id: id.into(),
                life: life(machine.agent_status.life.clone()),
                instance_id: unless_empty(machine.instance_id.clone()).filter(|id| id != "pending"),
                base: base(&machine.base.name, &machine.base.channel, &machine.series),
                address: unless_empty(machine.dns_name.clone()),
                agent_version: unless_empty(machine.agent_status.version.clone()),
                agent: snapshot_of(&machine.agent_status),
                instance: snapshot_of(&machine.instance_status),
            };
            contents.machines.insert(id.into(), machine);
        }
        for (name, host) in status.applications.values().flat_map(|application| &application.units) {
            contents.units.insert(name.clone(), unit(status, name, host));
            for (subordinate_name, subordinate) in &host.subordinates {
                let (principal, machine) = (Some(name.clone()), unless_empty(host.machine.clone()));
                let subordinate = UnitSnapshot { principal, machine, ..unit(status, subordinate_name, subordinate) };
                contents.units.insert(subordinate_name.clone(), subordinate);
            }
        }
        for (name, application) in &status.applications {
            let application = ApplicationSnapshot {
                name: name.clone(),
                life: life(application.life.clone()),
                charm: application.charm.clone(),
                exposed: application.exposed,
                workload_version: unless_empty(application.workload_version.clone()),
                status: contents.application_status(name, application),
            };
            contents.applications.insert(name.clone(), application);
        }
        for (name, remote) in &status.remote_applications {
            let remote = RemoteApplicationSnapshot {
                name: name.clone(),
                life: life(remote.life.clone()),
                offer_url: remote.offer_url.clone(),
                status: snapshot_of(&remote.status),
            };
            contents.remote_applications.insert(name.clone(), remote);
        }
        for relation in &status.relations {
            let (key, interface) = (relation.key.clone(), relation.interface.clone());
            contents.relations.insert(key.clone(), RelationSnapshot { key, id: relation.id, interface });
        }
        for (name, offer) in &status.offers {
            let offer = OfferSnapshot { name: name.clone(), application: offer.application_name.clone() };
            contents.offers.insert(name.clone(), offer);
        }
        contents
    }
}

impl Contents {
    /// If several units have the worst status, Juju copies any one of them. This always takes the first.
    fn application_status(&self, name: &str, application: &ApplicationStatus) -> StatusSnapshot {
        let reported = snapshot_of(&application.status);
        let mut alike = self.units_of(name).map(|unit| &unit.workload).filter(|it| it.status == reported.status);
        let first = alike.next();
        let is_copy = first.into_iter().chain(alike).any(|workload| *workload == reported);
        match first {
            _ if matches!(reported.status, Status::Unknown | Status::NotSet) => StatusSnapshot::unknown(),
            Some(first) if is_copy => first.clone(),
            _ => reported,
        }
    }
}

fn unit(status: &FullStatus, name: &Text, unit: &UnitStatus) -> UnitSnapshot {
    let application_charm = || Some(status.applications.get(application_of(name))?.charm.clone());
    UnitSnapshot {
        name: name.clone(),
        life: life(unit.agent_status.life.clone()),
        charm: unless_empty(unit.charm.clone()).or_else(application_charm).unwrap_or_default(),
        machine: unless_empty(unit.machine.clone()),
        principal: None,
        address: unless_empty(unit.address.clone()).or_else(|| unless_empty(unit.public_address.clone())),
        ports: sorted(unit.opened_ports.clone()),
        workload: snapshot_of(&unit.workload_status),
        agent: snapshot_of(&unit.agent_status),
    }
}

fn snapshot_of(status: &DetailedStatus) -> StatusSnapshot {
    StatusSnapshot { status: status.status.clone(), message: status.info.clone(), since: status.since }
}
