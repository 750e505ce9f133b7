//! Compares a bundle with a model.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::apply::{ApplyProgress, Reporter};
use super::charms::{Choice, Chooser, blame};
use super::diff::{Draft, Inputs};
use super::fault::{Fault, Faults, hint};
use super::mapping::map_machines;
use super::resources::Fingerprints;
use super::spec::Spec;
use super::state::{Offers, State};
use super::{PlanOptions, Step, display};
use crate::Result;
use crate::error::invalid;
use crate::model::Model;
use crate::types::{OfferUrl, Text};

/// The space that every model has.
const DEFAULT_SPACE: &str = "alpha";

/// What it takes to make a model match a bundle. See [`Model::plan`].
///
/// It prints as a diff, whose last line is `no changes` or the number of steps. It serializes as an object with
/// `steps`, `kept` and `warnings`. Both [hide](super::OptionChange) the options' values that may be secret.
#[must_use = "a plan changes nothing until it is applied"]
pub struct Plan {
    pub(super) model: Model,
    pub(super) options: PlanOptions,
    pub(super) choices: BTreeMap<String, Choice>,
    pub(super) fingerprints: Fingerprints,
    pub(super) default_architecture: Text,
    pub(super) offers: Option<Offers>,
    /// The URL of the charm that each application ran when the plan was made.
    pub(super) running: BTreeMap<String, Text>,
    pub(super) reporter: Reporter,
    steps: Vec<Step>,
    kept: Vec<Step>,
    warnings: Vec<Fault>,
}

impl Model {
    /// Compares a bundle with the model, and returns the steps that would make them match. It changes nothing.
    ///
    /// # Errors
    ///
    /// A bundle that does not fit its charms or the model is [`InvalidInput`](crate::ErrorKind::InvalidInput), with a
    /// [`BundleError`](super::BundleError) that lists every fault. A machine to map to that the model lacks is
    /// [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let plan = model.plan(&juju_api::bundle::Bundle::read("bundle.yaml")?).await?;
    /// if !plan.is_empty() {
    ///     println!("the model has drifted:\n{plan}");
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn plan(&self, options: impl Into<PlanOptions>) -> Result<Plan> {
        Box::pin(Plan::new(self, options.into())).await
    }
}

impl Plan {
    async fn new(model: &Model, options: PlanOptions) -> Result<Self> {
        if options.destroy_storage && !options.prune {
            return Err(invalid("`destroy_storage` applies only to what is pruned; add `prune`, or leave it out"));
        }
        let (spec, mut faults) = (options.bundle.spec(), Faults::default());
        let has_offers = !spec.saas.is_empty() || spec.applications.values().any(|it| !it.offers.is_empty());
        let mut offers = if has_offers { Some(Offers::open(model).await?) } else { None };
        let (state, platform) =
            tokio::try_join!(State::read(model, spec, offers.as_ref()), model.platform(None, None, &[]))?;
        if offers.is_none() && options.prune && !state.status.offers.is_empty() {
            offers = Some(Offers::open(model).await?);
        }
        check_kind(spec, &state)?;
        check_trust(&options, &mut faults);
        check_spaces(model, spec, &mut faults).await?;
        if let Some(offers) = &offers {
            check_saas(model, &options, &state, offers, &mut faults).await?;
        }
        let machines = map_machines(spec, &state, &options)?;
        let chooser = Chooser { model, options: &options, state: &state, machines: &machines, platform: &platform };
        let choices = chooser.choose(spec, &mut faults).await?;
        let fingerprints = Fingerprints::read(spec, &mut faults).await;
        let mut plan = Self {
            model: model.clone(),
            warnings: options.bundle.warnings().to_vec(),
            options,
            choices,
            fingerprints,
            default_architecture: platform.default_architecture,
            offers,
            running: state.applications.iter().map(|(name, it)| (name.clone(), it.charm.url.clone())).collect(),
            reporter: Reporter::default(),
            steps: Vec::new(),
            kept: Vec::new(),
        };
        let draft = plan.draft(&state, &mut faults)?;
        plan.warnings.extend(faults.finish()?);
        (plan.steps, plan.kept) = (draft.steps().cloned().collect(), draft.kept);
        Ok(plan)
    }

