use std::fmt;
use std::time::Duration;

use juju_api_transport::rt::Instant;

use super::feed::{Feed, Source};
use super::stream::{Publisher, Subscription};
use super::{Changes, ModelSnapshot, Watch};
use crate::connection::Connection;
use crate::model::Model;
use crate::retry::{Breaks, Poll, poll_after};
use crate::types::ErrorCode;
use crate::{Error, Result};

const DEFAULT_POLL: Duration = Duration::from_secs(2);

impl Model {
    /// Reads the model, and keeps a snapshot of it current in the background.
    ///
    /// # Errors
    ///
    /// Fails if the first read does. Later failures mark the snapshot as stale.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// use juju_api::{Change, Diff, Watch};
    ///
    /// let mut changes = model.watch(Watch::new()).await?.changes();
    /// while let Some(change) = changes.try_next().await? {
    ///     if let Change::Unit(Diff::Removed(unit)) = change {
    ///         println!("{} is gone", unit.name);
    ///     }
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn watch(&self, watch: Watch) -> Result<LiveModel> {
        watch.check()?;
        let publisher = Publisher::new(ModelSnapshot::default());
        let (states, sender) = (publisher.0.subscribe(), publisher.0.clone());
        let mut feed = Feed {
            snapshot: ModelSnapshot::default(),
            publish: Box::new(move |snapshot| drop(sender.send_replace(snapshot.clone()))),
            poll: watch.poll.unwrap_or(DEFAULT_POLL),
            always_polls: watch.always_polls,
            limiter: None,
            handover: Default::default(),
        };
        let connection = self.connection().clone();
        let source = feed.sync(&connection).await?;
        Ok(LiveModel(Subscription::new(states, async move { publisher.end(run(feed, &connection, source).await) })))
    }
}

/// Follows and resynchronises until that cannot succeed, and returns the reason.
async fn run(feed: Feed, connection: &Connection, mut source: Source) -> Error {
    let mut resync = Resync { feed, connection, breaks: Breaks::default() };
    loop {
        let synced = Instant::now();
        let error = resync.feed.follow(connection, source).await;
        if error.code() == Some(&ErrorCode::ModelNotFound) {
            return error;
        }
        resync.breaks.worked_since(synced);
        source = match poll_after(error, connection, &mut resync).await {
            Ok(source) => source,
            Err(error) => return error,
        };
    }
}

struct Resync<'a> {
    feed: Feed,
    connection: &'a Connection,
    breaks: Breaks,
}

impl Poll for Resync<'_> {
    type Output = Source;

    async fn read(&mut self) -> Result<Option<Source>> {
        self.feed.sync(self.connection).await.map(Some).map_err(|error| self.feed.handover.explain(error))
    }

    fn failed(&mut self, error: Error) {
        self.connection.leave_if_migrated(&error);
        self.feed.fail(error);
    }

    fn pause(&mut self, _reads: u32) -> Duration {
        self.breaks.next_pause()
    }
}

/// A model's state, kept current in the background. [`Model::watch`] makes one.
///
/// Clones share the work, which ends when the last of them and the last of their streams has been dropped.
#[derive(Clone)]
pub struct LiveModel(Subscription<ModelSnapshot>);

impl LiveModel {
    /// Returns the model as it is now, or as it last was if the snapshot [is stale](ModelSnapshot::is_stale).
    pub fn snapshot(&self) -> ModelSnapshot {
        self.0.snapshot()
    }

    /// Returns a new stream of the model's changes. A slow reader does not hold up the others.
    pub fn changes(&self) -> Changes {
        self.0.changes()
    }
}

impl fmt::Debug for LiveModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let snapshot = self.snapshot();
        (f.debug_struct("LiveModel").field("name", &snapshot.name()))
            .field("is_stale", &snapshot.is_stale())
            .finish_non_exhaustive()
    }
}
