//! Backups of the controller. Juju 4 cannot make one.
//!
//! ```no_run
//! # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
//! let backup = controller.create_backup("before the upgrade").await?;
//! controller.download_backup(&backup, "controller.tar.gz").await?;
//! # Ok(()) }
//! ```

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha1::Sha1;

use super::Controller;
use crate::Result;
use crate::checksum::{check_destination, save_verified};
use crate::connection::Connection;
use crate::error::{invalid, unsupported};
use crate::transport::{Body, HttpRequest};
use crate::types::{BackupsCreateArgs, BackupsMetadataResult};

/// Backups.
impl Controller {
    /// Makes a backup on the controller's own disk, however long that takes, and describes it.
    ///
    /// # Errors
    ///
    /// Anybody but a superuser is [unauthorized](crate::Error::is_unauthorized). This is
    /// [unsupported](crate::Error::is_unsupported) on Juju 4, and on Kubernetes.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let backup = controller.create_backup("nightly").await?;
    /// println!("{} has {} bytes", backup.filename, backup.size);
    /// # Ok(()) }
    /// ```
    pub async fn create_backup(&self, notes: impl AsRef<str>) -> Result<BackupsMetadataResult> {
        let args = BackupsCreateArgs::default().with_notes(notes.as_ref());
        self.open_for_backups().await?.backups()?.create(&args).await
    }

    /// Streams a backup to a file that only its owner can read, and returns its size.
    ///
    /// The file appears only once it is complete and has the backup's checksum. **Juju deletes its own copy as it
    /// starts to send it**, so after a failed download, make another backup.
    ///
    /// # Errors
    ///
    /// A path that cannot hold a file is [`InvalidInput`](crate::ErrorKind::InvalidInput), and nothing is fetched. A
    /// wrong checksum is [`BadReply`](crate::ErrorKind::BadReply). A backup that the controller no longer has is
    /// [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let backup = controller.create_backup("nightly").await?;
    /// controller.download_backup(&backup, "/srv/backups/juju.tar.gz").await?;
    /// # Ok(()) }
    /// ```
    pub async fn download_backup(&self, backup: &BackupsMetadataResult, path: impl AsRef<Path>) -> Result<u64> {
        let checksum = BASE64_STANDARD.decode(&*backup.checksum).ok().filter(|checksum| !checksum.is_empty());
        let checksum = checksum.ok_or_else(|| invalid("the backup's `checksum` is not the base64 of a SHA-1"))?;
        check_destination(path.as_ref()).await?;
        let connection = self.open_for_backups().await?;
        let uuid = connection.model_tag().map(|tag| tag.id()).unwrap_or_default();
        let request = HttpRequest::new("GET", format!("/model/{uuid}/backups"))
            .with_header("Content-Type", "application/json")
            .with_body(Body::bytes(serde_json::json!({ "id": backup.filename }).to_string()));
        let download = connection.download(request).await?;
        save_verified::<Sha1>(download, checksum, path.as_ref()).await.map_err(|error| error.with_applied(true))
    }

    async fn open_for_backups(&self) -> Result<Connection> {
        if !self.connection.release().has_backups() {
            return Err(unsupported("Juju 4 cannot make backups"));
        }
        self.connection.open_model(&self.own_model().await?).await
    }
}
