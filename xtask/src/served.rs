//! Which releases of Juju are known to serve which versions.

use std::collections::{BTreeMap, BTreeSet};

use crate::release::Release;
use crate::schema::Schema;

/// For each facade, the versions that each release's schema lists.
#[derive(Clone, Debug, Default)]
pub struct Served(BTreeMap<String, BTreeMap<Release, BTreeSet<u32>>>);

impl Served {
    pub fn insert(&mut self, facade: &str, release: &Release, versions: impl IntoIterator<Item = u32>) {
        self.0.entry(facade.to_owned()).or_default().entry(release.clone()).or_default().extend(versions);
    }

    pub fn add(&mut self, schemas: &[Schema]) {
        for (release, schema) in schemas.iter().filter_map(|schema| Some((schema.release.as_ref()?, schema))) {
            schema.facades.iter().for_each(|facade| self.insert(&facade.name, release, [facade.version]));
        }
    }

    pub fn all_releases(&self) -> BTreeSet<&Release> {
        self.0.values().flat_map(BTreeMap::keys).collect()
    }

    pub fn versions(&self, facade: &str, release: &Release) -> Option<&BTreeSet<u32>> {
        self.0.get(facade)?.get(release)
    }

    /// Whether any release is known to serve a version.
    pub fn has(&self, facade: &str, version: u32) -> bool {
        self.releases(facade, version).next().is_some()
    }

    /// The releases that are known to serve a version.
    pub fn releases(&self, facade: &str, version: u32) -> impl Iterator<Item = &Release> {
        let by_release = self.0.get(facade).into_iter().flatten();
        by_release.filter(move |(_, versions)| versions.contains(&version)).map(|(release, _)| release)
    }
}
