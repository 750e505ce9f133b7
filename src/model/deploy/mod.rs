//! Creating an application from a charm.

mod options;
mod platform;

use serde_json::json;

use self::options::Charm;
pub use self::options::Deploy;
use self::platform::{Platform, USUAL_ARCHITECTURE};
use super::charms::ModelCharm;
use crate::Result;
use crate::charm::{Archive, CheckedOptions, Metadata, base_of, choose_base};
use crate::compat::series_of;
use crate::error::{invalid, precondition};
use crate::model::{Application, Deployed, Model};
use crate::names::charm_name;
use crate::types::{ApplicationDeploy, Base, Constraints, ErrorCode, Map, Placement, Text};

/// A [`Deploy`] that is well formed.
struct Plan {
    application: Application,
    base: Option<Base>,
    units: Option<u32>,
    constraints: Constraints,
    placement: Vec<Placement>,
    options: CheckedOptions,
}

impl Model {
    /// Deploys a charm from Charmhub or from a file, and returns what was chosen.
    ///
    /// It returns when the application exists, which is long before its units are ready.
    ///
    /// # Errors
    ///
    /// A malformed option, a damaged file, or a base or resource that the charm lacks is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput). An unknown charm is [not found](crate::Error::is_not_found),
    /// and a name that is taken [already exists](crate::Error::is_already_exists).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::{Deploy, Model};
    /// # async fn example(model: Model) -> juju_api::Result<()> {
    /// let db = model.deploy(Deploy::new("postgresql").channel("14/stable").units(3)).await?;
    /// println!("revision {} on {}", db.revision, db.base);
    /// model.deploy("pgbouncer").await?;
    /// model.deploy(Deploy::local("shop.charm").resource_file("theme", "theme.zip")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn deploy(&self, deploy: impl Into<Deploy>) -> Result<Deployed> {
        let deploy = deploy.into();
        match deploy.charm.clone() {
            Charm::Charmhub(name) => self.deploy_from_charmhub(&name, deploy).await,
            Charm::Local(path) => self.deploy_archive(Archive::read(&path).await?, deploy).await,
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
            None => self.preferred_base(&name, architecture, &plan.options).await?,
            base => base,
        };
        let found = self.find_on_charmhub(&name, architecture, base.as_ref(), &plan.options).await?;
        let charm = self.add_from_charmhub(found, plan.options.force).await?;
        let declared = self.metadata_of(&charm).await?;
        plan.check_against(&declared)?;
        plan.constrain_to(architecture, &platform, &declared).execute(charm, &declared).await
    }

    async fn deploy_archive(&self, archive: Archive, deploy: Deploy) -> Result<Deployed> {
        let declared = &archive.declared;
        let plan = self.check_deploy(&declared.name, deploy).await?;
        plan.check_against(declared)?;
        declared.check_images(&plan.options, &[])?;
        let platform = plan.platform().await?;
        let base =
            choose_base(platform.base.as_ref(), &declared.bases(), plan.options.force, &self.connection.release())?;
        let architecture = platform.architecture.clone().unwrap_or_else(|| built_for(declared));
        let charm = self.upload_charm(&archive, &architecture, &base, &plan.options.observer).await?;
        plan.constrain_to(&architecture, &platform, declared).execute(charm, declared).await
    }

    async fn check_deploy(&self, charm_name: &str, deploy: Deploy) -> Result<Plan> {
        let mut plan = Plan {
            application: self.application(deploy.name.as_deref().unwrap_or(charm_name))?,
            base: deploy.base.map(|base| base.parse()).transpose()?,
            units: deploy.units,
            constraints: deploy.constraints.parse()?,
            placement: self.placements(&deploy.placement, deploy.units.unwrap_or(1))?,
            options: deploy.options.check(matches!(deploy.charm, Charm::Local(_))).await?,
        };
        if deploy.trust {
            plan.options.config.insert("trust", "true".into());
        }
        Ok(plan)
    }
}

impl Plan {
    async fn platform(&self) -> Result<Platform> {
        let architecture = self.constraints.arch.clone().filter(|name| !name.is_empty());
        self.application.model().platform(architecture, self.base.clone(), &self.placement).await
    }

    fn check_against(&self, declared: &Metadata) -> Result<()> {
        let wants_machines = self.units.is_some_and(|units| units > 0)
            || !self.placement.is_empty()
            || self.constraints != Constraints::default();
        if declared.subordinate && wants_machines {
            let name = &declared.name;
            return Err(invalid(format!("{name} is a subordinate, so it takes no `units`, `to` or `constraints`")));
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
            .with_num_units(self.units.map_or(i64::from(!declared.subordinate), i64::from))
            .with_constraints(self.constraints)
            .with_placement(self.placement)
            .with_force(options.force);
        if let Some(base) = base_of(&charm.origin).filter(|_| model.release().uses_series()) {
            args.series = series_of(&base)?.into();
        }
        if !declared.resources.is_empty() {
            application.check_absent().await?;
        }
        args.resources = application.stage_resources(&charm, &declared.resources, &[], &options).await?;
        if model.release().mishandles_float_options() && !options.config.is_empty() {
            let floats = take_floats(&mut options.config, &model.float_options(&charm).await?);
            if !floats.is_empty() {
                // JSON is YAML too.
                args.config_yaml = Text::from(json!({ application.name(): floats }).to_string()).into();
            }
        }
        args.config = options.config.into();
        args.storage = options.storage;
        args.endpoint_bindings = options.bindings;
        model.connection.application()?.deploy([args]).one().await?;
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
    let take = |name: &Text| {
        let value = config.get(name)?.parse().ok().filter(|value: &f64| value.is_finite())?;
        config.remove(name).map(|_| (name.clone(), value))
    };
    names.iter().filter_map(take).collect()
}

/// The usual architecture, unless the charm was packed only for others.
fn built_for(declared: &Metadata) -> Text {
    let all: Vec<_> = declared.bases.iter().flat_map(|base| &base.architectures).collect();
    let runs_on_usual = all.iter().any(|name| [USUAL_ARCHITECTURE, "all"].contains(&name.as_str()));
    all.first().filter(|_| !runs_on_usual).map_or(USUAL_ARCHITECTURE.into(), |name| (*name).clone())
}
