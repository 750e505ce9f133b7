//! A stream of changes is the difference between the snapshot that its reader last saw and the newest.
//! Nothing is queued for a reader, so a slow one costs one old snapshot at most.

use std::collections::VecDeque;
use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use futures_util::stream::{self, BoxStream};
use futures_util::{Stream, StreamExt, TryStreamExt};
use juju_api_transport::rt::AbortOnDrop;
use tokio::sync::watch;

use super::Change;
use super::health::Health;
use crate::{Error, ErrorKind, Result};

/// A snapshot that can say how it differs from an earlier one.
pub(super) trait State: Clone + Send + Sync + 'static {
    type Change: Send + 'static;

    const SYNCED: Self::Change;

    fn stale(error: Error) -> Self::Change;

    fn health(&self) -> &Health;

    /// Marks it as stale for good.
    fn end(&mut self, error: Error);

    fn contents_since(&self, seen: Option<&Self>, report: &mut dyn FnMut(Self::Change));

    /// The contents' changes, preceded or followed by `Stale` and `Synced` where the health changed.
    fn changes_since(&self, seen: Option<&Self>, report: &mut dyn FnMut(Self::Change)) {
        let (now, before) = (self.health(), seen.map(Self::health));
        let has_failed = before.map_or(!now.is_fresh, |before| before.failures != now.failures);
        let failure = now.last_failure.clone().filter(|_| has_failed).map(Self::stale);
        if !now.is_fresh {
            self.contents_since(seen, report);
            return failure.into_iter().for_each(report);
        }
        failure.into_iter().for_each(&mut *report);
        self.contents_since(seen, report);
        if has_failed || before.is_none_or(|before| !before.is_fresh) {
            report(Self::SYNCED);
        }
    }
}

/// The writing end of a state. Dropping it marks the state as stale for good.
pub(super) struct Publisher<S: State>(pub watch::Sender<S>);

impl<S: State> Publisher<S> {
    pub fn new(state: S) -> Self {
        Self(watch::Sender::new(state))
    }

    pub fn end(&self, error: Error) {
        self.0.send_modify(|state| state.end(error));
    }
}

impl<S: State> Drop for Publisher<S> {
    fn drop(&mut self) {
        self.end(Error::msg(ErrorKind::Closed, "the runtime on which the watch was started has shut down"));
    }
}

/// The reading end of a state. The task that feeds it ends with the last clone.
#[derive(Clone)]
pub(super) struct Subscription<S> {
    states: watch::Receiver<S>,
    _task: Arc<AbortOnDrop>,
}

impl<S: State> Subscription<S> {
    pub fn new(states: watch::Receiver<S>, feed: impl Future<Output = ()> + Send + 'static) -> Self {
        Self { states, _task: Arc::new(AbortOnDrop::spawn(feed)) }
    }

    pub fn snapshot(&self) -> S {
        self.states.borrow().clone()
    }

    pub fn changes(&self) -> Changes<S::Change> {
        let mut subscription = self.clone();
        subscription.states.mark_changed();
        let reader = Reader { subscription, seen: None, due: VecDeque::new() };
        let next = |reader: Option<Reader<S>>| async {
            let mut reader = reader?;
            let change = reader.next().await;
            let rest = change.is_ok().then_some(reader);
            Some((change, rest))
        };
        Changes(stream::unfold(Some(reader), next).fuse().boxed())
    }
}

struct Reader<S: State> {
    subscription: Subscription<S>,
    seen: Option<S>,
    due: VecDeque<S::Change>,
}

impl<S: State> Reader<S> {
    async fn next(&mut self) -> Result<S::Change> {
        loop {
            if let Some(change) = self.due.pop_front() {
                return Ok(change);
            }
            // The first round of a large model must not keep its allocation forever.
            self.due = VecDeque::new();
            let health = self.seen.as_ref().map(S::health).filter(|health| health.has_ended);
            if let Some(error) = health.and_then(Health::error) {
                return Err(error.clone());
            }
            // The publisher marks the end before it goes, so a closed channel has been dealt with above.
            let _ = self.subscription.states.changed().await;
            let now = self.subscription.states.borrow_and_update().clone();
            now.changes_since(self.seen.as_ref(), &mut |change| self.due.push_back(change));
            self.seen = Some(now);
        }
    }
}

/// A stream of changes, from [`LiveModel::changes`](crate::LiveModel::changes) or
/// [`LiveController::changes`](crate::LiveController::changes).
///
/// It begins with everything that exists. A reader that falls behind gets the net change of each thing, and misses
/// the steps between. A transient failure is a `Stale` change; an `Err` is final, and the stream ends after it.
#[must_use]
pub struct Changes<C = Change>(BoxStream<'static, Result<C>>);

impl<C> Changes<C> {
    /// Waits for the next change. This is cancel safe.
    ///
    /// # Errors
    ///
    /// Fails when the watch has ended for good: the model was removed, access was lost or the connection was closed.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Watch;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let mut changes = model.watch(Watch::new()).await?.changes();
    /// while let Some(change) = changes.try_next().await? {
    ///     println!("{change:?}");
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn try_next(&mut self) -> Result<Option<C>> {
        self.0.try_next().await
    }
}

impl<C> Stream for Changes<C> {
    type Item = Result<C>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<C>>> {
        self.0.poll_next_unpin(context)
    }
}

impl<C> fmt::Debug for Changes<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Changes").finish_non_exhaustive()
    }
}
