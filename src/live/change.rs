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
    /// Touch with the model was lost, for this reason. What you know of it is stale until `Synced`.
    Stale(Error),
    /// The changes so far add up to the model as it is. It follows the first of them, and each recovery.
    Synced,
}

/// How one thing differs from when the reader last heard of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Diff<T> {
    /// It is new to the reader.
    Added(Arc<T>),
    /// It was the first, and is now the second.
    Changed(Arc<T>, Arc<T>),
    /// It is gone. This is how the reader last saw it.
    Removed(Arc<T>),
}

impl<T> Diff<T> {
    /// How it was, unless it is new.
    pub fn before(&self) -> Option<&T> {
        match self {
            Self::Added(_) => None,
            Self::Changed(before, _) | Self::Removed(before) => Some(before),
        }
    }

    /// How it is, unless it is gone.
    pub fn after(&self) -> Option<&T> {
        match self {
            Self::Added(after) | Self::Changed(_, after) => Some(after),
            Self::Removed(_) => None,
        }
    }

    /// How it is, or last was.
    pub fn latest(&self) -> &T {
        match self {
            Self::Added(latest) | Self::Changed(_, latest) | Self::Removed(latest) => latest,
        }
    }
}
