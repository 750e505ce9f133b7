//! Choosing the version for a call, and saying why when there is none.

use super::{Extensions, FacadeInfo, Guard, MethodInfo, Scope, Session};
use crate::values::Text;
use crate::wire::View;
use crate::{Error, ErrorKind, Result};

/// What the caller has said about versions.
#[derive(Clone, Debug, Default)]
pub(super) struct VersionOptions {
    pub pinned: Option<u32>,
    /// Guard paths and method names whose checks are off.
    pub waived: Vec<Text>,
    pub extensions: Extensions,
}

/// The fields that a request sets and that some version would ignore.
#[derive(Default)]
pub(super) struct GuardedFields {
    guards: Vec<&'static Guard>,
    /// Those that an extension's version has lost, each with that version.
    lost: Vec<(u32, &'static [&'static str])>,
}

impl VersionOptions {
    /// Returns the options for a watcher that these options started. A pin or a waiver is for another facade.
    pub fn for_watcher(&self) -> Self {
        Self { extensions: self.extensions.clone(), ..Self::default() }
    }

    fn waives(&self, path: &[&str]) -> bool {
        self.waived.iter().any(|waived| waived.split('.').eq(path.iter().copied()))
    }

    pub fn guarded_fields(&self, method: &'static MethodInfo, params: &View<'_>) -> GuardedFields {
        let applies = |path| params.is_set_at(path) && !self.waives(path);
        let lost = self.extensions.new_versions(method.facade).flat_map(|version| {
            let fields = version.lost_fields.iter().filter(|(name, _)| *name == method.rust_name);
            fields.map(|(_, path)| (version.number, *path))
        });
        GuardedFields {
            guards: method.guards.iter().filter(|guard| applies(guard.path)).collect(),
            lost: lost.filter(|(_, path)| applies(path)).collect(),
        }
    }

    /// Returns the versions that the controller serves and the caller allows.
    fn allowed(&self, facade: &FacadeInfo, session: &Session) -> impl Iterator<Item = u32> {
        let served = session.versions_of(facade.name).iter().copied();
        served.filter(|version| self.pinned.is_none_or(|pinned| pinned == *version))
    }

    fn is_declared(&self, facade: &FacadeInfo, version: u32) -> bool {
        facade.has_version(version) || self.extensions.new_versions(facade).any(|added| added.number == version)
    }

    /// Returns the versions that both sides have and the caller allows, in ascending order.
    pub fn shared_versions(&self, facade: &FacadeInfo, session: &Session) -> Vec<u32> {
        sorted(self.allowed(facade, session).filter(|version| self.is_declared(facade, *version)))
    }

    fn declared_versions(&self, facade: &'static FacadeInfo) -> Vec<u32> {
        let added = self.extensions.new_versions(facade).map(|added| added.number);
        sorted(facade.lineage().flat_map(|facade| facade.versions).copied().chain(added))
    }
}

fn sorted(versions: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut sorted = Vec::new();
    for version in versions {
        if let Err(index) = sorted.binary_search(&version) {
            sorted.insert(index, version);
        }
    }
    sorted
}

/// Fails unless some version of the facade can be used.
pub(super) fn check_facade(facade: &'static FacadeInfo, options: &VersionOptions, session: &Session) -> Result<()> {
    if options.allowed(facade, session).any(|version| options.is_declared(facade, version)) {
        return Ok(());
    }
    let served = session.versions_of(facade.name);
    let hint = match (facade.scope, session.scope) {
        (Scope::Model, Scope::Controller) if served.is_empty() => "; it needs a connection to a model",
        (Scope::Controller, Scope::Model) if served.is_empty() => {
            "; it needs a connection to the controller, not a model"
        }
        _ if options.pinned.is_some() => "; pin a version that is in both",
        _ if served.is_empty() => "",
        _ => "; declare one of those with `extends` in `facade!`, or make a raw call",
    };
    Err(unsupported(format!(
        "no shared version of {}: this client has {:?}{}, and {} serves {served:?}{hint}",
        facade.name,
        options.declared_versions(facade),
        pin_note(options),
        server(session),
    )))
}

/// Returns the highest version that has the method and knows every one of `fields`.
pub(super) fn choose(
    method: &MethodInfo,
    fields: &GuardedFields,
    options: &VersionOptions,
    session: &Session,
) -> Result<u32> {
    let release = session.server_version.as_ref();
    // Each version that has the method, with the declared version whose guards apply to it.
    let candidates = || {
        let allowed = options.allowed(method.facade, session);
        allowed.filter_map(|version| Some((version, options.extensions.declared_version(method, version)?)))
    };
    let Some(highest) = candidates().max() else {
        check_facade(method.facade, options, session)?;
        let mut having = options.declared_versions(method.facade);
        having.retain(|version| options.extensions.declared_version(method, *version).is_some());
        return Err(unsupported(format!(
            "the method is in versions {having:?}{}, but {} serves {:?}",
            pin_note(options),
            server(session),
            session.versions_of(method.facade.name),
        )));
    };
    if !method.releases.admit(release) && !options.waives(&[method.rust_name]) {
        return Err(unsupported(format!(
            "`{0}` is the method's form{1}, but this is {2}; use its sibling, or `.waive(\"{0}\")` if you know better",
            method.rust_name,
            method.releases,
            server(session),
        )));
    }
    // The first field that a version would ignore, with its guard unless an extension says that it is lost.
    let first_ignored = |(version, declared): (u32, u32)| {
        let is_lost = |since: u32| options.extensions.steps_from(method.facade, version).any(|it| it.number == since);
        let guarded = fields.guards.iter().find(|guard| !guard.admits(declared, release));
        let lost = || fields.lost.iter().find(|(since, _)| is_lost(*since)).map(|(_, path)| (*path, None));
        guarded.map(|guard| (guard.path, Some(*guard))).or_else(lost)
    };
    let Some((path, guard)) = first_ignored(highest) else {
        return Ok(highest.0);
    };
    let fitting = candidates().filter(|candidate| first_ignored(*candidate).is_none()).max();
    fitting.map(|(version, _)| version).ok_or_else(|| ignored_field(path, guard, highest.0, session))
}

fn ignored_field(path: &[&str], guard: Option<&Guard>, version: u32, session: &Session) -> Error {
    let path = path.join(".");
    let known_to = guard.map(|guard| format!("; it is known to versions {}", known_to(guard))).unwrap_or_default();
    unsupported(format!(
        "`{path}` is set, but version {version} on {} may silently ignore it, so nothing was sent{known_to}. Leave it \
         unset, or `.waive(\"{path}\")` if you know that this controller honours it",
        server(session),
    ))
}

fn known_to(guard: &Guard) -> String {
    let groups = guard.known_to.chunk_by(|(_, one), (_, other)| one == other).map(|group| {
        let versions: Vec<u32> = group.iter().map(|(version, _)| *version).collect();
        format!("{versions:?}{}", group[0].1)
    });
    groups.reduce(|some, more| format!("{some} and {more}")).unwrap_or_else(|| "[]".to_owned())
}

fn pin_note(options: &VersionOptions) -> String {
    options.pinned.map(|version| format!(" (pinned to {version})")).unwrap_or_default()
}

fn server(session: &Session) -> String {
    session.server_version.as_ref().map_or_else(|| "the controller".to_owned(), |version| format!("Juju {version}"))
}

pub(super) fn unsupported(message: String) -> Error {
    Error::msg(ErrorKind::Unsupported, message)
}
