//! Creating an application from a charm.

mod options;
mod platform;

use std::mem::take;

use serde_json::json;

pub(crate) use self::options::BundleDeploy;
use self::options::Charm;
pub use self::options::Deploy;
use self::platform::USUAL_ARCHITECTURE;
pub(crate) use self::platform::{Platform, has_image};
use super::charms::{ModelCharm, name_in};
use super::placement::{check_storage_fits, storage_to_attach};
use crate::Result;
use crate::charm::{Archive, CheckedOptions, Metadata, base_of, choose_base};
use crate::compat::{base_of_series, series_of};
use crate::error::{invalid, precondition};
use crate::model::{Application, Deployed, Model};
use crate::names::{charm_name, check_word};
use crate::tags::StorageTag;
use crate::types::{ApplicationDeploy, Base, Constraints, DeviceConstraints, ErrorCode, Map, Placement, Text};

/// A [`Deploy`] that is well formed.
struct Plan {
    application: Application,
    base: Option<Base>,
    units: Option<u32>,
    constraints: Constraints,
    placement: Vec<Placement>,
    attach_storage: Vec<StorageTag>,
    devices: Map<DeviceConstraints>,
    is_dry_run: bool,
    options: CheckedOptions,
}

impl Model {
    /// Does the work of [`deploy`](Self::deploy) for anything but a bundle.
    pub(crate) async fn deploy_charm(&self, deploy: Deploy) -> Result<Deployed> {
        match deploy.charm.clone() {
            Charm::Charmhub(url) if url.starts_with("local:") => self.deploy_again(&url, deploy).await,
            Charm::Charmhub(name) => self.deploy_from_charmhub(&name, deploy).await,
            Charm::Local(given) => self.deploy_archive(Archive::read(given).await?, deploy).await,
        }
    }

    async fn deploy_from_charmhub(&self, name: &str, deploy: Deploy) -> Result<Deployed> {
        if name.ends_with(".charm") || name.starts_with(['.', '/']) {
            return Err(invalid(format!("{name:?} is not a name on Charmhub; for a file, use `Deploy::local`")));
        }
        let name = charm_name(name.strip_prefix("ch:").unwrap_or(name))?;
        let plan = self.check_deploy(&name, deploy).await?;
        if plan.options.revision.is_some() && plan.options.channel.is_none() {
            return Err(invalid("a `revision` needs a `channel`, for later refreshes to follow"));
        }
        let platform = plan.platform().await?;
        let architecture = platform.architecture.as_deref().unwrap_or(USUAL_ARCHITECTURE);
        let base = match platform.base.clone() {
            None => self.preferred_base(&name, &platform, &plan.options).await?,
            base => base,
        };
        let found = self.find_on_charmhub(&name, architecture, base.as_ref(), &plan.options).await?;
        let base = base_of(&found.origin).unwrap_or_default();
        plan.check_base(&base)?;
        if plan.is_dry_run {
            return Ok(plan.preview(found));
        }
        let charm = self.add_from_charmhub(found, plan.options.force).await?;
        let declared = self.metadata_of(&charm).await?;
        plan.check_against(&declared)?;
        // Charmhub serves a pinned revision whatever the architecture.
        declared.check_architecture(architecture, &base, plan.options.force || plan.options.revision.is_none())?;
        plan.constrain_to(architecture, &platform, &declared).execute(charm, &declared).await
    }

    async fn deploy_archive(&self, archive: Archive, deploy: Deploy) -> Result<Deployed> {
        let declared = &archive.declared;
        let plan = self.check_deploy(&declared.name, deploy).await?;
        archive.check_for(&self.release(), plan.options.force)?;
        let (plan, architecture, base) = plan.fit_to_local(declared).await?;
        if plan.is_dry_run {
            let url = format!("local:{}-{}", declared.name, archive.revision);
            return Ok(plan.preview(self.local_charm(&url, &architecture, &base)?));
        }
        let charm = self.upload_charm(&archive, &architecture, &base, &plan.options.observer).await?;
        plan.execute(charm, declared).await
    }

