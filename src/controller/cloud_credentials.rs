//! The cloud credentials that a controller holds for the user.

use super::Controller;
use crate::error::{bad_reply, invalid};
use crate::model::Remove;
use crate::tags::{CloudCredentialTag, CloudTag, UserTag};
use crate::types::{
    CloudCredential, CloudCredentialArgs, CredentialContent, RevokeCredentialArg, ServerError, TaggedCredential, Text,
    UpdateCredentialArgs, UpdateCredentialResult,
};
use crate::{Error, Result};

/// The options of [`Controller::add_credential`]. `Debug` shows none of the attributes.
#[derive(Clone, Debug)]
#[must_use]
pub struct AddCredential {
    cloud: String,
    name: String,
    content: CloudCredential,
    force: bool,
}

impl AddCredential {
    /// A credential for a cloud, of one of that cloud's auth types, such as `access-key`.
    pub fn new(cloud: impl Into<String>, name: impl Into<String>, auth_type: impl Into<String>) -> Self {
        let content = CloudCredential::default().with_auth_type(auth_type.into());
        Self { cloud: cloud.into(), name: name.into(), content, force: false }
    }

    /// Sets one attribute, such as `secret-key`.
    pub fn attribute(mut self, key: impl Into<Text>, value: impl Into<Text>) -> Self {
        self.content.attrs.expose_mut().insert(key, value.into());
        self
    }

    /// Replaces the old credential even if the new one does not work for the models that use it.
    pub fn force(mut self) -> Self {
        self.force = true;
        self
    }
}

/// Cloud credentials.
impl Controller {
    /// Lists the user's credentials, without their secret attributes.
    ///
    /// # Errors
    ///
    /// Fails with [`Refused`](crate::ErrorKind::Refused) if the controller cannot read one of them.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// for credential in controller.credentials().await? {
    ///     println!("{} on {}", credential.name, credential.cloud);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn credentials(&self) -> Result<Vec<CredentialContent>> {
        match self.connection().cloud()?.credential_contents(&CloudCredentialArgs::default()).await {
            // Before Juju 4, having none is an error.
            Err(error) if error.is_not_found() => Ok(Vec::new()),
            found => found?.into_iter().map(|outcome| Ok(outcome?.content)).collect(),
        }
    }

    /// Adds a credential. One with the same name is replaced, if the new one works for the models that use it.
    ///
    /// # Errors
    ///
    /// Fails with [`Refused`](crate::ErrorKind::Refused) if the cloud is unknown or a model cannot use the new
    /// credential. The old one then stays.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::AddCredential;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let credential = AddCredential::new("maas", "ci", "oauth1").attribute("maas-oauth", "a:b:c");
    /// controller.add_credential(credential).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_credential(&self, options: AddCredential) -> Result<()> {
        let tag = credential_tag(&options.cloud, &self.logged_in_user()?, &options.name)?;
        if options.content.auth_type.is_empty() {
            return Err(invalid(format!("the credential {} needs an auth type, such as \"userpass\"", options.name)));
        }
        let credential = TaggedCredential::default().with_tag(tag).with_credential(options.content);
        let args = UpdateCredentialArgs::default().with_credentials([credential]).with_force(options.force);
        let results = self.connection().cloud()?.update_credentials_check_models(&args).await?;
        match &results[..] {
            [result] => verdict(result, options.force),
            _ => Err(bad_reply(format!("expected one result, but got {}", results.len()))),
        }
    }

    /// Removes a credential. One that a model uses needs [`Remove::force`], and leaves that model without any.
    ///
    /// # Errors
    ///
    /// Fails with [`Refused`](crate::ErrorKind::Refused) if a model uses it, and with
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) for `wait` or `destroy_storage`.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.remove_credential("maas", "ci", Remove::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_credential(
        &self,
        cloud: impl AsRef<str>,
        name: impl AsRef<str>,
        options: Remove,
    ) -> Result<()> {
        let tag = credential_tag(cloud.as_ref(), &self.logged_in_user()?, name.as_ref())?;
        options.refuse_storage("a credential")?;
        options.refuse_wait("a credential")?;
        let arg = RevokeCredentialArg::default().with_tag(tag).with_force(options.force);
        self.connection().cloud()?.revoke_credentials_check_models([arg]).one().await
    }
}

pub(super) fn credential_tag(cloud: &str, owner: &UserTag, name: &str) -> Result<CloudCredentialTag> {
    CloudTag::new(cloud)?;
    Ok(CloudCredentialTag::new(format!("{cloud}/{}/{name}", owner.id()))?)
}

/// Juju reports a credential that a model cannot use under that model alone, and keeps the old one unless forced.
fn verdict(result: &UpdateCredentialResult, is_forced: bool) -> Result<()> {
    let model_error = result.models.iter().filter(|_| !is_forced).find_map(|model| {
        let error: &ServerError = model.errors.iter().find_map(|item| item.error.as_ref())?;
        let doing =
            format!("the credential was not replaced, as it fails for the model {} (`force` overrides)", model.name);
        Some(Error::from(error.clone()).context(doing))
    });
    model_error.or_else(|| result.error.clone().map(Error::from)).map_or(Ok(()), Err)
}
