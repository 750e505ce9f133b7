//! The secrets that users keep in a model, for its charms to read.

mod update;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

pub use self::update::UpdateSecret;
use super::Model;
use crate::error::{bad_reply, invalid, not_found, some_of};
use crate::model::Remove;
use crate::tags::{ApplicationTag, ModelTag};
use crate::types::{
    Bytes, CreateSecretArg, DeleteSecretArg, GrantRevokeUserSecretArg, ListSecretsArgs, Map, Secret,
    SecretContentParams, SecretDetails, SecretsFilter, Text,
};
use crate::{Error, ErrorKind, Result, facades};

const SCHEME: &str = "secret:";
const ID_LENGTH: usize = 20;

/// The options of [`Model::add_secret`]. `Debug` shows none of the content.
#[derive(Clone, Debug)]
#[must_use]
pub struct AddSecret(CreateSecretArg);

impl AddSecret {
    /// A secret with this name. It needs at least one [`value`](Self::value).
    pub fn new(name: impl Into<String>) -> Self {
        Self(CreateSecretArg::default().with_label(name.into()))
    }

    /// Sets one key, to text or to bytes. A key has three or more lower-case letters or digits, and single hyphens.
    pub fn value(mut self, key: impl Into<Text>, value: impl AsRef<[u8]>) -> Self {
        put(&mut self.0.content, key.into(), value.as_ref());
        self
    }

    /// Sets the secret's description.
    pub fn description(self, description: impl Into<String>) -> Self {
        Self(self.0.with_description(description.into()))
    }
}

/// Secrets, which need Juju 3.3 or later.
impl Model {
    /// Adds a secret and returns its URI, which is the value for a charm's option of type `secret`.
    ///
    /// # Errors
    ///
    /// A name that is taken [already exists](crate::Error::is_already_exists). A malformed key, or no content, is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput). It is [unsupported](crate::Error::is_unsupported) before Juju
    /// 3.3.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::AddSecret;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let uri = model.add_secret(AddSecret::new("smtp").value("password", "hunter2")).await?;
    /// model.secret(&uri)?.grant("shop").await?;
    /// model.application("shop")?.set_config([("smtp", uri)]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_secret(&self, options: AddSecret) -> Result<String> {
        let AddSecret(arg) = options;
        check_name(arg.label.as_deref().unwrap_or_default())?;
        check_keys(&arg.content)?;
        if arg.content.data.expose().is_empty() {
            return Err(invalid("a secret needs content; give it a `value`"));
        }
        Ok(self.connection().secrets()?.create_secrets([arg]).one().await?.into())
    }

    /// Lists every secret, including those of charms, without their content.
    ///
    /// # Errors
    ///
    /// It is [unsupported](crate::Error::is_unsupported) on Juju 2.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// for details in model.secrets().await? {
    ///     println!("{} at revision {}", details.uri, details.latest_revision);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn secrets(&self) -> Result<Vec<SecretDetails>> {
        self.connection().secrets()?.list_secrets(&ListSecretsArgs::default()).await
    }

    /// Returns a handle for the secret with this name, or with this URI, which starts with `secret:`. It makes no call.
    ///
    /// If no user's secret has the name, reading finds the secret that a charm owns under that label. If several charms
    /// do, the error lists their URIs. A label that a charm gave to somebody else's secret is private to that charm.
    ///
    /// # Errors
    ///
    /// An empty name or a malformed URI is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let details = model.secret("smtp")?.info().await?;
    /// # Ok(()) }
    /// ```
    pub fn secret(&self, name_or_uri: impl AsRef<str>) -> Result<UserSecret> {
        let text = name_or_uri.as_ref();
        let (uri, name) = if text.starts_with(SCHEME) { (text, "") } else { ("", text) };
        if uri.is_empty() { check_name(name) } else { check_uri(uri) }?;
        Ok(UserSecret { model: self.clone(), uri: uri.into(), name: name.into() })
    }
}

/// A secret in a [`Model`]. One that a charm owns can be read, but not changed.
#[derive(Clone, Debug)]
pub struct UserSecret {
    model: Model,
    /// Either this or the name is empty.
    uri: Text,
    name: Text,
}

impl UserSecret {
    /// Returns the model that it is in.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Returns its URI, revisions and grants, without its content.
    ///
    /// # Errors
    ///
    /// A secret that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(secret: juju_api::UserSecret) -> juju_api::Result<()> {
    /// println!("revision {}", secret.info().await?.latest_revision);
    /// # Ok(()) }
    /// ```
    pub async fn info(&self) -> Result<SecretDetails> {
        self.find(ListSecretsArgs::default()).await
    }

