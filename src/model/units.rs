//! Adds, lists and inspects units.

use super::journal::Cause;
use super::placement::storage_to_attach;
use crate::compat::is_unit_of_another_model;
use crate::error::invalid;
use crate::model::{Application, Unit};
use crate::options::StrOr;
use crate::tags::{StorageTag, UnitTag};
use crate::types::{AddApplicationUnits, Placement, ScaleApplicationParams, UnitInfo};
use crate::{ErrorKind, Result};

/// How many units to add, and where. See [`Application::add_units`].
#[derive(Clone, Debug)]
#[must_use]
pub struct AddUnits {
    count: u32,
    placement: Vec<String>,
    attach_storage: Vec<String>,
}

impl AddUnits {
    /// Adds this many units, each on a new machine or in a new pod.
    pub fn new(count: u32) -> Self {
        Self { count, placement: Vec::new(), attach_storage: Vec::new() }
    }

    /// Sets where the next unit goes: `3`, `lxd:3`, `lxd` or `zone=z1`. Call it again for more units, or
    /// separate their placements with commas.
    pub fn to(mut self, placement: impl StrOr<Placement>) -> Self {
        self.placement.push(placement.to_string());
        self
    }

    /// Gives the unit storage that another has left, such as `data/0`. Call it again for more. It needs a single unit.
    pub fn attach_storage(mut self, id: impl Into<String>) -> Self {
        self.attach_storage.push(id.into());
        self
    }
}

impl From<u32> for AddUnits {
    fn from(count: u32) -> Self {
        Self::new(count)
    }
}

impl Application {
    /// Lists its units, lowest number first, including any that are being removed.
    ///
    /// # Errors
    ///
    /// An application that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// for unit in application.units().await? {
    ///     println!("{unit}");
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn units(&self) -> Result<Vec<Unit>> {
        self.unit_tags(true).await?.iter().map(|tag| self.model().unit(tag.id())).collect()
    }

    /// Adds units, and returns them.
    ///
    /// On Kubernetes it scales up by that many, and returns none, since the units come into being with their pods.
    ///
    /// # Errors
    ///
    /// An application or a machine that does not exist is [not found](crate::Error::is_not_found). If Juju cannot place
    /// a unit, the error [may have been applied](crate::Error::may_have_been_applied), since the unit stays.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::AddUnits;
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// let units = application.add_units(AddUnits::new(2).to("3").to("lxd:3")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_units(&self, units: impl Into<AddUnits>) -> Result<Vec<Unit>> {
        let (model, AddUnits { count, placement, attach_storage }) = (self.model(), units.into());
        let (placement, storage) = (model.placements(&placement, count)?, storage_to_attach(&attach_storage, count)?);
        if count == 0 {
            return Ok(Vec::new());
        }
        if !model.is_on_kubernetes().await? {
            return self.add_units_on_machines(count, placement, storage).await;
        }
        if !placement.is_empty() {
            return Err(invalid("a unit on Kubernetes has no placement; leave `to` out"));
        }
        let args = ScaleApplicationParams::default().with_application_tag(self.tag().clone());
        let args = args.with_scale_change(count.into()).with_attach_storage(storage);
        let before = model.before_change().await?;
        let outcome = model.connection.application()?.scale_applications([args]).one().await;
        before.record_units(&outcome, self.name(), &Cause::UnitsAdded { of: self.name().into() }, true);
        outcome.map(|_| Vec::new())
    }

    pub(super) async fn add_units_on_machines(
        &self,
        count: u32,
        placement: Vec<Placement>,
        storage: Vec<StorageTag>,
    ) -> Result<Vec<Unit>> {
        let model = self.model();
        let args = AddApplicationUnits::default().with_application(self.name()).with_num_units(count.into());
        let args = args.with_attach_storage(storage);
        model.check_machines_exist(&placement).await?;
        if model.release().adds_units_to_subordinates() {
            let info = model.connection.application()?.__optional().applications_info([self.tag()]).one().await;
            // The call that follows reports any other failure.
            if info.is_ok_and(|info| !info.principal) {
                return Err(invalid(format!("{self} is a subordinate, whose units come with those of its principals")));
            }
        }
        let is_placed = !placement.is_empty();
        let before = model.before_change().await?;
        let names = model.connection.application()?.add_units(&args.with_placement(placement)).await.map_err(|error| {
            // A unit that Juju cannot place stays, as do those before it.
            let may_remain = is_placed && error.kind() == ErrorKind::Refused && !error.is_unauthorized();
            if may_remain { error.with_applied(true) } else { error }
        });
        before.record_units(&names, self.name(), &Cause::UnitsAdded { of: self.name().into() }, true);
        names?.iter().map(|name| model.unit(name)).collect()
    }

    /// Returns the tags of its units, lowest number first.
    pub(super) async fn unit_tags(&self, with_dying: bool) -> Result<Vec<UnitTag>> {
        let status = self.model().status_with_application(self.name()).await?;
        let units = status.units_of(self.name()).filter(|(_, unit)| {
            with_dying || (unit.agent_status.life.is_alive() && unit.workload_status.life.is_alive())
        });
        let mut tags = units.map(|(name, _)| UnitTag::new(name)).collect::<Result<Vec<_>, _>>()?;
        tags.sort_by_key(UnitTag::number);
        Ok(tags)
    }
}

impl Unit {
    /// Returns its machine, addresses, ports, leadership and relation data, as `juju show-unit` does.
    ///
    /// A relation's `application_data` is that of the application at its far end. On Juju 4.1 it is empty unless that
    /// application has a unit in this model.
    ///
    /// # Errors
    ///
    /// A unit that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// println!("{}", unit.info().await?.public_address);
    /// # Ok(()) }
    /// ```
    pub async fn info(&self) -> Result<UnitInfo> {
        let tag = self.tag().await?;
        let mut info = self.model().connection.application()?.units_info([tag]).one().await?;
        if self.model().release().unit_info_has_own_application_data() {
            self.fetch_far_application_data(&mut info).await?;
        }
        Ok(info)
    }

    /// Takes each relation's application data from the info of a unit at its far end.
    async fn fetch_far_application_data(&self, info: &mut UnitInfo) -> Result<()> {
        let client = self.model().connection.application()?.__optional();
        // A peer relation has only one application.
        let is_peer = |unit: &UnitTag| unit.application() == *self.application().tag();
        for relation in &mut info.relation_data {
            let far_unit = relation.unit_relation_data.keys().find_map(|name| UnitTag::new(name).ok());
            let far_info = match far_unit {
                Some(unit) if is_peer(&unit) => continue,
                Some(unit) => match client.units_info([unit]).one().await {
                    Err(error) if error.is_unsupported() => continue,
                    Err(error) if error.is_not_found() || is_unit_of_another_model(&error) => UnitInfo::default(),
                    outcome => outcome?,
                },
                None if relation.endpoint == relation.related_endpoint => continue,
                None => UnitInfo::default(),
            };
            let same = far_info.relation_data.into_iter().find(|it| it.relation_id == relation.relation_id);
            relation.application_data = same.map(|it| it.application_data).unwrap_or_default();
        }
        Ok(())
    }
}