    /// Returns the steps for a model in this state, with the charms that have been chosen.
    pub(super) fn draft(&self, state: &State, faults: &mut Faults) -> Result<Draft> {
        let machines = map_machines(self.options.bundle.spec(), state, &self.options)?;
        Ok(Draft::new(&Inputs { plan: self, spec: self.options.bundle.spec(), state, machines }, faults))
    }

    /// Returns the steps, each after those that it depends on.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Returns whether there is nothing to do.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Returns what the model has beyond the bundle, as the steps that [pruning](PlanOptions::prune) would add.
    pub fn kept(&self) -> &[Step] {
        &self.kept
    }

    /// Returns what the bundle says that no step can bring about, such as another base for an application that exists.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    /// Returns the diff with every option's value, passwords included.
    pub fn with_values(&self) -> impl fmt::Display + '_ {
        fmt::from_fn(|f| display::write_plan(f, self, true))
    }

    /// Calls `report` as [`apply`](Self::apply) starts and ends each step.
    pub fn on_progress(mut self, report: impl Fn(&ApplyProgress<'_>) + Send + Sync + 'static) -> Self {
        self.reporter = Reporter::new(report);
        self
    }
}

fn check_kind(spec: &Spec, state: &State) -> Result<()> {
    let mut faults = Faults::default();
    if state.is_kubernetes() {
        for target in spec.applications.values().filter_map(|application| application.to.first()) {
            faults.add(&target.place, "the model is on Kubernetes, which has no machines to place units on");
        }
    } else if let Some(place) = &spec.kubernetes {
        faults.add(place, "the bundle is for Kubernetes, but the model is on machines");
    }
    faults.finish().map(drop)
}

fn check_trust(options: &PlanOptions, faults: &mut Faults) {
    for (name, application) in &options.bundle.spec().applications {
        if let Some(place) = application.trust().filter(|place| place.origin.directory.is_none() && !options.trust) {
            faults.add(place, format!("{name} asks for the cloud's credential; to consent, plan with `trust`"));
        }
    }
}

async fn check_spaces(model: &Model, spec: &Spec, faults: &mut Faults) -> Result<()> {
    let mut named = Vec::new();
    for application in spec.applications.values() {
        named.extend(application.bindings.values().map(|space| (&space.place, &space.value)));
        for (_, rule) in application.exposure.iter().flatten() {
            named.extend(rule.spaces.iter().map(|space| (&rule.place, space)));
        }
    }
    named.retain(|(_, space)| *space != DEFAULT_SPACE);
    if named.is_empty() {
        return Ok(());
    }
    let spaces = match async { model.connection().spaces()?.list_spaces().await }.await {
        // The cloud has no spaces.
        Err(error) if error.is_unsupported() => Vec::new(),
        spaces => spaces?,
    };
    let known: BTreeSet<_> = spaces.into_iter().flatten().map(|it| it.name).chain([DEFAULT_SPACE.into()]).collect();
    for (place, space) in named.into_iter().filter(|(_, space)| !known.contains(space.as_str())) {
        faults.add(place, format!("the model has no space {space:?}; {}", hint(space, &known)));
    }
    Ok(())
}

/// Checks that each offer that is not consumed yet can be.
async fn check_saas(
    model: &Model,
    options: &PlanOptions,
    state: &State,
    offers: &Offers,
    faults: &mut Faults,
) -> Result<()> {
    for (name, url) in &options.bundle.spec().saas {
        if state.status.remote_applications.contains_key(name) {
            continue;
        }
        let offering = match url.controller().map(|other| options.controllers.get(other)) {
            None => Ok(offers.controller.clone()),
            Some(Some(given)) => Ok(given.clone()),
            Some(None) => model.open_offering_controller(url).await,
        };
        let Some(offering) = blame(&url.place, offering, faults)? else { continue };
        let local: OfferUrl = url.to_local(&offering.logged_in_user()?);
        blame(&url.place, offering.offer_info(local).await, faults)?;
    }
    Ok(())
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("steps", &self.steps).field("kept", &self.kept).finish_non_exhaustive()
    }
}

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut plan = serializer.serialize_struct("Plan", 3)?;
        plan.serialize_field("steps", &self.steps)?;
        plan.serialize_field("kept", &self.kept)?;
        plan.serialize_field("warnings", &self.warnings)?;
        plan.end()
    }
}
