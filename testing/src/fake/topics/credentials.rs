//! Cloud credentials.

use super::clouds::plural;
use crate::fake::prelude::*;

impl State {
    pub fn credential(&self, tag: &CloudCredentialTag) -> Result<&CloudCredential> {
        self.credentials.get(tag).ok_or_else(|| not_found("credential", tag.name()))
    }

    fn models_using<'a>(&'a self, tag: &'a CloudCredentialTag) -> impl Iterator<Item = &'a Model> {
        self.models.values().filter(move |model| model.credential == *tag)
    }
}

pub fn route(routes: &mut Routes) {
    use api::Cloud as Clouds;
    routes.on_each(Clouds::ADD_CREDENTIALS, "tag credential", store);
    // No cloud is asked whether a credential works, so there is nothing for `force` to override.
    routes.on(Clouds::UPDATE_CREDENTIALS_CHECK_MODELS, "credentials force", |call, request| {
        let update = |tagged: TaggedCredential| {
            let mut result = UpdateCredentialResult::default().with_tag(&tagged.tag);
            result.error = store(call, tagged).err().as_ref().map(ServerError::from);
            let models = call.state.models_using(&result.tag).filter(|_| result.error.is_none());
            let models: Vec<_> = models
                .map(|model| UpdateCredentialModelResult::default().with_uuid(model.tag.id()).with_name(&model.name))
                .collect();
            result.with_models(models)
        };
        Ok(request.credentials.into_iter().map(update).collect())
    });
    routes.on_each(Clouds::REVOKE_CREDENTIALS_CHECK_MODELS, "tag force", revoke);
    routes.on_each(Clouds::USER_CREDENTIALS, "user_tag cloud_tag", |call, query| {
        call.need_to_be(&query.user_tag)?;
        let tags = call.state.credentials.keys();
        Ok(tags.filter(|tag| tag.owner() == query.user_tag && tag.cloud() == query.cloud_tag).cloned().collect())
    });
    routes.on_each(Clouds::CREDENTIAL, "tag", |call, Entity { tag, .. }| {
        call.need_to_be(&tag.owner())?;
        Ok(redacted(call.state.credential(&tag)?))
    });
    routes.on(Clouds::CREDENTIAL_CONTENTS, "credentials include_secrets", |call, request| {
        let own = |it: &CloudCredentialArg| {
            let id = format!("{}/{}/{}", it.cloud_name, call.user.id(), it.credential_name);
            CloudCredentialTag::new(&id).map_err(|_| not_valid(format_args!("cloud credential ID {id:?}")))
        };
        let mut tags: Vec<_> = request.credentials.iter().map(own).collect();
        if tags.is_empty() {
            tags = call.state.credentials.keys().filter(|tag| tag.owner() == *call.user).cloned().map(Ok).collect();
        }
        each(tags, |tag| contents(call, &tag?, request.include_secrets))
    });
    routes.on_each(api::ModelManager::CHANGE_MODEL_CREDENTIAL, "model_tag credential_tag", |call, change| {
        let (uuid, tag) = (change.model_tag.id(), change.credential_tag);
        let model = call.state.model_for(call.user, uuid, &Access::Admin)?;
        call.state.credential(&tag)?;
        ensure(tag.cloud() == model.cloud, || not_valid(format_args!("credential {:?}", tag.id())))?;
        ensure(tag != model.credential, || failure(format_args!("model {uuid} already uses credential {}", tag.id())))?;
        call.state.model_mut(uuid).map(|model| model.credential = tag)
    });
}

fn store(call: &mut Call<'_>, TaggedCredential { tag, credential, .. }: TaggedCredential) -> Result<()> {
    call.need_to_be(&tag.owner())?;
    let is_accepted = call.state.cloud(&tag.cloud())?.definition.auth_types.contains(&credential.auth_type);
    ensure(is_accepted, || not_supported(format_args!("auth-type {:?}", credential.auth_type)))?;
    call.state.credentials.insert(tag, credential);
    Ok(())
}

fn revoke(call: &mut Call<'_>, RevokeCredentialArg { tag, force, .. }: RevokeCredentialArg) -> Result<()> {
    call.need_to_be(&tag.owner())?;
    let users: Vec<_> = call.state.models_using(&tag).map(|model| model.tag.clone()).collect();
    let (count, s) = (users.len(), plural(users.len()));
    ensure(force || count == 0, || {
        failure(format_args!("cannot revoke credential {tag}: it is still used by {count} model{s}"))
    })?;
    for model in users {
        call.state.model_mut(model.id())?.credential = CloudCredentialTag::default();
    }
    call.state.credentials.remove(&tag);
    Ok(())
}

fn contents(call: &Call<'_>, tag: &CloudCredentialTag, with_secrets: bool) -> Result<ControllerCredentialInfo> {
    let credential = call.state.credential(tag)?;
    let content = CredentialContent::default()
        .with_name(tag.name())
        .with_cloud(tag.cloud().id())
        .with_auth_type(&credential.auth_type)
        .with_attrs(if with_secrets { credential.attrs.clone() } else { redacted(credential).attrs })
        .with_valid(true);
    let models = call.state.models_using(tag);
    let models = models.map(|it| ModelAccess::default().with_model(&it.name).with_access(it.grants.of(call.user)));
    Ok(ControllerCredentialInfo::default().with_content(content).with_models(models))
}

/// Juju asks the cloud's schema which attributes are secret. Here their names decide.
fn redacted(credential: &CloudCredential) -> CloudCredential {
    let is_secret =
        |name: &Text| ["password", "secret", "key", "token"].iter().any(|word| name.to_lowercase().contains(word));
    let mut shown = credential.clone().with_redacted(credential.attrs.expose().keys().filter(|name| is_secret(name)));
    shown.attrs.expose_mut().retain(|name, _| !is_secret(name));
    shown
}
