//! The model-wide watchers of Juju 3: each compares a model's entities with those it last sent.

use super::machines::Machine;
use super::units::Unit;
use crate::fake::prelude::*;
use crate::fake::watchers::Feed;

pub fn route(routes: &mut Routes) {
    routes.on(api::Client::WATCH_ALL, "", |call, ()| {
        let tag = call.model(Access::Read)?.tag.clone();
        check_release(call.state)?;
        let feed = Deltas { only: Some(tag.id().into()), sent: BTreeMap::new() };
        Ok(call.watchers.start(Some(&tag), Vec::new(), feed))
    });
    routes.on(api::Controller::WATCH_ALL_MODELS, "", |call, ()| {
        call.need_superuser()?;
        check_release(call.state)?;
        Ok(call.watchers.start(None, Vec::new(), Deltas { only: None, sent: BTreeMap::new() }))
    });
}

fn check_release(state: &State) -> Result<()> {
    ensure(!state.settings.release.is_4(), || refusal(ErrorCode::NotImplemented, "Juju 4 has no model-wide watcher"))
}

/// By the rank of the kind, so that what contains comes before what is contained, and then by id.
type Entities = BTreeMap<(u8, Text), DeltaEntity>;

struct Deltas {
    only: Option<Text>,
    /// For each model, its revision and entities.
    sent: BTreeMap<Text, (u64, Entities)>,
}

impl Feed for Deltas {
    fn poll(&mut self, state: &State) -> Result<Option<String>> {
        let mut deltas = Vec::new();
        for (_, (_, gone)) in self.sent.extract_if(.., |uuid, _| !state.models.contains_key(uuid)) {
            deltas.extend(gone.into_values().rev().map(Delta::remove));
        }
        let watched = match &self.only {
            Some(uuid) => state.models.range::<Text, _>(uuid..=uuid),
            None => state.models.range::<Text, _>(..),
        };
        for (uuid, model) in watched {
            let revision = *model.revision.borrow();
            if self.sent.get(uuid).is_some_and(|(seen, _)| *seen == revision) {
                continue;
            }
            let (_, mut before) = self.sent.remove(uuid).unwrap_or_default();
            let now = entities(state, model);
            let changed = now.iter().filter(|(key, entity)| before.remove(key).as_ref() != Some(entity));
            deltas.extend(changed.map(|(_, entity)| Delta::change(entity.clone())));
            deltas.extend(before.into_values().rev().map(Delta::remove));
            self.sent.insert(uuid.clone(), (revision, now));
        }
        Ok((!deltas.is_empty()).then(|| api::AllWatcher::NEXT.encode_response(&deltas)))
    }
}

fn entities(state: &State, model: &Model) -> Entities {
    let uuid = model.tag.id();
    let mut all = Entities::new();
    let mut add = |rank, id: &str, entity: DeltaEntity| all.insert((rank, id.into()), entity);
    add(0, uuid, model_delta(state, model).into());
    for (url, charm) in &model.charms {
        let delta = CharmDelta::default().with_model_uuid(uuid).with_charm_url(url).with_life(Life::Alive);
        add(1, url, delta.with_config(charm.defaults()).into());
    }
    for (id, machine) in &model.machines {
        add(2, id, machine_delta(model, machine).with_model_uuid(uuid).with_id(id).into());
    }
    for (name, application) in &model.applications {
        let delta = ApplicationDelta::default()
            .with_model_uuid(uuid)
            .with_name(name)
            .with_exposed(application.exposed.is_some())
            .with_charm_url(&application.charm_url)
            .with_life(application.life.clone())
            .with_constraints(application.constraints.clone())
            .with_config(application.config.clone())
            .with_subordinate(application.charm.meta.subordinate)
            .with_status(delta_status(&application.status))
            .with_workload_version(&application.workload_version);
        add(3, name, delta.into());
    }
    for (name, remote) in &model.remotes {
        let delta = RemoteApplicationDelta::default()
            .with_model_uuid(uuid)
            .with_name(name)
            .with_offer_uuid(&remote.offer.offer_uuid)
            .with_offer_url(&remote.offer.offer_url)
            .with_life(Life::Alive)
            .with_status(delta_status(&remote.status));
        add(4, name, delta.into());
    }
    for (name, unit) in &model.units {
        add(5, name, unit_delta(model, unit).with_name(name).into());
    }
    for (id, relation) in &model.relations {
        let delta = RelationDelta::default().with_model_uuid(uuid).with_id(*id).with_key(relation.key());
        add(6, &relation.key(), delta.with_endpoints(relation.ends.clone()).into());
    }
    for (name, offer) in &model.offers {
        let connected = state.connections(offer).count() as i64;
        let delta = ApplicationOfferDelta::default()
            .with_model_uuid(uuid)
            .with_offer_name(name)
            .with_offer_uuid(&offer.uuid)
            .with_application_name(&offer.application)
            .with_charm_name(model.application(&offer.application).map_or("", |it| it.charm.meta.name.as_str()))
            .with_total_connected_count(connected)
            .with_active_connected_count(connected);
        add(7, name, delta.into());
    }
    for (tag, annotations) in &model.annotations {
        let delta = AnnotationDelta::default().with_model_uuid(uuid).with_tag(tag);
        add(8, tag.as_str(), delta.with_annotations(annotations.clone()).into());
    }
    for (id, task) in &model.tasks {
        let mut delta = ActionDelta::default()
            .with_model_uuid(uuid)
            .with_id(id.to_string())
            .with_receiver(&task.receiver)
            .with_name(&task.request.name)
            .with_status(task.result.status.clone())
            .with_message(&task.result.message);
        (delta.enqueued, delta.started) = (task.result.enqueued, task.result.started);
        delta.completed = task.result.completed;
        add(9, &id.to_string(), delta.into());
    }
    all
}

