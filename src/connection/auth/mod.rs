//! From an address to a logged-in socket: dial, prove who we are, and follow redirects.

mod admin;
mod delegation;
mod discharge;
mod identity;
mod jaas;
mod macaroon;
mod nodes;
mod redirect;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use juju_api_facades::__private::{Handle, Scope, Session};
use juju_api_transport::address::redact;
use juju_api_transport::{Target, Transport};

pub(crate) use self::identity::{Identity, SentMacaroons};
pub use self::redirect::Migration;
use self::redirect::Redirect;
use crate::connection::config::Login;
use crate::connection::{Credentials, errors};
use crate::tags::{ControllerTag, ModelTag, UserTag};
use crate::types::{ErrorCode, LoginResult, Version};
use crate::{Error, ErrorKind, Facade, Result};

const MAX_REDIRECTS: u32 = 5;
/// Allows one redial to correct the client version, and two for sockets that close during an interactive login.
const MAX_REDIALS: u32 = 3;
/// How long a person has to finish in a browser.
const PERSON_TIMEOUT: Duration = Duration::from_secs(15 * 60);

/// A socket whose login succeeded, and what the controller said.
pub(crate) struct LoggedIn {
    pub session: Arc<Session>,
    pub address: String,
    /// The controller that serves the socket, with the node that answered first.
    pub target: Target,
    /// Where a login to another model should start. After a redirect, it is not `target`.
    pub home: Target,
    pub controller: Option<ControllerTag>,
    pub user: Option<UserTag>,
    pub is_jaas: bool,
}

/// How a login on one socket ended, short of an error.
enum Outcome {
    Accepted(Box<LoginResult>),
    Redirected(Redirect),
    /// It should work on a new socket, for the reason that this error gives.
    Redial(Error),
}

/// The code for one kind of login. Credentials carry it, so that a program links only the kinds that it uses.
#[derive(Clone, Copy)]
pub(super) struct Scheme(for<'a> fn(&'a Handshake<'a>, &'a Login) -> BoxFuture<'a, Result<Outcome>>);

impl Scheme {
    pub const SECRET: Self = Self(|handshake, login| Box::pin(handshake.with_secret(login)));
    pub const MACAROONS: Self = Self(|handshake, login| Box::pin(handshake.with_macaroons(login)));
    pub const JAAS: Self = Self(|handshake, login| Box::pin(handshake.with_jaas(login)));
}

/// A socket before its login.
struct Handshake<'a> {
    identity: &'a Identity,
    transport: Arc<dyn Transport>,
    /// The controller, narrowed to the node that answered.
    node: Target,
    address: String,
    is_for_model: bool,
}

impl<'a> Handshake<'a> {
    async fn dial(identity: &'a Identity, target: &Target, model: Option<&str>) -> Result<Self> {
        let socket = identity.config.dialing.connect(target, model, identity.config.login_timeout).await?;
        let mut node = target.clone();
        node.addresses = vec![socket.address.clone()];
        let transport =
            identity.config.middleware.iter().fold(socket.transport, |inner, wrap| wrap(inner, node.call_timeout));
        Ok(Self { identity, transport, node, address: socket.address, is_for_model: model.is_some() })
    }

    fn admin<F: Facade>(&self) -> F {
        let session = Arc::new(Session {
            transport: self.transport.clone(),
            facades: [("Admin", vec![3, 4])].into(),
            server_version: None,
            scope: Scope::Any,
        });
        let handle = Handle::new(Arc::new(session));
        F::from_handle(handle.with_timeout(Some(self.identity.config.login_timeout)))
    }

    async fn log_in(&self, Credentials(login, scheme): &Credentials) -> Result<Outcome> {
        match scheme.0(self, login).await {
            Err(error) if error.code() == Some(&ErrorCode::RedirectionRequired) => {
                self.redirect(&error).await.map(Outcome::Redirected)
            }
            outcome => outcome,
        }
    }
}

/// Logs in to a model or the controller, starting at `home`.
///
/// It updates `home` with the nodes that it learns of, and puts the node that it tried last, so that
/// the next attempt prefers another.
pub(crate) async fn log_in(identity: &Identity, home: &mut Target, model: Option<&ModelTag>) -> Result<LoggedIn> {
    let credentials = identity.credentials().await?;
    admin::check(&credentials.0)?;
    let uuid = model.map(|model| model.id().to_owned());
    let mut detour: Option<Target> = None;
    let (mut redirects, mut redials) = (0, 0);
    loop {
        let target = detour.as_mut().unwrap_or(&mut *home);
        let handshake = Handshake::dial(identity, target, uuid.as_deref()).await?;
        nodes::try_last(target, &handshake.address);

        match handshake.log_in(&credentials).await? {
            Outcome::Accepted(result) => {
                nodes::learn(target, &identity.config.target, &handshake.address, &result.servers);
                let target = nodes::preferring(target, &handshake.address);
                let home = nodes::preferring(home, &handshake.address);
                return Ok(LoggedIn {
                    session: session(handshake.transport, &result, model),
                    address: redact(&handshake.address).to_owned(),
                    target,
                    home,
                    is_jaas: matches!(
                        credentials.0,
                        Login::Client { .. } | Login::SessionToken(_) | Login::SessionCookie
                    ) || result.facades.iter().any(|facade| facade.name == "JIMM"),
                    controller: Some(result.controller_tag).filter(|tag| !tag.is_empty()),
                    user: result.user_info.map(|user| user.identity).filter(|tag| !tag.is_empty()),
                });
            }
            Outcome::Redial(error) if redials == MAX_REDIALS => return Err(error),
            Outcome::Redial(_) => redials += 1,
            Outcome::Redirected(Redirect::Migrated(migration)) if !identity.config.follow_migration => {
                return Err(Error::new(ErrorKind::Migrated, migration));
            }
            Outcome::Redirected(_) if redirects == MAX_REDIRECTS => {
                let message = format!("the login was still being redirected after {MAX_REDIRECTS} hops");
                return Err(errors::protocol(message));
            }
            Outcome::Redirected(redirect) => {
                redirects += 1;
                let next = redirect.target(target);
                match redirect {
                    Redirect::Migrated(_) if detour.is_none() => *home = next,
                    _ => detour = Some(next),
                }
            }
        }
    }
}

fn session(transport: Arc<dyn Transport>, result: &LoginResult, model: Option<&ModelTag>) -> Arc<Session> {
    let facades = result.facades.iter().map(|facade| {
        let versions = facade.versions.iter().filter_map(|&version| u32::try_from(version).ok());
        (facade.name.clone(), versions.collect::<Vec<_>>())
    });
    Arc::new(Session {
        transport,
        facades: facades.collect(),
        server_version: Some(result.server_version.clone()).filter(|version| *version != Version::default()),
        scope: if model.is_some() { Scope::Model } else { Scope::Controller },
    })
}
