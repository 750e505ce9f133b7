//! Deploying a charm.

use super::applications::Application;
use super::charms::{ARCHITECTURE, channel_text};
use super::{config, constraints, storage};
use crate::fake::charm::{Charmhub, with_risk};
use crate::fake::prelude::*;

pub fn route(routes: &mut Routes) {
    // `force` skips checks that the fake never makes: of LXD profiles, and of what a charm assumes.
    const DEPLOY: &str = "application charm_url charm_origin channel num_units config config_yaml constraints \
        placement storage endpoint_bindings resources force";
    const FROM_REPOSITORY: &str = "charm_name application_name base channel revision num_units config_yaml \
        constraints placement storage endpoint_bindings resources trust force dry_run";
    routes.write_each(api::Application::DEPLOY, DEPLOY, |model, request| {
        let charm = model.charm(&request.charm_url)?.clone();
        let mut application = model.plan(charm, &request)?;
        model.attach_resources(&request.application, &mut application, &request.resources)?;
        model.install(application, &request)
    });
    routes.on(api::Application::DEPLOY_FROM_REPOSITORY, FROM_REPOSITORY, |call, requests| {
        let hub = call.state.charmhub.clone();
        let model = call.model_mut(Access::Write)?;
        let failed = |error| DeployFromRepositoryResult::default().with_errors([ServerError::from(&error)]);
        Ok(requests.into_iter().map(|it| from_repository(model, &hub, it).unwrap_or_else(failed)).collect())
    });
}

fn from_repository(
    model: &mut Model,
    hub: &Charmhub,
    request: DeployFromRepositoryArg,
) -> Result<DeployFromRepositoryResult> {
    let channel = request.channel.as_deref().filter(|channel| !channel.is_empty());
    let channel: Channel = channel.unwrap_or("stable").parse()?;
    let mut origin =
        CharmOrigin::default().with_base(request.base.unwrap_or_default()).with_risk(channel.risk().as_str());
    (origin.track, origin.branch) = (channel.track().map(Text::from), channel.branch().map(Text::from));
    (origin.revision, origin.architecture) = (request.revision, request.constraints.arch.clone());
    let force = request.force == Some(true);
    let resolved = model.resolve(hub, &request.charm_name, origin, force)?;
    let (charm, origin) = (resolved.charm.clone(), &resolved.origin);

    let name = if request.application_name.is_empty() { &charm.meta.name } else { &request.application_name };
    let units = match (request.num_units, charm.meta.subordinate) {
        // One is the default of Juju's CLI, so it does not count against a subordinate.
        (None | Some(1), true) => 0,
        (units, _) => units.unwrap_or(1),
    };
    let deploy = ApplicationDeploy::default()
        .with_application(name)
        .with_charm_url(&resolved.url)
        .with_charm_origin(origin.clone())
        .with_num_units(units)
        .with_config_yaml(request.config_yaml)
        .with_constraints(request.constraints)
        .with_placement(request.placement)
        .with_storage(request.storage)
        .with_endpoint_bindings(request.endpoint_bindings);
    let mut application = model.plan(charm.clone(), &deploy)?;
    application.is_trusted |= request.trust;
    let uploads = application.choose_resources(name, &request.resources)?;
    let info = DeployFromRepositoryInfo::default()
        .with_name(name)
        .with_architecture(origin.architecture.clone().unwrap_or_default())
        .with_base(origin.base.clone())
        .with_channel(channel_text(origin))
        .with_revision(origin.revision.unwrap_or_default());
    if !request.dry_run {
        application.origin = model.add_resolved(resolved);
        model.install(application, &deploy)?;
    }
    Ok(DeployFromRepositoryResult::default().with_info(info).with_pending_resource_uploads(uploads))
}

impl Model {
    /// Checks everything, so that a refused deployment leaves nothing behind.
    fn plan(&self, charm: Arc<FakeCharm>, request: &ApplicationDeploy) -> Result<Application> {
        let name = &request.application;
        let cannot = |why: &str| failure(format_args!("cannot add application {name:?}: {why}"));
        ApplicationTag::new(name).map_err(|_| cannot("invalid name"))?;
        ensure(self.life.is_alive(), || cannot("the model is no longer alive"))?;
        self.check_name_is_free(name)?;
        let mut origin = request.charm_origin.clone().ok_or_else(|| not_valid("nil charm origin"))?;
        ensure(!origin.base.name.is_empty(), || not_valid("a charm origin without a base"))?;
        origin.base = with_risk(&origin.base);
        origin.architecture.get_or_insert(ARCHITECTURE.into());
        ensure(request.num_units >= 0, || not_valid("a negative number of units"))?;
        if charm.meta.subordinate {
            ensure(request.num_units == 0, || failure("subordinate application must be deployed without units"))?;
            let is_free = request.constraints == Constraints::default();
            ensure(is_free, || failure("subordinate application must be deployed without constraints"))?;
        }
        constraints::check(&request.constraints)?;
        let mut application = Application {
            charm_url: request.charm_url.clone(),
            origin,
            life: Life::Alive,
            status: self.new_status(Status::NotSet, ""),
            constraints: request.constraints.clone(),
            storage: storage::directives(&charm, &request.storage)?,
            config: Map::new(),
            is_trusted: false,
            has_untold_config: false,
            exposed: None,
            leader: None,
            workload_version: Text::default(),
            resources: Map::new(),
            chosen_bindings: Map::new(),
            charm,
        };
        self.bind(&mut application, &request.endpoint_bindings)?;
        self.check_units(request.num_units, &request.placement, &application)?;
        application.configure(config::settings(name, request.config_yaml.expose(), request.config.expose())?)?;
        Ok(application)
    }

    pub fn check_name_is_free(&self, name: &str) -> Result<()> {
        let taken = |by| already_exists(format_args!("cannot add application {name:?}: {by}"));
        ensure(!self.applications.contains_key(name), || taken("application"))?;
        ensure(!self.remotes.contains_key(name), || taken("saas application with same name"))
    }

    fn install(&mut self, application: Application, request: &ApplicationDeploy) -> Result<()> {
        self.applications.insert(request.application.clone(), application);
        self.add_peer_relations(&request.application)?;
        self.add_units(&request.application, request.num_units, &request.placement).map(drop)
    }
}
