//! The past statuses of a model and of what is in it, as `juju show-status-log` prints them.
//!
//! ```no_run
//! use juju_api::model::history::History;
//!
//! # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
//! for entry in unit.status_history(History::last(50)).await? {
//!     println!("{:?} {} {}: {}", entry.since, entry.kind, entry.status, entry.info);
//! }
//! # Ok(()) }
//! ```

use super::{Application, Machine, Model, Unit};
use crate::Result;
use crate::error::not_found;
use crate::tags::Tag;
use crate::types::{DetailedStatus, StatusHistoryFilter, StatusHistoryRequest, Timestamp};

/// How far back to read.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct History(Extent);

#[derive(Clone, Copy, Debug)]
enum Extent {
    Last(u32),
    Since(Timestamp),
}

impl History {
    /// The newest entries, up to this many.
    pub fn last(count: u32) -> Self {
        Self(Extent::Last(count))
    }

    /// The entries since this time, which may be a `SystemTime`, by the controller's clock.
    pub fn since(time: impl Into<Timestamp>) -> Self {
        Self(Extent::Since(time.into()))
    }

    /// Reads each kind of history that an entity has, and merges them.
    async fn read(self, model: &Model, tag: Tag, kinds: &[&str]) -> Result<Vec<DetailedStatus>> {
        let filter = match self.0 {
            Extent::Last(0) => return Ok(Vec::new()),
            Extent::Last(count) => StatusHistoryFilter::default().with_size(count.into()),
            Extent::Since(time) => StatusHistoryFilter::default().with_date(time),
        };
        let request = StatusHistoryRequest::default().with_tag(tag.clone()).with_filter(filter);
        let mut entries = Vec::new();
        // Juju 4 takes one request in a call.
        for kind in kinds {
            let request = request.clone().with_history_kind(*kind);
            let history = model.connection.client()?.status_history([request]).one().await?;
            if let Some(error) = history.error {
                return Err(error.into());
            }
            entries.extend(history.statuses);
        }
        // Juju 4 answers for a missing entity as for one with no history.
        if entries.is_empty() && model.lacks(&tag).await {
            return Err(not_found(format!("{} {:?} not found", tag.kind(), tag.id())));
        }
        entries.sort_by_key(|entry| entry.since);
        if let Extent::Last(count) = self.0 {
            entries.drain(..entries.len().saturating_sub(count as usize));
        }
        Ok(entries)
    }
}

impl Model {
    /// Returns the past statuses of the model itself, oldest first.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `read` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::history::History;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let entries = model.status_history(History::last(20)).await?;
    /// # Ok(()) }
    /// ```
    pub async fn status_history(&self, extent: History) -> Result<Vec<DetailedStatus>> {
        extent.read(self, self.tag().into(), &["model"]).await
    }
}

impl Application {
    /// Returns the past statuses that its leader has set, oldest first.
    ///
    /// # Errors
    ///
    /// An application that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::history::History;
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// let entries = application.status_history(History::last(20)).await?;
    /// # Ok(()) }
    /// ```
    pub async fn status_history(&self, extent: History) -> Result<Vec<DetailedStatus>> {
        extent.read(self.model(), self.tag().into(), &["application"]).await
    }
}

impl Unit {
    /// Returns its past statuses, oldest first. Each has the `kind` `workload`, or `juju-unit` for the agent's.
    ///
    /// # Errors
    ///
    /// A unit that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::history::History;
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// let entries = unit.status_history(History::last(20)).await?;
    /// # Ok(()) }
    /// ```
    pub async fn status_history(&self, extent: History) -> Result<Vec<DetailedStatus>> {
        extent.read(self.model(), self.tag().await?.into(), &["workload", "juju-unit"]).await
    }
}

impl Machine {
    /// Returns its past statuses, oldest first. Each has the `kind` `machine` or `container`, with `juju-` in front for
    /// the agent's.
    ///
    /// # Errors
    ///
    /// A machine that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::history::History;
    /// # async fn example(machine: juju_api::Machine) -> juju_api::Result<()> {
    /// let entries = machine.status_history(History::last(20)).await?;
    /// # Ok(()) }
    /// ```
    pub async fn status_history(&self, extent: History) -> Result<Vec<DetailedStatus>> {
        let is_container = self.tag().parent().is_some();
        let kinds = if is_container { ["container", "juju-container"] } else { ["machine", "juju-machine"] };
        extent.read(self.model(), self.tag().into(), &kinds).await
    }
}
