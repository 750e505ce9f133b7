//! `juju status`.

use super::applications::Application;
use super::charms::channel_text;
use super::machines::Machine;
use super::relations::Relation;
use super::units::Unit;
use crate::fake::prelude::*;

/// Worst first. An application without a status of its own has that of its worst unit.
const SEVERITY: [Status; 7] = [
    Status::Error,
    Status::Blocked,
    Status::Maintenance,
    Status::Waiting,
    Status::Active,
    Status::Terminated,
    Status::Unknown,
];

pub fn route(routes: &mut Routes) {
    routes.on(api::Client::FULL_STATUS, "include_storage", |call, request| {
        let model = call.model(Access::Read)?;
        let mut status = View::new(model).status();
        status.offers = map(model.offers.iter().map(|(name, offer)| (name, call.state.offer_status(model, offer))));
        if request.include_storage == Some(true) {
            status.storage = model.storage.iter().map(|(tag, storage)| storage.details(tag)).collect();
            status.volumes = model.machines.values().flat_map(Machine::volumes).collect();
        }
        Ok(status)
    });
}

pub fn entity_status(status: &DetailedStatus) -> EntityStatus {
    let mut entity = EntityStatus::default().with_status(status.status.clone()).with_info(&status.info);
    entity.since = status.since;
    entity
}

struct View<'a> {
    model: &'a Model,
    /// By principal.
    subordinates: BTreeMap<&'a Text, Vec<(&'a Text, &'a Unit)>>,
}

impl<'a> View<'a> {
    fn new(model: &'a Model) -> Self {
        let mut subordinates = BTreeMap::<_, Vec<_>>::new();
        for (name, unit) in &model.units {
            if let Some(principal) = &unit.principal {
                subordinates.entry(principal).or_default().push((name, unit));
            }
        }
        Self { model, subordinates }
    }

    fn status(&self) -> FullStatus {
        let model = self.model;
        let about = ModelStatusInfo::default()
            .with_name(&model.name)
            .with_type(model.kind())
            .with_cloud_tag(&model.cloud)
            .with_region(&model.region)
            .with_version(model.release().version().to_string())
            .with_sla(model.release().pick("unsupported", ""))
            .with_model_status(model.status.clone());
        let hosts = model.machines.iter().filter(|(_, machine)| machine.tag.parent().is_none());
        let remotes = model.remotes.iter().map(|(name, remote)| {
            let status = RemoteApplicationStatus::default()
                .with_offer_url(&remote.offer.offer_url)
                .with_offer_name(name)
                .with_endpoints(remote.offer.endpoints.clone())
                .with_relations(self.related(name));
            (name, status.with_status(remote.status.clone()))
        });
        FullStatus::default()
            .with_model(about)
            .with_controller_timestamp(model.now())
            .with_machines(map(hosts.map(|(id, machine)| (id, self.machine(id, machine)))))
            .with_applications(map(model.applications.iter().map(|(name, it)| (name, self.application(name, it)))))
            .with_remote_applications(map(remotes))
            .with_relations(model.relations.iter().map(|(id, relation)| self.relation(relation).with_id(*id)))
    }

    /// Juju 3 leaves out the usual life.
    fn life(&self, life: &Life) -> Life {
        if life.is_alive() { self.model.release().pick(Life::Unset, Life::Alive) } else { life.clone() }
    }

    fn agent(&self, status: &DetailedStatus, life: &Life, is_started: bool) -> DetailedStatus {
        let version = if is_started { self.model.release().version().to_string() } else { String::new() };
        status.clone().with_life(self.life(life)).with_version(version)
    }

    fn machine(&self, id: &str, machine: &Machine) -> MachineStatus {
        let containers = self.model.containers_of(id).map(|(id, container)| (id, self.machine(id, container)));
        let channel = self.model.release().pick(machine.base.channel.as_str(), machine.base.track());
        let status = MachineStatus::default()
            .with_id(id)
            .with_base(machine.base.clone().with_channel(channel))
            .with_agent_status(self.agent(&machine.agent, &machine.life, machine.address.is_some()))
            .with_instance_status(machine.instance.clone())
            .with_constraints(machine.constraints.to_string())
            .with_jobs(["JobHostUnits"])
            .with_containers(map(containers));
        let Some(address) = &machine.address else { return status.with_instance_id("pending") };
        let HardwareCharacteristics { arch, cpu_cores, mem, availability_zone, .. } = machine.hardware();
        let zone = availability_zone.map(|zone| format!(" availability-zone={zone}")).unwrap_or_default();
        let (arch, cores, mem) = (arch.unwrap_or_default(), cpu_cores.unwrap_or_default(), mem.unwrap_or_default());
        status
            .with_instance_id(&machine.instance_id)
            .with_hostname(&machine.instance_id)
            .with_dns_name(address)
            .with_ip_addresses([address])
            .with_hardware(format!("arch={arch} cores={cores} mem={mem}M{zone}"))
    }

