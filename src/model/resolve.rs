//! Lets units continue after a failed hook.

use super::journal::Cause;
use super::{Model, Unit};
use crate::Result;
use crate::names::application_of;
use crate::tags::Tag;
use crate::types::{Entities, Status, UnitsResolved};

/// What to do about a failed hook. See [`Unit::resolve`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Resolve {
    no_retry: bool,
}

impl Resolve {
    /// Runs the hook again.
    pub fn new() -> Self {
        Self::default()
    }

    /// Continues as if the hook had succeeded.
    pub fn no_retry(mut self) -> Self {
        self.no_retry = true;
        self
    }
}

impl Unit {
    /// Marks a failed hook as resolved, so that the unit continues.
    ///
    /// # Errors
    ///
    /// Juju refuses a unit that is not in error.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Resolve;
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// unit.resolve(Resolve::new().no_retry()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn resolve(&self, how: Resolve) -> Result<()> {
        let tag = self.tag().await?;
        let cause = Cause::Resolved { unit: tag.id().into() };
        let units = Entities::default().with_entities([Tag::from(tag)]);
        let args = UnitsResolved::default().with_tags(units).with_retry(!how.no_retry);
        let before = self.model().before_change().await?;
        let outcome = self.model().connection.application()?.resolve_unit_errors(&args).one().await;
        before.record(&outcome, [(self.application().name().into(), cause)], true);
        outcome
    }
}

impl Model {
    /// Marks the failed hook of every unit that has one as resolved. It succeeds if there is none.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `write` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Resolve;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.resolve_all(Resolve::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn resolve_all(&self, how: Resolve) -> Result<()> {
        let args = UnitsResolved::default().with_all(true).with_retry(!how.no_retry);
        let before = self.before_change().await?;
        let failed = before.status().into_iter().flat_map(|status| status.units());
        let causes: Vec<_> = (failed.filter(|(_, unit)| unit.workload_status.status == Status::Error))
            .map(|(name, _)| (application_of(name).into(), Cause::Resolved { unit: name.into() }))
            .collect();
        // Juju reports on no unit by itself.
        let outcome = self.connection.application()?.resolve_unit_errors(&args).await.map(drop);
        before.record(&outcome, causes, true);
        outcome
    }
}
