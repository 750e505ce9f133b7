//! Where a model keeps its secrets.

use super::Model;
use crate::Result;
use crate::error::unsupported;
use crate::facades::ModelConfig;

/// Juju 3 has the backend in the model's configuration.
const KEY: &str = "secret-backend";

impl Model {
    /// Returns the name of the backend that holds the model's new secrets, or `auto` if Juju chooses.
    ///
    /// # Errors
    ///
    /// This is [unsupported](crate::Error::is_unsupported) on Juju 2.9.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// println!("{}", model.secret_backend().await?);
    /// # Ok(()) }
    /// ```
    pub async fn secret_backend(&self) -> Result<String> {
        match self.secret_backend_facade()? {
            Some(facade) => Ok(facade.get_model_secret_backend().await?.into()),
            None => self.setting(KEY).await,
        }
    }

    /// Chooses the backend for the model's secrets. The controller moves the existing ones to it.
    ///
    /// # Errors
    ///
    /// A backend that the controller does not have is [`Refused`](crate::ErrorKind::Refused). This is
    /// [unsupported](crate::Error::is_unsupported) on Juju 2.9.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.set_secret_backend("vault").await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_secret_backend(&self, name: impl AsRef<str>) -> Result<()> {
        match self.secret_backend_facade()? {
            Some(facade) => facade.set_model_secret_backend(name.as_ref()).await,
            None => self.set_config([(KEY, name.as_ref())]).await,
        }
    }

    fn secret_backend_facade(&self) -> Result<Option<ModelConfig>> {
        if !self.release().has_secret_backends() {
            return Err(unsupported("Juju 2 has no secret backends"));
        }
        Ok(Some(self.connection.model_config()?).filter(|it| it.supports(ModelConfig::GET_MODEL_SECRET_BACKEND)))
    }
}