    /// Returns the content of its latest revision.
    ///
    /// # Errors
    ///
    /// A secret that does not exist is [not found](crate::Error::is_not_found). Without `admin` access to the model,
    /// the call is [unauthorized](crate::Error::is_unauthorized).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(secret: juju_api::UserSecret) -> juju_api::Result<()> {
    /// let content = secret.reveal().await?;
    /// let password = content.expose().get("password");
    /// # Ok(()) }
    /// ```
    pub async fn reveal(&self) -> Result<Secret<Map<Bytes>>> {
        self.content(SecretsFilter::default()).await
    }

    /// Returns the content of one revision. The first is 1.
    ///
    /// # Errors
    ///
    /// Fails as [`reveal`](Self::reveal) does. A revision that does not exist is
    /// [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(secret: juju_api::UserSecret) -> juju_api::Result<()> {
    /// let original = secret.reveal_revision(1).await?;
    /// # Ok(()) }
    /// ```
    pub async fn reveal_revision(&self, revision: u32) -> Result<Secret<Map<Bytes>>> {
        self.content(SecretsFilter::default().with_revision(checked_revision(revision)?)).await
    }

    /// Lets an application read it.
    ///
    /// # Errors
    ///
    /// A secret or an application that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(secret: juju_api::UserSecret) -> juju_api::Result<()> {
    /// secret.grant("shop").await?;
    /// # Ok(()) }
    /// ```
    pub async fn grant(&self, application: impl AsRef<str>) -> Result<()> {
        let access = self.access(application.as_ref())?;
        let granted = self.client()?.grant_secret(&access).one().await;
        self.explain(granted, application.as_ref()).await
    }

    /// Stops an application from reading it.
    ///
    /// # Errors
    ///
    /// A secret or an application that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(secret: juju_api::UserSecret) -> juju_api::Result<()> {
    /// secret.revoke("shop").await?;
    /// # Ok(()) }
    /// ```
    pub async fn revoke(&self, application: impl AsRef<str>) -> Result<()> {
        let access = self.access(application.as_ref())?;
        let revoked = self.client()?.revoke_secret(&access).one().await;
        self.explain(revoked, application.as_ref()).await
    }

    /// Removes it, with all its revisions. Juju 4 does so in the background, which [`Remove::wait`] waits for.
    ///
    /// # Errors
    ///
    /// A secret that does not exist is [not found](crate::Error::is_not_found). `force` and `destroy_storage` are
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(secret: juju_api::UserSecret) -> juju_api::Result<()> {
    /// secret.remove(Remove::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove(&self, options: Remove) -> Result<()> {
        self.delete(None, options).await
    }

