//! Bounds that take in the releases known to have something, and leave out those known to lack it.

use std::collections::BTreeMap;

use crate::release::{Bounds, Release};

/// Whether each release has the thing.
pub type Evidence = BTreeMap<Release, bool>;

/// `None` if no release has it. Releases between a known yes and a known no are left out.
/// An end of `old` is kept while the evidence allows, since whoever wrote it may have known more.
pub fn fit(evidence: &Evidence, old: Option<&Bounds>) -> Option<Bounds> {
    let known: Vec<_> = evidence.iter().collect();
    let runs: Vec<_> = known.chunk_by(|(_, one), (_, other)| one == other).collect();
    let (index, run) = runs.iter().enumerate().filter(|(_, run)| *run[0].1).max_by_key(|(_, run)| run.len())?;
    let (first, last) = (run[0].0, run[run.len() - 1].0);
    let before = index.checked_sub(1).and_then(|index| runs[index].last()).map(|(release, _)| *release);
    let after = runs.get(index + 1).map(|run| run[0].0);
    let separates = |end: &Bounds, inside, outside: Option<&Release>| {
        end.admit(inside) && outside.is_none_or(|outside| !end.admit(outside))
    };
    let since = Bounds { since: old.and_then(|old| old.since.clone()), until: None };
    let until = Bounds { since: None, until: old.and_then(|old| old.until.clone()) };
    Some(Bounds {
        since: if separates(&since, first, before) { since.since } else { before.map(|_| first.clone()) },
        until: if separates(&until, last, after) { until.until } else { after.map(|after| last.until_short_of(after)) },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(evidence: &[(&str, bool)], old: Option<&Bounds>) -> Option<String> {
        let evidence = evidence.iter().map(|(release, has)| (release.parse().unwrap(), *has)).collect();
        fit(&evidence, old).map(|bounds| bounds.to_string())
    }

    #[test]
    fn what_is_left_open_is_left_out() {
        assert_eq!(ends(&[("2.9.43", false)], None), None);
        assert_eq!(ends(&[("2.9.43", true)], None).unwrap(), "");
        assert_eq!(ends(&[("2.9.43", false), ("3.1.2", true)], None).unwrap(), r#" since "3.1.2""#);
        assert_eq!(ends(&[("3.6.14", true), ("4.0.12", false)], None).unwrap(), r#" until "3.6""#);
        assert_eq!(ends(&[("3.6.11", true), ("3.6.14", false)], None).unwrap(), r#" until "3.6.11""#);
    }

    #[test]
    fn an_end_that_still_holds_is_kept() {
        let old = Bounds { since: "3.4".parse().ok(), until: None };
        let evidence = [("3.3.2", false), ("3.6.14", true), ("4.0.12", false)];
        assert_eq!(ends(&evidence, Some(&old)).unwrap(), r#" since "3.4" until "3.6""#);
    }
}
