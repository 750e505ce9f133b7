//! Calls that Juju refuses, with nothing changed, only because it is in the middle of something else.

use std::time::Duration;

use tokio::time::sleep;

use crate::tags::ModelTag;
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

/// Juju lists models, clouds or users and then reads each, and fails the whole call if one was removed in between.
pub(crate) async fn list_despite_removals<T, F>(list: impl Fn() -> F) -> Result<T>
where
    F: Future<Output = Result<T>>,
{
    let is_race =
        |error: &Error| error.is_not_found() || (error.kind() == ErrorKind::Refused && error.code().is_none());
    despite_races(list, is_race).await
}

/// To find an offer's model, Juju 2 and 3 open one model after another, and fail if any has just been removed.
/// Such an error has that model's UUID, where one about the offer's own model has its name.
pub(crate) fn tripped_on_another_model(error: &Error) -> bool {
    let starts_with_uuid =
        |text: &str| text.trim_start_matches('"').get(..36).is_some_and(|id| ModelTag::new(id).is_ok());
    error.is_not_found() && error.server_error().is_some_and(|it| it.message.split("model ").any(starts_with_uuid))
}
