//! Choosing an operating system, and naming it as Juju 2 does.

use crate::Result;
use crate::error::{invalid, unsupported};
use crate::types::{Base, CharmOrigin, Version};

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

pub fn base_of(origin: &CharmOrigin) -> Option<Base> {
    origin.base.to_string().parse().ok().or_else(|| base_of_series(origin.series.as_ref()?))
}

pub fn are_alike(one: &Base, other: &Base) -> bool {
    one.name == other.name && one.track() == other.track()
}

/// The base that is wanted, or else the one that this release's CLI would choose among the charm's.
pub fn choose_base(wanted: Option<&Base>, supported: &[Base], force: bool, release: &Version) -> Result<Base> {
    let supports = |base: &Base| supported.iter().any(|each| are_alike(each, base));
    if let Some(base) = wanted {
        if force || supported.is_empty() || supports(base) {
            return Ok(base.clone());
        }
        let supported: Vec<_> = supported.iter().map(Base::to_string).collect();
        let supported = supported.join(", ");
        return Err(invalid(format!("the charm runs on {supported}, not on {base}; choose a `base`, or `force` it")));
    }
    let usual = match (release.major, release.minor) {
        (..3, _) => None,
        (3, ..6) => base_of_series("jammy"),
        _ => base_of_series("noble"),
    };
    let first = || supported.first()?.to_string().parse().ok();
    usual.filter(supports).or_else(first).ok_or_else(|| invalid("the charm names no base, so choose a `base`"))
}

#[test]
fn each_release_prefers_its_own_base() {
    let supported = ["focal", "jammy", "noble"].map(|series| base_of_series(series).unwrap());
    for (major, minor, track) in [(2, 9, "20.04"), (3, 1, "22.04"), (3, 6, "24.04"), (4, 0, "24.04")] {
        let release = Version::new(major, minor, 0);
        assert_eq!(choose_base(None, &supported, false, &release).unwrap().track(), track);
        assert_eq!(choose_base(None, &supported[..1], false, &release).unwrap().track(), "20.04");
    }
}
