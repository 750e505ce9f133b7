//! Tasks and time. Every crate of `juju-api` reaches the async runtime through this module, whose names and behaviour
//! are tokio's.

#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod platform;

use std::pin::Pin;
use std::task::{Context, Poll};

pub use self::platform::*;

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
