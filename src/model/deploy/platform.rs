//! The architecture and base that a deployment must have, before the charm is considered.

use crate::charm::CheckedOptions;
use crate::compat::base_of_series;
use crate::error::{invalid, not_found};
use crate::model::Model;
use crate::model::placement::names_machine;
use crate::types::{Base, Constraints, DeployFromRepositoryArg, Placement, Text};
use crate::{Result, facades};

pub const USUAL_ARCHITECTURE: &str = "amd64";

pub struct Platform {
    pub architecture: Option<Text>,
    /// What Juju gives the machines of an application that has no `arch` constraint.
    pub default_architecture: Text,
    pub base: Option<Base>,
    /// Whether the model's constraints name an image.
    pub has_image: bool,
}

pub fn has_image(constraints: &Constraints) -> bool {
    constraints.image_id.as_ref().is_some_and(|id| !id.is_empty())
}

impl Model {
    /// What the caller asked for, or else what the named machines have, or else the model's defaults.
    pub(crate) async fn platform(
        &self,
        mut architecture: Option<Text>,
        mut base: Option<Base>,
        placement: &[Placement],
    ) -> Result<Platform> {
        let hosts: Vec<_> = placement.iter().filter(|each| names_machine(each)).collect();
        if !hosts.is_empty() {
            let status = self.status_without_storage().await?;
            for Placement { scope, directive: id, .. } in hosts {
                let missing = || not_found(format!("machine {id} not found"));
                let machine = status.machine(id).ok_or_else(missing)?;
                let has = machine.base.to_string().parse().ok().or_else(|| base_of_series(&machine.series));
                // A container shares its host's architecture, but has a base of its own.
                match (&base, has.filter(|_| scope == "#")) {
                    (Some(base), Some(has)) if base.track() != has.track() => {
                        return Err(invalid(format!("machine {id} runs {has}, so it cannot hold a unit on {base}")));
                    }
                    (None, has) => base = has,
                    _ => {}
                }
                let mut facts = machine.hardware.split(' ').chain(machine.constraints.split(' '));
                architecture =
                    architecture.or_else(|| facts.find_map(|fact| fact.strip_prefix("arch=")).map(Text::from));
            }
        }
        let constraints = self.constraints().await?;
        let (has_image, of_model) = (has_image(&constraints), constraints.arch.filter(|name| !name.is_empty()));
        let default_architecture = of_model.clone().unwrap_or(USUAL_ARCHITECTURE.into());
        if base.is_none() {
            let config = self.config().await?;
            let text = |key| config.get(key).and_then(|entry| entry.value.as_str()).unwrap_or_default();
            base = text("default-base").parse().ok().or_else(|| base_of_series(text("default-series")));
        }
        Ok(Platform { architecture: architecture.or(of_model), default_architecture, base, has_image })
    }

    /// The base on which `juju deploy` would put a Charmhub charm, if the controller can say.
    ///
    /// Only a dry run is used. The real call ignores resources that the charm lacks and a subordinate's units,
    /// and creates the application before its files have been uploaded.
    pub(super) async fn preferred_base(
        &self,
        charm: &str,
        platform: &Platform,
        options: &CheckedOptions,
    ) -> Result<Option<Base>> {
        let facade = self.connection.application()?.__optional();
        if !facade.supports(facades::Application::DEPLOY_FROM_REPOSITORY) {
            return Ok(None);
        }
        let mut arg = DeployFromRepositoryArg::default().with_charm_name(charm).with_dry_run(true);
        arg.channel = options.channel.as_ref().map(|channel| channel.to_string().into());
        // A subordinate refuses any constraint, so the model's own architecture is left unsaid.
        arg.constraints.arch = platform.architecture.clone().filter(|name| *name != platform.default_architecture);
        arg.force = options.force.then_some(true);
        arg.revision = options.revision.map(i64::from);
        // Whatever fails here fails again when the charm is resolved, and is reported there.
        let answer = facade.deploy_from_repository([arg]).await.unwrap_or_default().pop();
        Ok(answer
            .filter(|answer| answer.errors.is_empty())
            .and_then(|answer| answer.info.base.to_string().parse().ok()))
    }
}
