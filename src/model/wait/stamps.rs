use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

/// When each status that a wait relies on was last set. A change betrays a lapse between two reads.
#[derive(Default)]
pub(super) struct Stamps {
    every: DefaultHasher,
    quorums: Vec<Quorum>,
}

struct Quorum {
    needed: usize,
    untouched: HashSet<u64>,
}

impl Stamps {
    pub fn require(&mut self, stamp: impl Hash) {
        stamp.hash(&mut self.every);
    }

    /// Lets all but `needed` of these change.
    pub fn require_some(&mut self, needed: usize, stamps: impl Iterator<Item = impl Hash>) {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        self.quorums.push(Quorum { needed, untouched: stamps.map(|stamp| hasher.hash_one(stamp)).collect() });
    }

    /// Forgets what has changed by a later read, and says whether enough is left.
    pub fn survive(&mut self, later: &Self) -> bool {
        self.every.finish() == later.every.finish()
            && self.quorums.iter_mut().zip(&later.quorums).all(|(quorum, later)| {
                quorum.untouched.retain(|stamp| later.untouched.contains(stamp));
                quorum.untouched.len() >= quorum.needed
            })
    }
}
