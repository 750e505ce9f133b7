//! The changes that were made through a [`Model`] and that no wait has seen handled yet.
//!
//! Juju accepts a change at once and tells the units later. An operation notes here what it changed, and what the
//! units were doing just before, so that a later wait can tell "has handled it" from "has not heard of it".

mod config;

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use juju_api_transport::rt::Instant;

use super::Model;
use crate::compat::Release;
use crate::names::application_of;
use crate::tags::ActionTag;
use crate::types::{FullStatus, RelationStatus, Status, StatusParams, Text, Timestamp};
use crate::{ErrorKind, Result};

/// Bounds the memory of a program that makes changes and never waits. The oldest change is forgotten first.
const MAX_CHANGES: usize = 1024;
/// How many replaced option values a change remembers.
const MAX_OLD_VALUES: usize = 256;
/// A program that takes longer than this from a change to its wait may have done something else, such as run the CLI.
const RECENT: Duration = Duration::from_secs(1);

/// One change, as the units of one application see it.
pub(super) struct Change {
    pub application: Text,
    pub cause: Cause,
    /// `None` if the status could not be read before the change.
    pub baseline: Option<Arc<Baseline>>,
    /// Whether Juju is sure to run a hook for it. If so, a unit that has run none has not handled it.
    pub is_certain: bool,
    /// Whether the units may still have been working on an earlier change.
    pub follows_another: bool,
}

#[derive(Clone)]
pub(super) enum Cause {
    /// `old_values` has a hash of each option and value that the units may still have. It holds no value itself.
    Config {
        old_values: HashSet<u64>,
    },
    /// A new charm, or a new resource.
    Charm,
    RelationAdded {
        endpoint: Text,
        other: Text,
    },
    RelationRemoved {
        endpoint: Text,
        other: Text,
    },
    /// `of` is the application itself, or one that it is related to.
    UnitsAdded {
        of: Text,
    },
    UnitsRemoved {
        of: Text,
    },
    Resolved {
        unit: Text,
    },
    /// Actions or commands, by unit.
    Tasks(HashMap<Text, ActionTag>),
}

/// The part of the model that a change concerns, just before it was made.
pub(super) struct Baseline {
    pub units: HashMap<Text, UnitBefore>,
    pub relations: Vec<RelationStatus>,
    /// By the controller's clock, a time before the change and a time after it.
    pub read_at: Timestamp,
    pub applied_by: Timestamp,
}

pub(super) struct UnitBefore {
    /// When its agent's status last changed.
    pub since: Option<Timestamp>,
    /// Whether it was idle, alive and not in error.
    pub was_steady: bool,
}

#[derive(Default)]
pub(super) struct Journal(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    changes: VecDeque<Arc<Change>>,
    /// When the last change was noted, unless one that cannot be followed has come since.
    latest: Option<Instant>,
}

impl Journal {
    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn changes(&self) -> Vec<Arc<Change>> {
        self.lock().changes.iter().cloned().collect()
    }

    /// Returns whether a noted change is the last thing that the program did, as far as can be told.
    pub fn is_up_to_date(&self) -> bool {
        self.lock().latest.is_some_and(|latest| latest.elapsed() < RECENT)
    }

    pub fn forget(&self, change: &Arc<Change>) {
        self.lock().changes.retain(|kept| !Arc::ptr_eq(kept, change));
    }

    fn add(&self, mut change: Change) {
        let Entries { changes, latest } = &mut *self.lock();
        *latest = Some(Instant::now());
        change.follows_another = changes
            .iter()
            .any(|earlier| earlier.application == change.application && !matches!(earlier.cause, Cause::Tasks(_)));
        // An agent looks only at the newest state, so it runs no hook for something that came and went unseen.
        if matches!(change.cause, Cause::RelationRemoved { .. } | Cause::UnitsRemoved { .. }) {
            change.is_certain &= !change.follows_another;
        }
        // A unit that has handled the newest configuration, charm or task has handled the earlier ones too.
        changes.retain(|earlier| match (&earlier.cause, &mut change.cause) {
            _ if earlier.application != change.application => true,
            (Cause::Config { old_values: older }, Cause::Config { old_values }) => {
                old_values.extend(older.iter().take(MAX_OLD_VALUES));
                false
            }
            (Cause::Charm, Cause::Charm) => !change.is_certain,
            (Cause::Tasks(older), Cause::Tasks(tasks)) => older.keys().any(|unit| !tasks.contains_key(unit)),
            _ => true,
        });
        if changes.len() == MAX_CHANGES {
            changes.pop_front();
        }
        changes.push_back(Arc::new(change));
    }

    /// Returns whether a unit may still have this value, because no wait has seen the change that replaced it handled.
    fn may_still_have(&self, application: &str, value: u64) -> bool {
        let has_it =
            |change: &Arc<Change>| matches!(&change.cause, Cause::Config { old_values } if old_values.contains(&value));
        self.lock().changes.iter().filter(|change| change.application == application).any(has_it)
    }
}

impl std::fmt::Debug for Journal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Journal({} changes)", self.lock().changes.len())
    }
}

/// What an operation holds while it makes a change.
pub(super) struct Before<'a> {
    journal: Option<&'a Journal>,
    status: Option<FullStatus>,
    asked: Instant,
    release: Release,
}

