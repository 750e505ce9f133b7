//! One socket: its login, and the way of its calls to their handlers.

use std::sync::OnceLock;

use juju_api::transport::{HttpRequest, HttpResponse, async_trait};
use juju_api_facades::__private::Scope;

use super::prelude::*;
use super::state::Shared;
use super::topics::ROUTES;
use super::watchers::Watchers;
use super::{fields, http, jaas, topics};
use crate::server::{Answer, Handler, Incoming, LogLines, Peer, Responder};

const LOGIN_FIELDS: &str = "auth_tag credentials macaroons bakery_version cli_args client_version";

#[async_trait]
impl Handler for Shared {
    fn open(&self, peer: Peer) -> Box<dyn Responder> {
        Box::new(Session { shared: self.clone(), peer, user: OnceLock::new(), watchers: Watchers::default() })
    }

    async fn http(&self, peer: Peer, request: HttpRequest, body: Vec<u8>) -> HttpResponse {
        http::answer(&mut self.lock(), &peer, &request, &body)
    }

    async fn stream(&self, peer: Peer, request: HttpRequest) -> Option<LogLines> {
        request.route().ends_with("/log").then(|| topics::logs::stream(self, &peer, &request))
    }
}

struct Session {
    shared: Shared,
    peer: Peer,
    user: OnceLock<UserTag>,
    watchers: Watchers,
}

#[async_trait]
impl Responder for Session {
    async fn answer(&self, call: Incoming) -> Answer {
        match self.serve(&call).await.map_err(|error| ServerError::from(&error)) {
            Ok(response) => Answer::response(response),
            Err(refusal) => Answer::error(refusal.code, refusal.message),
        }
    }
}

impl Session {
    async fn serve(&self, incoming: &Incoming) -> Result<String> {
        let Some(user) = self.user.get() else { return self.log_in(incoming) };
        self.check_listed(incoming)?;
        if incoming.facade.ends_with("Watcher") {
            return self.watchers.serve(&self.shared, incoming).await;
        }
        let state = &mut self.shared.lock();
        if incoming.facade != "Pinger" {
            state.check_active(user)?;
        }
        if state.settings.is_jaas {
            jaas::check_allowed(incoming)?;
        }
        let mut call = Call { state, user, peer: &self.peer, version: incoming.version, watchers: &self.watchers };
        ROUTES.serve(&mut call, incoming)
    }

    fn serves(&self, scope: Scope) -> bool {
        scope == Scope::Any || (scope == Scope::Model) == self.peer.model.is_some()
    }

    fn check_listed(&self, Incoming { facade, version, .. }: &Incoming) -> Result<()> {
        let release = self.shared.lock().settings.release;
        let Some((_, scope, versions)) = release.facades().find(|(name, ..)| name == facade) else {
            return Err(unmodelled(format_args!("the facade {facade:?} of Juju {release}")));
        };
        let kind = if self.peer.model.is_some() { "model" } else { "controller" };
        ensure(self.serves(scope), || not_supported(format_args!("facade {facade:?} on a {kind} connection")))?;
        let unknown = || refusal(ErrorCode::NotImplemented, format_args!("unknown version {version} of {facade:?}"));
        ensure(versions.contains(version), unknown)
    }

    fn log_in(&self, incoming: &Incoming) -> Result<String> {
        let mut state = self.shared.lock();
        let (tag, password) = match state.settings.is_jaas {
            true => jaas::credentials(&state, &self.peer, incoming)?,
            false => Self::credentials(incoming)?,
        };
        let user = state.authenticate(&self.peer, &tag, &password)?;
        let result = self.welcome(&state, &user)?;
        state.note_login(&user);
        ensure(self.user.set(user).is_ok(), || failure("already logged in"))?;
        Ok(api::Admin::LOGIN.encode_response(&result))
    }

    /// Returns the tag and the password of a login.
    fn credentials(incoming: &Incoming) -> Result<(String, String)> {
        let login = api::Admin::LOGIN;
        if !incoming.is(login.facade(), login.name()) || !login.versions().contains(&incoming.version) {
            return Err(unmodelled(format_args!("{incoming:?} before a login")));
        }
        if let Some(field) = fields::first_ignored(login.info(), &incoming.params, LOGIN_FIELDS) {
            return Err(unmodelled(format_args!("a login with `{field}`")));
        }
        let request = login.decode_params(&incoming.params.to_string())?;
        Ok((request.auth_tag.to_string(), request.credentials.expose().to_string()))
    }

    fn welcome(&self, state: &State, user: &UserTag) -> Result<LoginResult> {
        let release = state.settings.release;
        let facades = release.facades().filter(|(_, scope, _)| self.serves(*scope));
        let facades = facades.map(|(name, _, versions)| {
            FacadeVersions::default().with_name(name).with_versions(versions.iter().copied())
        });
        let account = state.user(user)?;
        // Access to a model is not enough to log in to it.
        ensure(account.access != Access::Unset, permission_denied)?;
        let mut info = AuthUserInfo::default()
            .with_identity(user)
            .with_display_name(&account.display_name)
            .with_controller_access(account.access.clone());
        info.last_connection = account.last_login;
        let mut result = LoginResult::default()
            .with_controller_tag(&state.tag)
            .with_server_version(release.version())
            .with_facades(facades);
        if state.settings.is_jaas && self.peer.model.is_none() {
            result.server_version = jaas::OLDEST.version();
        }
        result.servers = serde_json::from_value(self.peer.servers()).map_err(failure)?;
        if let Some(uuid) = &self.peer.model {
            let model = state.model_for(user, uuid, &Access::Read)?;
            result.model_tag = model.tag.clone();
            info.model_access = if state.is_superuser(user) { Access::Admin } else { model.grants.of(user) };
        }
        Ok(result.with_user_info(info))
    }
}

#[cfg(test)]
mod tests {
    use juju_api_facades::__private::Shape;

    use super::*;

    fn declares(shape: Shape, path: &str) -> bool {
        let (name, rest) = path.split_once('.').unwrap_or((path, ""));
        match shape {
            Shape::Optional(inner) | Shape::Secret(inner) | Shape::List(inner) => declares(inner(), path),
            Shape::Record(record) => {
                record.fields.iter().any(|it| it.name == name && (rest.is_empty() || declares((it.shape)(), rest)))
            }
            _ => false,
        }
    }

    #[test]
    fn every_modelled_field_is_declared() {
        let mut unknown = Vec::new();
        for (method, modelled) in ROUTES.modelled().chain([(api::Admin::LOGIN.info(), LOGIN_FIELDS)]) {
            let paths = modelled.split_whitespace().filter(|path| !declares((method.params)(), path));
            unknown.extend(paths.map(|path| format!("{method}: {path}")));
        }
        assert!(unknown.is_empty(), "{unknown:#?}");
    }
}
