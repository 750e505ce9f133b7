//! Logs the CLI in to a controller, and out of it.

use std::convert::Infallible;
use std::future::ready;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::CONTROLLERS;
use super::files::{Files, edit_jar, hex};
use crate::Result;
use crate::connection::{Connection, Credentials};
use crate::error::invalid;
use crate::store::Store;
use crate::tags::UserTag;
use crate::types::{Secret, Text};

/// How long a cookie is kept whose macaroons name no end. Juju's own last this long.
const COOKIE_LIFE: Duration = Duration::from_secs(24 * 3600);

/// The options of [`Store::logout`] and [`Store::unregister`]. A controller's name alone is enough.
#[derive(Clone, Debug)]
#[must_use]
pub struct Logout {
    pub(super) controller: String,
    force: bool,
}

impl Logout {
    /// Logs out of the controller with this name.
    pub fn new(controller: impl Into<String>) -> Self {
        Self { controller: controller.into(), force: false }
    }

    /// Logs out even if the store holds the password. After `juju bootstrap`, that is its only copy.
    pub fn force(self) -> Self {
        Self { force: true, ..self }
    }

    pub(super) fn remove_account(&self, files: &mut Files, jar: &Path) -> Result<()> {
        let name = &*self.controller;
        files.check_has(name)?;
        if !self.force && files.accounts.text(&[CONTROLLERS, name, "password"]).is_some() {
            return Err(invalid(format!("the store may hold the only copy of the password for {name}; say `force`")));
        }
        files.accounts.remove(&[CONTROLLERS, name]);
        edit_jar(jar, |_| None)
    }
}

impl<T: Into<String>> From<T> for Logout {
    fn from(controller: T) -> Self {
        Self::new(controller)
    }
}

impl Store {
    /// Logs in to one of the store's controllers as a local user, as `juju login` does, and caches the user's models.
    ///
    /// The password is not stored. The controller's cookie is, which lasts a day.
    ///
    /// # Errors
    ///
    /// A wrong password is [unauthorized](crate::Error::is_unauthorized), and nothing is written. If another user is
    /// logged in, or the user is external, this is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(store: juju_api::Store, password: &str) -> juju_api::Result<()> {
    /// store.login("production", "ann", password).await?;
    /// # Ok(()) }
    /// ```
    pub async fn login(
        &self,
        controller: impl AsRef<str>,
        user: impl AsRef<str>,
        password: impl Into<Secret<Text>>,
    ) -> Result<()> {
        let (user, password) = (UserTag::new(user)?, password.into());
        let (config, account) = self.open_controller(Some(controller.as_ref()))?;
        if !user.is_local() || account.uses_oidc {
            return Err(invalid("only a controller's own users have passwords; log in with `juju login`"));
        }
        let (name, host) = (account.controller, account.cookie_hosts.first().cloned().unwrap_or_default());
        let config = config.credentials(Credentials::macaroons(user.id(), []));
        let config = config.ask_password(move |_| ready(Ok::<_, Infallible>(password.expose().to_string())));
        let connection = Connection::connect(config).await?;
        let cookies: Vec<_> = connection.obtained_cookies().iter().map(|cookie| stored(&host, cookie)).collect();

        let (jar, controller) = (self.jar_path(&name), name.clone());
        self.edit(move |files| {
            files.check_has(&name)?;
            let path = [CONTROLLERS, &name, "user"];
            if let Some(other) = files.accounts.text(&path).filter(|it| UserTag::new(it).ok() != Some(user.clone())) {
                return Err(invalid(format!("{other} is logged in to {name}; log out first")));
            }
            files.accounts.set(&path, user.id());
            edit_jar(&jar, |text| {
                // The CLI also discards a jar that it cannot read.
                let mut all: Vec<Value> = text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
                all.retain(|cookie| cookie["Domain"] != *host);
                all.extend(cookies);
                Some(Value::from(all).to_string())
            })
        })
        .await?;
        self.cache_models(&controller, &connection).await.map_err(|error| error.with_applied(true))
    }

    /// Forgets the account and the cookies of a controller. Being logged out already is no error.
    ///
    /// # Errors
    ///
    /// A name that the store does not have is [not found](crate::Error::is_not_found). If the store holds the account's
    /// password, this is [`InvalidInput`](crate::ErrorKind::InvalidInput) unless the options say
    /// [`force`](Logout::force).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(store: juju_api::Store) -> juju_api::Result<()> {
    /// store.logout("production").await?;
    /// # Ok(()) }
    /// ```
    pub async fn logout(&self, options: impl Into<Logout>) -> Result<()> {
        let options = options.into();
        let jar = self.jar_path(&options.controller);
        self.edit(move |files| options.remove_account(files, &jar)).await
    }

    pub(super) fn jar_path(&self, controller: &str) -> PathBuf {
        self.directory.join("cookies").join(format!("{controller}.json"))
    }
}

/// Returns a cookie as the CLI's jar holds it.
fn stored(host: &str, (value, expires): &(String, Option<Timestamp>)) -> Value {
    let now = Timestamp::now();
    let expires = expires.or_else(|| now.checked_add(COOKIE_LIFE).ok()).unwrap_or(now).to_string();
    let now = now.to_string();
    json!({
        "Name": format!("macaroon-{}", hex(&Sha256::digest(value))), "Value": value,
        "Domain": host, "CanonicalHost": host, "Path": "/", "HostOnly": true, "Persistent": true,
        "Expires": expires, "Creation": now, "LastAccess": now, "Updated": now,
    })
}
