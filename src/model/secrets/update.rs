//! Changes a secret, and keeps the keys that the caller does not name.

use super::{UserSecret, check_keys, check_name, put};
use crate::error::invalid;
use crate::types::{ListSecretsArgs, Map, SecretContentParams, SecretsFilter, Text, UpdateUserSecretArg};
use crate::{Error, ErrorKind, Result};

/// How often an update is written again because another client wrote at the same time.
const MAX_MERGES: u32 = 10;

/// A revision's values, in base64 as they travel.
type Content = Map<Text>;

/// The options of [`UserSecret::update`]. `Debug` shows none of the content.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct UpdateSecret {
    arg: UpdateUserSecretArg,
    removed_keys: Vec<Text>,
    replaces_content: bool,
}

impl UpdateSecret {
    /// Creates an update that changes nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one key, to a string or to bytes. The secret's other keys stay.
    pub fn value(mut self, key: impl Into<Text>, value: impl AsRef<[u8]>) -> Self {
        put(&mut self.arg.content, key.into(), value.as_ref());
        self
    }

    /// Removes one key. The secret's other keys stay.
    pub fn remove_value(mut self, key: impl Into<Text>) -> Self {
        self.removed_keys.push(key.into());
        self
    }

    /// Removes every key that this update does not set, as `juju update-secret` does.
    pub fn replace_content(mut self) -> Self {
        self.replaces_content = true;
        self
    }

    /// Renames the secret.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { arg: self.arg.with_label(name.into()), ..self }
    }

    /// Sets the secret's description.
    pub fn description(self, description: impl Into<String>) -> Self {
        Self { arg: self.arg.with_description(description.into()), ..self }
    }

    /// Sets whether Juju removes the revisions that no charm reads any more.
    pub fn auto_prune(self, prunes: bool) -> Self {
        Self { arg: self.arg.with_auto_prune(prunes), ..self }
    }

    fn values(&self) -> &Content {
        self.arg.content.data.expose()
    }

    fn apply_to(&self, mut content: Content) -> Result<Content> {
        content.retain(|key, _| !self.removed_keys.contains(key));
        content.extend(self.values().clone());
        if content.is_empty() {
            return Err(invalid("a secret needs at least one key; set a `value`, or remove the secret"));
        }
        Ok(content)
    }
}

impl UserSecret {
    /// Changes its content, name or description.
    ///
    /// To keep the other keys, it reads the latest revision first, which needs `admin` access to the model.
    ///
    /// # Errors
    ///
    /// A secret that does not exist is [not found](crate::Error::is_not_found). An update that changes nothing, or
    /// leaves no key, is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::UpdateSecret;
    /// # async fn example(secret: juju_api::UserSecret) -> juju_api::Result<()> {
    /// secret.update(UpdateSecret::new().value("password", "rotated")).await?; // its other keys stay
    /// # Ok(()) }
    /// ```
    pub async fn update(&self, options: UpdateSecret) -> Result<()> {
        options.arg.label.as_deref().map_or(Ok(()), check_name)?;
        check_keys(&options.arg.content)?;
        if options.replaces_content {
            return self.write(options.arg.clone(), options.apply_to(Content::new())?).await;
        }
        if !options.values().is_empty() || !options.removed_keys.is_empty() {
            return self.merge(&options).await;
        }
        if options.arg == UpdateUserSecretArg::default() {
            return Err(invalid("the update of the secret changes nothing"));
        }
        self.write(options.arg, Content::new()).await
    }

    async fn merge(&self, options: &UpdateSecret) -> Result<()> {
        let details = self.find_exactly().await?;
        // The update may rename it.
        let secret = Self { model: self.model.clone(), uri: details.uri, name: Text::default() };
        let base = secret.read(details.latest_revision).await?;
        let content = options.apply_to(base.clone())?;
        secret.write(options.arg.clone(), content).await?;
        let restored = secret.restore_concurrent_changes(options, details.latest_revision, &base).await;
        restored.map_err(|error| error.context("updated the secret, but cannot confirm its keys").with_applied(true))
    }

    /// Juju cannot make a write conditional, so a revision that another client wrote since `base` may have been undone.
    async fn restore_concurrent_changes(
        &self,
        options: &UpdateSecret,
        base_revision: i64,
        base: &Content,
    ) -> Result<()> {
        for _ in 0..MAX_MERGES {
            let latest = self.info().await?.latest_revision;
            if latest <= base_revision + 1 {
                return Ok(());
            }
            let (mut merged, mut current) = (base.clone(), Content::new());
            for revision in base_revision + 1..=latest {
                current = match self.read(revision).await {
                    // It was pruned.
                    Err(error) if error.is_not_found() => continue,
                    content => content?,
                };
                merged.retain(|key, _| current.contains_key(key) || !base.contains_key(key));
                merged.extend(current.clone().into_iter().filter(|(key, value)| base.get(key) != Some(value)));
            }
            if merged == current {
                return Ok(());
            }
            // A key that both clients set keeps the later value.
            merged.retain(|key, _| !options.removed_keys.contains(key) || current.contains_key(key));
            self.write(UpdateUserSecretArg::default(), merged).await?;
        }
        Err(Error::msg(ErrorKind::Failed, "other clients keep changing it"))
    }

    async fn read(&self, revision: i64) -> Result<Content> {
        let filter = SecretsFilter::default().with_revision(revision);
        self.encoded_content(ListSecretsArgs::default().with_filter(filter)).await
    }

    async fn write(&self, arg: UpdateUserSecretArg, content: Content) -> Result<()> {
        let arg = arg.with_content(SecretContentParams::default().with_data(content));
        self.model.record_other_change();
        self.client()?.update_secrets([arg.with_uri(&self.uri).with_existing_label(&self.name)]).one().await
    }
}
