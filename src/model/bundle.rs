//! A model as a bundle.

use super::Model;
use crate::Result;
use crate::types::ExportBundleParams;

impl Model {
    /// Returns the model's applications, machines and relations, as the YAML of a bundle.
    ///
    /// It includes the applications' configuration, and so any passwords in that.
    ///
    /// # Errors
    ///
    /// It is [unsupported](crate::Error::is_unsupported) on Juju 4. Juju refuses a model with no applications.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let yaml = model.export_bundle().await?;
    /// # Ok(()) }
    /// ```
    pub async fn export_bundle(&self) -> Result<String> {
        Ok(self.connection().bundle()?.export_bundle(&ExportBundleParams::default()).await?.into_exposed().into())
    }
}
