//! Reads a model's status.

use super::Model;
use crate::Result;
use crate::compat::has_storage_in_status;
use crate::error::not_found;
use crate::types::{FilesystemFilter, FullStatus, StatusParams, StorageFilter, VolumeFilter};

impl Model {
    /// Returns everything that `juju status --storage` shows.
    ///
    /// [`FullStatus::units`] and [`FullStatus::machines`] walk it, subordinates and containers included.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `read` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// for (name, status) in model.status().await?.units() {
    ///     println!("{name}: {}", status.workload_status.status);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn status(&self) -> Result<FullStatus> {
        let mut status = self.status_in_one_call().await?;
        self.complete_status(&mut status).await?;
        Ok(status)
    }

    /// Returns the status, with its storage if this release can include that.
    pub(crate) async fn status_in_one_call(&self) -> Result<FullStatus> {
        let client = self.connection.client()?;
        let mut params = StatusParams::default();
        params.include_storage = has_storage_in_status(&client.versions()).then_some(true);
        client.full_status(&params).await
    }

    /// Adds the storage that [`status_in_one_call`](Self::status_in_one_call) left out.
    pub(crate) async fn complete_status(&self, status: &mut FullStatus) -> Result<()> {
        if has_storage_in_status(&self.connection.client()?.versions()) {
            return Ok(());
        }
        let storage = self.connection.storage()?;
        (status.storage, status.filesystems, status.volumes) = tokio::try_join!(
            storage.list_storage_details([StorageFilter::default()]).one(),
            storage.list_filesystems([FilesystemFilter::default()]).one(),
            storage.list_volumes([VolumeFilter::default()]).one(),
        )?;
        Ok(())
    }

    /// Returns the status for an operation that does not look at storage.
    pub(crate) async fn status_without_storage(&self) -> Result<FullStatus> {
        self.connection.client()?.full_status(&StatusParams::default()).await
    }

    /// Returns the status, or fails if it has no such application.
    pub(crate) async fn status_with_application(&self, name: &str) -> Result<FullStatus> {
        let status = self.status_without_storage().await?;
        if !status.applications.contains_key(name) {
            return Err(not_found(format!("application {name:?} not found")));
        }
        Ok(status)
    }
}