    /// Removes one revision.
    ///
    /// # Errors
    ///
    /// Fails as [`remove`](Self::remove) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(secret: juju_api::UserSecret) -> juju_api::Result<()> {
    /// secret.remove_revision(1, Remove::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_revision(&self, revision: u32, options: Remove) -> Result<()> {
        self.delete(Some(checked_revision(revision)?), options).await
    }

    fn client(&self) -> Result<facades::Secrets> {
        self.model.connection().secrets()
    }

    /// Juju's refusal for a missing application has no code.
    async fn explain(&self, outcome: Result<()>, application: &str) -> Result<()> {
        match outcome {
            Err(error) if error.kind() == ErrorKind::Refused && error.code().is_none() => {
                let missing = self.model.status_with_application(application).await.err();
                Err(missing.filter(Error::is_not_found).unwrap_or(error))
            }
            outcome => outcome,
        }
    }

    fn access(&self, application: &str) -> Result<GrantRevokeUserSecretArg> {
        let arg = GrantRevokeUserSecretArg::default().with_uri(&self.uri).with_label(&self.name);
        Ok(arg.with_applications([ApplicationTag::new(application)?.id()]))
    }

    async fn delete(&self, revision: Option<i64>, options: Remove) -> Result<()> {
        options.refuse_storage("a secret")?;
        options.refuse_force("a secret")?;
        let arg = DeleteSecretArg::default().with_uri(&self.uri).with_label(&self.name).with_revisions(revision);
        self.model.record_other_change();
        self.client()?.remove_secrets([arg]).one().await?;
        let remains = || async {
            let revisions = match self.find_exactly().await {
                Err(error) if error.is_not_found() => return Ok(None),
                details => details?.revisions,
            };
            let exists = revision.is_none_or(|number| revisions.iter().any(|kept| kept.revision == number));
            Ok(exists.then(|| "the controller still lists it".to_owned()))
        };
        options.until_gone(self.model.connection(), format!("the secret {}{}", self.uri, self.name), remains).await
    }

    async fn matches(&self, mut args: ListSecretsArgs) -> Result<Vec<SecretDetails>> {
        if self.uri.is_empty() {
            args.filter = args.filter.with_label(&self.name);
        } else {
            args.filter = args.filter.with_uri(&self.uri);
        }
        self.client()?.list_secrets(&args).await
    }

    /// A charm may use the same label for a secret of its own, and Juju 4 cannot filter by a model as the owner.
    fn is_charms_namesake(&self, secret: &SecretDetails) -> bool {
        !self.name.is_empty() && secret.owner_tag.kind() != ModelTag::KIND
    }

    /// Finds the secret to read: a user's, or else the only one that a charm has labelled so.
    async fn find(&self, args: ListSecretsArgs) -> Result<SecretDetails> {
        let (mut namesakes, mut exact): (Vec<_>, Vec<_>) =
            self.matches(args).await?.into_iter().partition(|secret| self.is_charms_namesake(secret));
        if exact.is_empty() && namesakes.len() > 1 {
            let owned: Vec<_> = namesakes.iter().map(|it| format!("{} of {}", it.uri, it.owner_tag.id())).collect();
            let (name, owned) = (&self.name, some_of(&owned));
            return Err(invalid(format!("several charms' secrets have the label {name:?}; use a URI: {owned}")));
        }
        exact.pop().or(namesakes.pop()).ok_or_else(|| self.missing())
    }

    /// Finds the secret to change, which is never a charm's namesake.
    async fn find_exactly(&self) -> Result<SecretDetails> {
        let matches = self.matches(ListSecretsArgs::default()).await?;
        matches.into_iter().find(|secret| !self.is_charms_namesake(secret)).ok_or_else(|| self.missing())
    }

    fn missing(&self) -> Error {
        not_found(format!("secret \"{}{}\" not found", self.uri, self.name))
    }

    async fn encoded_content(&self, args: ListSecretsArgs) -> Result<Map<Text>> {
        let details = self.find(args.with_show_secrets(true)).await?;
        let value = details.value.ok_or_else(|| bad_reply("the controller left out the secret's content"))?;
        value.error.map_or(Ok(value.data.into_exposed()), |error| Err(error.into()))
    }

    async fn content(&self, filter: SecretsFilter) -> Result<Secret<Map<Bytes>>> {
        let content = self.encoded_content(ListSecretsArgs::default().with_filter(filter)).await?;
        let decode = |(key, text): (Text, Text)| match BASE64_STANDARD.decode(text.as_str()) {
            Ok(bytes) => Ok((key, bytes)),
            Err(_) => Err(bad_reply(format!("the secret's key {key} is not base64"))),
        };
        content.into_iter().map(decode).collect::<Result<_>>().map(Secret::new)
    }
}

fn put(content: &mut SecretContentParams, key: Text, value: &[u8]) {
    content.data.expose_mut().insert(key, BASE64_STANDARD.encode(value).into());
}

fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || name.starts_with(SCHEME) {
        return Err(invalid(format!("invalid secret name {name:?}: it may not be empty or start with {SCHEME:?}")));
    }
    Ok(())
}

fn is_letter_or_digit(byte: u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit()
}

fn check_uri(uri: &str) -> Result<()> {
    let id = uri.rsplit([':', '/']).next().unwrap_or_default();
    if id.len() != ID_LENGTH || !id.bytes().all(is_letter_or_digit) {
        return Err(invalid(format!("invalid secret URI {uri:?}: it must end in {ID_LENGTH} letters or digits")));
    }
    Ok(())
}

/// The controller takes any key, but no charm could set the same.
fn check_keys(content: &SecretContentParams) -> Result<()> {
    let is_valid = |key: &str| {
        key.starts_with(|first: char| first.is_ascii_lowercase())
            && key.split('-').all(|word| !word.is_empty() && word.bytes().all(is_letter_or_digit))
            && key.bytes().filter(|&byte| byte != b'-').count() >= 3
    };
    // The key is not quoted, since a value passed in its place would be printed.
    if !content.data.expose().keys().all(|key| is_valid(key)) {
        return Err(invalid(
            "invalid key in a secret: use three or more lower-case letters or digits, a letter first, and single hyphens between them",
        ));
    }
    Ok(())
}

fn checked_revision(revision: u32) -> Result<i64> {
    if revision == 0 { Err(invalid("a secret has no revision 0; the first is 1")) } else { Ok(revision.into()) }
}