    /// Deploys a local charm that was uploaded before.
    async fn deploy_again(&self, url: &str, deploy: Deploy) -> Result<Deployed> {
        let malformed = || invalid(format!("{url:?} is not a charm's URL, such as \"local:shop-3\""));
        let mut plan = self.check_deploy(&charm_name(name_in(url).ok_or_else(malformed)?)?, deploy).await?;
        // Juju 2 keeps a charm for the one series in its URL.
        plan.base = plan.base.or_else(|| base_of_series(url.strip_prefix("local:")?.split_once('/')?.0));
        let declared = Metadata::from(self.connection.charms()?.charm_info(url).await?);
        let (plan, architecture, base) = plan.fit_to_local(&declared).await?;
        let charm = self.local_charm(url, &architecture, &base)?;
        if plan.is_dry_run { Ok(plan.preview(charm)) } else { plan.execute(charm, &declared).await }
    }

    /// Deploys a charm that has been chosen and added already, on the base and architecture of its origin.
    pub(crate) async fn deploy_added(
        &self,
        charm: ModelCharm,
        declared: &Metadata,
        deploy: Deploy,
    ) -> Result<Deployed> {
        let plan = self.check_deploy(&declared.name, deploy).await?;
        plan.check_against(declared)?;
        plan.execute(charm, declared).await
    }

    async fn check_deploy(&self, charm_name: &str, deploy: Deploy) -> Result<Plan> {
        let (units, is_local) = (deploy.units.unwrap_or(1), deploy.charm.is_local());
        let mut plan = Plan {
            application: self.application(deploy.name.as_deref().unwrap_or(charm_name))?,
            base: deploy.base.map(|base| base.parse()).transpose()?,
            units: deploy.units,
            constraints: deploy.constraints.parse()?,
            placement: self.placements(&deploy.placement, units)?,
            attach_storage: storage_to_attach(&deploy.attach_storage, units)?,
            devices: Map::new(),
            is_dry_run: deploy.is_dry_run,
            options: deploy.options.check(is_local).await?,
        };
        for (name, device) in deploy.devices {
            check_word("device name", &name, "gpu")?;
            plan.devices.insert(name, device.parse()?);
        }
        check_storage_fits(&plan.placement, &plan.options.storage, is_local, &self.release())?;
        if deploy.trust {
            plan.options.config.insert("trust", "true".into());
        }
        Ok(plan)
    }
}

impl Plan {
    async fn platform(&self) -> Result<Platform> {
        let architecture = self.constraints.arch.clone().filter(|name| !name.is_empty());
        let platform = self.application.model().platform(architecture, self.base.clone(), &self.placement).await?;
        if platform.base.is_none() && (platform.has_image || has_image(&self.constraints)) {
            return Err(invalid("the constraint `image-id` needs a `base`, which must be that of the image"));
        }
        Ok(platform)
    }

    /// Checks a local charm, and chooses its architecture and its base.
    async fn fit_to_local(self, declared: &Metadata) -> Result<(Self, Text, Base)> {
        let (model, force) = (self.application.model(), self.options.force);
        self.check_against(declared)?;
        model.check_images(declared, &self.options, &[]).await?;
        let platform = self.platform().await?;
        let base = choose_base(platform.base.as_ref(), &declared.bases(), force, &model.release())?;
        self.check_base(&base)?;
        let architecture = platform.architecture.clone().unwrap_or_else(|| built_for(declared, &base));
        declared.check_architecture(&architecture, &base, force)?;
        Ok((self.constrain_to(&architecture, &platform, declared), architecture, base))
    }

    fn check_base(&self, base: &Base) -> Result<()> {
        match self.application.model().release().allows_base(base, self.options.force) {
            true => Ok(()),
            false => Err(invalid(format!("this release of Juju does not support {base}; choose another `base`"))),
        }
    }

    fn preview(self, charm: ModelCharm) -> Deployed {
        Deployed { changed: false, ..charm.deployed_as(self.application) }
    }

