//! Works out which versions and releases may be sent each field, and each sibling of a method.
//!
//! Any schema proves that a field is absent. Only one in which the version is the newest proves that it is there,
//! because an old version often shares the newest one's structs.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use super::bounds::{self, Evidence};
use super::{Decisions, methods};
use crate::release::{Bounds, Release};
use crate::schema::{Schema, Sighting, corrections};
use crate::served::Served;
use crate::shape::api::{Api, Facade, Method};
use crate::shape::request::{self, Path};

pub fn add_missing(
    api: &mut Api,
    before: &Api,
    served: &Served,
    schemas: &[Schema],
    decisions: &mut Decisions,
) -> Result<()> {
    let sightings = methods::sightings(schemas);
    let mut facades = std::mem::take(&mut api.facades);
    for (facade, declared) in &mut facades {
        let earlier = &before.facades[facade].methods;
        for method in declared.methods.iter_mut().filter(|method| !corrections::is_unguarded(facade, &method.wire)) {
            let all = sightings.get(&(facade.as_str(), method.wire.as_str())).into_iter().flatten().copied();
            let (misfits, fits) = all
                .filter(|seen| method.versions.contains(&seen.facade.version))
                .partition(|seen| seen.compare(api, &method.form).has_conflict());
            let old = earlier.iter().find(|old| old.name == method.name);
            let mut case = Case { facade, old, served, fits, misfits, decisions };
            method.releases = case.releases(method, earlier);
            case.fits.retain(|seen| method.releases.may_admit(seen.schema.release.as_ref()));
            method.guards = case.guards(method, api, before)?;
        }
    }
    api.facades = facades;
    Ok(())
}

/// Whether two facades have the same versions, methods, bounds and guards.
pub fn say_the_same(meant: &Facade, written: &Facade) -> bool {
    let is_written = |one: &Method| {
        written.methods.iter().any(|other| {
            (&one.name, &one.wire, &one.versions, &one.releases, &one.guards)
                == (&other.name, &other.wire, &other.versions, &other.releases, &other.guards)
        })
    };
    meant.versions == written.versions && meant.methods.iter().all(is_written)
}

/// What is known of one method.
struct Case<'a> {
    facade: &'a str,
    old: Option<&'a Method>,
    served: &'a Served,
    /// Sightings of its wire name in its versions, which it can call.
    fits: Vec<Sighting<'a>>,
    /// Those that need a sibling.
    misfits: Vec<Sighting<'a>>,
    decisions: &'a mut Decisions,
}

/// What one schema says of one field.
struct Word<'a> {
    file: &'a str,
    release: Option<&'a Release>,
    has: bool,
    is_newest: bool,
}

