//! Clouds.

use super::access::Grants;
use super::users::ADMIN;
use crate::fake::prelude::*;

/// The types of cloud that a controller on LXD or Kubernetes is expected to reach.
const COMPATIBLE: [&str; 4] = ["kubernetes", "lxd", "maas", "openstack"];

pub struct Cloud {
    pub definition: CloudDefinition,
    pub grants: Grants,
}

/// Only one, since Juju's CLI will not add a model without being told where if it has a choice.
pub fn initial(on_kubernetes: bool) -> Result<(CloudTag, Cloud)> {
    let (name, kind) = if on_kubernetes { ("microk8s", "kubernetes") } else { ("localhost", "lxd") };
    let definition = CloudDefinition::default()
        .with_type(kind)
        .with_auth_types(["empty", "certificate", "userpass"])
        .with_regions([CloudRegion::default().with_name("localhost")]);
    Ok((CloudTag::new(name)?, Cloud { definition, grants: Grants::for_cloud(&UserTag::new(ADMIN)?) }))
}

impl State {
    pub fn cloud(&self, tag: &CloudTag) -> Result<&Cloud> {
        self.clouds.get(tag).ok_or_else(|| not_found("cloud", tag.id()))
    }

    pub fn cloud_mut(&mut self, tag: &CloudTag) -> Result<&mut Cloud> {
        self.clouds.get_mut(tag).ok_or_else(|| not_found("cloud", tag.id()))
    }

    pub fn cloud_for(&self, user: &UserTag, tag: &CloudTag, needs: &Access) -> Result<&Cloud> {
        let cloud = self.cloud(tag)?;
        ensure(self.allows(&cloud.grants, user, needs), permission_denied)?;
        Ok(cloud)
    }
}

pub fn route(routes: &mut Routes) {
    use api::Cloud as Clouds;
    routes.on(Clouds::CLOUDS, "", |call, ()| {
        let seen = call.state.clouds.keys().filter_map(|tag| Some((tag.clone(), visible(call, tag).ok()?)));
        Ok(seen.map(|(tag, cloud)| (tag, cloud.definition.clone())).collect())
    });
    routes.on_each(Clouds::CLOUD, "tag", |call, cloud| Ok(visible(call, &cloud.tag)?.definition.clone()));
    routes.on_each(Clouds::CLOUD_INFO, "tag", |call, Entity { tag, .. }| {
        let cloud = call.state.cloud_for(call.user, &tag, &Access::AddModel)?;
        let sees_all = call.state.allows(&cloud.grants, call.user, &Access::Admin);
        let users = cloud.grants.iter().filter(|(user, _)| sees_all || *user == call.user).map(|(user, access)| {
            let info = CloudUserInfo::default().with_user(user.id()).with_access(access.clone());
            info.with_display_name(call.state.display_name(user))
        });
        Ok(summary::<CloudInfo>(cloud)?.with_users(users))
    });
    routes.on(Clouds::LIST_CLOUD_INFO, "user_tag all", |call, request| {
        call.need_to_be(&request.user_tag)?;
        let all = request.all == Some(true) && call.is_superuser();
        let listed = call.state.clouds.values().map(|cloud| (cloud, cloud.grants.of(&request.user_tag)));
        let listed = listed.filter(|(_, access)| all || *access != Access::Unset);
        Ok(listed.map(|(cloud, access)| Ok(summary::<ListCloudInfo>(cloud)?.with_user_access(access))).collect())
    });
    routes.on(Clouds::ADD_CLOUD, "cloud name force", |call, request| {
        call.need_superuser()?;
        let kind = request.cloud.r#type.as_str();
        ensure(request.force == Some(true) || COMPATIBLE.contains(&kind), || {
            let message = format!("cloud type {kind:?} needs `force` on this controller, unlike {COMPATIBLE:?}");
            refusal(ErrorCode::IncompatibleClouds, message)
        })?;
        let tag = CloudTag::new(&request.name).map_err(|_| not_valid(format_args!("cloud name {:?}", request.name)))?;
        ensure(!call.state.clouds.contains_key(&tag), || already_exists(format_args!("cloud {:?}", tag.id())))?;
        let cloud = Cloud { definition: checked(request.cloud)?, grants: Grants::for_cloud(call.user) };
        call.state.clouds.insert(tag, cloud);
        Ok(())
    });
    routes.on(Clouds::UPDATE_CLOUD, "cloud name", |call, requests| {
        call.need_superuser()?;
        each(requests, |request| {
            call.state.cloud_mut(&CloudTag::new(&request.name)?)?.definition = checked(request.cloud)?;
            Ok(())
        })
    });
    routes.on_each(Clouds::REMOVE_CLOUDS, "tag", |call, Entity { tag, .. }| {
        call.state.cloud_for(call.user, &tag, &Access::Admin)?;
        let users = call.state.models.values().filter(|model| model.cloud == tag).count();
        ensure(users == 0, || failure(format_args!("cloud is used by {users} model{}", plural(users))))?;
        call.state.credentials.retain(|credential, _| credential.cloud() != tag);
        call.state.clouds.remove(&tag);
        Ok(())
    });
}

pub fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// A cloud that the user may not use looks like none.
fn visible<'a>(call: &'a Call<'_>, tag: &CloudTag) -> Result<&'a Cloud> {
    call.state.cloud_for(call.user, tag, &Access::AddModel).map_err(|_| not_found("cloud", tag.id()))
}

/// The summaries have the definition's keys.
fn summary<T: juju_api::Wire + Default>(cloud: &Cloud) -> Result<T> {
    Ok(juju_api_facades::__private::from_json(&json!(cloud.definition).to_string())?)
}

fn checked(mut definition: CloudDefinition) -> Result<CloudDefinition> {
    ensure(!definition.r#type.is_empty(), || not_valid("invalid cloud: empty Type"))?;
    ensure(!definition.auth_types.is_empty(), || not_valid("invalid cloud: empty auth-types"))?;
    if definition.regions.is_empty() {
        definition.regions.push(CloudRegion::default().with_name("default"));
    }
    Ok(definition)
}
