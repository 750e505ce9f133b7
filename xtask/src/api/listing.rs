//! The listing's text: an item on each unindented line, and its members below it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// An item's traits share one line, but count one by one.
const TRAITS: &str = "impl ";
const BETWEEN_TRAITS: &str = "; ";

#[derive(Debug, Default, PartialEq)]
pub struct Listing(BTreeMap<String, BTreeSet<String>>);

impl Listing {
    pub fn parse(text: &str) -> Self {
        let mut listing = Self::default();
        let mut item = "";
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            match line.strip_prefix(' ').map(str::trim) {
                None => {
                    item = line;
                    listing.add(item, []);
                }
                Some(member) => match member.strip_prefix(TRAITS) {
                    Some(traits) => listing.add(item, traits.split(BETWEEN_TRAITS).map(Self::implements)),
                    None => listing.add(item, [member.to_owned()]),
                },
            }
        }
        listing
    }

    /// The member that says that an item has this trait.
    pub fn implements(name: &str) -> String {
        format!("{TRAITS}{name}")
    }

    pub fn add(&mut self, item: &str, members: impl IntoIterator<Item = String>) {
        self.0.entry(item.to_owned()).or_default().extend(members);
    }

    pub fn len(&self) -> usize {
        self.0.values().map(|members| 1 + members.len()).sum()
    }

    /// What this has and `other` lacks.
    pub fn without(&self, other: &Self) -> Self {
        let lost = self.0.iter().filter_map(|(item, members)| match other.0.get(item) {
            Some(kept) if members.is_subset(kept) => None,
            Some(kept) => Some((item.clone(), members - kept)),
            None => Some((item.clone(), BTreeSet::new())),
        });
        Self(lost.collect())
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (item, members) in &self.0 {
            writeln!(f, "{item}")?;
            let traits: Vec<_> = members.iter().filter_map(|member| member.strip_prefix(TRAITS)).collect();
            if !traits.is_empty() {
                writeln!(f, " {TRAITS}{}", traits.join(BETWEEN_TRAITS))?;
            }
            for member in members.iter().filter(|member| !member.starts_with(TRAITS)) {
                writeln!(f, " {member}")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEFORE: &str = "a::Order struct\n impl Clone; Debug\n .count: u64\n fn send(&self)\na::ping fn()\n";

    #[test]
    fn a_listing_reads_back_as_it_was_written() {
        assert_eq!(Listing::parse(BEFORE).to_string(), BEFORE);
        assert_eq!(Listing::parse(&BEFORE.replace('\n', "\r\n")), Listing::parse(BEFORE));
    }

    #[test]
    fn growing_loses_nothing_and_any_other_change_does() {
        let lost = |from, to| Listing::parse(BEFORE).without(&Listing::parse(&BEFORE.replace(from, to))).to_string();
        assert_eq!(lost("Clone;", "Clone; Copy;"), "");
        assert_eq!(lost(" .count", " .name: Text\n .count"), "");
        assert_eq!(lost("u64", "i64"), "a::Order struct\n .count: u64\n");
        assert_eq!(lost("Clone; ", ""), "a::Order struct\n impl Clone\n");
        assert_eq!(lost("ping fn()", "ping fn(bool)"), "a::ping fn()\n");
    }
}
