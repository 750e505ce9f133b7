//! Exporting a model as a bundle.

use super::applications::Application;
use super::charms::channel_text;
use crate::fake::prelude::*;
use crate::fake::yaml;

pub fn route(routes: &mut Routes) {
    routes.read(api::Bundle::EXPORT_BUNDLE, "include_charm_defaults", |model, request| {
        ensure(!model.release().is_4(), || refusal(ErrorCode::NotImplemented, "Juju 4 does not export bundles"))?;
        ensure(!model.applications.is_empty(), || failure("nothing to export as there are no applications"))?;
        Ok(yaml::write(&bundle(model, request.include_charm_defaults == Some(true))).into())
    });
}

fn bundle(model: &Model, with_defaults: bool) -> Value {
    let applications = model.applications.iter().map(|(name, it)| (name, application(model, name, it, with_defaults)));
    let hosts = model.units.values().filter_map(|unit| unit.machine.split('/').next()).filter(|id| !id.is_empty());
    let remotes = model.remotes.iter().map(|(name, remote)| (name, json!({"url": remote.offer.offer_url})));
    let relations = model.relations.values().filter(|relation| relation.ends.len() == 2);
    json!({
        "bundle": model.is_kubernetes().then_some("kubernetes"),
        "applications": applications.collect::<Value>(),
        "machines": unless_empty(hosts.map(|id| (id, json!({}))).collect()),
        "saas": unless_empty(remotes.collect()),
        "relations": unless_empty(relations.map(|it| it.key().split(' ').collect::<Value>()).collect()),
    })
}

fn application(model: &Model, name: &str, application: &Application, with_defaults: bool) -> Value {
    let is_local = application.origin.source == "local";
    let units: Vec<_> = model.units_of(name).map(|(_, unit)| unit).filter(|unit| unit.principal.is_none()).collect();
    let place = |id: &str| match id.split('/').collect::<Vec<_>>()[..] {
        [host, kind, ..] => format!("{kind}:{host}"),
        _ => id.to_owned(),
    };
    let mut options = if with_defaults { application.charm.defaults() } else { Map::new() };
    options.extend(application.config.clone());
    let count = if model.is_kubernetes() { "scale" } else { "num_units" };
    json!({
        "charm": if is_local { &application.charm_url } else { &application.charm.meta.name },
        "channel": unless_empty(channel_text(&application.origin).into()),
        "revision": application.charm.revision.filter(|_| !is_local),
        "base": application.origin.base.to_string(),
        count: Some(units.len()).filter(|count| *count > 0),
        "to": unless_empty(units.iter().filter(|it| !it.machine.is_empty()).map(|it| place(&it.machine)).collect()),
        "options": unless_empty(json!(options)),
        "constraints": unless_empty(application.constraints.to_string().into()),
        "expose": application.exposed.as_ref().map(|_| true),
        "trust": application.is_trusted.then_some(true),
    })
}

fn unless_empty(value: Value) -> Option<Value> {
    Some(value).filter(|value| ![json!(""), json!([]), json!({})].contains(value))
}
