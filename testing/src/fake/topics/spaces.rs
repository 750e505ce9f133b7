//! Spaces, their subnets, and the bindings of endpoints.

use std::collections::BTreeSet;

use super::applications::Application;
use crate::fake::prelude::*;

pub const ALPHA: &str = "alpha";
/// A subnet's id is its index. Every machine is in the first.
const CIDRS: [&str; 2] = ["127.0.0.0/8", "192.0.2.0/24"];

pub struct Network {
    spaces: BTreeSet<Text>,
    /// The space of each of `CIDRS`.
    subnets: [Text; 2],
}

impl Default for Network {
    fn default() -> Self {
        Self { spaces: [ALPHA.into()].into(), subnets: CIDRS.map(|_| ALPHA.into()) }
    }
}

impl Network {
    pub fn check(&self, space: &str) -> Result<()> {
        ensure(self.spaces.contains(space), || not_found("space", space))
    }

    fn check_is_free(&self, space: &str) -> Result<()> {
        ensure(!self.spaces.contains(space), || already_exists(format_args!("space {space:?}")))
    }

    fn subnets(&self) -> impl Iterator<Item = Subnet> {
        CIDRS.iter().zip(&self.subnets).enumerate().map(|(id, (cidr, space))| {
            let subnet = Subnet::default().with_cidr(*cidr).with_id(id.to_string()).with_life(Life::Alive);
            subnet.with_space_tag(SpaceTag::new(space).unwrap_or_default())
        })
    }

    fn describe(&self, name: &str) -> Space {
        Space::default().with_name(name).with_subnets(self.subnets().filter(|subnet| subnet.space_tag.id() == name))
    }
}

impl Model {
    /// Changes some of an application's bindings, or none of them.
    pub fn bind(&self, application: &mut Application, bindings: &Map<Text>) -> Result<()> {
        let known = application.bindings();
        for (endpoint, space) in bindings {
            self.network.check(if space.is_empty() { ALPHA } else { space })?;
            let is_known = known.contains_key(endpoint) || endpoint == "juju-info";
            ensure(is_known, || not_valid(format_args!("unknown endpoint {endpoint:?}")))?;
        }
        application.chosen_bindings.extend(bindings.iter().filter(|(_, space)| !space.is_empty()));
        Ok(())
    }

    fn bound_to(&self, space: &str) -> Vec<Text> {
        let bound = self.applications.iter().filter(|(_, it)| it.bindings().values().any(|own| own == space));
        bound.map(|(name, _)| name.clone()).collect()
    }

    /// Removes a space, and moves all that was in it to another.
    fn replace_space(&mut self, old: &str, new: &str) {
        let applications = self.applications.values_mut();
        let bindings = applications.flat_map(|it| it.chosen_bindings.iter_mut().map(|(_, space)| space));
        bindings.chain(&mut self.network.subnets).filter(|space| *space == old).for_each(|space| *space = new.into());
        self.network.spaces.remove(old);
        self.network.spaces.insert(new.into());
    }
}

pub fn route(routes: &mut Routes) {
    use api::{Spaces, Subnets};
    routes.read(Spaces::LIST_SPACES, "", |Model { network, .. }, ()| {
        Ok(network.spaces.iter().map(|name| Ok(network.describe(name))).collect())
    });
    routes.read_each(Spaces::SHOW_SPACE, "tag", |model, Entity { tag, .. }| {
        model.network.check(tag.id())?;
        let machines = if model.network.subnets[0] == tag.id() { model.machines.len() } else { 0 };
        let shown = ShowSpaceResult::default().with_space(model.network.describe(tag.id()));
        Ok(shown.with_applications(model.bound_to(tag.id())).with_machine_count(machines as i64))
    });
    routes.read(Subnets::LIST_SUBNETS, "", |model, _| Ok(model.network.subnets().collect()));
    routes.read_each(Subnets::SUBNETS_BY_CIDR, "", |model, cidr| {
        Ok(model.network.subnets().filter(|subnet| subnet.cidr == cidr).collect())
    });
    routes.write(Spaces::RELOAD_SPACES, "", |_, ()| Ok(()));
    routes.on_each(Spaces::CREATE_SPACES, "space_tag cidrs public", |call, request| {
        let (network, name) = (&mut call.model_mut(Access::Admin)?.network, request.space_tag.id());
        network.check_is_free(name)?;
        let find = |cidr: &Text| CIDRS.iter().position(|own| cidr == *own).ok_or_else(|| not_found("subnet", cidr));
        for index in request.cidrs.iter().map(find).collect::<Result<Vec<_>>>()? {
            network.subnets[index] = name.into();
        }
        network.spaces.insert(name.into());
        Ok(())
    });
    // `force` skips checks of machines' addresses, which the fake never makes.
    routes.on_each(Spaces::MOVE_SUBNETS, "subnets space_tag force", |call, request| {
        let network = &mut call.model_mut(Access::Admin)?.network;
        network.check(request.space_tag.id())?;
        for tag in &request.subnets {
            let space = tag.id().parse().ok().and_then(|index: usize| network.subnets.get_mut(index));
            *space.ok_or_else(|| not_found("subnet", tag.id()))? = request.space_tag.id().into();
        }
        Ok(MoveSubnetsResult::default().with_new_space(request.space_tag))
    });
    routes.write_each(api::Application::MERGE_BINDINGS, "application_tag bindings force", |model, request| {
        let mut application = model.application(request.application_tag.id())?.clone();
        model.bind(&mut application, &request.bindings)?;
        *model.application_mut(request.application_tag.id())? = application;
        Ok(())
    });
    routes.on_each(Spaces::RENAME_SPACE, "from_space_tag to_space_tag", |call, request| {
        let (model, old, new) =
            (call.model_mut(Access::Admin)?, request.from_space_tag.id(), request.to_space_tag.id());
        ensure(old != ALPHA, || failure("the \"alpha\" space cannot be renamed"))?;
        model.network.check_is_free(new).and(model.network.check(old))?;
        model.replace_space(old, new);
        Ok(())
    });
    routes.on_each(Spaces::REMOVE_SPACE, "space force", |call, request| {
        let (model, name) = (call.model_mut(Access::Admin)?, request.space.tag.id());
        ensure(name != ALPHA, || failure("the alpha space cannot be removed"))?;
        model.network.check(name)?;
        let users = if request.force == Some(true) { Vec::new() } else { model.bound_to(name) };
        if users.is_empty() {
            model.replace_space(name, ALPHA);
        }
        let users = users.iter().flat_map(ApplicationTag::new).map(Tag::from);
        Ok(RemoveSpaceResult::default().with_bindings(users))
    });
}
