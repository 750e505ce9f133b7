//! Whether one unit has handled one change.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, SystemTime};

use futures_util::{StreamExt, stream};

use super::expected::{self, Hook};
use super::layout::{Layout, Unit};
use crate::Result;
use crate::facades::Client;
use crate::model::Model;
use crate::model::journal::{Baseline, Cause, Change};
use crate::model::tasks::has_ended;
use crate::tags::UnitTag;
use crate::types::{DetailedStatus, Status, StatusHistoryFilter, StatusHistoryRequest, Text, Timestamp};

/// Juju 4 takes one unit in each request for a history.
const CONCURRENT_READS: usize = 8;

pub(super) enum Evidence {
    /// It has not. The reason is for the wait's progress.
    Pending(String),
    /// Nothing says that it has, but no hook is sure to come either. Only time can tell.
    Inconclusive,
    /// It has, or the change does not concern it.
    Handled,
}

/// What a wait has learned about the units of one change.
#[derive(Default)]
pub(super) struct Findings {
    histories: HashMap<Text, History>,
    finished_tasks: HashSet<Text>,
    /// When the first of the finished tasks was queued, by the controller's clock.
    pub enqueued: Option<Timestamp>,
}

/// What a unit's agent has done since the baseline, as messages such as `running install hook`.
struct History {
    /// The hooks that are sure to have seen the change.
    after_change: HashSet<Text>,
    /// Those and the hooks that may have. `None` if the history may lack a record.
    since_baseline: Option<HashSet<Text>>,
    /// The agent's `since` that the history is known to reach.
    complete_to: Option<Timestamp>,
}

impl History {
    fn new(change: &Change, baseline: &Baseline, unit: &Unit<'_>, entries: &[DetailedStatus]) -> Self {
        let before = baseline.units.get(unit.name);
        let is_idle_at = |entry: &DetailedStatus, time| entry.status != Status::Executing && is_at(entry, time);
        // Juju 4 writes the history late, and each node of a controller has only its own part.
        let reaches_now = entries.last().is_some_and(|entry| is_idle_at(entry, unit.since()));
        let steady_since = before.filter(|before| before.was_steady).and_then(|before| before.since);
        let reaches_back = entries.iter().position(|entry| steady_since.is_some() && is_idle_at(entry, steady_since));
        let messages = |entry: &DetailedStatus| entry.info.clone();
        let start = Some(proof_start(change, baseline, unit));
        Self {
            after_change: entries.iter().filter(|entry| entry.since > start).map(messages).collect(),
            since_baseline: reaches_back.filter(|_| reaches_now).map(|at| entries[at..].iter().map(messages).collect()),
            complete_to: unit.since().filter(|_| reaches_now),
        }
    }
}

/// Juju 4 keeps only whole seconds in a history.
fn is_at(entry: &DetailedStatus, time: Option<Timestamp>) -> bool {
    entry.since.map(Timestamp::unix_seconds) == time.map(Timestamp::unix_seconds)
}

