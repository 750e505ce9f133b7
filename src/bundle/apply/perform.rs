//! Makes the calls of each step.

use std::time::Duration;

use super::Run;
use crate::bundle::spec::{ALL_ENDPOINTS, Annotations};
use crate::bundle::state::{MARK, Offers};
use crate::bundle::{OptionChange, Step};
use crate::compat::{is_dying_relation, lost_model_race};
use crate::controller::{Consume, Grant, Offer};
use crate::error::bad_reply;
use crate::model::{AddMachine, Expose, Model, Remove};
use crate::retry::{retry_briefly, was_refused_as_busy};
use crate::types::{ApplicationMergeBindings, ApplicationUnexpose, Map, OfferUrl};
use crate::{Error, Result};

/// A relation's hooks must have run before its endpoint is free, and before a new plan stops seeing it.
const RELATION_TIMEOUT: Duration = Duration::from_secs(15 * 60);

impl Run<'_> {
    pub(super) async fn perform(&self, step: &Step) -> Result<()> {
        let is_race =
            |error: &Error| was_refused_as_busy(error) || (lost_model_race(error) && !error.may_have_been_applied());
        retry_briefly(|| Box::pin(self.perform_once(step)), is_race).await
    }

    async fn perform_once(&self, step: &Step) -> Result<()> {
        let model = &self.plan.model;
        let removal =
            |destroys_storage: &bool| if *destroys_storage { Remove::new().destroy_storage() } else { Remove::new() };
        match step {
            Step::AddCharm { charm } => self.add_charm(charm).await,
            Step::Deploy { application, scale, .. } => self.deploy(application, *scale).await,
            Step::Refresh { application, .. } => self.refresh(application).await,
            Step::SetResources { application, resources } => self.set_resources(application, resources).await,
            Step::Configure { application, options } => self.configure(application, options).await,
            Step::SetConstraints { application, .. } => {
                let wanted = self.wanted(application).constraints.as_ref().map(|it| it.value.clone());
                model.application(application)?.set_constraints(wanted.unwrap_or_default()).await
            }
            Step::Bind { application, bindings } => {
                let args =
                    ApplicationMergeBindings::default().with_application_tag(model.application(application)?.tag());
                model
                    .connection()
                    .application()?
                    .merge_bindings([args.with_bindings(Map::from_iter(bindings))])
                    .one()
                    .await
            }
            Step::Expose { application, endpoint, cidrs, spaces } => {
                let expose = if endpoint == ALL_ENDPOINTS { Expose::new() } else { Expose::new().endpoint(endpoint) };
                let expose = spaces.iter().fold(cidrs.iter().fold(expose, Expose::to_cidr), Expose::to_space);
                self.model_for(&[application]).application(application)?.expose(expose).await
            }
            Step::Unexpose { application, endpoints } => {
                let mut args = ApplicationUnexpose::default().with_application(application);
                if self.wanted(application).exposure.as_ref().is_some_and(|rules| !rules.is_empty()) {
                    args = args.with_exposed_endpoints(endpoints);
                }
                model.connection().application()?.unexpose(&args).await
            }
            Step::Annotate { application, keys } => {
                model
                    .application(application)?
                    .set_annotations(picked(&self.wanted(application).annotations, keys))
                    .await
            }
            Step::AddMachine { machine, container, host, base, constraints, .. } => {
                let options = base.iter().fold(AddMachine::new().constraints(constraints), AddMachine::base);
                self.add_machine(machine, container.as_deref(), host.as_deref(), options).await
            }
            Step::AnnotateMachine { machine, in_bundle, keys } => {
                let wanted = picked(&self.plan.options.bundle.spec().machines[in_bundle].annotations, keys);
                model.machine(self.machine_id(machine).await?)?.set_annotations(wanted).await
            }
            Step::AddUnit { application, machine, is_placed } => self.add_unit(application, machine, *is_placed).await,
            Step::Scale { application, to, .. } => model.application(application)?.scale(*to).await,
            Step::Integrate { ends: [one, other] } => {
                let model = self.model_for(&step.applications());
                unless(model.integrate(one, other).await.map(drop), is_same_relation)
            }
            Step::Offer { offer, application, endpoints, exists } => {
                let options =
                    Offer::new(model.tag().id(), format!("{application}:{}", endpoints.join(","))).name(offer);
                self.offers()?.controller.offer(if *exists { options.replacing() } else { options }).await.map(drop)
            }
            Step::Grant { offer, user, access } => {
                let offers = self.offers()?;
                unless(
                    offers.controller.grant(user, Grant::offer(offers.url(offer), access.as_str())).await,
                    Error::is_already_exists,
                )
            }
            Step::Consume { name, url } => {
                let url: OfferUrl = url.parse()?;
                let offering = match url.controller() {
                    Some(other) => self.plan.options.controllers.get(other),
                    None => Some(&self.offers()?.controller),
                };
                let consume = offering.into_iter().fold(Consume::new(&url).alias(name), Consume::offered_by);
                model.consume(consume).await.map(drop)
            }
            Step::RemoveRelation { ends: [one, other] } => unless(
                model.remove_relation(one, other, Remove::new().wait(RELATION_TIMEOUT)).await,
                Error::is_not_found,
            ),
            Step::RemoveUnit { unit, destroys_storage } => {
                unless(model.unit(unit)?.remove(removal(destroys_storage)).await, Error::is_not_found)
            }
            Step::RemoveOffer { offer } => {
                let offers = self.offers()?;
                unless(offers.controller.remove_offer(offers.url(offer), Remove::new()).await, Error::is_not_found)
            }
            Step::RemoveConsumed { name } => {
                unless(model.remove_remote_application(name, Remove::new()).await, Error::is_not_found)
            }
            Step::RemoveApplication { application, destroys_storage, .. } => {
                unless(model.application(application)?.remove(removal(destroys_storage)).await, Error::is_not_found)
            }
            Step::Finish => model.set_annotations([(MARK, "")]).await,
        }
    }

    async fn configure(&self, name: &str, changes: &[OptionChange]) -> Result<()> {
        let (application, values) = (self.plan.model.application(name)?, self.values(name)?);
        let set: Vec<_> = changes.iter().filter_map(|change| values.get_key_value(change.key.as_str())).collect();
        if !set.is_empty() {
            application.set_config(set).await?;
        }
        let mut reset: Vec<_> = changes.iter().filter(|change| change.to.is_null()).map(|change| &change.key).collect();
        if !reset.is_empty() && self.plan.choices[name].is_different {
            // The new charm may not have them.
            let config = application.config().await?;
            reset.retain(|key| config.contains_key(key));
        }
        if reset.is_empty() { Ok(()) } else { application.reset_config(reset).await }
    }

    /// Returns the handle for a change to these applications. If all are new, no unit can miss it.
    pub(super) fn model_for(&self, applications: &[&str]) -> Model {
        let model = &self.plan.model;
        if applications.iter().any(|name| self.state.applications.contains_key(*name)) {
            return model.clone();
        }
        model.record_other_change();
        model.without_change_tracking()
    }

    fn offers(&self) -> Result<&Offers> {
        self.plan.offers.as_ref().ok_or_else(|| bad_reply("the model has an offer that it did not list"))
    }
}

/// A bundle may name one relation twice, with and without its endpoints.
fn is_same_relation(error: &Error) -> bool {
    error.is_already_exists() && !is_dying_relation(error)
}

/// Treats an error as success if it shows that the step had nothing to do.
fn unless(result: Result<()>, is_done: fn(&Error) -> bool) -> Result<()> {
    result.or_else(|error| if is_done(&error) { Ok(()) } else { Err(error) })
}

fn picked(annotations: &Annotations, keys: &[String]) -> Vec<(String, String)> {
    keys.iter().filter_map(|key| Some((key.clone(), annotations.get(key)?.clone()))).collect()
}
