//! Brings an application to a number of units.

use std::collections::BTreeSet;

use super::journal::Cause;
use super::{Application, Remove};
use crate::Result;
use crate::error::{BulkError, not_found};
use crate::retry::retry_briefly;
use crate::tags::UnitTag;
use crate::types::{ModelType, ScaleApplicationParams};

impl Application {
    /// Starts bringing the application to this many units.
    ///
    /// On machines it adds units, or removes those with the highest numbers as [`Remove::new`] would. If another
    /// client scales up at the same time, each removes the units that it added beyond the number.
    ///
    /// # Errors
    ///
    /// An application that does not exist is [not found](crate::Error::is_not_found). If some units cannot be removed,
    /// the error holds a [`BulkError`](crate::error::BulkError).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::{Goal, Wait};
    /// # async fn example(model: juju_api::Model, application: juju_api::Application) -> juju_api::Result<()> {
    /// application.scale(3).await?;
    /// model.wait(Wait::goals([Goal::new(&application).units(3)])).await?;
    /// # Ok(()) }
    /// ```
    pub async fn scale(&self, units: u32) -> Result<()> {
        let model = self.model();
        if model.model_type().await? == ModelType::Caas {
            let args =
                ScaleApplicationParams::default().with_application_tag(self.tag().clone()).with_scale(units.into());
            let before = model.before_change().await?;
            let outcome = model.connection.application()?.scale_applications([args]).one().await;
            let shrinks = before.status().is_some_and(|status| status.units_of(self.name()).count() > units as usize);
            let of = self.name().into();
            let cause = if shrinks { Cause::UnitsRemoved { of } } else { Cause::UnitsAdded { of } };
            before.record_units(&outcome, self.name(), &cause, true);
            return outcome.map(drop);
        }
        let alive = self.unit_tags(false).await?;
        if let Some(surplus) = alive.get(units as usize..) {
            return self.remove_surplus(surplus).await;
        }
        let added = self.add_units_on_machines(units - alive.len() as u32, Vec::new(), Vec::new()).await?;
        let added: Vec<_> = added.into_iter().filter_map(|unit| unit.tag).collect();
        let settled = async { self.remove_surplus(&self.own_surplus(&added, units as usize).await?).await };
        settled.await.map_err(|error| error.context("added units, but cannot confirm their number").with_applied(true))
    }

    /// Returns the units in `added` that are not among the `wanted` lowest. Every client agrees on which those are.
    async fn own_surplus(&self, added: &[UnitTag], wanted: usize) -> Result<Vec<UnitTag>> {
        let own: BTreeSet<_> = added.iter().filter_map(UnitTag::number).collect();
        let (Some(&first), Some(&last)) = (own.first(), own.last()) else { return Ok(Vec::new()) };
        // A number between two of ours is another client's unit, which may take a moment to appear.
        let all_visible = || async {
            let alive = self.unit_tags(false).await?;
            let visible =
                alive.iter().filter_map(UnitTag::number).filter(|number| (first..=last).contains(number)).count();
            if visible == (first..=last).count() { Ok(alive) } else { Err(not_found("a unit is missing")) }
        };
        let alive = match retry_briefly(all_visible, |error| error.is_not_found()).await {
            Err(error) if error.is_not_found() => self.unit_tags(false).await?,
            alive => alive?,
        };
        Ok(alive.into_iter().skip(wanted).filter(|unit| added.contains(unit)).collect())
    }

    /// Another client may have removed the same units already.
    async fn remove_surplus(&self, units: &[UnitTag]) -> Result<()> {
        let results = self.model().start_removing_units(units, &Remove::new()).await?;
        let results = results
            .into_iter()
            .map(|result| result.or_else(|error| if error.is_not_found() { Ok(()) } else { Err(error) }));
        BulkError::check(results.collect()).map(drop)
    }
}