    fn check_against(&self, declared: &Metadata) -> Result<()> {
        // One unit is the CLI's default, so it does not count against a subordinate.
        let wants_machines = self.units.is_some_and(|units| units > 1)
            || !self.placement.is_empty()
            || !self.attach_storage.is_empty()
            || self.constraints != Constraints::default();
        if declared.subordinate && wants_machines {
            let name = &declared.name;
            return Err(invalid(format!(
                "{name} is a subordinate, so it takes no `units`, `to`, `attach_storage` or `constraints`"
            )));
        }
        declared.check_resources(&self.options)
    }

    /// Juju chooses machines by the `arch` constraint, whatever the charm was built for. It is set only where
    /// needed, since on Juju 4 it displaces the model's `instance-type`.
    fn constrain_to(mut self, architecture: &str, platform: &Platform, declared: &Metadata) -> Self {
        if !declared.subordinate && architecture != platform.default_architecture {
            self.constraints.arch = Some(architecture.into());
        }
        self
    }

    async fn execute(self, charm: ModelCharm, declared: &Metadata) -> Result<Deployed> {
        let Self { application, mut options, .. } = self;
        let model = application.model();
        let mut args = ApplicationDeploy::default()
            .with_application(application.name())
            .with_charm_url(&charm.url)
            .with_charm_origin(charm.origin.clone())
            .with_num_units(if declared.subordinate { 0 } else { self.units.unwrap_or(1).into() })
            .with_constraints(self.constraints)
            .with_placement(self.placement)
            .with_attach_storage(self.attach_storage)
            .with_force(options.force);
        if let Some(base) = base_of(&charm.origin).filter(|_| model.release().uses_series()) {
            args.series = series_of(&base)?.into();
        }
        if !declared.resources.is_empty() {
            application.check_absent().await?;
        }
        args.resources = application.stage_resources(&charm, &declared.resources, &[], &options).await?;
        let mut floats = Map::new();
        if model.release().mishandles_float_options() && !options.config.is_empty() {
            floats = take_floats(&mut options.config, &model.float_options(&charm).await?);
        }
        if let Some(yaml) = options.config_yaml {
            args.config_yaml = yaml.into();
        } else if !floats.is_empty() {
            // JSON is YAML too.
            args.config_yaml = Text::from(json!({ application.name(): take(&mut floats) }).to_string()).into();
        }
        args.config = options.config.into();
        args.storage = options.storage;
        args.devices = self.devices;
        args.endpoint_bindings = options.bindings;
        model.connection.application()?.deploy([args]).one().await?;
        if !floats.is_empty() {
            let configured = application.set_config(floats).await;
            configured.map_err(|error| error.context("deployed, but without its float options").with_applied(true))?;
        }
        Ok(charm.deployed_as(application))
    }
}

impl Application {
    /// If the name is taken, Juju 4 gives the resources that are reserved for it to the running application.
    async fn check_absent(&self) -> Result<()> {
        match self.model().connection.application()?.applications_info([self.tag()]).one().await {
            Err(error) if error.is_not_found() => Ok(()),
            Err(error) => Err(error),
            Ok(_) => {
                Err(precondition(ErrorCode::AlreadyExists, format!("application {:?} already exists", self.name())))
            }
        }
    }
}

/// Moves the values of the options in `names` out of `config`. One that is no number stays, for Juju to refuse.
fn take_floats(config: &mut Map<Text>, names: &[Text]) -> Map<f64> {
    let remove = |name: &Text| {
        let value = config.get(name)?.parse().ok().filter(|value: &f64| value.is_finite())?;
        config.remove(name).map(|_| (name.clone(), value))
    };
    names.iter().filter_map(remove).collect()
}

/// The usual architecture, unless the charm was packed only for others.
pub(crate) fn built_for(declared: &Metadata, base: &Base) -> Text {
    let all = declared.architectures(base);
    all.first().copied().filter(|_| !all.contains(&USUAL_ARCHITECTURE)).unwrap_or(USUAL_ARCHITECTURE).into()
}
