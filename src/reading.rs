//! What waits, removals and live state have in common: they read a model over and over, through failures.

use crate::types::ErrorCode;
use crate::{Connection, Error, ErrorKind};

/// A status read can trip over something that is being removed. When it is the model, it does so every time.
const NOT_FOUND_LIMIT: u32 = 3;

/// Tells the failures that another read may cure from those that it will not. Make a new one after each success.
#[derive(Default)]
pub(crate) struct Setbacks {
    not_found: u32,
}

impl Setbacks {
    pub fn is_final(&mut self, error: &Error, connection: &Connection) -> bool {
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

pub(crate) fn application_of(unit: &str) -> &str {
    unit.split_once('/').map_or(unit, |(application, _)| application)
}