impl Case<'_> {
    /// Siblings within one version are told apart by the server's release.
    fn releases(&mut self, method: &Method, earlier: &[Method]) -> Bounds {
        let mut evidence = Evidence::new();
        // Where the method joins a sibling's version, the releases imported before are known to have only the sibling.
        let mut unproven = Vec::new();
        for &version in &method.versions {
            let had_sibling = earlier.iter().any(|old| old.wire == method.wire && old.versions.contains(&version));
            let old = self.old.filter(|old| old.versions.contains(&version));
            for release in self.served.releases(self.facade, version).filter(|_| had_sibling) {
                *evidence.entry(release.clone()).or_default() |= old.is_some_and(|old| old.releases.admit(release));
                let is_here = |seen: &Sighting<'_>| {
                    seen.facade.version == version && seen.schema.release.as_ref() == Some(release)
                };
                if old.is_none() && !self.fits.iter().any(is_here) {
                    unproven.push((version, release));
                }
            }
        }
        let is_misfit = self.misfits.iter().any(|seen| method.releases.may_admit(seen.schema.release.as_ref()));
        if unproven.is_empty() && !is_misfit {
            return method.releases.clone();
        }
        for (sightings, has) in [(&self.misfits, false), (&self.fits, true)] {
            evidence.extend(sightings.iter().filter_map(|seen| Some((seen.schema.release.clone()?, has))));
        }
        let found = bounds::fit(&evidence, Some(&method.releases)).unwrap_or_default();
        let Bounds { since, until } = method.releases.clone();
        let found = Bounds { since: found.since.or(since), until: found.until.or(until) };
        for seen in self.misfits.iter().filter(|seen| found.may_admit(seen.schema.release.as_ref())) {
            let name = &method.name;
            self.decisions
                .insert(format!("{seen}: `{name}` does not fit here; give it `since` or `until`, or `remove` it"));
        }
        for (version, release) in unproven.iter().filter(|(_, release)| found.admit(release)) {
            let place = format!("{} v{version} `{}`", self.facade, method.name);
            self.decisions.insert(format!("{place}: not known to fit Juju {release}; import that schema again"));
        }
        found
    }

    fn guards(&mut self, method: &Method, api: &Api, before: &Api) -> Result<BTreeMap<Path, BTreeMap<u32, Bounds>>> {
        let known: Vec<_> = self.fits.iter().map(|seen| (*seen, seen.known_paths(api, &method.form))).collect();
        let old_paths = self.old.map(|old| request::paths(&old.form, &before.structs)).unwrap_or_default();
        let mut paths: BTreeSet<Path> = request::paths(&method.form, &api.structs).into_iter().collect();
        paths.extend(method.guards.keys().cloned());
        let mut guarded = Method { guards: BTreeMap::new(), ..method.clone() };
        for path in paths {
            let was_declared =
                |path: &[String]| old_paths.iter().any(|old| old == path) || method.guards.contains_key(path);
            let parent = &path[..path.len() - 1];
            let mut states: Vec<(u32, Option<Option<Bounds>>)> = Vec::new();
            // The state of the nearest older version that was ever the newest, or was declared already.
            let mut anchor = None;
            for &version in &method.versions {
                let words: Vec<_> = known
                    .iter()
                    .filter(|(seen, _)| seen.facade.version == version)
                    .filter_map(|(seen, known)| {
                        let (release, is_newest) = (seen.schema.release.as_ref(), seen.schema.is_newest(seen.facade));
                        Some(Word { file: &seen.schema.name, release, has: (*known.get(&path)?)?, is_newest })
                    })
                    .collect();
                let old = self.old.filter(|old| old.versions.contains(&version));
                let is_trusted = words.iter().any(|word| word.is_newest);
                let is_refused_above = (1..path.len()).any(|end| guarded.allows(&path[..end], version).is_none());
                let state = match (old, &anchor) {
                    (Some(old), _) if was_declared(&path) => {
                        Some(self.revise(method, &path, version, old.allows(&path, version), &words, true)?)
                    }
                    _ if is_refused_above => None,
                    (Some(_), _) if parent.is_empty() || was_declared(parent) => {
                        Some(self.revise(method, &path, version, None, &words, false)?)
                    }
                    _ if words.is_empty() => None,
                    (None, Some(inherited)) if !is_trusted => Some(inherit(inherited, &words)),
                    _ => Some(derive(&words, is_trusted)),
                };
                if old.is_some() || is_trusted {
                    anchor = state.clone().or(anchor);
                }
                states.push((version, state));
            }
            let known_to = settle(&states);
            let is_needed =
                known_to.len() < states.len() || known_to.values().any(|bounds| *bounds != Bounds::default());
            if is_needed || method.guards.contains_key(&path) {
                guarded.guards.insert(path, known_to);
            }
        }
        Ok(guarded.guards)
    }

    /// The state of a field in a version that was declared already. It stands unless a schema contradicts it.
    fn revise(
        &mut self,
        method: &Method,
        path: &[String],
        version: u32,
        old: Option<Bounds>,
        words: &[Word<'_>],
        was_declared: bool,
    ) -> Result<Option<Bounds>> {
        let mut evidence: Evidence =
            self.served.releases(self.facade, version).map(|it| (it.clone(), admits(&old, it))).collect();
        let contradicts = |word: &&Word<'_>| match (word.has, word.release) {
            (false, Some(release)) => admits(&old, release),
            (false, None) => old == Some(Bounds::default()),
            // A refusal on a release that was imported before is somebody's decision.
            (true, Some(release)) => {
                word.is_newest && !admits(&old, release) && !(was_declared && evidence.contains_key(release))
            }
            (true, None) => word.is_newest && old.is_none(),
        };
        let news: Vec<_> = words.iter().filter(contradicts).collect();
        if news.is_empty() {
            return Ok(old);
        }
        let place = format!("{} v{version} `{}`: `{}`", self.facade, method.name, path.join("."));
        // Refusing it on every release would break callers, and a later import would take that for a decision.
        if let Some(Word { file, .. }) = news.iter().find(|word| !word.has && word.release.is_none()) {
            bail!("{file}: {place} is declared, but this release lacks it; say which it is with `--release X.Y.Z`");
        }
        if evidence.is_empty() && old.is_none() {
            evidence.insert(Release::OLDEST, false);
        }
        evidence.extend(news.iter().filter_map(|word| Some((word.release?.clone(), word.has))));
        let is_dated = news.iter().all(|word| word.release.is_some());
        let found = bounds::fit(&evidence, old.as_ref()).filter(|_| is_dated);
        if !is_dated {
            self.decisions
                .insert(format!("{place} is on some releases only, so it is refused on all; pass `--release`"));
        } else if evidence.iter().any(|(release, has)| *has && !admits(&found, release)) {
            self.decisions
                .insert(format!("{place} comes and goes, and one guard cannot say so; check the one written"));
        }
        Ok(found)
    }
}

