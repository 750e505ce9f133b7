//! Reads a model's status.

use fast_glob::glob_match;

use super::Model;
use crate::Result;
use crate::compat::{has_storage_in_status, has_storage_without_volume};
use crate::error::not_found;
use crate::options::texts;
use crate::retry::retry_briefly;
use crate::types::{FilesystemFilter, FullStatus, StatusParams, StorageFilter, Text, VolumeFilter};

impl Model {
    /// Returns everything that `juju status --storage` shows.
    ///
    /// [`FullStatus::units`] and [`FullStatus::machines`] walk it, subordinates and containers included.
    ///
    /// Juju 2 and 3 cannot list storage while a unit that has some waits for a machine. If that lasts more than a
    /// moment, the status comes without storage.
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

    /// Returns the part of the status that matches any of these patterns, as `juju status db 'web/*' 3` does.
    ///
    /// The controller decides what matches, and adds what is related to it, such as a unit's machine. Juju 4 matches
    /// only names, so there the client expands each `*` first.
    ///
    /// # Errors
    ///
    /// Fails as [`status`](Self::status) does, or if the controller refuses a pattern.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let status = model.status_matching(["postgresql*"]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn status_matching(&self, patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Result<FullStatus> {
        let mut patterns = texts(patterns);
        if self.release().matches_only_exact_names() && patterns.iter().any(|pattern| pattern.contains('*')) {
            let whole = self.status_without_storage().await?;
            let (units, machines) = (whole.units().map(|(name, _)| name), whole.machines().map(|(id, _)| id));
            let names = whole.applications.keys().map(Text::as_str).chain(units).chain(machines);
            let matching = names.filter(|name| patterns.iter().any(|pattern| glob_match(pattern.as_str(), name)));
            patterns.extend(matching.map(Text::from).collect::<Vec<_>>());
        }
        let mut status = self.read_status(patterns).await?;
        self.complete_status(&mut status).await?;
        Ok(status)
    }

    /// Returns the status, with its storage if this release can include that.
    pub(crate) async fn status_in_one_call(&self) -> Result<FullStatus> {
        self.read_status(Vec::new()).await
    }

    async fn read_status(&self, patterns: Vec<Text>) -> Result<FullStatus> {
        let client = self.connection.client()?;
        let mut params = StatusParams::default().with_patterns(patterns);
        params.include_storage = has_storage_in_status(&client.versions()).then_some(true);
        match retry_briefly(|| client.full_status(&params), has_storage_without_volume).await {
            Err(error) if has_storage_without_volume(&error) => {
                params.include_storage = None;
                client.full_status(&params).await
            }
            status => status,
        }
    }

    /// Adds the storage that [`status_in_one_call`](Self::status_in_one_call) left out.
    pub(crate) async fn complete_status(&self, status: &mut FullStatus) -> Result<()> {
        if has_storage_in_status(&self.connection.client()?.versions()) {
            return Ok(());
        }
        let storage = self.connection.storage()?;
        let list = || async {
            tokio::try_join!(
                storage.list_storage_details([StorageFilter::default()]).one(),
                storage.list_filesystems([FilesystemFilter::default()]).one(),
                storage.list_volumes([VolumeFilter::default()]).one(),
            )
        };
        match retry_briefly(list, has_storage_without_volume).await {
            Err(error) if has_storage_without_volume(&error) => {}
            lists => (status.storage, status.filesystems, status.volumes) = lists?,
        }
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
