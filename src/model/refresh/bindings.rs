//! The bindings of endpoints to spaces that go with a refresh.

use crate::Result;
use crate::error::{not_found, some_of};
use crate::model::Application;
use crate::model::charms::ModelCharm;
use crate::types::{Map, Text};

/// Stands for every endpoint that is not named.
const DEFAULT: &str = "";

impl Application {
    pub(super) async fn check_spaces_exist(&self, wanted: &Map<Text>) -> Result<()> {
        if wanted.is_empty() {
            return Ok(());
        }
        let spaces = match async { self.model().connection.spaces()?.__optional().list_spaces().await }.await {
            // The cloud has no spaces, which leaves the check to `check_bound`.
            Err(error) if error.is_unsupported() => return Ok(()),
            spaces => spaces?,
        };
        let known: Vec<_> = spaces.into_iter().flatten().map(|space| space.name).collect();
        match wanted.values().find(|space| !known.contains(space)) {
            Some(space) => Err(not_found(format!("space {space:?} not found; the model has: {}", some_of(&known)))),
            None => Ok(()),
        }
    }

    /// Adds the endpoints that are in the default space, if that changes. Juju leaves this to its client.
    pub(super) async fn move_with_default_space(&self, charm: &ModelCharm, wanted: &mut Map<Text>) -> Result<()> {
        let Some(new) = wanted.get(DEFAULT).cloned() else { return Ok(()) };
        let present = self.present_bindings().await?;
        let Some(old) = present.get(DEFAULT).filter(|old| **old != new) else { return Ok(()) };
        let meta = self.model().connection.charms()?.charm_info(&charm.url).await?.meta.unwrap_or_default();
        let relations = [&meta.provides, &meta.requires, &meta.peers];
        for endpoint in relations.into_iter().flat_map(|each| each.keys()).chain(meta.extra_bindings.keys()) {
            if present.get(endpoint) == Some(old) && !wanted.contains_key(endpoint) {
                wanted.insert(endpoint, new.clone());
            }
        }
        Ok(())
    }

    async fn present_bindings(&self) -> Result<Map<Text>> {
        Ok(self.model().connection.application()?.applications_info([self.tag()]).one().await?.endpoint_bindings)
    }

    /// Before Juju 4, a space that does not exist makes a refresh drop all its bindings silently.
    pub(super) async fn check_bound(&self, wanted: &Map<Text>) -> Result<()> {
        match self.unbound_spaces(wanted).await?.as_slice() {
            [] => Ok(()),
            spaces => Err(not_found(format!("a space was not found among: {}", some_of(spaces)))),
        }
    }

    /// Returns the spaces in `wanted` that their endpoints are not bound to.
    pub(super) async fn unbound_spaces(&self, wanted: &Map<Text>) -> Result<Vec<Text>> {
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let present = self.present_bindings().await?;
        let missed = wanted.iter().filter(|(endpoint, space)| present.get(endpoint) != Some(space));
        Ok(missed.map(|(_, space)| space.clone()).collect())
    }
}
