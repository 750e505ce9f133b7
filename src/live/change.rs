use std::sync::Arc;

use super::entities::*;
use crate::Error;

/// One thing that happened to a watched model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Change {
    /// The model's own status is now this.
    ModelStatus(Arc<StatusSnapshot>),
    /// A machine or container.
    Machine(Diff<MachineSnapshot>),
    /// An application.
    Application(Diff<ApplicationSnapshot>),
    /// An offer that the model consumes.
    RemoteApplication(Diff<RemoteApplicationSnapshot>),
    /// A unit.
    Unit(Diff<UnitSnapshot>),
    /// A relation.
    Relation(Diff<RelationSnapshot>),
    /// An offer that the model makes.
    Offer(Diff<OfferSnapshot>),
    /// Contact with the model was lost, for this reason. Its state is stale until `Synced`.
    Stale(Error),
    /// The changes so far add up to the model as it is. It follows the first of them, and each recovery.
    Synced,
}

/// How one entity has changed since the reader last saw it.
#[derive(Clone, Debug, PartialEq)]
pub enum Diff<T> {
    /// The entity is new to the reader.
    Added(Arc<T>),
    /// The entity changed. Holds `(before, after)`.
    Changed(Arc<T>, Arc<T>),
    /// The entity was removed. Holds it as the reader last saw it.
    Removed(Arc<T>),
}

impl<T> Diff<T> {
    /// Returns the entity before the change, or `None` if it is new.
    pub fn before(&self) -> Option<&T> {
        match self {
            Self::Added(_) => None,
            Self::Changed(before, _) | Self::Removed(before) => Some(before),
        }
    }

    /// Returns the entity after the change, or `None` if it was removed.
    pub fn after(&self) -> Option<&T> {
        match self {
            Self::Added(after) | Self::Changed(_, after) => Some(after),
            Self::Removed(_) => None,
        }
    }

    /// Returns the entity as it is, or as it last was.
    pub fn latest(&self) -> &T {
        match self {
            Self::Added(latest) | Self::Changed(_, latest) | Self::Removed(latest) => latest,
        }
    }
}
