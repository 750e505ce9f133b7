//! The names that Juju 2 has for bases.

use crate::Result;
use crate::error::unsupported;
use crate::types::Base;

/// Juju 2's names for systems. The list is closed, since Juju 2 learns no new ones.
const SERIES: &[(&str, &str, &str)] = &[
    ("precise", "ubuntu", "12.04"),
    ("trusty", "ubuntu", "14.04"),
    ("xenial", "ubuntu", "16.04"),
    ("bionic", "ubuntu", "18.04"),
    ("focal", "ubuntu", "20.04"),
    ("groovy", "ubuntu", "20.10"),
    ("hirsute", "ubuntu", "21.04"),
    ("impish", "ubuntu", "21.10"),
    ("jammy", "ubuntu", "22.04"),
    ("kinetic", "ubuntu", "22.10"),
    ("lunar", "ubuntu", "23.04"),
    ("mantic", "ubuntu", "23.10"),
    ("noble", "ubuntu", "24.04"),
    ("centos7", "centos", "7"),
    ("centos8", "centos", "8"),
    ("centos9", "centos", "9"),
    ("kubernetes", "kubernetes", "kubernetes"),
];

pub fn series_of(base: &Base) -> Result<&'static str> {
    let found = SERIES.iter().find(|(_, name, track)| base.name == *name && base.track() == *track);
    let unknown = || unsupported(format!("Juju 2 does not know the base {base}"));
    found.map(|(series, ..)| *series).ok_or_else(unknown)
}

pub fn base_of_series(series: &str) -> Option<Base> {
    let (_, name, track) = SERIES.iter().find(|(known, ..)| *known == series)?;
    format!("{name}@{track}").parse().ok()
}
