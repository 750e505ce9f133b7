use std::sync::{Mutex, MutexGuard, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use juju_api_transport::rt;
use juju_api_transport::{HttpRequest, Target};
use serde_json::Value;

use super::discharge::Discharger;
use super::macaroon;
use crate::compat::{self, USUAL_CLIENT_VERSION};
use crate::connection::config::Login;
use crate::connection::{Config, Cookie, Credentials, errors};
use crate::tags::Tag;
use crate::{ErrorKind, Result};

/// The user that related connections log in as, with the cookies and tokens that their logins obtained.
///
/// It is shared so that a person is asked once, and not once for each model.
pub(crate) struct Identity {
    pub config: Config,
    cache: Mutex<AuthCache>,
    /// Held while a person may be asked for something.
    pub(super) prompt_lock: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct AuthCache {
    cookies: Vec<Cookie>,
    /// A session token that expired, and the one that replaces it.
    renewed_token: Option<(String, String)>,
    version: Option<String>,
}

impl Identity {
    pub fn new(config: Config) -> Self {
        Self { config, cache: Mutex::default(), prompt_lock: tokio::sync::Mutex::default() }
    }

    /// Fetches the credentials again.
    pub async fn credentials(&self) -> Result<Credentials> {
        let fetch = self.config.credentials.as_ref();
        let fetch = fetch.ok_or_else(|| errors::invalid("nobody to log in as: set `Config::credentials`"))?;
        let limit = self.config.login_timeout;
        let fetched = rt::timeout(limit, fetch(())).await;
        let fetched = fetched.map_err(|_| errors::timeout(format!("no credentials came within {limit:?}")))?;
        fetched.map_err(|error| errors::from_callback(ErrorKind::Other, error))
    }

    /// Returns the version of Juju that this client reports at login.
    pub(super) fn client_version(&self) -> String {
        self.cache().version.clone().unwrap_or_else(|| USUAL_CLIENT_VERSION.to_owned())
    }

    /// Stores the version to report to this server, and returns whether it accepts `reported`.
    pub(super) fn update_client_version(&self, reported: &str, server: &str) -> bool {
        let needs_own = compat::needs_own_client_version;
        self.cache().version = needs_own(server).then(|| server.to_owned());
        needs_own(reported) == needs_own(server)
    }

    pub fn session_token(&self, given: &str) -> String {
        match &self.cache().renewed_token {
            Some((expired, renewed)) if expired == given => renewed.clone(),
            _ => given.to_owned(),
        }
    }

    pub(super) fn renew_session_token(&self, given: &str, renewed: &str) {
        self.cache().renewed_token = Some((given.to_owned(), renewed.to_owned()));
    }

    /// Keeps a cookie in memory, with the last few: a redirect's two ends each want their own.
    pub(super) fn keep(&self, cookie: Cookie) {
        const KEPT_PER_HOST: usize = 3;
        let cookies = &mut self.cache().cookies;
        let host = cookie.host.clone();
        cookies.insert(0, cookie);
        let mut seen = 0;
        cookies.retain(|kept| {
            seen += usize::from(kept.host == host);
            kept.host != host || seen <= KEPT_PER_HOST
        });
    }

    /// Returns the given and kept cookies for an identity provider's host, or else for the controller.
    fn cookies(&self, given: &[Cookie], host: Option<&str>) -> Vec<Cookie> {
        let is_wanted = |cookie: &&Cookie| match (&cookie.host, host) {
            (Some(own), Some(host)) => own.trim_start_matches('.').eq_ignore_ascii_case(host),
            (own, host) => own.is_none() && host.is_none() && macaroon::from_cookie(&cookie.value).is_some(),
        };
        self.cache().cookies.iter().chain(given).filter(is_wanted).cloned().collect()
    }

    pub(super) fn cookie_header(&self, given: &[Cookie], host: Option<&str>) -> Option<String> {
        let cookies = self.cookies(given, host);
        let pairs: Vec<_> = cookies.iter().map(|cookie| format!("{}={}", cookie.name, cookie.value)).collect();
        (!pairs.is_empty()).then(|| pairs.join("; "))
    }

    /// Returns the lists of macaroons to show the controller.
    pub(super) fn macaroons(&self, given: &[Cookie]) -> Vec<Value> {
        let cookies = self.cookies(given, None);
        cookies.iter().filter_map(|cookie| macaroon::from_cookie(&cookie.value)).collect()
    }

    /// Obtains the discharges that `controller` asked for in reply to the macaroons `sent`.
    pub async fn discharge(
        &self,
        login: &Login,
        controller: &Target,
        demand: &Value,
        sent: &SentMacaroons,
    ) -> Result<()> {
        let Login::Macaroons { local_user, cookies } = login else {
            return Err(errors::needs_macaroons());
        };
        let _prompt = self.prompt_lock.lock().await;
        if self.sent_macaroons(login) != *sent {
            // Another connection has just done it.
            return Ok(());
        }
        let mut discharger =
            Discharger { identity: self, controller, local_user: local_user.as_deref(), cookies, requests: 0 };
        self.keep(discharger.satisfy(demand).await?);
        Ok(())
    }

    /// Returns the macaroons that a login or request made now would carry.
    pub fn sent_macaroons(&self, login: &Login) -> SentMacaroons {
        match login {
            Login::Macaroons { cookies, .. } => SentMacaroons(self.macaroons(cookies)),
            _ => SentMacaroons(Vec::new()),
        }
    }

    /// Adds what an HTTP request needs, since a socket's login does not carry over.
    pub fn authorize(&self, login: &Login, request: HttpRequest) -> HttpRequest {
        let basic = |request: HttpRequest, user: &str, password: &str| {
            let pair = BASE64_STANDARD.encode(format!("{user}:{password}"));
            request.with_header("Authorization", format!("Basic {pair}"))
        };
        let mut request = request
            .with_header("X-Juju-ClientVersion", self.client_version())
            .with_header("Bakery-Protocol-Version", "3");
        match login {
            Login::Password { tag, password, nonce, .. } => {
                if let Some(nonce) = nonce {
                    request = request.with_header("X-Juju-Nonce", nonce);
                }
                basic(request, tag.as_ref().map_or("", Tag::as_str), password)
            }
            Login::Macaroons { local_user, cookies } => {
                if let Some(cookies) = self.cookie_header(cookies, None) {
                    request = request.with_header("Cookie", cookies);
                }
                match local_user {
                    Some(user) => basic(request, &format!("user-{user}"), ""),
                    None => request,
                }
            }
            Login::Jwt(token) => {
                request.with_header("Authorization", format!("Bearer {}", BASE64_STANDARD.encode(token)))
            }
            Login::Client { id, secret } => basic(request, id, secret),
            Login::SessionToken(given) => basic(request, "", &self.session_token(given)),
            Login::SessionCookie | Login::Misused(_) => request,
        }
    }

    fn cache(&self) -> MutexGuard<'_, AuthCache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The macaroons that went with one attempt.
#[derive(PartialEq)]
pub(crate) struct SentMacaroons(pub(super) Vec<Value>);
