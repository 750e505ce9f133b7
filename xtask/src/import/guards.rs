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
        let siblings = declared.methods.clone();
        for method in declared.methods.iter_mut().filter(|method| !corrections::is_unguarded(facade, &method.wire)) {
            let all = sightings.get(&(facade.as_str(), method.wire.as_str())).into_iter().flatten().copied();
            let (misfits, fits) = all
                .filter(|seen| method.versions.contains(&seen.facade.version))
                .partition(|seen| seen.compare(api, &method.form).has_conflict());
            let old = earlier.iter().find(|old| old.name == method.name);
            let mut case = Case { facade, old, served, fits, misfits, decisions };
            let needs_it = case.fits.iter().any(|seen| is_only_form_for(*seen, method, &siblings, api));
            method.releases = case.releases(method, earlier, needs_it);
            case.fits.retain(|seen| method.releases.may_admit(seen.schema.release.as_ref()));
            method.guards = case.guards(method, api, before)?;
        }
    }
    api.facades = facades;
    Ok(())
}

/// Whether a schema has a method in a form that only `method` can call, although its bounds leave that release out.
fn is_only_form_for(seen: Sighting<'_>, method: &Method, siblings: &[Method], api: &Api) -> bool {
    let can_call = |other: &Method| {
        other.wire == seen.method
            && other.versions.contains(&seen.facade.version)
            && other.releases.may_admit(seen.schema.release.as_ref())
            && seen.compare(api, &other.form).can_grow_to_fit()
    };
    !method.releases.may_admit(seen.schema.release.as_ref())
        && seen.compare(api, &method.form).can_grow_to_fit()
        && !siblings.iter().any(can_call)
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
struct Observation<'a> {
    file: &'a str,
    release: Option<&'a Release>,
    has: bool,
    is_newest: bool,
}

