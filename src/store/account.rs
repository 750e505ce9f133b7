//! Who the CLI is logged in to a controller as: `accounts.yaml`, and the cookie jar behind it.

use std::path::PathBuf;

use super::cookies::Jar;
use super::file::{Document, Entry};
use crate::connection::Credentials;
use crate::tags::UserTag;
use crate::text_file::off_thread;
use crate::{Error, ErrorKind, Result};

/// Where to find an account. It holds no secret: each use reads the files again.
#[derive(Clone)]
pub(super) struct Account {
    pub directory: PathBuf,
    pub controller: String,
    pub uses_oidc: bool,
    pub cookie_hosts: Vec<String>,
    pub dialled_hosts: Vec<String>,
}

/// The credentials that `accounts.yaml` has for a controller.
enum StoredLogin {
    Credentials(Credentials),
    Cookies(UserTag),
}

impl Account {
    pub fn user(&self) -> Result<Option<UserTag>> {
        self.with_entry(user_in)
    }

    pub async fn credentials(self) -> Result<Credentials> {
        let account = self.clone();
        let user = match off_thread(move || account.with_entry(|entry| account.login_in(entry))).await? {
            StoredLogin::Credentials(credentials) => return Ok(credentials),
            StoredLogin::Cookies(user) => user,
        };
        let jar = Jar::read(self.directory.join("cookies").join(format!("{}.json", self.controller))).await?;
        Ok(Credentials::macaroons(user.id(), jar.cookies(&self.cookie_hosts, &self.dialled_hosts)?))
    }

    fn login_in(&self, entry: &Entry<'_>) -> Result<StoredLogin> {
        if self.uses_oidc {
            // With no token, the login says so, or starts a device flow if the caller allows one.
            let token = entry.get("access-token")?.text()?;
            return Ok(StoredLogin::Credentials(Credentials::session_token(token.unwrap_or_default())));
        }
        if !entry.is_present() {
            let advice = format!("not logged in; run `juju login -c {}`", self.controller);
            return Err(Error::new(ErrorKind::LoginRequired, entry.error(advice)));
        }
        Ok(match entry.get("password")?.text()? {
            Some(password) => {
                StoredLogin::Credentials(Credentials::password(entry.get("user")?.parse(UserTag::new)?.id(), password))
            }
            None => StoredLogin::Cookies(user_in(entry)?.unwrap_or_default()),
        })
    }

    fn with_entry<T>(&self, read: impl FnOnce(&Entry<'_>) -> Result<T>) -> Result<T> {
        let document = Document::read(self.directory.join("accounts.yaml"))?;
        read(&document.root().get("controllers")?.get(&self.controller)?)
    }
}

fn user_in(account: &Entry<'_>) -> Result<Option<UserTag>> {
    let user = account.get("user")?;
    Ok(user.text()?.map(|_| user.parse(UserTag::new)).transpose()?)
}
