//! Making, listing and destroying models.

use super::status::entity_status;
use super::users::ADMIN;
use crate::fake::prelude::*;

/// From this version of `ModelManager` on, a model has a qualifier in place of an owner.
const QUALIFIED: u32 = 11;

pub fn route(routes: &mut Routes) {
    use api::ModelManager as Models;
    routes.on(Models::CREATE_MODEL, "name qualifier owner_tag cloud_tag region credential config", |call, request| {
        let owner =
            if call.version >= QUALIFIED { UserTag::new(&request.qualifier)? } else { request.owner_tag.clone() };
        let tag = call.state.add_model(call.user, owner, request)?;
        Ok(info(call, call.state.model(tag.id())?))
    });
    routes.on(Models::LIST_MODELS, "", |call, user| {
        call.need_to_be(&user)?;
        let models = call.state.models.values().filter(|it| call.state.allows(&it.grants, &user, &Access::Read));
        Ok(models.map(|model| listed(model, call.version >= QUALIFIED)).collect())
    });
    routes.on(api::Controller::ALL_MODELS, "", |call, ()| {
        call.need_superuser()?;
        Ok(call.state.models.values().map(|model| listed(model, model.release().is_4())).collect())
    });
    routes.on(Models::LIST_MODEL_SUMMARIES, "user_tag all", |call, request| {
        call.need_to_be(&request.user_tag)?;
        let all = request.all == Some(true) && call.state.is_superuser(&request.user_tag);
        let models = call.state.models.values().filter(|it| all || it.grants.of(&request.user_tag) != Access::Unset);
        Ok(models.map(|model| Ok(summary(call, model, &request.user_tag))).collect())
    });
    routes.on_each(Models::MODEL_INFO, "tag", |call, model| {
        let found = call.state.model_for(call.user, model.tag.id(), &Access::Read);
        // Juju 3 tells nobody which models do not exist.
        Ok(info(call, found.map_err(|error| call.state.settings.release.pick(permission_denied(), error))?))
    });
    routes.on_each(Models::MODEL_STATUS, "tag", contents);
    routes.on_each(api::Controller::MODEL_STATUS, "tag", contents);
    routes.on_each(Models::DESTROY_MODELS, "model_tag destroy_storage force max_wait timeout", destroy);
    routes.on(api::UserManager::MODEL_USER_INFO, "tag", |call, models| {
        let users_of = |model: &Entity<ModelTag>| {
            call.state.model_for(call.user, model.tag.id(), &Access::Read).map(|model| users(call, model))
        };
        Ok(models.iter().map(users_of).collect::<Result<Vec<_>>>()?.into_iter().flatten().map(Ok).collect())
    });
}

impl State {
    pub fn add_admin_model(&mut self, name: &str) -> Result<ModelTag> {
        let admin = UserTag::new(ADMIN)?;
        self.add_model(&admin, admin.clone(), ModelCreateArgs::default().with_name(name))
    }

