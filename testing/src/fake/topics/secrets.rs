//! The secrets that users own.

use std::collections::BTreeSet;

use crate::fake::prelude::*;

pub struct UserSecret {
    label: Text,
    description: Text,
    created: Timestamp,
    updated: Timestamp,
    latest: i64,
    revisions: BTreeMap<i64, (Timestamp, Secret<Map<Text>>)>,
    prunes: bool,
    readers: BTreeSet<ApplicationTag>,
}

impl Model {
    fn secret_uri(&self, uri: &str, label: &str) -> Result<Text> {
        ensure(!uri.is_empty() || !label.is_empty(), || failure("must specify either URI or label"))?;
        let found =
            self.secrets.iter().find(|(own, it)| if uri.is_empty() { it.label == label } else { is_same(own, uri) });
        let code = self.release().pick(ErrorCode::NotFound, ErrorCode::SecretNotFound);
        let name = if uri.is_empty() { label } else { uri };
        found.map(|(uri, _)| uri.clone()).ok_or_else(|| refusal(code, format_args!("secret {name:?} not found")))
    }

    fn secret_mut(&mut self, uri: &str) -> Result<&mut UserSecret> {
        self.secrets.get_mut(uri).ok_or_else(|| not_found("secret", uri))
    }

    fn check_label_is_free(&self, label: &str, own_uri: &str) -> Result<()> {
        let is_taken = self.secrets.iter().any(|(uri, it)| !label.is_empty() && it.label == label && uri != own_uri);
        ensure(!is_taken, || already_exists(format_args!("secret with name {label:?}")))
    }
}

/// A URI may name its model, or be the bare id.
fn is_same(one: &str, other: &str) -> bool {
    one.rsplit([':', '/']).next() == other.rsplit([':', '/']).next()
}

pub fn route(routes: &mut Routes) {
    use api::Secrets;
    routes.write_each(Secrets::CREATE_SECRETS, "label description content.data content.checksum", create);
    const UPDATE: &str = "uri existing_label label description auto_prune content.data content.checksum";
    routes.write_each(Secrets::UPDATE_SECRETS, UPDATE, update);
    routes.write_each(Secrets::REMOVE_SECRETS, "uri label revisions", |model, request| {
        let uri = model.secret_uri(&request.uri, &request.label)?;
        let revisions = &mut model.secret_mut(&uri)?.revisions;
        request
            .revisions
            .iter()
            .try_for_each(|it| ensure(revisions.contains_key(it), || not_found("secret revision", it)))?;
        revisions.retain(|number, _| !request.revisions.is_empty() && !request.revisions.contains(number));
        model.secrets.retain(|_, secret| !secret.revisions.is_empty());
        Ok(())
    });
    routes.write(Secrets::GRANT_SECRET, "uri label applications", |model, request| share(model, request, true));
    routes.write(Secrets::REVOKE_SECRET, "uri label applications", |model, request| share(model, request, false));
    routes.on(Secrets::LIST_SECRETS, "show_secrets filter", |call, ListSecretsArgs { show_secrets, filter, .. }| {
        let model = call.model(if show_secrets { Access::Admin } else { Access::Read })?;
        let listed = model.secrets.iter().filter(|(uri, secret)| {
            filter.uri.as_ref().is_none_or(|wanted| is_same(uri, wanted))
                && filter.label.as_ref().is_none_or(|wanted| secret.label == *wanted)
                && filter.owner_tag.as_ref().is_none_or(|owner| owner.as_str() == model.tag.as_str())
        });
        let describe = |(uri, secret): (&Text, &UserSecret)| {
            let mut details = details(model, secret).with_uri(uri);
            details.value = show_secrets.then(|| value(secret, filter.revision));
            details
        };
        Ok(listed.map(describe).collect())
    });
}

fn create(model: &mut Model, request: CreateSecretArg) -> Result<Text> {
    let (label, now) = (request.label.unwrap_or_default(), model.now());
    ensure(!request.content.data.expose().is_empty(), || not_valid("empty secret value"))?;
    model.check_label_is_free(&label, "")?;
    // An id is 20 digits of base 32, of which the last has only one bit.
    let number = model.next_in("secret");
    let uri = Text::from(format!("secret:{}{number:011x}0", &model.tag.id()[..8]));
    let secret = UserSecret {
        label,
        description: request.description.unwrap_or_default(),
        created: now,
        updated: now,
        latest: 1,
        revisions: [(1, (now, request.content.data))].into(),
        prunes: false,
        readers: BTreeSet::new(),
    };
    model.secrets.insert(uri.clone(), secret);
    Ok(uri)
}

fn update(model: &mut Model, request: UpdateUserSecretArg) -> Result<()> {
    let UpdateUserSecretArg { uri, existing_label, label, description, auto_prune, content, .. } = request;
    let has_content = !content.data.expose().is_empty();
    let has_change = has_content || label.is_some() || description.is_some() || auto_prune.is_some();
    ensure(has_change, || failure("at least one attribute to update must be specified"))?;
    let (uri, now) = (model.secret_uri(&uri, &existing_label)?, model.now());
    model.check_label_is_free(label.as_deref().unwrap_or_default(), &uri)?;
    let secret = model.secret_mut(&uri)?;
    secret.label = label.unwrap_or_else(|| secret.label.clone());
    secret.description = description.unwrap_or_else(|| secret.description.clone());
    (secret.prunes, secret.updated) = (auto_prune.unwrap_or(secret.prunes), now);
    if has_content && secret.revisions.get(&secret.latest).is_none_or(|(_, data)| *data != content.data) {
        secret.latest += 1;
        secret.revisions.insert(secret.latest, (now, content.data));
    }
    if secret.prunes {
        while secret.revisions.len() > 1 {
            secret.revisions.pop_first();
        }
    }
    Ok(())
}

fn share(model: &mut Model, request: GrantRevokeUserSecretArg, grants: bool) -> Result<Vec<Result<()>>> {
    let uri = model.secret_uri(&request.uri, &request.label)?;
    each(request.applications, |name| {
        model.application(&name)?;
        let (readers, tag) = (&mut model.secret_mut(&uri)?.readers, ApplicationTag::new(&name)?);
        readers.remove(&tag);
        readers.extend(grants.then_some(tag));
        Ok(())
    })
}

fn details(model: &Model, secret: &UserSecret) -> SecretDetails {
    let revisions = secret.revisions.iter().map(|(number, (time, _))| {
        let revision = SecretRevision::default().with_revision(*number).with_backend_name("internal");
        revision.with_create_time(*time).with_update_time(*time)
    });
    let readers = secret.readers.iter().filter(|tag| model.applications.contains_key(tag.id()));
    let access =
        readers.map(|tag| AccessInfo::default().with_target_tag(tag).with_scope_tag(&model.tag).with_role("view"));
    SecretDetails::default()
        .with_version(1)
        .with_owner_tag(&model.tag)
        .with_label(&secret.label)
        .with_description(&secret.description)
        .with_latest_revision(secret.latest)
        .with_create_time(secret.created)
        .with_update_time(secret.updated)
        .with_revisions(revisions)
        .with_access(access)
}

fn value(secret: &UserSecret, revision: Option<i64>) -> SecretValueResult {
    let revision = revision.unwrap_or(secret.latest);
    match secret.revisions.get(&revision) {
        Some((_, data)) => SecretValueResult::default().with_data(data.clone()),
        None => SecretValueResult::default().with_error(ServerError::from(&not_found("secret revision", revision))),
    }
}
