//! Reads the store's files.

use juju_api_transport::rt;

use super::StoreError;
use crate::{Error, ErrorKind, Result, yaml};

pub(super) type Document = yaml::Document<StoreError>;
pub(super) type Entry<'a> = yaml::Entry<'a, StoreError>;

/// Runs `read` on a thread that may block. Every read during a login must use this.
pub(crate) async fn off_thread<T: Send + 'static>(read: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    rt::spawn_blocking(read).await.map_err(|error| Error::new(ErrorKind::Other, error))?
}
