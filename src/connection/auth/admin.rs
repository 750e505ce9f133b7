//! Juju's own login: a password, macaroons or a JSON Web Token.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::{Handshake, Outcome, SentMacaroons};
use crate::connection::config::Login;
use crate::connection::errors;
use crate::facades::Admin;
use crate::tags::{Tag, UserTag};
use crate::types::{ErrorCode, LoginRequest, LoginResult, Macaroon};
use crate::{Error, ErrorKind, Result, compat};

/// Refuses a malformed name before anything is dialled.
pub(super) fn check(login: &Login) -> Result<()> {
    auth_tag(login).map(drop)
}

fn auth_tag(login: &Login) -> Result<Tag> {
    Ok(match login {
        Login::Misused(setter) => return Err(errors::invalid(format!("`{setter}` needs a login by password"))),
        Login::Password { tag, .. } => tag.clone()?,
        Login::Macaroons { local_user: Some(user), .. } => UserTag::new(user)?.into(),
        _ => Tag::default(),
    })
}

impl Handshake<'_> {
    pub(super) async fn with_secret(&self, login: &Login) -> Result<Outcome> {
        let version = self.identity.client_version();
        let result = match (self.send(login, Vec::new(), &version).await, login.with_old_password()) {
            (Err(error), Some(older)) if error.is_unauthorized() => self.send(&older, Vec::new(), &version).await?,
            (result, _) => result?,
        };
        if demand(&result).is_some() { Err(errors::needs_macaroons()) } else { self.accept(result, &version) }
    }

    pub(super) async fn with_macaroons(&self, login: &Login) -> Result<Outcome> {
        let (version, sent) = (self.identity.client_version(), self.identity.sent_macaroons(login));
        let mut result = self.send(login, sent.lists(), &version).await?;
        if let Some(demand) = demand(&result) {
            self.identity.discharge(login, &self.node, demand, &sent).await?;
            result = match self.send(login, self.identity.sent_macaroons(login).lists(), &version).await {
                Err(error) if error.kind() == ErrorKind::Disconnected => return Ok(Outcome::Redial(error)),
                result => result?,
            };
        }
        if demand(&result).is_some() {
            let reason = &result.discharge_required_error;
            return Err(errors::unauthorized(format!("the controller refused a fresh macaroon: {reason}")));
        }
        self.accept(result, &version)
    }

    fn accept(&self, result: LoginResult, version: &str) -> Result<Outcome> {
        if !self.identity.update_client_version(version, &result.server_version.to_string()) {
            let message = format!("the controller's version keeps changing; it is now {}", result.server_version);
            return Ok(Outcome::Redial(Error::msg(ErrorKind::Other, message)));
        }
        Ok(Outcome::Accepted(Box::new(result)))
    }

    async fn send(&self, login: &Login, macaroons: Vec<Vec<Macaroon>>, version: &str) -> Result<LoginResult> {
        let mut request = LoginRequest::default();
        request.auth_tag = auth_tag(login)?;
        request.bakery_version = Some(3);
        request.client_version = Some(version.into());
        request.macaroons = macaroons;
        match login {
            Login::Password { password, nonce, .. } => {
                request.credentials = password.into();
                request.nonce = nonce.as_deref().unwrap_or_default().into();
            }
            Login::Jwt(token) => request.token = Some(BASE64_STANDARD.encode(token).into()),
            _ => {}
        }
        let result = self.admin::<Admin>().login(&request).await;
        if request.token.is_some() { result.map_err(explain_token) } else { result }
    }
}

impl SentMacaroons {
    fn lists(&self) -> Vec<Vec<Macaroon>> {
        let list = |list: &Value| list.as_array().into_iter().flatten().cloned().map(Macaroon::new).collect();
        self.0.iter().map(list).collect()
    }
}

/// Juju refuses a bad token with no code, like a transient fault, so a daemon would retry it forever.
fn explain_token(error: Error) -> Error {
    if error.is_unsupported() {
        error.context("this controller takes no JWT: it needs `login-token-refresh-url`")
    } else if compat::is_bad_token(&error) {
        error.with_code(ErrorCode::Unauthorized)
    } else {
        error
    }
}

/// A reply that holds a macaroon to discharge is a refusal, although it comes as a success.
fn demand(result: &LoginResult) -> Option<&Value> {
    let macaroon = result.bakery_discharge_required.as_ref().or(result.discharge_required.as_ref());
    macaroon.map(Macaroon::expose)
}