    fn add_model(&mut self, creator: &UserTag, owner: UserTag, request: ModelCreateArgs) -> Result<ModelTag> {
        let ModelCreateArgs { name, cloud_tag, region, credential, config, .. } = request;
        let cloud_tag = cloud_tag.filter(|tag| !tag.is_empty()).unwrap_or_else(|| self.home.clone());
        let cloud = self.cloud_for(creator, &cloud_tag, &Access::AddModel);
        let cloud = &cloud.map_err(|error| self.settings.release.uncoded_in_4(error))?.definition;
        ensure(owner == *creator || self.is_superuser(creator), permission_denied)?;
        self.check_grantee(&owner)?;
        check_model_name(&name).map_err(|_| failure(format_args!("{name:?} is not a valid model name")))?;
        let region = region.filter(|region| !region.is_empty());
        let found = cloud.regions.iter().find(|it| region.as_ref().is_none_or(|region| it.name == *region));
        let region = found.ok_or_else(|| not_found("region", region.unwrap_or_default()))?;
        let credential = credential.unwrap_or_default();
        if credential.is_empty() {
            let needs_none = cloud.auth_types.iter().any(|kind| kind == "empty");
            ensure(needs_none, || refusal(ErrorCode::NotValid, "no credential specified"))?;
        } else {
            self.credential(&credential)?;
            ensure(credential.cloud() == cloud_tag, || not_valid(format_args!("credential {:?}", credential.id())))?;
        }
        let is_taken = self.models.values().any(|model| model.name == name && model.owner == owner);
        ensure(!is_taken, || already_exists(format_args!("model {name:?} for {}", owner.id())))?;

        let mut model = Model::new(self, name, owner)?;
        (model.provider, model.region) = (cloud.r#type.clone(), region.name.clone());
        (model.cloud, model.credential) = (cloud_tag, credential);
        model.set_config(config)?;
        let tag = model.tag.clone();
        self.models.insert(tag.id().into(), model);
        self.changed.send_replace(());
        Ok(tag)
    }
}

/// Nothing here can get stuck, so `force` and the time limits make no difference.
fn destroy(call: &mut Call<'_>, request: DestroyModelParams) -> Result<()> {
    let uuid = Text::from(request.model_tag.id());
    let model = call.state.model_for(call.user, &uuid, &Access::Admin);
    let model = model.map_err(|error| call.state.settings.release.uncoded_in_4(error))?;
    ensure(uuid != call.state.controller_model, || unmodelled("destroying the controller's model"))?;
    let keeps_data = request.destroy_storage.is_none() && model.storage.values().any(|it| it.is_persistent());
    ensure(!keeps_data, || refusal(ErrorCode::HasPersistentStorage, "model contains persistent storage"))?;
    let is_consumed = model.offers.values().any(|offer| call.state.connections(offer).next().is_some());
    ensure(!is_consumed, || unmodelled("destroying a model whose offers are in use"))?;

    let model = call.state.model_mut(&uuid)?;
    if model.life.is_alive() {
        (model.life, model.status) = (Life::Dying, model.new_status(Status::Destroying, ""));
        call.state.timeline.after(call.state.settings.step, move |state| {
            state.models.remove(&uuid);
            state.changed.send_replace(());
        });
    }
    Ok(())
}

/// The owner's tag and the qualifier, of which a reply has one.
fn ownership(model: &Model, is_qualified: bool) -> (UserTag, Text) {
    if is_qualified { (UserTag::default(), model.owner.id().into()) } else { (model.owner.clone(), Text::default()) }
}

fn listed(model: &Model, is_qualified: bool) -> UserModel {
    let mut identity =
        ModelIdentity::default().with_name(&model.name).with_uuid(model.tag.id()).with_type(model.kind());
    (identity.owner_tag, identity.qualifier) = ownership(model, is_qualified);
    UserModel::default().with_model(identity)
}

fn info(call: &Call<'_>, model: &Model) -> ModelInfo {
    let mut info = ModelInfo::default()
        .with_name(&model.name)
        .with_type(model.kind())
        .with_uuid(model.tag.id())
        .with_controller_uuid(call.state.tag.id())
        .with_is_controller(call.state.controller_model == model.tag.id())
        .with_provider_type(&model.provider)
        .with_cloud_tag(&model.cloud)
        .with_cloud_region(&model.region)
        .with_cloud_credential_tag(&model.credential)
        .with_life(model.life.clone())
        .with_status(entity_status(&model.status))
        .with_users(users(call, model))
        .with_agent_version(model.release().version());
    (info.owner_tag, info.qualifier) = ownership(model, call.version >= QUALIFIED);
    if call.state.allows(&model.grants, call.user, &Access::Write) {
        info.machines = machines(model);
    }
    info
}

fn summary(call: &Call<'_>, model: &Model, user: &UserTag) -> ModelSummary {
    let counts = [("machines", model.machines.len()), ("units", model.units.len())].into_iter();
    let counts = counts.filter(|(_, count)| *count > 0);
    let mut summary = ModelSummary::default()
        .with_name(&model.name)
        .with_type(model.kind())
        .with_uuid(model.tag.id())
        .with_controller_uuid(call.state.tag.id())
        .with_is_controller(call.state.controller_model == model.tag.id())
        .with_provider_type(&model.provider)
        .with_cloud_tag(&model.cloud)
        .with_cloud_region(&model.region)
        .with_cloud_credential_tag(&model.credential)
        .with_life(model.life.clone())
        .with_status(entity_status(&model.status))
        .with_user_access(model.grants.of(user))
        .with_counts(counts.map(|(kind, count)| ModelEntityCount::default().with_entity(kind).with_count(count as i64)))
        .with_agent_version(model.release().version());
    (summary.owner_tag, summary.qualifier) = ownership(model, call.version >= QUALIFIED);
    summary
}

fn contents(call: &mut Call<'_>, model: Entity<ModelTag>) -> Result<ModelStatus> {
    let model = call.state.model_for(call.user, model.tag.id(), &Access::Admin)?;
    let mut status = ModelStatus::default()
        .with_model_tag(&model.tag)
        .with_life(model.life.clone())
        .with_type(model.kind())
        .with_hosted_machine_count(model.machines.len() as i64)
        .with_application_count(model.applications.len() as i64)
        .with_unit_count(model.units.len() as i64)
        .with_applications(model.applications.keys().map(|name| ModelApplicationInfo::default().with_name(name)))
        .with_machines(machines(model));
    (status.owner_tag, status.qualifier) = ownership(model, model.release().is_4());
    Ok(status)
}

/// A model's administrators see all its users, and the others only themselves.
fn users(call: &Call<'_>, model: &Model) -> Vec<ModelUserInfo> {
    let sees_all = call.state.allows(&model.grants, call.user, &Access::Admin);
    let user = |(user, access): (&UserTag, &Access)| {
        let info = ModelUserInfo::default().with_model_tag(&model.tag).with_user(user.id());
        info.with_display_name(call.state.display_name(user)).with_access(access.clone())
    };
    model.grants.iter().filter(|(user, _)| sees_all || *user == call.user).map(user).collect()
}

fn machines(model: &Model) -> Vec<ModelMachineInfo> {
    let machines = model.machines.iter().map(|(id, machine)| {
        let info = ModelMachineInfo::default().with_id(id).with_instance_id(&machine.instance_id);
        info.with_status(machine.agent.status.clone())
    });
    machines.collect()
}
