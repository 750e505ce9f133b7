//! Spreads the logins and reads of many models over time.

use std::pin::pin;
use std::time::Duration;

use tokio::sync::{Mutex, Semaphore};
use tokio::time::{Instant, sleep_until, timeout};

/// The least time between the starts of two turns.
const SPACING: Duration = Duration::from_millis(5);
/// A turn that takes longer stops counting against the limit, or a few hung models would starve the rest.
const LONGEST_TURN: Duration = Duration::from_secs(10);

/// Lets the models of a controller log in and read by turns, first come first served.
pub(super) struct RateLimiter {
    places: Semaphore,
    next_start: Mutex<Instant>,
}

impl RateLimiter {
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
