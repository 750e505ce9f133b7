//! When to ask a controller again.

use std::pin::pin;
use std::time::Duration;

use tokio::sync::{Mutex, Semaphore};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::connection::Reconnect;

/// The least time between the starts of two turns.
const SPACING: Duration = Duration::from_millis(5);
/// A turn that takes longer stops counting against the limit, or a few hung models would starve the rest.
const LONGEST_TURN: Duration = Duration::from_secs(10);

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// A feed that breaks sooner than this has not recovered, so its pauses go on growing.
const STEADY_AFTER: Duration = Duration::from_secs(10);

/// Lets the models of a controller log in and read by turns, first come first served.
pub(super) struct Turns {
    places: Semaphore,
    next_start: Mutex<Instant>,
}

impl Turns {
    pub fn new(limit: usize) -> Self {
        Self { places: Semaphore::new(limit.min(Semaphore::MAX_PERMITS)), next_start: Mutex::new(Instant::now()) }
    }

    pub async fn take<T>(&self, work: impl Future<Output = T>) -> T {
        let place = self.places.acquire().await;
        let mut next_start = self.next_start.lock().await;
        sleep_until(*next_start).await;
        *next_start = Instant::now() + SPACING;
        drop(next_start);

        let mut work = pin!(work);
        let in_time = timeout(LONGEST_TURN, &mut work).await;
        drop(place);
        match in_time {
            Ok(outcome) => outcome,
            Err(_) => work.await,
        }
    }
}

/// The growing pauses between attempts to resynchronise.
#[derive(Default)]
pub(super) struct Backoff {
    failures: u32,
}

impl Backoff {
    pub fn worked_since(&mut self, start: Instant) {
        if start.elapsed() >= STEADY_AFTER {
            self.failures = 0;
        }
    }

    pub async fn pause(&mut self) {
        self.failures = self.failures.saturating_add(1);
        sleep(Reconnect::forever().backoff(FIRST_PAUSE, LONGEST_PAUSE).pause(self.failures)).await;
    }
}
