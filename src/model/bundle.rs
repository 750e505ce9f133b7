//! A model as a bundle.

use super::Model;
use crate::Result;
use crate::types::ExportBundleParams;

impl Model {
    /// The model's applications, machines and relations, as the YAML of a bundle.
    ///
    /// It holds the applications' configuration, passwords included. Juju 4 has no such thing, and its error is
    /// [unsupported](crate::Error::is_unsupported).
    pub async fn export_bundle(&self) -> Result<String> {
        Ok(self.connection().bundle()?.export_bundle(&ExportBundleParams::default()).await?.into_exposed().into())
    }
}