impl Findings {
    /// Reads the histories and tasks that are missing. A read that fails is tried again in the next round.
    pub async fn update(&mut self, model: &Model, change: &Change, layout: &Layout<'_>) {
        if let Cause::Tasks(_) = change.cause {
            return self.update_tasks(model, change).await;
        }
        let (Some(baseline), Ok(client)) = (&change.baseline, model.connection().client()) else { return };
        let is_needed = |unit: &&Unit<'_>| {
            let is_current = self.histories.get(unit.name).is_some_and(|it| it.complete_to == unit.since());
            let is_open = || !matches!(self.evidence(change, unit, layout), Evidence::Handled);
            has_moved(baseline, unit) && !unit.is_executing() && !is_current && is_open()
        };
        let units: Vec<_> = layout.units_of(&change.application).iter().filter(is_needed).collect();
        let read = |unit: &&Unit<'_>| {
            let since = baseline.units.get(unit.name).and_then(|before| before.since).unwrap_or(baseline.read_at);
            let start = SystemTime::from(since).checked_sub(Duration::from_secs(1)).map_or(since, Timestamp::from);
            agent_history(&client, unit.name, StatusHistoryFilter::default().with_date(start))
        };
        let reads: Vec<_> = units.iter().map(read).collect();
        let replies: Vec<_> = stream::iter(reads).buffered(CONCURRENT_READS).collect().await;
        for (unit, entries) in units.into_iter().zip(replies) {
            let Ok(entries) = entries else { continue };
            self.histories.insert(unit.name.into(), History::new(change, baseline, unit, &entries));
        }
    }

    async fn update_tasks(&mut self, model: &Model, change: &Change) {
        let (Cause::Tasks(tasks), Ok(client)) = (&change.cause, model.connection().action()) else { return };
        let open: Vec<_> = tasks.iter().filter(|(unit, _)| !self.finished_tasks.contains(*unit)).collect();
        if open.is_empty() {
            return;
        }
        let tags: Vec<_> = open.iter().map(|(_, tag)| (*tag).clone()).collect();
        let Ok(reports) = client.__optional().actions(&tags).await else { return };
        for ((unit, _), report) in open.into_iter().zip(reports) {
            // Juju prunes old tasks.
            if report.as_ref().map_or_else(|error| error.is_not_found(), has_ended) {
                self.enqueued = self.enqueued.into_iter().chain(report.ok().and_then(|it| it.enqueued)).min();
                self.finished_tasks.insert(unit.clone());
            }
        }
    }

    pub fn evidence(&self, change: &Change, unit: &Unit<'_>, layout: &Layout<'_>) -> Evidence {
        if let Cause::Tasks(tasks) = &change.cause {
            let open = tasks.get(unit.name).filter(|_| !self.finished_tasks.contains(unit.name));
            return open
                .map_or(Evidence::Handled, |tag| Evidence::Pending(format!("has not finished task {}", tag.id())));
        }
        let Some(baseline) = &change.baseline else { return Evidence::Inconclusive };
        if let Cause::Resolved { unit: resolved } = &change.cause {
            return if resolved != unit.name || has_moved(baseline, unit) {
                Evidence::Handled
            } else if change.is_certain {
                Evidence::Pending("has not yet acted on `resolve`".into())
            } else {
                Evidence::Inconclusive
            };
        }

        let history = self.histories.get(unit.name);
        let is_in =
            |messages: &HashSet<Text>, hook: &Hook| messages.contains(format!("running {}", hook.name).as_str());
        let mut hooks = expected::hooks(change, baseline, unit, layout);
        hooks.retain(|hook| !history.is_some_and(|history| is_in(&history.after_change, hook)));
        let whole = history.filter(|it| it.complete_to == unit.since()).and_then(|it| it.since_baseline.as_ref());
        let has_not_run = |hook: &Hook| !has_moved(baseline, unit) || whole.is_some_and(|all| !is_in(all, hook));
        match hooks.iter().find(|hook| hook.is_certain && has_not_run(hook)) {
            Some(hook) => Evidence::Pending(format!("has not yet run the {}", hook.name)),
            None if hooks.is_empty() => Evidence::Handled,
            // A unit that was busy may have seen the change in another hook, such as `install`.
            None => Evidence::Inconclusive,
        }
    }
}

/// Returns whether a unit's agent has done anything since the baseline. Comparing two readings needs no clock.
pub(super) fn has_moved(baseline: &Baseline, unit: &Unit<'_>) -> bool {
    baseline.units.get(unit.name).is_none_or(|before| before.since != unit.since())
}

/// Returns the time after which a hook with the expected name is the one for this change.
fn proof_start(change: &Change, baseline: &Baseline, unit: &Unit<'_>) -> Timestamp {
    let may_repeat = matches!(change.cause, Cause::Config { .. } | Cause::Charm);
    match baseline.units.get(unit.name) {
        // An earlier change may have started the same hook just before this one was applied.
        Some(before) if may_repeat && (change.follows_another || !before.was_steady) => baseline.applied_by,
        Some(before) => before.since.unwrap_or(baseline.read_at),
        // Every hook of a new unit comes after the change.
        None => SystemTime::UNIX_EPOCH.into(),
    }
}

/// Returns the statuses that a unit's agent has had, oldest first.
pub(super) fn agent_history(
    client: &Client,
    unit: &str,
    filter: StatusHistoryFilter,
) -> impl Future<Output = Result<Vec<DetailedStatus>>> + use<> {
    let request = StatusHistoryRequest::default().with_history_kind("juju-unit").with_filter(filter);
    let call = UnitTag::new(unit).map(|tag| client.__optional().status_history([request.with_tag(tag)]).one());
    async move { Ok(call?.await?.statuses) }
}
