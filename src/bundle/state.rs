//! Reads the part of a model that a bundle is compared with.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use futures_util::{StreamExt, stream};

use super::spec::{ApplicationSpec, Spec};
use crate::Result;
use crate::compat::base_of_series;
use crate::controller::Controller;
use crate::error::precondition;
use crate::model::{ConfigOption, Model, ModelCharm};
use crate::tags::{ApplicationTag, MachineTag, Tag, UnitTag};
use crate::types::{
    ApplicationGet, Base, Constraints, ErrorCode, FullStatus, MachineStatus, Map, ModelType, OfferUserDetails,
    Resource, Text,
};

/// How many calls are in flight at most.
pub const CONCURRENCY: usize = 16;

/// The model has this annotation while an apply has added machines that may have no units yet. It lists the idle
/// machines from before, so that a plan after an interruption can tell which are the apply's own.
pub const MARK: &str = "bundle-apply-unfinished";
const MARK_PREFIX: &str = "other idle machines:";

/// Awaits a few futures at a time, and returns their outputs in order.
pub async fn all<F: Future>(futures: Vec<F>) -> Vec<F::Output> {
    stream::iter(futures).buffered(CONCURRENCY).collect().await
}

pub struct State {
    pub status: FullStatus,
    /// Those of the bundle's applications that exist.
    pub applications: BTreeMap<String, Present>,
    annotations: HashMap<String, Map<Text>>,
    /// The users of the bundle's offers that exist.
    pub offer_users: BTreeMap<String, Vec<OfferUserDetails>>,
    /// What [`MARK`] says.
    mark: Option<Text>,
}

pub struct Present {
    pub charm: ModelCharm,
    pub config: Map<ConfigOption>,
    pub constraints: Constraints,
    /// Empty unless the bundle names some.
    pub resources: Vec<Resource>,
}

/// A principal unit that is not being removed.
pub struct LiveUnit<'a> {
    pub name: &'a str,
    pub number: u64,
    /// Empty until Juju has placed it.
    pub machine: &'a str,
}

/// The model's controller, which has its offers.
pub struct Offers {
    pub controller: Controller,
    /// `owner/name`.
    pub model: String,
}

impl Offers {
    pub async fn open(model: &Model) -> Result<Self> {
        let controller = model.open_controller().await?;
        let info = controller.model_info(model.tag().id()).await?;
        Ok(Self { controller, model: format!("{}/{}", info.qualifier, info.name) })
    }

    pub fn url(&self, offer: &str) -> String {
        format!("{}.{offer}", self.model)
    }
}

impl State {
    pub async fn read(model: &Model, spec: &Spec, offers: Option<&Offers>) -> Result<Self> {
        let status = model.status_without_storage().await?;
        let (mut tags, mut reads) = (vec![Tag::from(model.tag())], Vec::new());
        for (name, wanted) in &spec.applications {
            let Some(application) = status.applications.get(name) else { continue };
            if !application.life.is_alive() {
                return Err(precondition(
                    ErrorCode::TryAgain,
                    format!("{name} is being removed; plan again when it is gone"),
                ));
            }
            tags.push(ApplicationTag::new(name)?.into());
            reads.push(Present::read(model, name, wanted));
        }
        if spec.machines.values().any(|machine| !machine.annotations.is_empty()) {
            for id in status.machines.keys() {
                tags.push(MachineTag::new(id)?.into());
            }
        }
        let annotations = model.connection().annotations()?.get(&tags);
        let (applications, annotations) = tokio::join!(all(reads), annotations);
        let applications = applications.into_iter().collect::<Result<_>>()?;
        let mut by_id = HashMap::new();
        for (tag, found) in tags.iter().zip(annotations?) {
            by_id.insert(tag.id().to_string(), found?.annotations);
        }
        let mut offer_users = BTreeMap::new();
        for application in spec.applications.values() {
            for (name, offer) in &application.offers {
                if let Some(offers) = offers.filter(|_| !offer.access.is_empty() && status.offers.contains_key(name)) {
                    offer_users.insert(name.clone(), offers.controller.offer_info(offers.url(name)).await?.users);
                }
            }
        }
        let mark = by_id.remove(model.tag().id()).and_then(|mut annotations| annotations.remove(MARK));
        Ok(Self { status, applications, annotations: by_id, offer_users, mark })
    }

