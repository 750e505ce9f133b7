//! Holds a wait back until the units have handled the changes in the journal, and what those set off.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use juju_api_transport::rt::Instant;

use super::evidence::{Evidence, Findings, agent_history, has_moved};
use super::layout::{Layout, Unit, sides};
use super::{Subject, Wait};
use crate::model::Model;
use crate::model::journal::{Cause, Change};
use crate::names::application_of;
use crate::types::{FullStatus, ModelType, StatusHistoryFilter, Text};

/// What the changes mean for one read of the status.
#[derive(Default)]
pub(super) struct Review {
    /// Why a unit that looks ready is not, by its name.
    pub pending: HashMap<Text, Text>,
    /// How long the units must still stay idle before no more hooks can be on their way.
    pub settling: Duration,
    /// Units and applications whose error is from before a `resolve`.
    pub outdated_errors: HashSet<Text>,
    /// Applications that a change may yet unblock.
    pub may_unblock: HashSet<Text>,
    /// Applications that were steady, have handled their changes, and can set off nothing. They need no quiet period.
    pub proven: HashSet<Text>,
}

pub(super) struct Follower<'a> {
    model: &'a Model,
    wait: &'a Wait,
    tracks: Vec<Track>,
    has_checked_support: bool,
    /// Whether the changes are all that the caller can be waiting for.
    is_up_to_date: bool,
}

/// One change that is being followed.
struct Track {
    change: Arc<Change>,
    findings: Findings,
    /// Since when the units around the change have done nothing, and a hash of their agents' `since`.
    stillness: Option<(Instant, u64)>,
    is_handled_by_all: bool,
}

impl<'a> Follower<'a> {
    pub fn new(model: &'a Model, wait: &'a Wait) -> Self {
        let changes = model.journal.iter().flat_map(|journal| journal.changes());
        let is_relevant = |change: &Arc<Change>| match wait.subject {
            Subject::Goals(_) | Subject::EveryApplication => wait.covers(&change.application),
            // These end on their own conditions, and need the changes only so as not to fail on an old status.
            Subject::Gone(_) | Subject::ConditionsOnly => wait.fails_on_error || wait.fails_on_blocked,
        };
        let track = |change| Track { change, findings: Findings::default(), stillness: None, is_handled_by_all: false };
        let tracks = changes.filter(is_relevant).map(track).collect();
        let is_up_to_date = model.journal.as_ref().is_some_and(|journal| journal.is_up_to_date());
        Self { model, wait, tracks, has_checked_support: false, is_up_to_date }
    }

    /// `asked` is when `status` was requested.
    pub async fn review(&mut self, status: &FullStatus, asked: Instant) -> Review {
        self.check_support().await;
        let mut review = Review::default();
        if self.tracks.is_empty() {
            return review;
        }
        let (layout, received) = (Layout::new(status), Instant::now());
        let mut unproven = HashSet::new();
        for track in &mut self.tracks {
            track.findings.update(self.model, &track.change, &layout).await;
            let round = Round { model: self.model, wait: self.wait, layout: &layout, asked, received };
            let set = if track.review(&round, &mut review) { &mut review.proven } else { &mut unproven };
            set.insert(track.change.application.clone());
        }
        review.proven.retain(|application| self.is_up_to_date && !unproven.contains(application));
        review
    }

    /// A server without status histories, such as a mock, has no agents to follow.
    async fn check_support(&mut self) {
        let Some(track) = self.tracks.first().filter(|_| !self.has_checked_support) else { return };
        self.has_checked_support = true;
        let (unit, filter) = (format!("{}/0", track.change.application), StatusHistoryFilter::default().with_size(1));
        let probe = async { agent_history(&self.model.connection().client()?, &unit, filter).await };
        if probe.await.is_err_and(|error| error.is_unsupported()) {
            self.tracks.iter_mut().for_each(|track| track.is_handled_by_all = true);
            self.finish();
        }
    }

    /// Anything may have happened while the status could not be read.
    pub fn interrupt(&mut self) {
        self.tracks.iter_mut().for_each(|track| track.stillness = None);
    }

    /// Takes the changes that every unit has handled out of the journal.
    pub fn finish(&mut self) {
        for track in self.tracks.drain(..).filter(|track| track.is_handled_by_all) {
            self.model.journal.iter().for_each(|journal| journal.forget(&track.change));
        }
    }
}

struct Round<'a> {
    model: &'a Model,
    wait: &'a Wait,
    layout: &'a Layout<'a>,
    asked: Instant,
    received: Instant,
}

