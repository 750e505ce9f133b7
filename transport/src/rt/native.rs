//! The caller's tokio runtime, or a shared one for a caller that has none.

use std::future::{pending, poll_fn};
use std::pin::pin;
use std::sync::LazyLock;
use std::thread::{self, ThreadId};
use std::time::Duration;

use tokio::runtime::{self, EnterGuard, Handle, RuntimeFlavor};
pub use tokio::task::{JoinError, JoinHandle};
pub use tokio::time::{Instant, Sleep};

pub(crate) type RuntimeId = runtime::Id;

struct SharedRuntime {
    handle: Handle,
    thread: ThreadId,
}

static SHARED: LazyLock<SharedRuntime> = LazyLock::new(|| {
    let started = runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| {
        let handle = runtime.handle().clone();
        let thread = thread::Builder::new().name("juju-api".into()).spawn(move || runtime.block_on(pending::<()>()))?;
        Ok(SharedRuntime { handle, thread: thread.thread().id() })
    });
    started.expect("the system should allow a thread for juju-api's runtime")
});

fn enter() -> Option<EnterGuard<'static>> {
    Handle::try_current().is_err().then(|| SHARED.handle.enter())
}

/// Runs a future on this thread, with its sockets, timers and tasks on the shared runtime.
pub fn block_on<F: IntoFuture>(future: F) -> F::Output {
    assert!(thread::current().id() != SHARED.thread, "`block_on` would never return in a callback: use `.await`");
    let _inside = SHARED.handle.enter();
    // Inside another runtime's task, tokio would wait for that task to yield once its budget is spent.
    pollster::block_on(tokio::task::coop::unconstrained(future.into_future()))
}

/// Polls a future of tokio's own, which panics outside a runtime.
pub async fn in_runtime<F: Future>(future: F) -> F::Output {
    let mut future = pin!(future);
    poll_fn(|cx| {
        let _inside = enter();
        future.as_mut().poll(cx)
    })
    .await
}

/// Identifies the runtime on which a task would be spawned now.
pub(crate) fn current_id() -> RuntimeId {
    Handle::try_current().map_or_else(|_| SHARED.handle.id(), |runtime| runtime.id())
}

/// Returns whether tasks run on other threads than this one, as they do for `main` and for blocking callers.
pub(crate) fn is_outside_workers() -> bool {
    let is_elsewhere = |runtime: Handle| {
        runtime.runtime_flavor() == RuntimeFlavor::MultiThread
            || LazyLock::get(&SHARED).is_some_and(|shared| shared.handle.id() == runtime.id())
    };
    tokio::task::try_id().is_none() && Handle::try_current().map_or(true, is_elsewhere)
}

/// Spawns a task.
pub fn spawn<T: Send + 'static>(task: impl Future<Output = T> + Send + 'static) -> JoinHandle<T> {
    let _inside = enter();
    tokio::task::spawn(task)
}

/// Spawns a task if this thread is inside a runtime, or the shared one has started. Otherwise it drops the task.
pub fn try_spawn(task: impl Future<Output = ()> + Send + 'static) {
    if let Some(runtime) = Handle::try_current().ok().or_else(|| Some(LazyLock::get(&SHARED)?.handle.clone())) {
        runtime.spawn(task);
    }
}

/// Runs `work` on a thread that may block.
pub fn spawn_blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    let _inside = enter();
    tokio::task::spawn_blocking(work)
}

/// Waits for this long.
pub fn sleep(duration: Duration) -> Sleep {
    let _inside = enter();
    tokio::time::sleep(duration)
}

/// Waits until this time.
pub fn sleep_until(deadline: Instant) -> Sleep {
    let _inside = enter();
    tokio::time::sleep_until(deadline)
}

/// Fails if the future takes longer than this.
pub fn timeout<F: IntoFuture>(duration: Duration, future: F) -> tokio::time::Timeout<F::IntoFuture> {
    let _inside = enter();
    tokio::time::timeout(duration, future)
}
