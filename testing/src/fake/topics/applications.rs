//! Applications: what they are, and their exposure.

use super::charms::channel_text;
use super::spaces::ALPHA;
use crate::fake::prelude::*;

#[derive(Clone)]
pub struct Application {
    pub charm: Arc<FakeCharm>,
    pub charm_url: Text,
    pub origin: CharmOrigin,
    pub life: Life,
    /// `unset` until its leader sets one.
    pub status: DetailedStatus,
    pub constraints: Constraints,
    pub storage: Map<StorageDirective>,
    /// Only what a user has set.
    pub config: Map<Value>,
    pub is_trusted: bool,
    /// Its options have changed, and its units have not been told.
    pub has_untold_config: bool,
    pub exposed: Option<Map<ExposedEndpoint>>,
    pub leader: Option<Text>,
    pub workload_version: Text,
    pub resources: Map<Resource>,
    /// Only what a user has bound. The empty key is the default for the rest.
    pub chosen_bindings: Map<Text>,
}

impl Application {
    pub fn bindings(&self) -> Map<Text> {
        let declared = self.charm.endpoints().into_iter().map(|it| it.name).filter(|name| name != "juju-info");
        let names = declared.chain(self.charm.meta.extra_bindings.keys().cloned()).chain([Text::default()]);
        let space = |name: &str| self.chosen_bindings.get(name).or(self.chosen_bindings.get("")).cloned();
        map(names.map(|name| (name.clone(), space(&name).unwrap_or(ALPHA.into()))))
    }
}

impl Model {
    pub fn application(&self, name: &str) -> Result<&Application> {
        self.applications.get(name).ok_or_else(|| not_found("application", name))
    }

    pub fn application_mut(&mut self, name: &str) -> Result<&mut Application> {
        self.applications.get_mut(name).ok_or_else(|| not_found("application", name))
    }

    pub fn leader_of(&self, application: &str) -> Result<&Text> {
        let leader = self.applications.get(application).and_then(|it| it.leader.as_ref());
        leader.ok_or_else(|| refusal(ErrorCode::NotFound, format_args!("leader for {application} not found")))
    }
}

pub fn route(routes: &mut Routes) {
    use api::Application as Applications;
    routes.read_each(Applications::APPLICATIONS_INFO, "tag", |model, Entity { tag, .. }| {
        let application = model.application(tag.id())?;
        Ok(ApplicationInfo::default()
            .with_tag(tag)
            .with_charm(&application.charm.meta.name)
            .with_base(application.origin.base.clone())
            .with_channel(channel_text(&application.origin))
            .with_principal(!application.charm.meta.subordinate)
            .with_life(application.life.clone())
            .with_constraints(application.constraints.clone())
            .with_endpoint_bindings(application.bindings())
            .with_exposed(application.exposed.is_some())
            .with_exposed_endpoints(application.exposed.clone().unwrap_or_default()))
    });
    routes.read(Applications::CHARM_RELATIONS, "", |model, name| {
        Ok(model.application(&name)?.charm.endpoints().into_iter().map(|endpoint| endpoint.name).collect())
    });
    routes.read(Applications::LEADER, "", |model, tag| model.leader_of(tag.id()).cloned());
    routes.write(Applications::EXPOSE, "application exposed_endpoints", expose);
    routes.write(Applications::UNEXPOSE, "application exposed_endpoints", unexpose);
}

fn expose(model: &mut Model, request: ApplicationExpose) -> Result<()> {
    let release = model.release();
    for space in request.exposed_endpoints.values().flat_map(|to| &to.expose_to_spaces) {
        model.network.check(space)?;
    }
    let application = model.application_mut(&request.application).map_err(|error| release.uncoded_in_4(error))?;
    let mut endpoints = request.exposed_endpoints;
    if endpoints.is_empty() {
        endpoints.insert("", ExposedEndpoint::default());
    }
    let known = application.bindings();
    for (name, to) in endpoints.iter_mut() {
        ensure(known.contains_key(name), || not_found("endpoint", name))?;
        if *to == ExposedEndpoint::default() {
            to.expose_to_cidrs = vec!["0.0.0.0/0".into(), "::/0".into()];
        }
    }
    application.exposed.get_or_insert_default().extend(endpoints);
    Ok(())
}

fn unexpose(model: &mut Model, request: ApplicationUnexpose) -> Result<()> {
    let application = model.application_mut(&request.application)?;
    let mut left = application.exposed.clone().unwrap_or_default();
    for name in &request.exposed_endpoints {
        ensure(application.bindings().contains_key(name), || not_found("endpoint", name))?;
        left.remove(name).ok_or_else(|| failure(format_args!("endpoint {name:?} is not exposed")))?;
    }
    application.exposed = Some(left).filter(|left| !left.is_empty() && !request.exposed_endpoints.is_empty());
    Ok(())
}
