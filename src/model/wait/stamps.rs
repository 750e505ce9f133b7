//! Notices the hooks that ran between two reads of the status.

use std::collections::HashMap;

use crate::types::{Text, Timestamp};

/// When the agent of each ready unit last became idle. A new time means that it has run a hook.
///
/// A workload's time does not count, since charms set the same status again without doing anything.
#[derive(Default)]
pub(super) struct Stamps(Vec<Quorum>);

/// The units of one goal.
struct Quorum {
    /// How many must stay untouched. `None` for all of them, and no others.
    needed: Option<usize>,
    idle_since: HashMap<Text, Option<Timestamp>>,
}

impl Stamps {
    pub fn require(&mut self, needed: Option<usize>, idle_since: HashMap<Text, Option<Timestamp>>) {
        self.0.push(Quorum { needed, idle_since });
    }

    /// Forgets the units that a later read shows to have changed. Fails with their names if too few are left.
    pub fn compare(&mut self, later: &Self) -> Result<(), Vec<Text>> {
        let (mut changed, mut holds) = (Vec::new(), self.0.len() == later.0.len());
        for (quorum, later) in self.0.iter_mut().zip(&later.0) {
            let needed = quorum.needed.unwrap_or(quorum.idle_since.len().max(later.idle_since.len()));
            let touched = quorum.idle_since.extract_if(|unit, since| later.idle_since.get(unit) != Some(since));
            changed.extend(touched.map(|(unit, _)| unit));
            holds &= quorum.idle_since.len() >= needed;
        }
        changed.sort();
        if holds { Ok(()) } else { Err(changed) }
    }
}