impl Model {
    /// Returns a handle to the same model that neither notes changes nor waits for units to handle them.
    ///
    /// By default, an operation such as [`set_config`](crate::Application::set_config) first reads the status, so that
    /// a later [`wait`](Self::wait) can tell when the units have handled the change. Use this to save that read in a
    /// program that never waits, or where no agent will run the hooks.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let model = model.without_change_tracking();
    /// model.application("postgresql")?.set_config([("profile", "testing")]).await?;
    /// # Ok(()) }
    /// ```
    #[must_use]
    pub fn without_change_tracking(&self) -> Self {
        Self { journal: None, ..self.clone() }
    }

    /// Reads the status that a change is about to alter. Fails only if the change itself could not be sent either.
    pub(super) async fn before_change(&self) -> Result<Before<'_>> {
        let mut before = self.without_baseline();
        if let (Some(_), Ok(client)) = (before.journal, self.connection.client()) {
            match client.__optional().full_status(&StatusParams::default()).await {
                Ok(status) => before.status = Some(status),
                Err(error) if !self.connection.state().is_connected() && error.kind() == ErrorKind::Unreachable => {
                    return Err(error);
                }
                Err(error) => tracing::debug!(%error, "cannot read the status before a change"),
            }
        }
        Ok(before)
    }

    /// Notes a change whose hooks cannot be predicted, so that the next wait keeps its whole quiet period.
    pub(crate) fn record_other_change(&self) {
        if let Some(journal) = &self.journal {
            journal.lock().latest = None;
        }
    }

    /// Notes tasks that have started on the units of one application.
    pub(super) fn record_tasks(&self, application: &str, tasks: HashMap<Text, ActionTag>) {
        self.without_baseline().record(&Ok(()), [(application.into(), Cause::Tasks(tasks))], true);
    }

    fn without_baseline(&self) -> Before<'_> {
        Before { journal: self.journal.as_deref(), status: None, asked: Instant::now(), release: self.release() }
    }
}

impl Before<'_> {
    pub fn status(&self) -> Option<&FullStatus> {
        self.status.as_ref()
    }

    /// Notes a change for each of these applications, unless `outcome` shows that it was not made.
    pub fn record<T>(&self, outcome: &Result<T>, causes: impl IntoIterator<Item = (Text, Cause)>, is_certain: bool) {
        let Some(journal) = self.journal else { return };
        if outcome.as_ref().is_err_and(|error| !error.may_have_been_applied()) {
            return;
        }
        let causes: Vec<_> = causes.into_iter().collect();
        let baseline = self.baseline(causes.iter().map(|(application, _)| application.as_str()).collect());
        let is_certain = is_certain && outcome.is_ok() && baseline.is_some();
        for (application, cause) in causes {
            journal.add(Change { application, cause, baseline: baseline.clone(), is_certain, follows_another: false });
        }
    }

    /// Notes that an application gains or loses units, which also runs hooks in the applications related to it.
    pub fn record_units<T>(&self, outcome: &Result<T>, application: &str, cause: &Cause, is_certain: bool) {
        let related = self.status.iter().filter_map(|status| status.applications.get(application));
        let related = related.flat_map(|it| it.relations.values().flatten()).map(Text::as_str);
        let concerned: HashSet<_> = related.chain([application]).collect();
        let may_be_skipped = matches!(cause, Cause::UnitsRemoved { .. }) && self.release.may_skip_departed_hooks();
        let is_certain = is_certain && !may_be_skipped;
        self.record(outcome, concerned.into_iter().map(|name| (name.into(), cause.clone())), is_certain);
    }

    /// Notes the removal of each relation that `is_removed` chooses, for the applications at both its ends.
    pub fn record_removed_relations<T>(
        &self,
        outcome: &Result<T>,
        is_removed: impl Fn(&RelationStatus) -> bool,
        is_certain: bool,
    ) {
        let relations = self.status.iter().flat_map(|status| &status.relations).filter(|it| is_removed(it));
        let sides = relations.flat_map(|it| it.endpoints.iter().zip(it.endpoints.iter().rev()));
        let causes = sides.map(|(own, far)| {
            let cause = Cause::RelationRemoved { endpoint: own.name.clone(), other: far.application.clone() };
            (own.application.clone(), cause)
        });
        self.record(outcome, causes, is_certain);
    }

    fn baseline(&self, applications: HashSet<&str>) -> Option<Arc<Baseline>> {
        let status = self.status.as_ref()?;
        let read_at = status.controller_timestamp?;
        let applied_by = SystemTime::from(read_at).checked_add(self.asked.elapsed())?.into();
        let units = status.units().filter(|(name, _)| applications.contains(application_of(name)));
        let units = units.map(|(name, unit)| {
            let agent = &unit.agent_status;
            let was_steady =
                agent.status == Status::Idle && agent.life.is_alive() && unit.workload_status.status != Status::Error;
            (name.into(), UnitBefore { since: agent.since, was_steady })
        });
        let is_concerned =
            |relation: &&RelationStatus| relation.endpoints.iter().any(|end| applications.contains(&*end.application));
        let relations = status.relations.iter().filter(is_concerned).cloned().collect();
        Some(Arc::new(Baseline { units: units.collect(), relations, read_at, applied_by }))
    }
}
