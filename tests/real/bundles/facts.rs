//! Describes a model as lines, so that two can be compared.

use std::collections::BTreeSet;

use juju_api::Model;
use juju_api::types::{FullStatus, MachineStatus, Status};

/// A machine is named by what it holds, so ids may differ.
pub async fn facts(model: &Model) -> BTreeSet<String> {
    let (status, mut facts) = (model.status().await.unwrap(), BTreeSet::new());
    facts.insert(format!("model annotations {:?}", model.annotations().await.unwrap()));
    for (name, it) in &status.applications {
        let application = model.application(name).unwrap();
        let (config, annotations) = tokio::try_join!(application.config(), application.annotations()).unwrap();
        facts
            .insert(format!("{name} runs {} from {:?} on {}, scale {}", it.charm, it.charm_channel, it.base, it.scale));
        facts.insert(format!("{name} exposed {}", it.exposed));
        for (endpoint, rule) in &it.exposed_endpoints {
            let audience = rule.expose_to_cidrs.iter().chain(&rule.expose_to_spaces);
            facts.extend(audience.map(|to| format!("{name} exposes {endpoint:?} to {to}")));
        }
        facts.insert(format!("{name} bindings {:?}", it.endpoint_bindings));
        facts.insert(format!("{name} annotations {annotations:?}"));
        facts.insert(format!("{name} constraints {}", application.constraints().await.unwrap_or_default()));
        facts.extend(
            config.iter().map(|(key, option)| format!("{name} option {key} = {} ({})", option.value, option.source)),
        );
    }
    for (id, machine) in &status.machines {
        let mut containers: Vec<_> = machine.containers.iter().map(|(id, it)| describe(&status, id, it)).collect();
        containers.sort();
        let annotations = model.machine(id).unwrap().annotations().await.unwrap();
        facts.insert(format!(
            "machine {} with {containers:?}, annotations {annotations:?}",
            describe(&status, id, machine)
        ));
    }
    facts.insert(format!("{} machines", status.machines().count()));
    facts.extend(
        status
            .relations
            .iter()
            .filter(|it| it.status.status != Status::Broken)
            .map(|it| format!("relation {}", it.key)),
    );
    for store in &status.storage {
        let name = store.storage_tag.id();
        facts.insert(format!("storage {:?} of {:?}", name.split('/').next(), store.owner_tag));
    }
    for (name, offer) in &status.offers {
        let url = format!("{}.{name}", model.name().await.unwrap());
        let users = model.open_controller().await.unwrap().offer_info(url).await.unwrap().users;
        let users = BTreeSet::from_iter(users.iter().map(|it| format!("{}:{}", it.user, it.access)));
        facts.insert(format!("offer {name} of {} {:?} for {users:?}", offer.application_name, offer.endpoints));
    }
    facts
}

fn describe(status: &FullStatus, id: &str, machine: &MachineStatus) -> String {
    let units: Vec<_> = status.units().filter(|(_, unit)| unit.machine == id).map(|(name, _)| name).collect();
    format!("of {} on {} ({})", units.join(" "), machine.base, machine.constraints)
}