impl Case<'_> {
    /// Siblings within one version are told apart by the server's release.
    fn releases(&mut self, method: &Method, earlier: &[Method], must_widen: bool) -> Bounds {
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
        if unproven.is_empty() && !is_misfit && !must_widen {
            return method.releases.clone();
        }
        for (sightings, has) in [(&self.misfits, false), (&self.fits, true)] {
            evidence.extend(sightings.iter().filter_map(|seen| Some((seen.schema.release.clone()?, has))));
        }
        let found = bounds::fit(&evidence, Some(&method.releases)).unwrap_or_default();
        let Bounds { since, until } = method.releases.clone();
        let kept = Bounds { since: found.since.clone().or(since), until: found.until.clone().or(until) };
        let found = if must_widen { found } else { kept };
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
            // The state that the previous version had before this import.
            let mut previous = None;
            for &version in &method.versions {
                let observations: Vec<_> = known
                    .iter()
                    .filter(|(seen, _)| seen.facade.version == version)
                    .filter_map(|(seen, known)| {
                        let (release, is_newest) = (seen.schema.release.as_ref(), seen.schema.is_newest(seen.facade));
                        Some(Observation { file: &seen.schema.name, release, has: (*known.get(&path)?)?, is_newest })
                    })
                    .collect();
                let old = self.old.filter(|old| old.versions.contains(&version));
                let is_trusted = observations.iter().any(|it| it.is_newest);
                let is_refused_above = (1..path.len()).any(|end| guarded.allows(&path[..end], version).is_none());
                let declared = old.map(|old| old.allows(&path, version));
                // A state that was only inherited follows the older version, unless an unread schema may contradict that.
                let follows_older = previous.is_some()
                    && declared == previous
                    && anchor != previous
                    && !is_trusted
                    && self
                        .served
                        .releases(self.facade, version)
                        .all(|release| observations.iter().any(|it| it.release == Some(release)));
                // Nor need a version repeat that it has a field which came in an earlier line of releases.
                let is_implied = declared == previous
                    && declared == Some(Some(Bounds::default()))
                    && matches!(&anchor, Some(Some(Bounds { since: Some(since), until: None }))
                        if self.served.releases(self.facade, version).next().is_some_and(|first| first.line() > since.line()))
                    && observations.iter().all(|it| it.has);
                previous = declared;
                let state = match (old, &anchor) {
                    (Some(_), Some(inherited)) if follows_older && was_declared(&path) => {
                        Some(inherit(inherited, &observations))
                    }
                    (Some(_), Some(inherited)) if is_implied && was_declared(&path) => Some(inherited.clone()),
                    (Some(old), _) if was_declared(&path) => {
                        Some(self.revise(method, &path, version, old.allows(&path, version), &observations, true)?)
                    }
                    _ if is_refused_above => None,
                    (Some(_), _) if parent.is_empty() || was_declared(parent) => {
                        Some(self.revise(method, &path, version, None, &observations, false)?)
                    }
                    _ if observations.is_empty() => None,
                    (None, Some(inherited)) if !is_trusted => Some(inherit(inherited, &observations)),
                    _ => Some(derive(&observations, is_trusted)),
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
        observations: &[Observation<'_>],
        was_declared: bool,
    ) -> Result<Option<Bounds>> {
        let mut evidence: Evidence =
            self.served.releases(self.facade, version).map(|it| (it.clone(), admits(&old, it))).collect();
        let contradicts = |it: &&Observation<'_>| match (it.has, it.release) {
            (false, Some(release)) => admits(&old, release),
            (false, None) => old == Some(Bounds::default()),
            // A refusal on a release that was imported before is somebody's decision.
            (true, Some(release)) => {
                it.is_newest && !admits(&old, release) && !(was_declared && evidence.contains_key(release))
            }
            (true, None) => it.is_newest && old.is_none(),
        };
        let news: Vec<_> = observations.iter().filter(contradicts).collect();
        if news.is_empty() {
            return Ok(old);
        }
        let place = format!("{} v{version} `{}`: `{}`", self.facade, method.name, path.join("."));
        // Refusing it on every release would break callers, and a later import would take that for a decision.
        if let Some(Observation { file, .. }) = news.iter().find(|it| !it.has && it.release.is_none()) {
            bail!("{file}: {place} is declared, but this release lacks it; say which it is with `--release X.Y.Z`");
        }
        // Where the version is not the newest and shows the field, it was refused only for want of proof.
        let is_unproven =
            |release: &Release| observations.iter().any(|it| it.release == Some(release) && it.has && !it.is_newest);
        let was_listed = !evidence.is_empty();
        evidence.retain(|release, has| *has || !is_unproven(release));
        if !was_listed && old.is_none() {
            evidence.insert(Release::OLDEST, false);
        }
        evidence.extend(news.iter().filter_map(|it| Some((it.release?.clone(), it.has))));
        let is_dated = news.iter().all(|it| it.release.is_some());
        let found = bounds::fit(&evidence, old.as_ref()).filter(|_| is_dated);
        if !is_dated {
            self.decisions
                .insert(format!("{place} is on some releases only, so it is refused on all; pass `--release`"));
        } else if evidence.iter().any(|(release, has)| *has && !admits(&found, release))
            && !corrections::comes_and_goes(self.facade, &method.wire, path)
        {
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
fn derive(observations: &[Observation<'_>], is_trusted: bool) -> Option<Bounds> {
    let oldest = observations.iter().map(|it| it.release).min().flatten();
    weigh(observations, |it| if is_trusted { it.is_newest } else { it.release == oldest }, None)
}

/// As in the older version, less the releases that lack the field.
fn inherit(older: &Option<Bounds>, observations: &[Observation<'_>]) -> Option<Bounds> {
    let older = older.as_ref()?;
    if observations.iter().all(|it| it.has || !older.may_admit(it.release)) {
        return Some(older.clone());
    }
    weigh(observations, |it| older.may_admit(it.release), Some(older))
}

fn weigh(
    observations: &[Observation<'_>],
    proves: impl Fn(&Observation<'_>) -> bool,
    old: Option<&Bounds>,
) -> Option<Bounds> {
    let telling = || observations.iter().filter(|it| !it.has || proves(it));
    if telling().any(|it| it.release.is_none()) {
        return telling().all(|it| it.has).then(Bounds::default);
    }
    let mut evidence = Evidence::new();
    for (release, has) in telling().filter_map(|it| Some((it.release?, it.has))) {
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