fn model_delta(state: &State, model: &Model) -> ModelDelta {
    ModelDelta::default()
        .with_model_uuid(model.tag.id())
        .with_name(&model.name)
        .with_life(model.life.clone())
        .with_owner(model.owner.id())
        .with_controller_uuid(state.tag.id())
        .with_is_controller(state.controller_model == model.tag.id())
        .with_config(map(model.full_config().into_iter().map(|(key, setting)| (key, setting.value))))
        .with_status(delta_status(&model.status))
        .with_constraints(model.constraints.clone())
        .with_type(model.kind())
        .with_cloud(model.cloud.id())
        .with_cloud_region(&model.region)
        .with_version(model.release().version().to_string())
}

fn machine_delta(model: &Model, machine: &Machine) -> MachineDelta {
    let version = machine.address.as_ref().map(|_| model.release().version().to_string()).unwrap_or_default();
    let address = |value| Address::default().with_value(value).with_type("ipv4").with_scope("local-cloud");
    let mut delta = MachineDelta::default()
        .with_instance_id(&machine.instance_id)
        .with_hostname(&machine.instance_id)
        .with_agent_status(delta_status(&machine.agent).with_version(version))
        .with_instance_status(delta_status(&machine.instance))
        .with_life(machine.life.clone())
        .with_base(base_text(&machine.base))
        .with_container_type(machine.tag.container_type().unwrap_or_default())
        .with_jobs(["JobHostUnits"])
        .with_addresses(machine.address.iter().map(address));
    delta.hardware_characteristics = machine.address.is_some().then(|| machine.hardware());
    delta
}

fn unit_delta(model: &Model, unit: &Unit) -> UnitDelta {
    let address = model.address_of(unit);
    UnitDelta::default()
        .with_model_uuid(model.tag.id())
        .with_application(&unit.application)
        .with_base(model.application(&unit.application).map(|it| base_text(&it.origin.base)).unwrap_or_default())
        .with_charm_url(&unit.charm_url)
        .with_life(unit.life.clone())
        .with_public_address(&address)
        .with_private_address(address)
        .with_machine_id(&unit.machine)
        .with_principal(unit.principal.clone().unwrap_or_default())
        .with_subordinate(unit.principal.is_some())
        .with_workload_status(delta_status(unit.shown_workload()))
        .with_agent_status(delta_status(&unit.agent))
}

fn base_text(base: &Base) -> String {
    format!("{}@{}", base.name, base.channel)
}

fn delta_status(status: &DetailedStatus) -> DeltaStatus {
    let mut delta = DeltaStatus::default().with_current(status.status.clone()).with_message(&status.info);
    delta.since = status.since;
    delta
}
