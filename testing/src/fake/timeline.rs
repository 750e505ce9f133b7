//! The fake's clock, and what is to happen when.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use juju_api::types::Timestamp;
use tokio::sync::Notify;
use tokio::time::Instant;

use super::state::State;
use crate::sync::lock;

/// The clock stops here, so that no duration that a test gives can overflow a date.
const END: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

type Event = Box<dyn FnOnce(&mut State) + Send>;

#[derive(Clone)]
pub(super) struct Timeline(Arc<Inner>);

struct Inner {
    epoch: SystemTime,
    /// `None` if the clock moves only by hand.
    started: Option<Instant>,
    agenda: Mutex<Agenda>,
    rescheduled: Notify,
}

#[derive(Default)]
struct Agenda {
    /// While an event runs, the time at which it was due.
    now: Duration,
    skipped: Duration,
    /// Orders what happens at one instant.
    ticks: u64,
    events: BTreeMap<(Duration, u64), Event>,
}

impl Timeline {
    pub fn new(manual: bool) -> Self {
        let started = (!manual).then(Instant::now);
        Self(Arc::new(Inner {
            epoch: SystemTime::now(),
            started,
            agenda: Mutex::default(),
            rescheduled: Notify::new(),
        }))
    }

    /// Never the same twice, since clients tell one status from the next by its time.
    pub fn now(&self) -> Timestamp {
        let mut agenda = lock(&self.0.agenda);
        agenda.ticks += 1;
        (self.0.epoch + agenda.now + Duration::from_micros(agenda.ticks)).into()
    }

    pub fn after(&self, delay: Duration, event: impl FnOnce(&mut State) + Send + 'static) {
        let mut agenda = lock(&self.0.agenda);
        agenda.ticks += 1;
        let key = (agenda.now.saturating_add(delay), agenda.ticks);
        agenda.events.insert(key, Box::new(event));
        self.0.rescheduled.notify_one();
    }

    pub fn skip(&self, time: Duration) {
        let mut agenda = lock(&self.0.agenda);
        agenda.skipped = agenda.skipped.saturating_add(time);
        self.0.rescheduled.notify_one();
    }

    /// Moves on to the next event that is due, or else to the present.
    pub fn take_due(&self) -> Option<Event> {
        let agenda = &mut *lock(&self.0.agenda);
        let elapsed = self.0.started.map(|started| started.elapsed()).unwrap_or_default();
        let present = agenda.skipped.saturating_add(elapsed).min(END);
        let due = agenda.events.first_entry().filter(|entry| entry.key().0 <= present);
        agenda.now = due.as_ref().map_or(present, |entry| entry.key().0);
        due.map(|entry| entry.remove())
    }

    /// Ends when an event may have become due.
    pub async fn wait(&self) {
        let rescheduled = self.0.rescheduled.notified();
        match self.next_deadline() {
            Some(deadline) => drop(tokio::time::timeout_at(deadline, rescheduled).await),
            None => rescheduled.await,
        }
    }

    fn next_deadline(&self) -> Option<Instant> {
        let agenda = lock(&self.0.agenda);
        let (due, _) = agenda.events.keys().next().filter(|(due, _)| *due <= END)?;
        self.0.started?.checked_add(due.saturating_sub(agenda.skipped))
    }
}
