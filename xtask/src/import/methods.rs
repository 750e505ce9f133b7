//! Finds or makes a declared method for each method of the schemas.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::types::{Homes, Types};
use super::{Decisions, forms};
use crate::schema::{Schema, Sighting};
use crate::shape::api::{Api, Method};
use crate::shape::compare::Kind;
use crate::shape::{Ty, names};
use crate::source::{self, Source};
use juju_api_syntax::naming::CLIENT_METHODS;

/// The sightings of each facade's methods, by wire names, with the newest first.
pub fn sightings(schemas: &[Schema]) -> BTreeMap<(&str, &str), Vec<Sighting<'_>>> {
    let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for seen in schemas.iter().flat_map(Schema::sightings) {
        found.entry((seen.facade.name.as_str(), seen.method)).or_default().push(seen);
    }
    found.values_mut().for_each(|all| all.sort_by_key(|seen| std::cmp::Reverse(seen.facade.version)));
    found
}

/// The declarations, grown to fit the schemas.
pub struct Grown {
    pub api: Api,
    /// The facade in whose file each new struct belongs.
    pub homes: Homes,
    /// The methods that could not be declared, such as `Shop v2 Buy`, each with the reason.
    pub skipped: BTreeMap<String, String>,
}

pub fn add_missing(source: &Source, schemas: &[Schema], decisions: &mut Decisions) -> Grown {
    let mut skipped = BTreeMap::new();
    // A method that fails leaves half-made types behind, so the work is done again without it.
    loop {
        let (known_failures, mut new_decisions) = (skipped.len(), Decisions::new());
        let (api, homes) = add_all(source, schemas, &mut skipped, &mut new_decisions);
        if skipped.len() == known_failures {
            decisions.extend(new_decisions);
            return Grown { api, homes, skipped };
        }
    }
}

fn add_all(
    source: &Source,
    schemas: &[Schema],
    skipped: &mut BTreeMap<String, String>,
    decisions: &mut Decisions,
) -> (Api, Homes) {
    let mut types = Types::new(source, schemas);
    for facade in schemas.iter().flat_map(|schema| &schema.facades) {
        types.api.facades.entry(facade.name.clone()).or_default().versions.insert(facade.version);
    }
    let mut methods: Vec<_> = sightings(schemas).into_iter().collect();
    // Clients get the plainer names, and a watcher must be known before a method can start it.
    methods.sort_by_key(|((facade, _), _)| {
        let site = &source.facades[*facade];
        (source::is_agent(&site.file), !source.api.watchers.contains_key(&site.name))
    });
    for (_, all) in &mut methods {
        all.retain(|seen| !skipped.contains_key(&seen.to_string()));
        for seen in &*all {
            if let Err(reason) = add(&mut types, *seen, all, decisions) {
                skipped.insert(seen.to_string(), format!("{reason} ({})", seen.schema.name));
            }
        }
    }
    for seen in methods.iter().flat_map(|(_, all)| all) {
        keep_working_siblings(&mut types.api, &source.api, *seen);
    }
    (types.api, types.homes)
}

fn add(types: &mut Types<'_>, seen: Sighting<'_>, all: &[Sighting<'_>], decisions: &mut Decisions) -> Result<()> {
    let (facade, version) = (&seen.facade.name, seen.facade.version);
    let declared = &types.api.facades[facade].methods;
    let siblings = || declared.iter().enumerate().filter(|(_, method)| method.wire == seen.method);
    let fitting = siblings().filter_map(|(index, method)| {
        let comparison = seen.compare(&types.api, &method.form);
        let distance = method.versions.iter().map(|other| other.abs_diff(version)).min();
        comparison.can_grow_to_fit().then_some((distance, comparison.differences.len(), index))
    });
    let rust_name = &types.source.facades[facade].name;
    let is_watcher = types.api.watchers.contains_key(rust_name);
    let index = match fitting.min() {
        Some((.., index)) => index,
        None if is_watcher && (siblings().next().is_some() || !seen.facade.is_watcher()) => {
            bail!("it does not fit, and a watcher has one `next` and one `stop`; declare another watcher");
        }
        None => declare(types, seen, all, decisions),
    };
    let method = &mut types.api.facades.entry(facade.clone()).or_default().methods[index];
    method.versions.insert(version);
    let form = method.form.clone();
    if let Some(name) = form.payload.as_ref().and_then(Ty::struct_name)
        && !types.api.structs.contains_key(name)
        && !types.source.has_name(name)
    {
        bail!("its reply names `{name}`, which is not declared; declare it, even as `struct {name} {{}}`");
    }
    types.grow_to_fit(&form, seen, decisions);
    if let Some(left) = seen.compare(&types.api, &form).differences.iter().find(|it| !matches!(it.kind, Kind::Weak)) {
        bail!("`facade!` cannot say this method's shape: {}", left.message);
    }
    if let Some(start) = types.api.watchers.get_mut(rust_name).filter(|_| seen.method == "Next") {
        start.first_event = start.first_event.as_ref().map(|_| form);
    }
    Ok(())
}

fn declare(types: &mut Types<'_>, seen: Sighting<'_>, all: &[Sighting<'_>], decisions: &mut Decisions) -> usize {
    let form = forms::choose(types, seen, all, decisions);
    let facade = &seen.facade.name;
    let methods = &mut types.api.facades.entry(facade.clone()).or_default().methods;
    let preferred = names::snake(seen.method);
    let name = names::first_free(&[preferred.clone(), format!("{preferred}_v{}", seen.facade.version)], |name| {
        CLIENT_METHODS.contains(&name) || methods.iter().any(|method| method.name == name)
    });
    decisions.insert(match methods.iter().find(|method| method.wire == seen.method) {
        Some(old) => {
            format!("{seen}: no longer fits `{}`, so it has a sibling; name `{name}` for what differs", old.name)
        }
        None if form.watcher.is_some() => format!("{facade} `{name}`: new; write its doc line"),
        None => format!("{facade} `{name}`: new; write its doc line, and mark it `read` if it changes nothing"),
    });
    methods.push(Method { name, wire: seen.method.to_owned(), form, ..Method::default() });
    methods.len() - 1
}

/// A form that cannot say everything but still works stays in the version, so that its callers go on working.
fn keep_working_siblings(api: &mut Api, before: &Api, seen: Sighting<'_>) {
    let version = seen.facade.version;
    let mut working = Vec::new();
    let methods = api.facades[&seen.facade.name].methods.iter().enumerate();
    for (index, method) in methods.filter(|(_, method)| method.wire == seen.method) {
        let comparison = seen.compare(api, &method.form);
        if comparison.differences.iter().all(|difference| matches!(difference.kind, Kind::Unsayable)) {
            working.push(index);
        }
    }
    // Where the version had the method already, an old form that it lacks was left out on purpose.
    let old = || before.facades[&seen.facade.name].methods.iter().filter(|old| old.wire == seen.method);
    let was_settled = old().any(|old| old.versions.contains(&version));
    let methods = &mut api.facades.entry(seen.facade.name.clone()).or_default().methods;
    for index in working {
        let method = &mut methods[index];
        let was_left_out = was_settled && old().any(|old| old.name == method.name);
        if !was_left_out && method.versions.first().is_some_and(|first| *first < version) {
            method.versions.insert(version);
        }
    }
}
