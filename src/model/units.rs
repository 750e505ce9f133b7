//! Adding units, scaling, and looking after one unit.

use super::codes::with_usual_code;
use crate::Result;
use crate::error::invalid;
use crate::model::{Application, Model, Remove, Unit};
use crate::tags::{Tag, UnitTag};
use crate::types::{
    AddApplicationUnits, Entities, ErrorCode, ModelType, Placement, ScaleApplicationParams, ServerError, UnitInfo,
    UnitsResolved,
};

/// How many units to add, and where. See [`Application::add_units`].
#[derive(Clone, Debug)]
#[must_use]
pub struct AddUnits {
    count: u32,
    placement: Vec<String>,
}

impl AddUnits {
    /// This many, each on a new machine.
    pub fn new(count: u32) -> Self {
        Self { count, placement: Vec::new() }
    }

    /// Where the next unit goes: `3`, `lxd:3`, `lxd` or `zone=z1`. Call it once for each unit to place.
    pub fn to(mut self, placement: impl ToString) -> Self {
        self.placement.push(placement.to_string());
        self
    }
}

impl From<u32> for AddUnits {
    fn from(count: u32) -> Self {
        Self::new(count)
    }
}

/// What to do about a failed hook. See [`Unit::resolve`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Resolve {
    no_retry: bool,
}

impl Resolve {
    /// Run the hook again.
    pub fn new() -> Self {
        Self::default()
    }

    /// Carry on as if the hook had succeeded.
    pub fn no_retry(mut self) -> Self {
        self.no_retry = true;
        self
    }
}

impl Model {
    pub(super) fn placements(&self, texts: &[String], units: u32) -> Result<Vec<Placement>> {
        let placements = texts.iter().map(|text| self.placement(text)).collect::<Result<Vec<_>>>()?;
        if placements.len() > units as usize {
            return Err(invalid(format!("there are more placements ({}) than units ({units})", placements.len())));
        }
        Ok(placements)
    }

    pub(super) fn placement(&self, text: &str) -> Result<Placement> {
        let placement: Placement = text.parse()?;
        // Juju 4 would take the model's UUID for a kind of container.
        Ok(if self.major() >= 4 { placement } else { placement.in_model(&self.tag) })
    }
}

impl Application {
    /// Its units, lowest number first, including any that are being removed.
    pub async fn units(&self) -> Result<Vec<Unit>> {
        self.unit_tags(true).await?.iter().map(|tag| self.model().unit(tag.id())).collect()
    }

    /// Adds units on machines, and gives them. On Kubernetes use [`scale`](Self::scale).
    pub async fn add_units(&self, units: impl Into<AddUnits>) -> Result<Vec<Unit>> {
        let (model, AddUnits { count, placement }) = (self.model(), units.into());
        let placement = model.placements(&placement, count)?;
        if count == 0 {
            return Ok(Vec::new());
        }
        let args = AddApplicationUnits::default().with_application(self.name()).with_num_units(count.into());
        let names = model.connection.application()?.add_units(&args.with_placement(placement)).await?;
        names.iter().map(|name| model.unit(name)).collect()
    }

    /// Starts bringing the application to this many units.
    ///
    /// On machines it adds units, or removes those with the highest numbers as [`Remove::new`] would.
    pub async fn scale(&self, units: u32) -> Result<()> {
        if self.model().model_type().await? == ModelType::Caas {
            let args =
                ScaleApplicationParams::default().with_application_tag(self.tag().clone()).with_scale(units.into());
            return self
                .model()
                .connection
                .application()?
                .scale_applications([args])
                .one()
                .await
                .map(drop)
                .map_err(with_usual_code);
        }
        let alive = self.unit_tags(false).await?;
        match alive.get(units as usize..) {
            Some(surplus) => self.model().start_removing_units(surplus, &Remove::new()).await,
            None => self.add_units(units - alive.len() as u32).await.map(drop),
        }
    }

    async fn unit_tags(&self, with_dying: bool) -> Result<Vec<UnitTag>> {
        let (status, name) = (self.model().status().await?, self.name());
        if !status.applications.contains_key(name) {
            return Err(ServerError::new(ErrorCode::NotFound, format!("application {name:?} not found")).into());
        }
        let units = status.units_of(name).filter(|(_, unit)| {
            with_dying || (unit.agent_status.life.is_alive() && unit.workload_status.life.is_alive())
        });
        let mut tags = units.map(|(name, _)| UnitTag::new(name)).collect::<Result<Vec<_>, _>>()?;
        tags.sort_by_key(UnitTag::number);
        Ok(tags)
    }
}

impl Unit {
    /// Its machine, addresses, ports and leadership, and the data of its relations, as `juju show-unit` gives them.
    pub async fn info(&self) -> Result<UnitInfo> {
        let tag = self.tag().await?;
        self.model().connection.application()?.units_info([tag]).one().await
    }

    /// Lets a unit whose hook failed go on.
    pub async fn resolve(&self, how: Resolve) -> Result<()> {
        let units = Entities::default().with_entities([Tag::from(self.tag().await?)]);
        let args = UnitsResolved::default().with_tags(units).with_retry(!how.no_retry);
        self.model().connection.application()?.resolve_unit_errors(&args).one().await
    }
}
