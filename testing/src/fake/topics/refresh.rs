//! Changing an application's charm.

use super::config::{check_branch, coerce, settings};
use super::storage;
use crate::fake::charm::with_risk;
use crate::fake::prelude::*;

pub fn route(routes: &mut Routes) {
    const SET_CHARM: &str = "application generation charm_url charm_origin channel config_settings \
        config_settings_yaml endpoint_bindings resource_ids storage_constraints force force_base force_units";
    routes.read(api::Application::GET_CHARM_URL_ORIGIN, "application branch", |model, request| {
        check_branch(&request.branch)?;
        let application = model.application(&request.application)?;
        let result = CharmUrlOriginResult::default().with_url(&application.charm_url);
        let mut origin = application.origin.clone();
        if let Some(upload) = application.charm.archive.as_ref().filter(|_| model.release().is_4()) {
            origin.hash = Some(upload.sha256.clone());
        }
        Ok(result.with_charm_origin(origin))
    });
    routes.write(api::Application::SET_CHARM, SET_CHARM, set_charm);
}

fn set_charm(model: &mut Model, request: ApplicationSetCharm) -> Result<()> {
    check_branch(&request.generation)?;
    let name = &request.application;
    let mut next = model.application(name)?.clone();
    let charm = model.charm(&request.charm_url)?.clone();
    let origin = request.charm_origin.ok_or_else(|| not_valid("nil charm origin"))?;
    let cannot = |code, why: String| {
        refusal(code, format_args!("cannot upgrade application {name:?} to charm {:?}: {why}", request.charm_url))
    };
    let is_alike = charm.meta.subordinate == next.charm.meta.subordinate;
    ensure(is_alike, || cannot(ErrorCode::Unset, "cannot change an application's subordinacy".into()))?;
    let base = with_risk(if origin.base.name.is_empty() { &next.origin.base } else { &origin.base });
    let is_supported = request.force_base || charm.runs_on(&base);
    ensure(is_supported, || cannot(ErrorCode::IncompatibleBase, format!("base \"{base}\" not supported by charm")))?;
    for relation in model.relations.values().filter(|relation| relation.ends.len() == 2) {
        let is_kept = relation.end_of(name).is_none_or(|end| {
            charm
                .endpoints()
                .iter()
                .any(|it| (&it.name, &it.interface) == (&end.relation.name, &end.relation.interface))
        });
        ensure(is_kept, || cannot(ErrorCode::Unset, format!("would break relation {:?}", relation.key())))?;
    }

    let fits = |key: &Text, value: &Value| charm.options.get(key).and_then(|it| coerce(&it.r#type, value)).is_some();
    next.config.retain(|key, value| fits(key, value));
    let earlier = next.storage.clone();
    next.storage.retain(|store, _| charm.meta.storage.contains_key(store));
    for (store, wanted) in request.storage_constraints {
        let directive = StorageDirective::default().with_pool(wanted.pool.unwrap_or_default());
        let (size, count) = (wanted.size.unwrap_or_default(), wanted.count.unwrap_or_default());
        next.storage.insert(store, directive.with_size(size).with_count(count));
    }
    next.storage = storage::directives(&charm, &next.storage)?;
    storage::check_total(model.units_of(name).count().max(1) as u64, &next.storage)?;
    next.resources.retain(|resource, _| charm.meta.resources.contains_key(resource));
    (next.charm, next.charm_url, next.origin) = (charm, request.charm_url.clone(), origin.with_base(base));
    model.bind(&mut next, &request.endpoint_bindings)?;
    let yaml = request.config_settings_yaml.unwrap_or_default();
    next.configure(settings(name, yaml.expose(), request.config_settings.expose())?)?;
    model.attach_resources(name, &mut next, &request.resource_ids)?;
    model.applications.insert(name.clone(), next);
    model.add_peer_relations(name)?;
    for unit in model.unit_names(name) {
        model.add_storage(&UnitTag::new(unit)?, &earlier)?;
    }
    if request.force_units {
        let failed = model.units.values_mut().filter(|unit| unit.application == *name && unit.error.is_some());
        failed.for_each(|unit| unit.charm_url = request.charm_url.clone());
    }
    model.run_hooks(name, "upgrade-charm")?;
    model.run_hooks(name, "config-changed")
}
