//! Calls that Juju refuses, with nothing changed, only because it is in the middle of something else.

use std::time::Duration;

use tokio::time::sleep;

use crate::{Error, ErrorKind, Result};

const PAUSES: [Duration; 4] =
    [Duration::from_millis(50), Duration::from_millis(150), Duration::from_millis(450), Duration::from_millis(1350)];

/// Makes a call, and makes it again for as long as `is_race` holds for its error, up to two seconds.
pub(crate) async fn despite_races<T, F>(call: impl Fn() -> F, is_race: impl Fn(&Error) -> bool) -> Result<T>
where
    F: Future<Output = Result<T>>,
{
    for pause in PAUSES {
        match call().await {
            Err(error) if is_race(&error) => sleep(pause).await,
            outcome => return outcome,
        }
    }
    call().await
}

/// Juju lists models or clouds and then reads each, and fails the whole call if one has been removed in between.
pub(crate) fn is_race_with_removal(error: &Error) -> bool {
    error.is_not_found() || (error.kind() == ErrorKind::Refused && error.code().is_none())
}
