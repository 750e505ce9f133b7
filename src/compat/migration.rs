//! Recognizes what a migration leaves behind on the old controller.

use crate::types::Status;
use crate::{Error, ErrorKind, Result};

/// Fails, with an error that is worth retrying, if a model's status says that another controller has taken it over.
///
/// The old controller then deletes its copy piece by piece, which looks like a removal. It closes its sockets afterwards,
/// and only the next login learns where the model went.
pub(crate) fn check_not_migrated(status: &Status, message: &str) -> Result<()> {
    if *status == Status::Busy && message.starts_with("migrating: successful") {
        return Err(Error::msg(ErrorKind::Other, "the model is moving to another controller"));
    }
    Ok(())
}
