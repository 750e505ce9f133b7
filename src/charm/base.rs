//! Chooses the operating system for a charm.

use crate::Result;
use crate::compat::{Release, base_of_series};
use crate::error::invalid;
use crate::types::{Base, CharmOrigin};

pub fn base_of(origin: &CharmOrigin) -> Option<Base> {
    origin.base.to_string().parse().ok().or_else(|| base_of_series(origin.series.as_ref()?))
}

pub fn same_base(one: &Base, other: &Base) -> bool {
    one.name == other.name && one.track() == other.track()
}

/// The base that is wanted, or else the one that this release's CLI would choose among the charm's.
pub fn choose_base(wanted: Option<&Base>, supported: &[Base], force: bool, release: &Release) -> Result<Base> {
    let convert = |base: &Base| {
        release.base_of_pod_specs().filter(|_| base.name == "kubernetes").or_else(|| base.to_string().parse().ok())
    };
    let supported: Vec<Base> = supported.iter().filter_map(convert).collect();
    let supports = |base: &Base| supported.iter().any(|each| same_base(each, base));
    let names = || supported.iter().map(Base::to_string).collect::<Vec<_>>().join(", ");
    match wanted {
        Some(base) if force || supported.is_empty() || supports(base) => Ok(base.clone()),
        Some(base) => {
            Err(invalid(format!("the charm runs on {}, not on {base}; choose a `base`, or `force` it", names())))
        }
        None if supported.is_empty() => Err(invalid("the charm names no base, so choose a `base`")),
        None => (release.preferred_base().filter(supports))
            .or_else(|| supported.iter().find(|base| release.lists_base(base)).cloned())
            .or_else(|| supported.iter().find(|base| release.allows_base(base, force)).cloned())
            .ok_or_else(|| {
                invalid(format!("the charm runs only on {}, which this release of Juju does not support", names()))
            }),
    }
}

#[test]
fn each_release_prefers_its_own_base() {
    let supported = ["focal", "jammy", "noble"].map(|series| base_of_series(series).unwrap());
    for (major, minor, track) in [(2, 9, "20.04"), (3, 1, "22.04"), (3, 6, "24.04"), (4, 0, "24.04")] {
        let release = Release::new(Some(crate::types::Version::new(major, minor, 0)));
        assert_eq!(choose_base(None, &supported, false, &release).unwrap().track(), track);
        assert_eq!(choose_base(None, &supported[..1], false, &release).unwrap().track(), "20.04");
    }
}

#[test]
fn a_base_that_juju_has_dropped_is_passed_over() {
    for (tracks, on_2, on_3, on_4) in [
        ("18.04 20.04", "18.04", "20.04", "20.04"),
        ("21.10 22.04", "22.04", "22.04", "22.04"),
        ("16.04", "16.04", "", ""),
        ("26.04 22.04", "22.04", "22.04", "26.04"),
        ("25.10 28.04", "28.04", "28.04", "28.04"),
    ] {
        let supported: Vec<_> = tracks.split(' ').map(|track| format!("ubuntu@{track}").parse().unwrap()).collect();
        for (major, expected) in [(2, on_2), (3, on_3), (4, on_4)] {
            let release = Release::new(Some(crate::types::Version::new(major, 6, 0)));
            let chosen = choose_base(None, &supported, false, &release).unwrap_or_default();
            assert_eq!(chosen.track(), expected, "{tracks} on Juju {major}");
        }
    }
}
