//! Spreads the logins and reads of many models over time.

use std::pin::pin;
use std::time::Duration;

use juju_api_transport::rt::{Instant, sleep_until, timeout};
use tokio::sync::{Mutex, Semaphore};

/// The minimum time between the starts of two reads.
const SPACING: Duration = Duration::from_millis(5);
/// A read that takes longer stops counting against the limit, or a few hung models would starve the rest.
const MAX_PERMIT_TIME: Duration = Duration::from_secs(10);

/// Limits how many of a controller's models log in or read at once, in the order that they asked.
pub(super) struct RateLimiter {
    permits: Semaphore,
    next_start: Mutex<Instant>,
}

impl RateLimiter {
    pub fn new(limit: usize) -> Self {
        Self { permits: Semaphore::new(limit.min(Semaphore::MAX_PERMITS)), next_start: Mutex::new(Instant::now()) }
    }

    pub async fn run<T>(&self, work: impl Future<Output = T>) -> T {
        let permit = self.permits.acquire().await;
        let mut next_start = self.next_start.lock().await;
        sleep_until(*next_start).await;
        *next_start = Instant::now() + SPACING;
        drop(next_start);

        let mut work = pin!(work);
        let in_time = timeout(MAX_PERMIT_TIME, &mut work).await;
        drop(permit);
        match in_time {
            Ok(outcome) => outcome,
            Err(_) => work.await,
        }
    }
}