fn admits(state: &Option<Bounds>, release: &Release) -> bool {
    state.as_ref().is_some_and(|bounds| bounds.admit(release))
}

/// From the schemas alone. Where the version is the newest in none, the oldest is closest to its own time.
fn derive(words: &[Word<'_>], is_trusted: bool) -> Option<Bounds> {
    let oldest = words.iter().map(|word| word.release).min().flatten();
    weigh(words, |word| if is_trusted { word.is_newest } else { word.release == oldest }, None)
}

/// As in the older version, less the releases that lack the field.
fn inherit(older: &Option<Bounds>, words: &[Word<'_>]) -> Option<Bounds> {
    let older = older.as_ref()?;
    if words.iter().all(|word| word.has || !older.may_admit(word.release)) {
        return Some(older.clone());
    }
    weigh(words, |word| older.may_admit(word.release), Some(older))
}

fn weigh(words: &[Word<'_>], proves: impl Fn(&Word<'_>) -> bool, old: Option<&Bounds>) -> Option<Bounds> {
    let telling = || words.iter().filter(|word| !word.has || proves(word));
    if telling().any(|word| word.release.is_none()) {
        return telling().all(|word| word.has).then(Bounds::default);
    }
    let mut evidence = Evidence::new();
    for (release, has) in telling().filter_map(|word| Some((word.release?, word.has))) {
        *evidence.entry(release.clone()).or_insert(true) &= has;
    }
    bounds::fit(&evidence, old)
}

/// A version in which the field cannot matter follows its neighbour, so that nothing need be written for it.
fn settle(states: &[(u32, Option<Option<Bounds>>)]) -> BTreeMap<u32, Bounds> {
    let mut current = states.iter().find_map(|(_, state)| state.clone()).unwrap_or_else(|| Some(Bounds::default()));
    let mut known_to = BTreeMap::new();
    for (version, state) in states {
        current = state.clone().unwrap_or(current);
        known_to.extend(current.clone().map(|bounds| (*version, bounds)));
    }
    known_to
}
