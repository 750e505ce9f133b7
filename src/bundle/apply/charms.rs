//! Gets charms into the model, and deploys and refreshes from them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Run;
use crate::Result;
use crate::bundle::charms::Supply;
use crate::bundle::outline::Outline;
use crate::bundle::spec::{ApplicationSpec, Charm, Resource};
use crate::bundle::state::all;
use crate::charm::Metadata;
use crate::error::bad_reply;
use crate::model::{Deploy, ModelCharm, Refresh};
use crate::types::{CharmInfo, Value};

/// A charm that the model has, as one application runs it.
pub struct Added {
    pub charm: ModelCharm,
    pub outline: Arc<Outline>,
    /// `None` if the application exists.
    info: Option<CharmInfo>,
}

/// Gives a `Deploy` or a `Refresh` the bundle's resources and the plan's options.
macro_rules! equip {
    ($run:expr, $builder:expr, $resources:expr) => {{
        let options = &$run.plan.options;
        let mut builder = $builder.observed_by(options.observer.clone());
        for (name, resource) in $resources {
            builder = match resource {
                Resource::Revision(revision) => builder.resource_revision(name, *revision),
                Resource::File(path) => builder.resource_file(name, path),
                Resource::Image(image) => builder.resource_image(name, image),
            };
        }
        if options.force { builder.force() } else { builder }
    }};
}

