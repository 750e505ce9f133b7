//! What waits, removals and live state have in common: they read a model over and over, through failures.

use std::time::Duration;

use crate::connection::Connection;
use crate::types::ErrorCode;
use crate::{Error, ErrorKind, Result};

/// A status read can trip over something that is being removed. When it is the model, it does so every time.
const NOT_FOUND_LIMIT: u32 = 3;
/// How many refusals without a code, in a row, raise the question whether the model is still there.
const UNEXPLAINED_LIMIT: u32 = 3;
const INQUIRY_TIMEOUT: Duration = Duration::from_secs(10);

/// Tells the failures that another read may cure from those that it will not. Make a new one after each success.
#[derive(Default)]
pub(crate) struct Setbacks {
    not_found: u32,
    unexplained: u32,
}

impl Setbacks {
    /// Gives the failure back as `Ok` if another read may cure it, and otherwise the reason to stop.
    pub async fn bear(&mut self, error: Error, connection: &Connection) -> Result<Error> {
        if self.is_final(&error, connection) {
            return Err(error);
        }
        let is_unexplained = error.kind() == ErrorKind::Refused && error.code().is_none();
        self.unexplained = if is_unexplained { self.unexplained + 1 } else { 0 };
        // Juju 4 keeps a removed model's sockets open, and answers with its database's errors. Only a login says why.
        if self.unexplained.is_power_of_two()
            && self.unexplained > UNEXPLAINED_LIMIT
            && let Some(model) = connection.model_tag()
            && let Ok(Err(refusal)) = tokio::time::timeout(INQUIRY_TIMEOUT, connection.open_model(model)).await
            && (refusal.is_not_found() || refusal.is_unauthorized())
        {
            return Err(refusal);
        }
        Ok(error)
    }

    fn is_final(&mut self, error: &Error, connection: &Connection) -> bool {
        self.not_found = if error.is_not_found() { self.not_found + 1 } else { 0 };
        match error.kind() {
            ErrorKind::Refused => {
                error.is_unauthorized()
                    || error.is_unsupported()
                    || error.code() == Some(&ErrorCode::ModelNotFound)
                    || self.not_found >= NOT_FOUND_LIMIT
            }
            ErrorKind::Unreachable
            | ErrorKind::Disconnected
            | ErrorKind::Timeout
            | ErrorKind::BadReply
            | ErrorKind::Other => !connection.reconnects() && !connection.state().is_connected(),
            _ => true,
        }
    }
}
