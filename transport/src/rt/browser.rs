//! The page's event loop. JavaScript's values are wrapped to be `Send`, which holds since a page has one thread.

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{AbortHandle, abortable};
use gloo_timers::future::TimeoutFuture;
use send_wrapper::SendWrapper;
use tokio::sync::oneshot;
pub use web_time::Instant;

/// `setTimeout` fires at once if it is given more milliseconds than this.
const LONGEST_TIMER: u128 = i32::MAX as u128;
const FAR_FUTURE: Duration = Duration::from_secs(30 * 365 * 86_400);

/// A page has one event loop.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct RuntimeId;

pub(crate) fn current_id() -> RuntimeId {
    RuntimeId
}

pub(crate) fn is_outside_workers() -> bool {
    false
}

/// Returns the future, which needs no runtime here.
pub fn in_runtime<F: Future>(future: F) -> F {
    future
}

/// A running task. Awaiting it returns the task's output, and dropping it lets the task go on.
#[derive(Debug)]
pub struct JoinHandle<T> {
    output: oneshot::Receiver<T>,
    task: AbortHandle,
}

/// The task was aborted.
pub type JoinError = oneshot::error::RecvError;

impl<T> JoinHandle<T> {
    /// Ends the task at its next pause.
    pub fn abort(&self) {
        self.task.abort();
    }
}

impl<T> Future for JoinHandle<T> {
    type Output = Result<T, JoinError>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        self.output.poll_unpin(cx)
    }
}

/// Spawns a task.
pub fn spawn<T: Send + 'static>(task: impl Future<Output = T> + Send + 'static) -> JoinHandle<T> {
    let ((sender, output), (work, task)) = (oneshot::channel(), abortable(task));
    wasm_bindgen_futures::spawn_local(work.map(|outcome| drop(outcome.map(|value| sender.send(value)))));
    JoinHandle { output, task }
}

/// Spawns a task.
pub fn try_spawn(task: impl Future<Output = ()> + Send + 'static) {
    wasm_bindgen_futures::spawn_local(task);
}

/// Runs `work` as a task, since there is no other thread.
pub fn spawn_blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    spawn(async { work() })
}

/// A future that is ready at its deadline.
pub struct Sleep {
    deadline: Instant,
    timer: Option<SendWrapper<TimeoutFuture>>,
}

impl Sleep {
    /// Returns the deadline.
    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    /// Moves the deadline.
    pub fn reset(mut self: Pin<&mut Self>, deadline: Instant) {
        *self = sleep_until(deadline);
    }
}

impl Future for Sleep {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        loop {
            let left = self.deadline.saturating_duration_since(Instant::now());
            // Even a pause of zero waits for one timer, or a loop of them would freeze the page.
            let milliseconds = (left.as_millis() + 1).min(LONGEST_TIMER) as u32;
            let timer = self.timer.get_or_insert_with(|| SendWrapper::new(TimeoutFuture::new(milliseconds)));
            ready!(timer.poll_unpin(cx));
            self.timer = None;
            if Instant::now() >= self.deadline {
                return Poll::Ready(());
            }
        }
    }
}

impl fmt::Debug for Sleep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sleep").finish_non_exhaustive()
    }
}

/// Waits for this long.
pub fn sleep(duration: Duration) -> Sleep {
    sleep_until(Instant::now() + duration.min(FAR_FUTURE))
}

/// Waits until this time.
pub fn sleep_until(deadline: Instant) -> Sleep {
    Sleep { deadline, timer: None }
}

/// The time of a [`timeout`] is up.
#[derive(Debug)]
pub struct Elapsed;

/// Fails if the future takes longer than this.
pub async fn timeout<F: IntoFuture>(duration: Duration, future: F) -> Result<F::Output, Elapsed> {
    tokio::select! {
        biased;
        output = future => Ok(output),
        () = sleep(duration) => Err(Elapsed),
    }
}
