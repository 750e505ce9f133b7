//! Choosing the version for a call, and saying why when there is none.

use super::{FacadeInfo, Guard, MethodInfo, Scope, Session};
use crate::values::Text;
use crate::{Error, ErrorKind, Result};

/// What the caller has said about versions.
#[derive(Clone, Debug, Default)]
pub(super) struct Wishes {
    pub pinned: Option<u32>,
    /// Guard paths and method names whose checks are off.
    pub waived: Vec<Text>,
}

impl Wishes {
    pub fn waives(&self, path: &[&str]) -> bool {
        self.waived.iter().any(|waived| waived.split('.').eq(path.iter().copied()))
    }

    /// Those of `declared` that the controller serves and the caller allows.
    pub fn usable<'a>(&self, declared: &'a [u32], served: &'a [u32]) -> impl DoubleEndedIterator<Item = u32> + use<'a> {
        let pinned = self.pinned;
        declared
            .iter()
            .copied()
            .filter(move |version| served.contains(version) && pinned.is_none_or(|pin| pin == *version))
    }
}

/// Fails unless some version of the facade can be used.
pub(super) fn check_facade(facade: &FacadeInfo, wishes: &Wishes, session: &Session) -> Result<()> {
    let served = session.versions_of(facade.name);
    if wishes.usable(facade.versions, served).next().is_some() {
        return Ok(());
    }
    let hint = match (facade.scope, session.scope) {
        (Scope::Model, Scope::Controller) if served.is_empty() => "; it needs a connection to a model",
        (Scope::Controller, Scope::Model) if served.is_empty() => {
            "; it needs a connection to the controller, not a model"
        }
        _ if wishes.pinned.is_some() => "; pin a version that is in both",
        _ if served.is_empty() => "",
        _ => "; a raw call can reach any version",
    };
    Err(unsupported(format!(
        "no shared version of {}: this client has {:?}{}, and {} serves {served:?}{hint}",
        facade.name,
        facade.versions,
        pin_note(wishes),
        server(session),
    )))
}

/// The highest version that has the method and knows every field in `guards`.
pub(super) fn choose(method: &MethodInfo, guards: &[&Guard], wishes: &Wishes, session: &Session) -> Result<u32> {
    let release = session.server_version.as_ref();
    let served = session.versions_of(method.facade.name);
    let Some(highest) = wishes.usable(method.versions, served).next_back() else {
        check_facade(method.facade, wishes, session)?;
        return Err(unsupported(format!(
            "the method is in versions {:?}{}, but {} serves {served:?}",
            method.versions,
            pin_note(wishes),
            server(session),
        )));
    };
    if !method.releases.admit(release) && !wishes.waives(&[method.rust_name]) {
        return Err(unsupported(format!(
            "`{0}` is the method's form{1}, but this is {2}; use its sibling, or `.waive(\"{0}\")` if you know better",
            method.rust_name,
            method.releases,
            server(session),
        )));
    }
    let unknown_to = |version: u32| guards.iter().find(|guard| !guard.admits(version, release));
    let Some(guard) = unknown_to(highest) else {
        return Ok(highest);
    };
    let fitting = wishes.usable(method.versions, served).rfind(|&version| unknown_to(version).is_none());
    fitting.ok_or_else(|| ignored_field(guard, highest, session))
}

fn ignored_field(guard: &Guard, version: u32, session: &Session) -> Error {
    let path = guard.path.join(".");
    let groups = guard.known_to.chunk_by(|(_, one), (_, other)| one == other).map(|group| {
        let versions: Vec<u32> = group.iter().map(|(version, _)| *version).collect();
        format!("{versions:?}{}", group[0].1)
    });
    let known_to = groups.reduce(|some, more| format!("{some} and {more}")).unwrap_or_else(|| "[]".to_owned());
    unsupported(format!(
        "`{path}` is set, but version {version} on {} may silently ignore it, so nothing was sent; it is known to \
         versions {known_to}. Leave it unset, or `.waive(\"{path}\")` if you know that this controller honours it",
        server(session),
    ))
}

fn pin_note(wishes: &Wishes) -> String {
    wishes.pinned.map(|version| format!(" (pinned to {version})")).unwrap_or_default()
}

fn server(session: &Session) -> String {
    session.server_version.as_ref().map_or_else(|| "the controller".to_owned(), |version| format!("Juju {version}"))
}

pub(super) fn unsupported(message: String) -> Error {
    Error::msg(ErrorKind::Unsupported, message)
}
