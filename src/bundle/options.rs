//! The options of a plan.

use std::collections::BTreeMap;

use super::Bundle;
use crate::charm::Observer;
use crate::controller::Controller;

/// A bundle, and how to make a model match it. See [`Model::plan`](crate::Model::plan).
///
/// ```no_run
/// use juju_api::bundle::{Bundle, PlanOptions};
///
/// # async fn example(model: juju_api::Model, bundle: Bundle) -> juju_api::Result<()> {
/// let plan = model.plan(PlanOptions::new(&bundle).map_machine("0", "4").prune()).await?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PlanOptions {
    pub(super) bundle: Bundle,
    pub(super) prune: bool,
    pub(super) destroy_storage: bool,
    pub(super) existing_machines: bool,
    pub(super) machines: BTreeMap<String, String>,
    pub(super) controllers: BTreeMap<String, Controller>,
    pub(super) trust: bool,
    pub(super) force: bool,
    pub(super) observer: Observer,
}

impl PlanOptions {
    /// Adds and changes what the bundle names, and removes nothing.
    pub fn new(bundle: &Bundle) -> Self {
        Self {
            bundle: bundle.clone(),
            prune: false,
            destroy_storage: false,
            existing_machines: false,
            machines: BTreeMap::new(),
            controllers: BTreeMap::new(),
            trust: false,
            force: false,
            observer: Observer::default(),
        }
    }

    /// Also removes what the model has beyond the bundle, which is what [`Plan::kept`](super::Plan::kept) lists.
    ///
    /// Storage is kept, unless it is part of a unit's machine.
    pub fn prune(mut self) -> Self {
        self.prune = true;
        self
    }

    /// Destroys the storage of the applications and units that are [pruned](Self::prune), with its data.
    pub fn destroy_storage(mut self) -> Self {
        self.destroy_storage = true;
        self
    }

    /// Takes each of the bundle's machines to be the model's machine with the same id, if there is one.
    /// The CLI calls this `--map-machines=existing`.
    pub fn existing_machines(mut self) -> Self {
        self.existing_machines = true;
        self
    }

    /// Takes one of the bundle's machines to be this machine of the model.
    pub fn map_machine(mut self, in_bundle: impl AsRef<str>, in_model: impl AsRef<str>) -> Self {
        self.machines.insert(in_bundle.as_ref().to_owned(), in_model.as_ref().to_owned());
        self
    }

    /// Gives the controller that `saas` URLs call `name`, as a user who may consume its offers.
    ///
    /// A model that was found through the CLI's store finds the store's other controllers without this.
    pub fn offered_by(mut self, name: impl Into<String>, controller: &Controller) -> Self {
        self.controllers.insert(name.into(), controller.clone());
        self
    }

    /// Lets a bundle from Charmhub give the model's cloud credential to the applications that it marks with `trust`.
    ///
    /// A file or text of your own needs no such consent.
    pub fn trust(mut self) -> Self {
        self.trust = true;
        self
    }

    /// Proceeds even if a charm does not support its base, or assumes what the model lacks.
    pub fn force(mut self) -> Self {
        self.force = true;
        self
    }
}

impl From<&Bundle> for PlanOptions {
    fn from(bundle: &Bundle) -> Self {
        Self::new(bundle)
    }
}

impl From<Bundle> for PlanOptions {
    fn from(bundle: Bundle) -> Self {
        Self::new(&bundle)
    }
}
