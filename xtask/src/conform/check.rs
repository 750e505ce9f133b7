//! The comparison itself. It holds for any choice of schemas, and says more the more of them it has.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::release::Bounds;
use crate::schema::{Facade, Schema, Sighting, corrections};
use crate::served::Served;
use crate::shape::api::{Api, Method};

#[derive(Debug, Default)]
pub struct Report {
    pub mismatches: Vec<String>,
    /// Whether each method of each facade version conforms, in every file that has it.
    methods: BTreeMap<(String, u32, String), bool>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mismatches.iter().try_for_each(|mismatch| writeln!(f, "{mismatch}"))?;
        let conforming = self.methods.values().filter(|conforms| **conforms).count();
        write!(f, "{conforming} of {} methods conform", self.methods.len())
    }
}

impl Report {
    fn note(&mut self, facade: &str, version: u32, method: &str, mismatches: Vec<String>) {
        *self.methods.entry((facade.to_owned(), version, method.to_owned())).or_insert(true) &= mismatches.is_empty();
        self.mismatches.extend(mismatches.iter().map(|what| format!("{facade} v{version} {method}: {what}")));
    }
}

pub fn check(api: &Api, served: &Served, schemas: &[Schema]) -> Report {
    let mut report = Report::default();
    let mut listings: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for schema in schemas {
        for facade in &schema.facades {
            listings.entry((facade.name.as_str(), facade.version)).or_default().push((schema, facade));
            let Facade { name, version, .. } = facade;
            if !api.facades.get(name).is_some_and(|declared| declared.versions.contains(version)) {
                report.mismatches.push(format!("{name} v{version}: this version is not declared ({})", schema.name));
            }
        }
        for seen in schema.sightings() {
            let found = mismatches(api, seen).into_iter().map(|what| format!("{what} ({})", schema.name));
            report.note(&seen.facade.name, seen.facade.version, seen.method, found.collect());
        }
    }
    for (name, declared) in &api.facades {
        let listed = |version: u32| listings.get(&(name.as_str(), version)).map_or(&[][..], Vec::as_slice);
        let is_fully_listed = |version: &u32| {
            let is_given =
                |release| listed(*version).iter().any(|(schema, _)| schema.release.as_ref() == Some(release));
            served.has(name, *version) && served.releases(name, *version).all(is_given)
        };
        if declared.versions.iter().all(is_fully_listed) {
            declared.methods.iter().for_each(|method| check_claims(name, method, listed, &mut report));
        }
    }
    report
}

fn mismatches(api: &Api, seen: Sighting<'_>) -> Vec<String> {
    let release = seen.schema.release.as_ref();
    let declared = api.facades.get(&seen.facade.name).into_iter().flat_map(|facade| &facade.methods);
    let siblings: Vec<_> = declared
        .filter(|method| method.wire == seen.method && method.versions.contains(&seen.facade.version))
        .filter(|method| method.releases.may_admit(release))
        .map(|method| (method, seen.compare(api, &method.form)))
        .collect();
    let Some((closest, _)) = siblings.iter().min_by_key(|(_, it)| (it.has_conflict(), it.differences.len())) else {
        return vec!["the method is not declared".to_owned()];
    };
    let mut found = Vec::new();
    for (method, comparison) in &siblings {
        // One sibling must say everything. Another may say less, or be for a release that this may not be.
        let may_be_for_another = release.is_none() && method.releases != Bounds::default();
        let is_wrong = method.name == closest.name || comparison.has_conflict() && !may_be_for_another;
        let mut lines: Vec<_> =
            comparison.differences.iter().filter(|_| is_wrong).map(|it| it.message.clone()).collect();
        if !comparison.has_conflict() && !corrections::is_unguarded(&seen.facade.name, seen.method) {
            lines.extend(wrong_guards(api, method, seen));
        }
        found.extend(lines.iter().map(|what| format!("`{}`: {what}", method.name)));
    }
    found
}

fn wrong_guards(api: &Api, method: &Method, seen: Sighting<'_>) -> Vec<String> {
    let wrong = |(path, has): (Vec<String>, Option<bool>)| {
        let allowed = method.allows(&path, seen.facade.version);
        let (surely_sent, maybe_sent) = match (&allowed, &seen.schema.release) {
            (None, _) => (false, false),
            (Some(bounds), Some(release)) => (bounds.admit(release), bounds.admit(release)),
            (Some(bounds), None) => (*bounds == Bounds::default(), true),
        };
        let what = match has? {
            false if surely_sent => "would be ignored, but no guard refuses it",
            true if corrections::comes_and_goes(&seen.facade.name, seen.method, &path) => return None,
            true if !maybe_sent && seen.schema.is_newest(seen.facade) => "is in the schema, but a guard refuses it",
            _ => return None,
        };
        Some(format!("`{}` {what}", path.join(".")))
    };
    seen.known_paths(api, &method.form).into_iter().filter_map(wrong).collect()
}

/// What a declaration claims and no schema bears out. This takes every schema that the facade was imported from.
fn check_claims<'a>(
    facade: &str,
    method: &Method,
    listed: impl Fn(u32) -> &'a [(&'a Schema, &'a Facade)],
    report: &mut Report,
) {
    let name = &method.name;
    let mut last_newest = None;
    for &version in &method.versions {
        let having: Vec<_> = listed(version).iter().filter(|(_, it)| it.methods.contains_key(&method.wire)).collect();
        if having.is_empty() {
            let wire = &method.wire;
            report.mismatches.push(format!("{facade} v{version} {wire}: no schema has it, so `remove {name};`"));
        } else if having.iter().any(|(schema, facade)| schema.is_newest(facade)) {
            last_newest = Some(version);
        } else if let Some(older) = last_newest {
            let gained = method.guards.iter().filter(|(_, to)| to.contains_key(&version) && !to.contains_key(&older));
            let gained: BTreeSet<_> = gained.map(|(path, _)| path.join(".")).collect();
            let what = |path| format!("`{name}`: v{older} lacks `{path}`, and no schema proves that v{version} has it");
            report.note(facade, version, &method.wire, gained.iter().map(what).collect());
        }
    }
}
