//! The releases that the fake can pose as, and the facades that each lists.

use std::fmt;
use std::str::FromStr;

use juju_api::types::Version;
use juju_api::{Error, ErrorKind};
use juju_api_facades::__private::Scope::{self, Any, Controller, Model};

use super::refusal::failure;

/// A release of Juju that a [`FakeController`](super::FakeController) can behave as.
///
/// It parses from, and prints as, `3.6` or `4.0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Release {
    /// Juju 3.6.
    Juju3_6,
    /// Juju 4.0, which has no AllWatcher.
    Juju4_0,
}

/// The facades for users, with their versions in 3.6 and in 4.0.
const FACADES: &[(&str, Scope, &[u32], &[u32])] = &[
    ("Action", Model, &[7], &[7]),
    ("AllModelWatcher", Controller, &[4], &[]),
    ("AllWatcher", Model, &[3], &[]),
    ("Annotations", Model, &[2], &[2]),
    ("Application", Model, &[15, 16, 17, 18, 19, 20, 21, 22], &[19, 20, 21, 22]),
    ("ApplicationOffers", Controller, &[4, 5], &[5, 6]),
    ("Backups", Model, &[3], &[3]),
    ("Block", Model, &[2], &[2]),
    ("Bundle", Any, &[6], &[8]),
    ("Charms", Model, &[5, 6, 7], &[7]),
    ("Client", Model, &[6, 7, 8], &[8]),
    ("Cloud", Controller, &[7], &[7, 8]),
    ("Controller", Controller, &[11, 12], &[12, 13, 14]),
    ("CredentialManager", Model, &[1], &[1]),
    ("HighAvailability", Any, &[2], &[2, 3]),
    ("ImageMetadataManager", Model, &[1], &[1]),
    ("KeyManager", Model, &[1], &[1]),
    ("MachineManager", Model, &[9, 10], &[11]),
    ("ModelConfig", Any, &[3], &[3, 4]),
    ("ModelGeneration", Model, &[4], &[]),
    ("ModelManager", Controller, &[9, 10], &[10, 11]),
    ("ModelSummaryWatcher", Controller, &[1], &[1]),
    ("ModelUpgrader", Controller, &[1], &[2]),
    ("NotifyWatcher", Any, &[1], &[1]),
    ("Payloads", Model, &[1], &[]),
    ("Pinger", Any, &[1], &[1]),
    ("Resources", Model, &[3], &[3]),
    ("SSHClient", Model, &[4, 5], &[4, 5]),
    ("SecretBackends", Controller, &[1], &[1]),
    ("Secrets", Model, &[1, 2], &[1, 2]),
    ("Spaces", Model, &[6], &[6]),
    ("Storage", Model, &[6, 7], &[6, 7]),
    ("StringsWatcher", Model, &[1], &[1]),
    ("Subnets", Model, &[5], &[5]),
    ("UserManager", Controller, &[3], &[3]),
];

impl Release {
    /// Every release, for a test that runs on each.
    pub const ALL: &'static [Self] = &[Self::Juju3_6, Self::Juju4_0];

    pub(super) fn version(self) -> Version {
        self.pick(Version::new(3, 6, 11), Version::new(4, 0, 12))
    }

    pub(super) fn is_4(self) -> bool {
        self == Self::Juju4_0
    }

    /// For what the releases do differently.
    pub(super) fn pick<T>(self, in_3: T, in_4: T) -> T {
        if self.is_4() { in_4 } else { in_3 }
    }

    /// For the methods in which Juju 4 does not give a missing or duplicate thing its code.
    pub(super) fn uncoded_in_4(self, error: Error) -> Error {
        match error.server_error() {
            Some(refusal) if self.is_4() && (error.is_not_found() || error.is_already_exists()) => {
                failure(&refusal.message)
            }
            _ => error,
        }
    }

    pub(super) fn facades(self) -> impl Iterator<Item = (&'static str, Scope, &'static [u32])> {
        let listed = FACADES.iter().map(move |&(name, scope, in_3, in_4)| (name, scope, self.pick(in_3, in_4)));
        listed.filter(|(_, _, versions)| !versions.is_empty())
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("3.6", "4.0"))
    }
}

impl FromStr for Release {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unknown = || Error::new(ErrorKind::InvalidInput, format!("no fake of Juju {text:?}: choose 3.6 or 4.0"));
        Self::ALL.iter().copied().find(|release| release.to_string() == text).ok_or_else(unknown)
    }
}