    fn application(&self, name: &str, application: &Application) -> ApplicationStatus {
        let model = self.model;
        let principals = model.units_of(name).filter(|(_, unit)| unit.principal.is_none());
        let hosts = model.applications.keys().filter(|other| {
            application.charm.meta.subordinate && model.subordinates_of(other).iter().any(|it| it == name)
        });
        let scale = model.units_of(name).filter(|(_, unit)| model.is_kubernetes() && unit.life.is_alive()).count();
        ApplicationStatus::default()
            .with_charm(&application.charm_url)
            .with_charm_channel(channel_text(&application.origin))
            .with_charm_rev(application.charm.revision.unwrap_or_default().into())
            .with_base(application.origin.base.clone())
            .with_life(self.life(&application.life))
            .with_status(self.application_status(name, application))
            .with_workload_version(&application.workload_version)
            .with_exposed(application.exposed.is_some())
            .with_exposed_endpoints(application.exposed.clone().unwrap_or_default())
            .with_endpoint_bindings(application.bindings())
            .with_relations(self.related(name))
            .with_subordinate_to(hosts)
            .with_scale(scale as i64)
            .with_units(map(principals.map(|(name, unit)| (name, self.unit(name, unit)))))
    }

    fn application_status(&self, name: &str, application: &Application) -> DetailedStatus {
        if application.status.status != Status::NotSet {
            return application.status.clone();
        }
        let statuses = self.model.units_of(name).map(|(_, unit)| unit.shown_workload());
        let worst =
            statuses.min_by_key(|it| SEVERITY.iter().position(|status| *status == it.status).unwrap_or(usize::MAX));
        worst.cloned().unwrap_or_else(|| application.status.clone().with_status(Status::Unknown))
    }

    fn unit(&self, name: &Text, unit: &Unit) -> UnitStatus {
        let model = self.model;
        let subordinates = self.subordinates.get(name).into_iter().flatten();
        let mut status = UnitStatus::default()
            .with_agent_status(self.agent(&unit.agent, &unit.life, unit.is_started))
            .with_workload_status(unit.shown_workload().clone())
            .with_leader(model.is_leader(name, unit))
            .with_subordinates(map(subordinates.map(|(name, unit)| (*name, self.unit(name, unit)))));
        *if model.is_kubernetes() { &mut status.address } else { &mut status.public_address } = model.address_of(unit);
        if unit.principal.is_none() {
            status.machine = unit.machine.clone();
        }
        if let Some(application) = model.applications.get(&unit.application) {
            status.workload_version = application.workload_version.clone();
            // Only a unit that lags behind its application names its charm.
            if unit.charm_url != application.charm_url {
                status.charm = unit.charm_url.clone();
            }
        }
        status
    }

    /// Returns the applications on each endpoint.
    fn related(&self, application: &str) -> Map<Vec<Text>> {
        let mut related = BTreeMap::<_, Vec<_>>::new();
        for (own, far) in self.model.relations.values().filter_map(|relation| relation.sides(application)) {
            related.entry(&own.relation.name).or_default().push(far.application_name.clone());
        }
        map(related)
    }

    fn relation(&self, relation: &Relation) -> RelationStatus {
        let ends = relation.ends.iter().map(|end| {
            let status =
                EndpointStatus::default().with_application(&end.application_name).with_name(&end.relation.name);
            let is_subordinate = relation.is_in_container() && self.model.is_subordinate(&end.application_name);
            status.with_role(&end.relation.role).with_subordinate(is_subordinate)
        });
        let first = &relation.ends[0].relation;
        RelationStatus::default()
            .with_key(relation.key())
            .with_interface(&first.interface)
            .with_scope(&first.scope)
            .with_endpoints(ends)
            .with_status(relation.status.clone())
    }
}
