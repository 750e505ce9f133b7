//! Calls that Juju refuses, with nothing changed, only because it is in the middle of something else.

use std::time::Duration;

use tokio::time::sleep;

use crate::{Call, Error, Result};

const PAUSES: [Duration; 4] =
    [Duration::from_millis(50), Duration::from_millis(150), Duration::from_millis(450), Duration::from_millis(1350)];

/// Makes a call, and makes it again for as long as `is_race` holds for its error, up to two seconds.
pub(crate) async fn despite_races<T>(call: impl Fn() -> Call<T>, is_race: impl Fn(&Error) -> bool) -> Result<T> {
    for pause in PAUSES {
        match call().await {
            Err(error) if is_race(&error) => sleep(pause).await,
            outcome => return outcome,
        }
    }
    call().await
}
