//! Keeps one model's snapshot current for as long as one socket lasts.

use std::convert::Infallible;
use std::future::ready;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use juju_api_transport::rt::{sleep, timeout};

use super::mirror::Mirror;
use super::rate_limiter::RateLimiter;
use super::snapshot::{Contents, ModelSnapshot};
use crate::compat::Handover;
use crate::connection::{Connection, ConnectionState, errors};
use crate::error::precondition;
use crate::facades::AllWatcher;
use crate::types::{Delta, ErrorCode, StatusParams};
use crate::{Error, ErrorKind, Result};

/// A poll that takes longer than this, including its wait for the rate limiter, leaves the snapshot stale meanwhile.
const OVERDUE_AFTER: Duration = Duration::from_secs(30);
/// The watcher's first batch has no deadline of its own, since it comes from the same call as the rest.
const FIRST_BATCH_WITHIN: Duration = Duration::from_secs(300);

pub(super) struct Feed {
    pub snapshot: ModelSnapshot,
    pub publish: Box<dyn Fn(&ModelSnapshot) + Send + Sync>,
    pub poll: Duration,
    pub always_polls: bool,
    /// Shared with the controller's other models.
    pub limiter: Option<Arc<RateLimiter>>,
    pub handover: Handover,
}

pub(super) enum Source {
    Watcher(Box<(AllWatcher, Mirror)>),
    Polling,
}

impl Feed {
    /// Replaces the contents with a whole new reading, so that whatever vanished meanwhile is gone.
    pub async fn sync(&mut self, connection: &Connection) -> Result<Source> {
        if self.handover.is_underway() {
            self.update(read_status(connection).await?)?;
            if self.handover.is_underway() {
                return Ok(Source::Polling);
            }
        }
        if !self.always_polls && connection.served_facades().contains_key("AllWatcher") {
            match self.start_watcher(connection).await {
                Err(error) if error.is_unsupported() || self.always_polls => {}
                outcome => return outcome,
            }
        }
        self.update(read_status(connection).await?)?;
        Ok(Source::Polling)
    }

    async fn start_watcher(&mut self, connection: &Connection) -> Result<Source> {
        let mut watcher = connection.client()?.watch_all().await?;
        let late = |_| errors::timeout(format!("the watcher sent nothing within {FIRST_BATCH_WITHIN:?}"));
        let deltas = timeout(FIRST_BATCH_WITHIN, next_batch(&mut watcher)).await.map_err(late)??;
        let mut mirror = Mirror::default();
        self.apply(&mut mirror, deltas)?;
        Ok(Source::Watcher(Box::new((watcher, mirror))))
    }

    /// Follows the model until that fails, and returns the reason.
    pub async fn follow(&mut self, connection: &Connection, source: Source) -> Error {
        let Err(error) = tokio::select! {
            biased;
            // A call would silently wait for the next socket.
            error = loss_of(connection) => Err(error),
            ended = self.keep_up(connection, source) => ended,
        };
        self.handover.explain(error)
    }

    async fn keep_up(&mut self, connection: &Connection, source: Source) -> Result<Infallible> {
        if let Source::Watcher(watching) = source {
            let (mut watcher, mut mirror) = *watching;
            // A watcher may fall silent when its model leaves, so a migration is followed by polling.
            while !self.handover.is_underway() {
                let deltas = next_batch(&mut watcher).await?;
                self.apply(&mut mirror, deltas)?;
            }
        }
        let limiter = self.limiter.clone();
        // Models that were first read together must not be polled together ever after.
        let mut pause = if limiter.is_some() { self.poll / 1000 * fastrand::u32(1..=1000) } else { self.poll };
        loop {
            sleep(std::mem::replace(&mut pause, self.poll)).await;
            let read = async {
                match &limiter {
                    Some(limiter) => limiter.run(read_status(connection)).await,
                    None => read_status(connection).await,
                }
            };
            let contents = unless_overdue(read, |error| self.fail(error)).await?;
            self.update(contents)?;
        }
    }

    fn apply(&mut self, mirror: &mut Mirror, deltas: Vec<Delta>) -> Result<()> {
        mirror.apply(deltas);
        if let Some(decode_error) = &mirror.decode_error {
            tracing::warn!(%decode_error, "polling the status from now on");
            self.always_polls = true;
            return Err(Error::msg(ErrorKind::BadReply, decode_error.to_string()));
        }
        self.update(mirror.contents.clone())?;
        if mirror.is_removed {
            return Err(precondition(ErrorCode::ModelNotFound, "the model has been removed"));
        }
        Ok(())
    }

    fn update(&mut self, contents: Contents) -> Result<()> {
        self.handover.check(&contents.status.status, &contents.status.message)?;
        self.snapshot.contents = contents;
        self.snapshot.health.is_fresh = true;
        (self.publish)(&self.snapshot);
        Ok(())
    }

    pub fn fail(&mut self, error: Error) {
        tracing::debug!(%error, model = self.snapshot.name(), "live state is stale");
        self.snapshot.health.fail(error);
        (self.publish)(&self.snapshot);
    }
}

async fn read_status(connection: &Connection) -> Result<Contents> {
    Ok(Contents::from(&connection.client()?.full_status(&StatusParams::default()).await?))
}

async fn next_batch(watcher: &mut AllWatcher) -> Result<Vec<Delta>> {
    watcher.try_next().await?.ok_or_else(|| Error::msg(ErrorKind::Other, "the watcher has ended"))
}

/// Awaits `read`, and calls `on_overdue` if it is slow.
pub(super) async fn unless_overdue<T>(read: impl Future<Output = T>, on_overdue: impl FnOnce(Error)) -> T {
    let mut read = pin!(read);
    if let Ok(outcome) = timeout(OVERDUE_AFTER, &mut read).await {
        return outcome;
    }
    on_overdue(errors::timeout(format!("no answer within {OVERDUE_AFTER:?}")));
    read.await
}

/// Waits until the connection has no socket, and returns the reason.
pub(super) async fn loss_of(connection: &Connection) -> Error {
    match connection.states().filter(|state| ready(!state.is_connected())).next().await {
        Some(ConnectionState::Reconnecting { cause, .. } | ConnectionState::Failed(cause)) => cause,
        _ => errors::closed(),
    }
}
