//! Tasks and time. Every crate of `juju-api` reaches the async runtime through this module, so that a build for
//! another runtime replaces only this file. The names and behaviour are tokio's.

use std::pin::Pin;
use std::task::{Context, Poll};

pub use tokio::task::{JoinError, JoinHandle, JoinSet, spawn, spawn_blocking};
pub use tokio::time::error::Elapsed;
pub use tokio::time::{Instant, Sleep, sleep, sleep_until, timeout};

/// Spawns a task if this thread is inside a runtime, and otherwise drops it. Use this in `Drop`, which must not panic.
pub fn try_spawn(task: impl Future<Output = ()> + Send + 'static) {
    if let Ok(runtime) = tokio::runtime::Handle::try_current() {
        runtime.spawn(task);
    }
}

/// A task that is aborted when this handle is dropped. Awaiting the handle returns the task's output.
#[derive(Debug)]
#[must_use = "dropping the handle aborts the task"]
pub struct AbortOnDrop<T = ()>(JoinHandle<T>);

impl<T: Send + 'static> AbortOnDrop<T> {
    /// Spawns the task.
    pub fn spawn(task: impl Future<Output = T> + Send + 'static) -> Self {
        Self(spawn(task))
    }

    /// Aborts the task now.
    pub fn abort(&self) {
        self.0.abort();
    }
}

impl<T> Future for AbortOnDrop<T> {
    type Output = Result<T, JoinError>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        Pin::new(&mut self.0).poll(cx)
    }
}

impl<T> Drop for AbortOnDrop<T> {
    fn drop(&mut self) {
        self.0.abort();
    }
}
