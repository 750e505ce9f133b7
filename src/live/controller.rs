//! What a reader sees of every model of a controller.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};

use super::health::Health;
use super::snapshot::Contents;
use super::stream::{State, Subscription};
use super::tree::Tree;
use super::{Change, Changes, Diff, ModelSnapshot};
use crate::Error;
use crate::tags::ModelTag;
use crate::types::Text;

/// Every model that the user can see, kept current in the background.
/// [`Controller::watch`](crate::Controller::watch) makes one.
///
/// Clones share the work, which ends when the last of them and the last of their streams has been dropped.
#[derive(Clone)]
pub struct LiveController(pub(super) Subscription<ControllerSnapshot>);

impl LiveController {
    /// Returns the models as they are now. Each says for itself whether it is stale.
    pub fn snapshot(&self) -> ControllerSnapshot {
        self.0.snapshot()
    }

    /// Returns a new stream of the changes in all the models. A slow reader does not hold up the others.
    pub fn changes(&self) -> Changes<ControllerChange> {
        self.0.changes()
    }
}

impl fmt::Debug for LiveController {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveController").field("models", &self.snapshot().members.len()).finish_non_exhaustive()
    }
}

/// Which model a [`ControllerChange`] or a part of a [`ControllerSnapshot`] is about. It prints as `owner/name`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct WatchedModel {
    /// Its tag, whose id is its UUID.
    pub tag: ModelTag,
    /// Its owner's name, which Juju 4 calls its qualifier.
    pub owner: Text,
    /// Its name.
    pub name: Text,
}

impl fmt::Display for WatchedModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.owner, self.name)
    }
}

/// One thing that happened on a watched controller.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ControllerChange {
    /// A model is new, or the user was given access to it. Its contents follow when it has been read.
    Joined(Arc<WatchedModel>),
    /// Something happened to one model, its going stale and recovering included.
    Model(Arc<WatchedModel>, Change),
    /// A model is gone, or the user can no longer see it. Its contents have been reported as removed.
    Left(Arc<WatchedModel>),
    /// The models cannot be listed, for this reason. None joins or leaves until `Synced`.
    Stale(Error),
    /// The list of models is current. It follows the first listing, and each recovery.
    Synced,
}

/// A controller's models at one moment. It never changes, and is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct ControllerSnapshot {
    /// By UUID.
    pub(super) members: Tree<Member>,
    pub(super) health: Health,
}

#[derive(Debug)]
pub(super) struct Member {
    pub model: Arc<WatchedModel>,
    pub snapshot: ModelSnapshot,
}

impl ControllerSnapshot {
    /// Returns whether the list of models may be out of date. Each model's contents are stale or not by themselves.
    pub fn is_stale(&self) -> bool {
        !self.health.is_fresh
    }

    /// Returns why the list is stale.
    pub fn error(&self) -> Option<&Error> {
        self.health.error()
    }

    /// Returns every model, in the order of its UUID.
    pub fn models(&self) -> impl Iterator<Item = (&WatchedModel, &ModelSnapshot)> {
        self.members.values().map(|member| (&*member.model, &member.snapshot))
    }

    /// Returns the model with this tag.
    pub fn model(&self, tag: &ModelTag) -> Option<&ModelSnapshot> {
        self.members.get(tag.id()).map(|member| &member.snapshot)
    }
}

/// Writes `is_stale`, and `models` with the `model` and the `snapshot` of each.
impl Serialize for ControllerSnapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Entry<'a> {
            model: &'a WatchedModel,
            snapshot: &'a ModelSnapshot,
        }
        let models: Vec<_> = self.models().map(|(model, snapshot)| Entry { model, snapshot }).collect();
        let mut object = serializer.serialize_struct("ControllerSnapshot", 2)?;
        object.serialize_field("is_stale", &self.is_stale())?;
        object.serialize_field("models", &models)?;
        object.end()
    }
}

impl State for ControllerSnapshot {
    type Change = ControllerChange;

    const SYNCED: ControllerChange = ControllerChange::Synced;

    fn stale(error: Error) -> ControllerChange {
        ControllerChange::Stale(error)
    }

    fn health(&self) -> &Health {
        &self.health
    }

    fn end(&mut self, error: Error) {
        let members = std::mem::take(&mut self.members);
        for Member { model, snapshot } in members.values() {
            let mut snapshot = snapshot.clone();
            snapshot.end(error.clone());
            self.members.insert(model.tag.id().into(), Member { model: model.clone(), snapshot });
        }
        self.health.end(error);
    }

    fn contents_since(&self, seen: Option<&Self>, report: &mut dyn FnMut(ControllerChange)) {
        let nobody = Tree::default();
        self.members.replaced_since(seen.map_or(&nobody, |seen| &seen.members), |diff| {
            let model = &diff.latest().model;
            // A model that left and came back unseen has a new feed, whose count of failures is its own.
            let has_stayed = matches!(&diff, Diff::Changed(before, after) if Arc::ptr_eq(&before.model, &after.model));
            if let Some(before) = diff.before().filter(|_| !has_stayed) {
                let mut report_one = |change| report(ControllerChange::Model(before.model.clone(), change));
                Contents::default().since(&before.snapshot.contents, &mut report_one);
                report(ControllerChange::Left(before.model.clone()));
            }
            let Some(after) = diff.after() else { return };
            let seen = diff.before().filter(|_| has_stayed).map(|before| &before.snapshot);
            if seen.is_none() {
                report(ControllerChange::Joined(model.clone()));
            }
            after.snapshot.changes_since(seen, &mut |change| report(ControllerChange::Model(model.clone(), change)));
        });
    }
}