    pub fn is_kubernetes(&self) -> bool {
        self.status.model.r#type == ModelType::Caas
    }

    /// Returns an annotation of the application or machine with this name.
    pub fn annotation(&self, entity: &str, key: &str) -> Option<&str> {
        Some(self.annotations.get(entity)?.get(key)?)
    }

    /// Returns an application's units, lowest number first.
    pub fn units(&self, application: &str) -> Vec<LiveUnit<'_>> {
        live_units(&self.status, application)
    }

    pub fn was_interrupted(&self) -> bool {
        self.mark.is_some()
    }

    /// Returns the value for [`MARK`].
    pub fn new_mark(&self) -> String {
        self.idle_machines().iter().fold(MARK_PREFIX.to_owned(), |mark, (id, _)| mark + " " + id)
    }

    /// Returns the idle machines that an interrupted apply added, oldest first.
    pub fn leftover_machines(&self) -> Vec<(&str, &MachineStatus)> {
        let Some(others) = self.mark.as_deref().and_then(|mark| mark.strip_prefix(MARK_PREFIX)) else {
            return Vec::new();
        };
        let others: BTreeSet<_> = others.split(' ').collect();
        self.idle_machines().into_iter().filter(|(id, _)| !others.contains(id)).collect()
    }

    /// Returns the machines and containers that have no unit on them or in their containers.
    fn idle_machines(&self) -> Vec<(&str, &MachineStatus)> {
        let machines = self.status.units().map(|(_, unit)| unit.machine.as_str());
        let busy: BTreeSet<_> = machines.flat_map(|id| [id, top_level(id)]).collect();
        let is_idle = |id, machine: &MachineStatus| {
            !busy.contains(id)
                && machine.agent_status.life.is_alive()
                && machine.jobs.iter().all(|job| job == "JobHostUnits")
        };
        let mut idle: Vec<_> = self.status.machines().filter(|(id, machine)| is_idle(*id, machine)).collect();
        idle.sort_by_cached_key(|(id, _)| id.split('/').filter_map(|part| part.parse().ok()).collect::<Vec<u64>>());
        idle
    }
}

impl Present {
    async fn read(model: &Model, name: &str, wanted: &ApplicationSpec) -> Result<(String, Self)> {
        let (application, facade) = (model.application(name)?, model.connection().application()?);
        let charm = facade.get_charm_url_origin(&ApplicationGet::default().with_application(name));
        let info = facade.applications_info([application.tag()]).one();
        let (charm, info, config) = tokio::try_join!(charm, info, application.config())?;
        let resources = if wanted.resources.is_empty() { Vec::new() } else { application.resources().await? };
        let charm = ModelCharm { url: charm.url, origin: charm.charm_origin };
        Ok((name.to_owned(), Self { charm, config, constraints: info.constraints, resources }))
    }
}

pub fn live_units<'a>(status: &'a FullStatus, application: &str) -> Vec<LiveUnit<'a>> {
    let units = status.applications.get(application).into_iter().flat_map(|application| &application.units);
    let mut units: Vec<_> = units
        .filter(|(_, unit)| unit.agent_status.life.is_alive() && unit.workload_status.life.is_alive())
        .filter_map(|(name, unit)| {
            Some(LiveUnit { name, number: UnitTag::new(name).ok()?.number()?, machine: &unit.machine })
        })
        .collect();
    units.sort_by_key(|unit| unit.number);
    units
}

/// Returns the `3` of `3` or `3/lxd/0`.
pub fn top_level(id: &str) -> &str {
    id.split('/').next().unwrap_or(id)
}

/// Returns the `lxd` of `3/lxd/0`.
pub fn container_kind(id: &str) -> Option<&str> {
    id.split('/').nth(1)
}

pub fn base_of_machine(machine: &MachineStatus) -> Option<Base> {
    machine.base.to_string().parse().ok().or_else(|| base_of_series(&machine.series))
}

/// Returns constraints in a form that can be compared. Juju adds `arch`, drops empty values and reorders lists.
pub fn comparable(constraints: &Constraints) -> BTreeSet<String> {
    let mut constraints = constraints.clone();
    constraints.arch = None;
    [&mut constraints.spaces, &mut constraints.tags, &mut constraints.zones]
        .into_iter()
        .flatten()
        .for_each(|list| list.sort());
    constraints.to_string().split_whitespace().filter(|pair| !pair.ends_with('=')).map(str::to_owned).collect()
}
