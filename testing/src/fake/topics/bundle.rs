//! Exporting a model as a bundle.

use super::applications::Application;
use super::charms::channel_text;
use super::machines::Machine;
use super::offers::Offer;
use crate::fake::prelude::*;
use crate::fake::yaml;

pub fn route(routes: &mut Routes) {
    routes.read(api::Bundle::EXPORT_BUNDLE, "include_charm_defaults", |model, request| {
        ensure(!model.release().is_4(), || refusal(ErrorCode::NotImplemented, "Juju 4 does not export bundles"))?;
        ensure(!model.applications.is_empty(), || failure("nothing to export as there are no applications"))?;
        let bundle = yaml::write(&bundle(model, request.include_charm_defaults == Some(true)));
        let overlay = overlay(model).map(|overlay| format!("--- # overlay.yaml\n{}", yaml::write(&overlay)));
        Ok((bundle + &overlay.unwrap_or_default()).into())
    });
}

fn bundle(model: &Model, with_defaults: bool) -> Value {
    let applications = model.applications.iter().map(|(name, it)| (name, application(model, name, it, with_defaults)));
    let hosts = model.units.values().filter_map(|unit| model.machines.get_key_value(unit.machine.split('/').next()?));
    let remotes = model.remotes.iter().map(|(name, remote)| (name, json!({"url": remote.offer.offer_url})));
    let relations = model.relations.values().filter(|relation| relation.ends.len() == 2);
    json!({
        "bundle": model.is_kubernetes().then_some("kubernetes"),
        "applications": applications.collect::<Value>(),
        "machines": unless_empty(hosts.map(|(id, it)| (id, machine(model, it))).collect()),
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
    let stored = application.resources.iter().filter(|(_, resource)| resource.origin == "store");
    let storage = application.storage.iter().filter(|(_, it)| it.count > 0).map(|(name, it)| (name, directive(it)));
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
        "resources": unless_empty(stored.map(|(name, resource)| (name, resource.revision)).collect()),
        "storage": unless_empty(storage.collect()),
        "annotations": ApplicationTag::new(name).ok().and_then(|tag| model.annotations.get(&Tag::from(tag))),
        "expose": application.exposed.as_ref().is_some_and(is_open_to_all).then_some(true),
        "trust": application.is_trusted.then_some(true),
    })
}

fn machine(model: &Model, machine: &Machine) -> Value {
    json!({
        "base": machine.base.to_string(),
        "constraints": unless_empty(machine.constraints.to_string().into()),
        "annotations": model.annotations.get(&Tag::from(machine.tag.clone())),
    })
}

fn directive(StorageDirective { pool, size, count, .. }: &StorageDirective) -> String {
    let pool = if pool.is_empty() { String::new() } else { format!("{pool},") };
    let size = if *size == 0 { String::new() } else { format!(",{size}M") };
    format!("{pool}{count}{size}")
}

/// A second document, for what Juju allows only in an overlay.
fn overlay(model: &Model) -> Option<Value> {
    let entries = model.applications.iter().filter_map(|(name, application)| {
        let offers = model.offers.values().filter(|offer| offer.application == *name);
        let offers = unless_empty(offers.map(|it| (&it.name, offer(it))).collect());
        let exposed = application.exposed.as_ref().filter(|exposed| !is_open_to_all(exposed));
        (offers.is_some() || exposed.is_some()).then(|| (name, json!({"offers": offers, "exposed-endpoints": exposed})))
    });
    unless_empty(entries.collect()).map(|applications| json!({"applications": applications}))
}

fn offer(offer: &Offer) -> Value {
    let users = offer.grants.iter().map(|(user, access)| (user.id(), json!(access)));
    json!({"endpoints": offer.own_endpoints, "acl": unless_empty(users.collect())})
}

/// Whether `expose: true` says the same.
fn is_open_to_all(exposed: &Map<ExposedEndpoint>) -> bool {
    exposed.iter().all(|(endpoint, to)| {
        let is_everywhere = to.expose_to_cidrs.iter().all(|cidr| cidr == "0.0.0.0/0" || cidr == "::/0");
        endpoint.is_empty() && to.expose_to_spaces.is_empty() && is_everywhere
    })
}

fn unless_empty(value: Value) -> Option<Value> {
    Some(value).filter(|value| ![json!(""), json!([]), json!({})].contains(value))
}
