//! Live state: a snapshot that keeps itself current, and a stream of its changes.
//!
//! [`Model::watch`](crate::Model::watch) returns a [`LiveModel`], and [`Controller::watch`](crate::Controller::watch) a
//! [`LiveController`]. Both use Juju's watcher where there is one, poll on Juju 4, and resynchronise after a failure.
//!
//! ```no_run
//! use juju_api::live::{Change, Watch};
//!
//! # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
//! let live = model.watch(Watch::new()).await?;
//! println!("{} units", live.snapshot().units().count());
//! let mut changes = live.changes();
//! while let Some(change) = changes.try_next().await? {
//!     if let Change::Unit(unit) = change {
//!         println!("{} is {}", unit.latest().name, unit.latest().workload.status);
//!     }
//! }
//! # Ok(()) }
//! ```

mod change;
mod controller;
mod entities;
mod feed;
mod fleet;
mod health;
mod mirror;
mod model;
mod polled;
mod rate_limiter;
mod snapshot;
mod stream;
mod tree;

use std::time::Duration;

pub use self::change::{Change, Diff};
pub use self::controller::{ControllerChange, ControllerSnapshot, LiveController, WatchedModel};
pub use self::entities::{
    ApplicationSnapshot, MachineSnapshot, OfferSnapshot, RelationSnapshot, RemoteApplicationSnapshot, StatusSnapshot,
    UnitSnapshot,
};
pub use self::model::LiveModel;
pub use self::snapshot::ModelSnapshot;
pub use self::stream::Changes;
use crate::Result;
use crate::error::invalid;

/// How [`Model::watch`](crate::Model::watch) and [`Controller::watch`](crate::Controller::watch) keep up.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Watch {
    poll: Option<Duration>,
    always_polls: bool,
    concurrency: Option<usize>,
    max_connections: Option<usize>,
}

impl Watch {
    /// Uses the controller's watcher where there is one, and polls the status on Juju 4.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the pause between two polls of a model, and between two listings of a controller's models.
    ///
    /// The default is 2 seconds for one model, and 10 seconds for a controller.
    pub fn poll_every(mut self, pause: Duration) -> Self {
        self.poll = Some(pause);
        self
    }

    /// Polls even where there is a watcher. Only a status tells that an agent is `lost` or `down`.
    pub fn always_poll(mut self) -> Self {
        self.always_polls = true;
        self
    }

    /// Sets how many of a controller's models may be logging in or being read at once. The default is 8.
    pub fn concurrency(mut self, models: usize) -> Self {
        self.concurrency = Some(models);
        self
    }

    /// Sets how many of a controller's models may keep a connection open. Each of the others logs in for every poll.
    ///
    /// By default, all the watches of a process share 40% of its limit on open files.
    pub fn max_connections(mut self, models: usize) -> Self {
        self.max_connections = Some(models);
        self
    }

    fn check(&self) -> Result<()> {
        if self.poll == Some(Duration::ZERO) {
            return Err(invalid("`Watch::poll_every` needs a pause that is longer than zero"));
        }
        if self.concurrency == Some(0) {
            return Err(invalid("`Watch::concurrency` must be at least 1"));
        }
        Ok(())
    }
}