impl Track {
    /// Adds to `review`, and returns whether the evidence can stand in for the quiet period.
    fn review(&mut self, round: &Round<'_>, review: &mut Review) -> bool {
        let (change, layout, wait) = (self.change.clone(), round.layout, round.wait);
        let units = layout.units_of(&change.application);
        let (mut is_pending, mut is_inconclusive, mut is_working) = (false, false, false);
        for unit in units.iter().filter(|unit| unit.is_alive()) {
            let is_resolved = matches!(&change.cause, Cause::Resolved { unit: name } if name == unit.name);
            match self.findings.evidence(&change, unit, layout) {
                Evidence::Handled => {}
                Evidence::Inconclusive => is_inconclusive = true,
                // A unit in error runs no new hook, so a goal that wants the error need not wait for one.
                Evidence::Pending(_) if unit.has_failed() && !is_resolved => is_pending = true,
                Evidence::Pending(reason) => {
                    (is_pending, is_working) = (true, true);
                    review.pending.insert(unit.name.into(), reason.into());
                    if is_resolved {
                        review.outdated_errors.extend([unit.name.into(), change.application.clone()]);
                    }
                }
            }
            is_working |= !unit.is_idle() && layout.is_working(unit);
        }

        let related = layout.related_to(&change.application);
        let has_peers = units.len() > 1 && sides(&layout.status.relations, &change.application).next().is_some();
        // On Kubernetes a change can also restart containers, which runs more hooks.
        let can_spread = has_peers || !related.is_empty() || layout.status.model.r#type == ModelType::Caas;
        let around: Vec<_> = related.iter().flat_map(|name| layout.units_of(name)).chain(units).collect();
        let holdup = (can_spread || is_inconclusive).then(|| holdup(&change, &around, round)).flatten();
        if let Some(reason) = &holdup {
            for unit in units {
                review.pending.entry(unit.name.into()).or_insert_with(|| reason.into());
            }
        }

        let still_for = self.still_for(&around, holdup.is_some(), round);
        let is_remote = related.iter().any(|name| layout.status.remote_applications.contains_key(name));
        let delay = |silence| round.model.release().notification_delay(silence).min(wait.timeout / 2);
        let needed = match (is_inconclusive || is_remote, can_spread) {
            (true, _) => delay(None),
            (false, true) => delay(self.longest_silence(&around)),
            (false, false) => Duration::ZERO,
        };
        let left = needed.saturating_sub(still_for);
        // The caller's own quiet period replaces the time for side effects, but not the time for the change itself.
        if is_inconclusive || wait.quiet.is_none() || wait.fails_on_blocked {
            review.settling = review.settling.max(left);
        }
        if is_working || holdup.is_some() || !left.is_zero() {
            review.may_unblock.extend(related.into_iter().map(Text::from).chain([change.application.clone()]));
        }
        self.is_handled_by_all = wait.covers(&change.application) && !is_pending && holdup.is_none();

        let was_steady = |unit: &Unit<'_>| {
            change.baseline.as_ref().and_then(|it| it.units.get(unit.name)).is_some_and(|it| it.was_steady)
        };
        !is_pending && !is_inconclusive && !can_spread && units.iter().all(was_steady)
    }

    fn still_for(&mut self, units: &[&Unit<'_>], is_held_up: bool, round: &Round<'_>) -> Duration {
        let mut hasher = DefaultHasher::new();
        // Juju retries a failed hook for ever, which must not count.
        units.iter().filter(|unit| !unit.has_failed()).for_each(|unit| (unit.name, unit.since()).hash(&mut hasher));
        let unbroken = self.stillness.filter(|(_, hash)| *hash == hasher.finish());
        self.stillness = (!is_held_up).then(|| unbroken.unwrap_or((round.received, hasher.finish())));
        self.stillness.map_or(Duration::ZERO, |(since, _)| round.asked.saturating_duration_since(since))
    }

    /// Returns an upper bound on how long the controller had no news for agents before the last hook ended.
    fn longest_silence(&self, units: &[&Unit<'_>]) -> Option<Duration> {
        let last = SystemTime::from(units.iter().filter_map(|unit| unit.since()).max()?);
        let made = self.change.baseline.as_ref().map(|baseline| baseline.read_at).or(self.findings.enqueued)?;
        last.duration_since(made.into()).ok()
    }
}

/// Returns what another application's unit is doing that can still lead to a hook, or keep one from running.
fn holdup(change: &Change, around: &[&Unit<'_>], round: &Round<'_>) -> Option<String> {
    let is_other = |unit: &Unit<'_>| application_of(unit.name) != change.application;
    let is_busy = |unit: &Unit<'_>| {
        let application = application_of(unit.name);
        match &change.cause {
            Cause::RelationAdded { other, .. } if other == application => {
                let has_not_heard = || change.is_certain && expects_hooks(change, unit, round.layout);
                !unit.is_idle() || has_not_heard()
            }
            Cause::UnitsAdded { of } if of == application => !unit.is_idle(),
            Cause::UnitsRemoved { of } if of == application => !unit.is_alive(),
            _ => unit.is_executing() && unit.status.agent_status.info.contains("-relation-"),
        }
    };
    if let Some(unit) = around.iter().find(|unit| is_other(unit) && round.layout.is_working(unit) && is_busy(unit)) {
        return Some(format!("waits for the hooks of {}", unit.name));
    }
    // A unit that waits for the machine lock looks idle.
    let covered = around.iter().filter(|unit| round.wait.covers(application_of(unit.name)));
    let holder = covered.flat_map(|unit| round.layout.executing_on(unit.machine)).find(|unit| is_other(unit))?;
    Some(format!("waits while {} holds the lock of machine {}", holder.name, holder.machine))
}

/// Returns whether a unit at the far end of a new relation has yet to run its first hook for it.
fn expects_hooks(change: &Change, unit: &Unit<'_>, layout: &Layout<'_>) -> bool {
    let (Cause::RelationAdded { endpoint, .. }, Some(baseline)) = (&change.cause, &change.baseline) else {
        return false;
    };
    let mut sides = sides(&layout.status.relations, application_of(unit.name));
    let side = sides.find(|side| side.far.application == change.application && side.far.name == *endpoint);
    side.is_some_and(|side| side.runs_hooks() && !side.is_container_scoped()) && !has_moved(baseline, unit)
}