impl Run<'_> {
    /// Adds the charm with this path or URL for every application that runs it.
    pub(super) async fn add_charm(&self, addition: &str) -> Result<()> {
        let (model, options) = (&self.plan.model, &self.plan.options);
        let (mut added, mut described) = (Vec::<(_, ModelCharm)>::new(), None);
        for (name, choice) in &self.plan.choices {
            if choice.addition().as_deref() != Some(addition) {
                continue;
            }
            // Juju wants to be told of each channel and base, and Juju 2 wants an upload for each series.
            let variant = match &choice.supply {
                Supply::Charmhub(found) => (Some(&found.origin), None),
                _ => (None, Some(&choice.base).filter(|_| model.release().uses_series())),
            };
            let earlier = added.iter().find(|(each, _)| *each == variant).map(|(_, charm)| charm.clone());
            let charm = match (&choice.supply, earlier) {
                (Supply::Upload(_), Some(earlier)) => {
                    model.local_charm(&earlier.url, &choice.architecture, &choice.base)?
                }
                (Supply::Upload(archive), None) => {
                    model.upload_charm(archive, &choice.architecture, &choice.base, &options.observer).await?
                }
                (_, Some(earlier)) => earlier,
                (Supply::Charmhub(found) | Supply::Held(found), None) => {
                    model.add_from_charmhub(found.clone(), options.force).await?
                }
            };
            let (outline, info) = match described.take() {
                Some(described) => described,
                None => {
                    let info = model.connection().charms()?.charm_info(&charm.url).await?;
                    (Arc::new(Outline::of_info(&info)), info)
                }
            };
            described = Some((outline.clone(), info.clone()));
            added.push((variant, charm.clone()));
            self.learnt().charms.insert(name.clone(), Arc::new(Added { charm, outline, info: Some(info) }));
        }
        Ok(())
    }

    /// Notes the charms that the model had already.
    pub(super) async fn note_held_charms(&self) -> Result<()> {
        let mut held = Vec::new();
        for (name, choice) in &self.plan.choices {
            if let (Supply::Held(charm), Some(outline)) = (&choice.supply, &choice.outline) {
                held.push((name, charm, outline));
            }
        }
        let facade = self.plan.model.connection().charms()?;
        let for_new = held.iter().filter(|(name, ..)| !self.state.applications.contains_key(*name));
        let urls = BTreeSet::from_iter(for_new.map(|(_, charm, _)| &charm.url));
        let infos = all(Vec::from_iter(urls.iter().map(|url| facade.charm_info(*url)))).await;
        let infos: BTreeMap<_, _> = urls.into_iter().zip(infos).collect();
        for (name, charm, outline) in held {
            let info = infos.get(&charm.url).cloned().transpose()?;
            self.learnt()
                .charms
                .insert(name.clone(), Arc::new(Added { charm: charm.clone(), outline: outline.clone(), info }));
        }
        Ok(())
    }

    pub(super) fn charm_of(&self, application: &str) -> Result<Arc<Added>> {
        self.learnt().charms.get(application).cloned().ok_or_else(|| bad_reply(format!("{application} has no charm")))
    }

    /// Returns the values that the bundle gives an application's options, in the types that its charm declares.
    pub(super) fn values(&self, application: &str) -> Result<BTreeMap<&str, Value>> {
        let added = self.charm_of(application)?;
        let options = self.wanted(application).options.iter();
        Ok(options
            .filter_map(|(key, at)| Some((key.as_str(), added.outline.value(key, at.value.as_ref()?)?)))
            .collect())
    }

    pub(super) async fn deploy(&self, name: &str, scale: Option<u32>) -> Result<()> {
        let (added, wanted, choice) = (self.charm_of(name)?, self.wanted(name), &self.plan.choices[name]);
        let mut constraints = wanted.constraints.as_ref().map(|it| it.value.clone()).unwrap_or_default();
        // Juju chooses machines by this constraint, whatever the charm was built for.
        if !added.outline.is_subordinate && choice.architecture != self.plan.default_architecture {
            constraints.arch = Some(choice.architecture.clone());
        }
        let deploy = Deploy::new(added.charm.name()).name(name).units(scale.unwrap_or(0)).constraints(constraints);
        let mut deploy = equip!(self, deploy, resources(wanted));
        deploy = self.values(name)?.into_iter().fold(deploy, |deploy, (key, value)| deploy.config(key, value));
        deploy = wanted.storage.iter().fold(deploy, |deploy, (name, at)| deploy.storage(name, &at.value));
        deploy = wanted.devices.iter().fold(deploy, |deploy, (name, at)| deploy.device(name, &at.value));
        deploy = wanted.bindings.iter().fold(deploy, |deploy, (name, at)| deploy.bind(name, &at.value));
        let declared = Metadata::from(added.info.clone().unwrap_or_default());
        self.model_for(&[name]).deploy_added(added.charm.clone(), &declared, deploy).await.map(drop)
    }

    /// Moves an application to its chosen charm, with the bundle's options and resources.
    pub(super) async fn refresh(&self, name: &str) -> Result<()> {
        let refresh = equip!(self, Refresh::added(self.charm_of(name)?.charm.clone()), resources(self.wanted(name)));
        let refresh = self.values(name)?.into_iter().fold(refresh, |refresh, (key, value)| refresh.config(key, value));
        self.plan.model.application(name)?.refresh(refresh).await.map(drop)
    }

    pub(super) async fn set_resources(&self, name: &str, changed: &BTreeMap<String, String>) -> Result<()> {
        if self.plan.choices[name].is_different {
            return Ok(());
        }
        let named = resources(self.wanted(name)).filter(|(key, _)| changed.contains_key(*key));
        let mut refresh = equip!(self, Refresh::added(self.charm_of(name)?.charm.clone()), named);
        // A refresh would move the others to the channel's newest.
        for other in self.state.applications.get(name).into_iter().flat_map(|present| &present.resources) {
            if let Some(revision) = other
                .revision
                .try_into()
                .ok()
                .filter(|_| other.origin != "upload" && !changed.contains_key(other.name.as_str()))
            {
                refresh = refresh.resource_revision(&other.name, revision);
            }
        }
        self.plan.model.application(name)?.refresh(refresh).await.map(drop)
    }

    pub(super) fn wanted(&self, application: &str) -> &ApplicationSpec {
        &self.plan.options.bundle.spec().applications[application]
    }
}

/// A local charm has no revisions of resources, though an exported bundle may name them.
fn resources(wanted: &ApplicationSpec) -> impl Iterator<Item = (&String, &Resource)> {
    let is_published = matches!(wanted.charm.value, Charm::Charmhub(_));
    let resources = wanted.resources.iter().map(|(name, at)| (name, &at.value));
    resources.filter(move |(_, resource)| is_published || !matches!(resource, Resource::Revision(_)))
}
