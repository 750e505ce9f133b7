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
    let supports = |base: &Base| supported.iter().any(|each| same_base(each, base));
    if let Some(base) = wanted {
        if force || supported.is_empty() || supports(base) {
            return Ok(base.clone());
        }
        let supported: Vec<_> = supported.iter().map(Base::to_string).collect();
        let supported = supported.join(", ");
        return Err(invalid(format!("the charm runs on {supported}, not on {base}; choose a `base`, or `force` it")));
    }
    let first = || supported.first()?.to_string().parse().ok();
    release
        .preferred_base()
        .filter(supports)
        .or_else(first)
        .ok_or_else(|| invalid("the charm names no base, so choose a `base`"))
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
