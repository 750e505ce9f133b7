//! The public keys that may log in to a model's machines.
//!
//! Before Juju 4 a model has one list of keys. From Juju 4 on each user has their own, and these operations act on that
//! of the user who is logged in. Each machine's agent applies a change within moments.
//!
//! ```no_run
//! # async fn example(model: juju_api::Model, public_key: &str) -> juju_api::Result<()> {
//! model.add_ssh_key(public_key).await?;
//! for key in model.ssh_keys().await? {
//!     println!("{} {}", key.fingerprint, key.comment);
//! }
//! # Ok(()) }
//! ```

use super::Model;
use crate::error::{invalid, not_found, precondition, some_of};
use crate::retry::retry_briefly;
use crate::types::{ErrorCode, KeyOwner, KeyOwners, ListSshKeys, ModifyUserSshKeys, Text};
use crate::{Error, Result};

/// A public key that may log in to a model's machines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SshKey {
    /// The whole key, as a line of `authorized_keys`.
    pub key: Text,
    /// What follows the key on that line, which is often `user@host`.
    pub comment: Text,
    /// As `juju ssh-keys` prints it: by MD5 before Juju 4, and then by SHA-256.
    pub fingerprint: Text,
}

/// SSH keys.
impl Model {
    /// Lists the keys, without those that Juju keeps for itself.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `read` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// for key in model.ssh_keys().await? {
    ///     println!("{}", key.key);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn ssh_keys(&self) -> Result<Vec<SshKey>> {
        let list = async |is_whole| {
            let owner = KeyOwners::default().with_entities([KeyOwner::default().with_name(self.key_owner()?)]);
            let args = ListSshKeys::default().with_entities(owner).with_mode(is_whole);
            self.connection.key_manager()?.list_keys(&args).one().await
        };
        // Only their order pairs keys with fingerprints, so the keys must be the same before and after.
        let read = || async {
            let (keys, fingerprints) = (list(true).await?, list(false).await?);
            if keys.len() != fingerprints.len() || keys != list(true).await? {
                return Err(precondition(ErrorCode::TryAgain, "the model's SSH keys keep changing"));
            }
            Ok(keys.into_iter().zip(fingerprints).filter_map(describe).collect())
        };
        retry_briefly(read, |error| error.code() == Some(&ErrorCode::TryAgain)).await
    }

    /// Adds a public key, given as the content of a file such as `id_ed25519.pub`.
    ///
    /// # Errors
    ///
    /// Anything but one public key is [`InvalidInput`](crate::ErrorKind::InvalidInput), and is not sent. A key that the
    /// model has [already exists](crate::Error::is_already_exists).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model, key: &str) -> juju_api::Result<()> {
    /// model.add_ssh_key(key).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_ssh_key(&self, key: impl AsRef<str>) -> Result<()> {
        let key = key.as_ref().trim_start_matches('\u{feff}').trim();
        // The input is never quoted, since it may be the private half.
        let parts = split(key).filter(|_| !key.contains(['\n', '\r']));
        let (body, _) = parts.ok_or_else(|| invalid("this is not one public key; give the line in a `.pub` file"))?;
        if self.ssh_keys().await?.iter().any(|known| has_body(known, body)) {
            return Err(precondition(ErrorCode::AlreadyExists, "this SSH key already exists in the model"));
        }
        first_failure(self.connection.key_manager()?.add_keys(&self.key_change(key)?).await?)
    }

    /// Has the controller fetch and add the keys of an account, such as `gh:ann` on GitHub or `lp:ann` on Launchpad.
    ///
    /// # Errors
    ///
    /// Any other form is [`InvalidInput`](crate::ErrorKind::InvalidInput). An account that the controller cannot fetch
    /// is [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.import_ssh_keys("gh:ann").await?;
    /// # Ok(()) }
    /// ```
    pub async fn import_ssh_keys(&self, account: impl AsRef<str>) -> Result<()> {
        let account = account.as_ref();
        if !matches!(account.split_once(':'), Some(("gh" | "lp", name)) if !name.is_empty()) {
            return Err(invalid("an account to import keys from is written as `gh:NAME` or `lp:NAME`"));
        }
        let outcomes = self.connection.key_manager()?.import_keys(&self.key_change(account)?).await?;
        // An account may have several keys, and Juju keeps the good ones.
        first_failure(outcomes).map_err(|error| error.with_applied(true))
    }

    /// Removes a key, which is named by its fingerprint or its comment, or given whole.
    ///
    /// # Errors
    ///
    /// A key that the model does not have is [not found](crate::Error::is_not_found). A comment that several keys share
    /// is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.remove_ssh_key("ann@laptop").await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_ssh_key(&self, key: impl AsRef<str>) -> Result<()> {
        let (wanted, keys) = (key.as_ref().trim(), self.ssh_keys().await?);
        let is_wanted = |key: &&SshKey| match split(wanted) {
            Some((body, _)) => has_body(key, body),
            None => key.fingerprint == wanted || (key.comment == wanted && !wanted.is_empty()),
        };
        let names: Vec<_> = keys.iter().map(|key| format!("{} ({})", key.fingerprint, key.comment)).collect();
        match keys.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            [] => Err(not_found(format!("SSH key not found; the model has: {}", some_of(&names)))),
            [key] => {
                let change = self.key_change(&key.fingerprint)?;
                first_failure(self.connection.key_manager()?.delete_keys(&change).await?)
            }
            _ => Err(invalid(format!("several keys have that comment; give a fingerprint: {}", some_of(&names)))),
        }
    }

    fn key_owner(&self) -> Result<Text> {
        let user = self.connection.user().ok_or_else(|| invalid("only a user has SSH keys, and an agent is logged in"));
        Ok(user?.id().into())
    }

    fn key_change(&self, key: &str) -> Result<ModifyUserSshKeys> {
        Ok(ModifyUserSshKeys::default().with_user(self.key_owner()?).with_ssh_keys([key]))
    }
}

/// Returns a key's base64 and its comment. Every key's base64 starts with the length of its type's name.
fn split(line: &str) -> Option<(&str, &str)> {
    let start = line.find(" AAAA")? + 1;
    let (body, comment) = line[start..].split_once(char::is_whitespace).unwrap_or((&line[start..], ""));
    Some((body, comment.trim()))
}

fn has_body(key: &SshKey, body: &str) -> bool {
    split(&key.key).is_some_and(|(own, _)| own == body)
}

/// Returns `None` for a line that is no key, which Juju 2 and 3 may have been given through the model's configuration.
fn describe((key, fingerprint): (Text, Text)) -> Option<SshKey> {
    let comment = split(&key)?.1.into();
    Some(SshKey { comment, fingerprint: fingerprint.split(' ').next()?.into(), key })
}

/// Juju 4 lists only the failures.
fn first_failure(outcomes: Vec<Result<(), Error>>) -> Result<()> {
    outcomes.into_iter().collect()
}
