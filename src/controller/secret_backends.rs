//! The stores, such as Vault, in which a controller can keep secrets.
//!
//! All of this is [unsupported](crate::Error::is_unsupported) on Juju 2.9.
//!
//! ```no_run
//! use juju_api::controller::secret_backends::AddSecretBackend;
//!
//! # async fn example(controller: juju_api::Controller, model: juju_api::Model, token: &str) -> juju_api::Result<()> {
//! let vault = AddSecretBackend::new("main", "vault").config("endpoint", "https://vault.example:8200").config("token", token);
//! controller.add_secret_backend(vault).await?;
//! model.set_secret_backend("main").await?;
//! # Ok(()) }
//! ```

use std::time::Duration;

use serde::Serialize;

use super::Controller;
use crate::Result;
use crate::error::{not_found, some_of};
use crate::model::Remove;
use crate::options::{Values, check_key};
use crate::types::{
    AddSecretBackendArg, ListSecretBackendsArgs, Map, RemoveSecretBackendArg, SecretBackendResult,
    UpdateSecretBackendArg, Value,
};

/// The options of [`Controller::add_secret_backend`]. `Debug` shows no configuration.
#[derive(Clone, Debug)]
#[must_use]
pub struct AddSecretBackend {
    args: AddSecretBackendArg,
    config: Values,
}

impl AddSecretBackend {
    /// A backend with this name, of a kind such as `vault` or `kubernetes`.
    pub fn new(name: impl AsRef<str>, kind: impl AsRef<str>) -> Self {
        let args = AddSecretBackendArg::default().with_name(name.as_ref()).with_backend_type(kind.as_ref());
        Self { args, config: Values::default() }
    }

    /// Sets one of its settings, such as `endpoint` or `token`.
    pub fn config(mut self, key: impl AsRef<str>, value: impl Serialize) -> Self {
        self.config.insert(key.as_ref(), value);
        self
    }

    /// Has the controller replace the backend's access token this often.
    pub fn rotate_token_every(mut self, interval: Duration) -> Self {
        self.args.token_rotate_interval = Some(interval);
        self
    }

    /// Gives it the id that it has on another controller, so that a migrated model finds its secrets.
    pub fn import_id(mut self, id: impl AsRef<str>) -> Self {
        self.args.id = Some(id.as_ref().into());
        self
    }
}

/// The options of [`Controller::update_secret_backend`]. What is not set stays as it is. `Debug` shows no
/// configuration.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct UpdateSecretBackend {
    args: UpdateSecretBackendArg,
    config: Values,
}

impl UpdateSecretBackend {
    /// Returns options that change nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Renames it. Juju 3.6.11 fails at this, with nothing changed, unless the backend's token is rotated.
    pub fn name(mut self, name: impl AsRef<str>) -> Self {
        self.args.name_change = Some(name.as_ref().into());
        self
    }

    /// Sets one of its settings.
    pub fn config(mut self, key: impl AsRef<str>, value: impl Serialize) -> Self {
        self.config.insert(key.as_ref(), value);
        self
    }

    /// Resets one of its settings to the default.
    pub fn reset(mut self, key: impl AsRef<str>) -> Self {
        self.args.reset.push(key.as_ref().into());
        self
    }

    /// Has the controller replace the backend's access token this often. Zero stops that.
    pub fn rotate_token_every(mut self, interval: Duration) -> Self {
        self.args.token_rotate_interval = Some(interval);
        self
    }

    /// Skips the check that the backend answers with the new settings.
    pub fn force(mut self) -> Self {
        self.args.force = Some(true);
        self
    }
}

/// Secret backends.
impl Controller {
    /// Lists the backends by name, with how many secrets each holds and whether it answers. Tokens are left out.
    ///
    /// # Errors
    ///
    /// This is [unsupported](crate::Error::is_unsupported) on Juju 2.9.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// for backend in controller.secret_backends().await? {
    ///     println!("{} is {}", backend.result.name, backend.status);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn secret_backends(&self) -> Result<Vec<SecretBackendResult>> {
        let listed =
            self.connection.secret_backends()?.list_secret_backends(&ListSecretBackendsArgs::default()).await?;
        let mut backends = listed.into_iter().collect::<Result<Vec<_>>>()?;
        backends.sort_by(|a, b| a.result.name.cmp(&b.result.name));
        Ok(backends)
    }

    /// Adds a backend, after the controller has checked that it answers.
    ///
    /// # Errors
    ///
    /// A name that is taken [already exists](crate::Error::is_already_exists). Bad settings, or a backend that does not
    /// answer, are [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::controller::secret_backends::AddSecretBackend;
    /// # async fn example(controller: juju_api::Controller, token: &str) -> juju_api::Result<()> {
    /// let vault = AddSecretBackend::new("main", "vault").config("endpoint", "https://vault.example:8200");
    /// controller.add_secret_backend(vault.config("token", token)).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_secret_backend(&self, options: AddSecretBackend) -> Result<()> {
        let args = options.args.with_config(checked(&options.config)?);
        self.connection.secret_backends()?.add_secret_backends([args]).one().await
    }

    /// Changes a backend's name, settings or token rotation.
    ///
    /// # Errors
    ///
    /// A backend that does not exist is [not found](crate::Error::is_not_found). Bad settings are
    /// [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::controller::secret_backends::UpdateSecretBackend;
    /// # async fn example(controller: juju_api::Controller, token: &str) -> juju_api::Result<()> {
    /// controller.update_secret_backend("main", UpdateSecretBackend::new().config("token", token)).await?;
    /// # Ok(()) }
    /// ```
    pub async fn update_secret_backend(&self, name: impl AsRef<str>, options: UpdateSecretBackend) -> Result<()> {
        let args = options.args.with_name(name.as_ref()).with_config(checked(&options.config)?);
        self.connection.secret_backends()?.update_secret_backends([args]).one().await
    }

    /// Removes a backend. With [`Remove::force`], the secrets that it still holds are lost to their models.
    ///
    /// # Errors
    ///
    /// A backend that does not exist is [not found](crate::Error::is_not_found), and one that is in use is
    /// [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.remove_secret_backend("main", Remove::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_secret_backend(&self, name: impl AsRef<str>, how: Remove) -> Result<()> {
        let name = name.as_ref();
        how.refuse_storage("a secret backend")?;
        // Juju 3 reports success for a name that it does not have.
        let known: Vec<_> = self.secret_backends().await?.into_iter().map(|backend| backend.result.name).collect();
        if known.iter().all(|known| known != name) {
            return Err(not_found(format!("secret backend {name:?} not found; there are: {}", some_of(&known))));
        }
        let args = RemoveSecretBackendArg::default().with_name(name).with_force(how.force);
        self.connection.secret_backends()?.remove_secret_backends([args]).one().await
    }
}

fn checked(config: &Values) -> Result<Map<Value>> {
    let config = config.check()?;
    config.keys().try_for_each(|key| check_key(key))?;
    Ok(config)
}
