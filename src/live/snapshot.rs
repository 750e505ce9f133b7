use std::sync::Arc;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::entities::*;
use super::health::Health;
use super::stream::State;
use super::tree::Tree;
use super::{Change, Diff};
use crate::Error;
use crate::types::Text;

/// A model at one moment. It never changes, is cheap to clone, and blocks nothing however long it is kept.
///
/// Everything is listed in the order of its name, as text.
#[derive(Clone, Debug, Default)]
pub struct ModelSnapshot {
    pub(super) contents: Contents,
    pub(super) health: Health,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Contents {
    pub name: Text,
    pub status: Arc<StatusSnapshot>,
    pub machines: Tree<MachineSnapshot>,
    pub applications: Tree<ApplicationSnapshot>,
    pub remote_applications: Tree<RemoteApplicationSnapshot>,
    pub units: Tree<UnitSnapshot>,
    pub relations: Tree<RelationSnapshot>,
    pub offers: Tree<OfferSnapshot>,
}

impl ModelSnapshot {
    /// Returns whether the snapshot may be out of date. It then holds the last known state, or is empty.
    pub fn is_stale(&self) -> bool {
        !self.health.is_fresh
    }

    /// Returns why it is stale. `None` if it is not, or if the first read is still to come.
    pub fn error(&self) -> Option<&Error> {
        self.health.error()
    }

    /// Returns the model's name, without its owner's.
    pub fn name(&self) -> &str {
        &self.contents.name
    }

    /// Returns the model's own status, such as `available` or `destroying`. It has no `since`, as Juju 4 keeps none.
    pub fn status(&self) -> &StatusSnapshot {
        &self.contents.status
    }

    /// Returns every application.
    pub fn applications(&self) -> impl Iterator<Item = &ApplicationSnapshot> {
        self.contents.applications.values()
    }

    /// Returns the application with this name.
    pub fn application(&self, name: &str) -> Option<&ApplicationSnapshot> {
        self.contents.applications.get(name).map(Arc::as_ref)
    }

    /// Returns every unit, subordinates included.
    pub fn units(&self) -> impl Iterator<Item = &UnitSnapshot> {
        self.contents.units.values()
    }

    /// Returns the units of one application.
    pub fn units_of<'a>(&'a self, application: &str) -> impl Iterator<Item = &'a UnitSnapshot> + use<'a> {
        self.contents.units_of(application)
    }

    /// Returns the subordinates that run beside one unit. It looks at every unit.
    pub fn subordinates_of<'a>(&'a self, unit: &'a str) -> impl Iterator<Item = &'a UnitSnapshot> {
        self.units().filter(move |each| each.principal.as_deref() == Some(unit))
    }

    /// Returns the unit with this name.
    pub fn unit(&self, name: &str) -> Option<&UnitSnapshot> {
        self.contents.units.get(name).map(Arc::as_ref)
    }

    /// Returns every machine, containers included.
    pub fn machines(&self) -> impl Iterator<Item = &MachineSnapshot> {
        self.contents.machines.values()
    }

    /// Returns the machine or container with this id.
    pub fn machine(&self, id: &str) -> Option<&MachineSnapshot> {
        self.contents.machines.get(id).map(Arc::as_ref)
    }

    /// Returns every relation.
    pub fn relations(&self) -> impl Iterator<Item = &RelationSnapshot> {
        self.contents.relations.values()
    }

    /// Returns every offer that the model makes.
    pub fn offers(&self) -> impl Iterator<Item = &OfferSnapshot> {
        self.contents.offers.values()
    }

    /// Returns every offer that the model consumes.
    pub fn remote_applications(&self) -> impl Iterator<Item = &RemoteApplicationSnapshot> {
        self.contents.remote_applications.values()
    }
}

/// Writes `name`, `status`, `is_stale`, and a list for each kind of thing.
impl Serialize for ModelSnapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let contents = &self.contents;
        let mut object = serializer.serialize_struct("ModelSnapshot", 9)?;
        object.serialize_field("name", self.name())?;
        object.serialize_field("status", self.status())?;
        object.serialize_field("is_stale", &self.is_stale())?;
        object.serialize_field("machines", &contents.machines)?;
        object.serialize_field("applications", &contents.applications)?;
        object.serialize_field("remote_applications", &contents.remote_applications)?;
        object.serialize_field("units", &contents.units)?;
        object.serialize_field("relations", &contents.relations)?;
        object.serialize_field("offers", &contents.offers)?;
        object.end()
    }
}

impl State for ModelSnapshot {
    type Change = Change;

    const SYNCED: Change = Change::Synced;

    fn stale(error: Error) -> Change {
        Change::Stale(error)
    }

    fn health(&self) -> &Health {
        &self.health
    }

    fn end(&mut self, error: Error) {
        self.health.end(error);
    }

    fn contents_since(&self, seen: Option<&Self>, report: &mut dyn FnMut(Change)) {
        let nothing = Contents::default();
        self.contents.since(seen.map_or(&nothing, |seen| &seen.contents), report);
    }
}

impl Contents {
    pub fn units_of<'a>(&'a self, application: &str) -> impl Iterator<Item = &'a UnitSnapshot> + use<'a> {
        let prefix = format!("{application}/");
        self.units.values_from(&prefix).take_while(move |unit| unit.name.starts_with(&prefix))
    }

    /// Reports what is new or changed, hosts before what they host, and then what is gone, the other way round.
    pub fn since(&self, seen: &Self, report: &mut dyn FnMut(Change)) {
        if self.status != seen.status && *self.status != StatusSnapshot::default() {
            report(Change::ModelStatus(self.status.clone()));
        }
        let removals = [
            compare(&self.machines, &seen.machines, Change::Machine, report),
            compare(&self.applications, &seen.applications, Change::Application, report),
            compare(&self.remote_applications, &seen.remote_applications, Change::RemoteApplication, report),
            compare(&self.units, &seen.units, Change::Unit, report),
            compare(&self.relations, &seen.relations, Change::Relation, report),
            compare(&self.offers, &seen.offers, Change::Offer, report),
        ];
        removals.into_iter().rev().flatten().for_each(report);
    }
}

/// Reports the differences in one kind of thing, except the removals, which it returns.
fn compare<T: PartialEq>(
    now: &Tree<T>,
    seen: &Tree<T>,
    change: fn(Diff<T>) -> Change,
    report: &mut dyn FnMut(Change),
) -> Vec<Change> {
    let mut removals = Vec::new();
    now.replaced_since(seen, |diff| match &diff {
        Diff::Changed(before, after) if before == after => {}
        Diff::Removed(_) => removals.push(change(diff)),
        _ => report(change(diff)),
    });
    removals
}
