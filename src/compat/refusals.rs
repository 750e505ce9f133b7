//! Refusals that only their message tells apart.

use crate::Error;
use crate::tags::ModelTag;

fn message(error: &Error) -> &str {
    error.server_error().map_or("", |refusal| &refusal.message)
}

/// Before Juju 4, one of two models or machines that are added at once may be refused like this, with nothing changed.
pub fn lost_model_race(error: &Error) -> bool {
    message(error).ends_with("transaction aborted")
}

/// To find an offer's model, Juju 2 and 3 open one model after another, and fail if any has just been removed.
/// Such an error has that model's UUID, where an error about the offer's own model has its name.
pub fn tripped_on_another_model(error: &Error) -> bool {
    let starts_with_uuid =
        |text: &str| text.trim_start_matches('"').get(..36).is_some_and(|id| ModelTag::new(id).is_ok());
    error.is_not_found() && message(error).split("model ").any(starts_with_uuid)
}

/// Juju refuses a bad JSON Web Token with no code, as it does when it cannot fetch the keys to check one.
pub fn is_bad_token(error: &Error) -> bool {
    message(error).starts_with("parsing login access token") && !message(error).contains("refreshing jwt key")
}

/// A login made while a migration imports the model is refused every call, with no code, for as long as it lasts.
pub fn is_importing(error: &Error) -> bool {
    message(error).ends_with("model is importing")
}

/// JAAS refuses a client that is older than a model with the same code that a controller has for JAAS's logins.
pub fn is_about_client_version(error: &Error) -> bool {
    message(error).contains("your Juju client is")
}

/// Before Juju 4, a unit's storage has no volume until the unit has a machine, and until then no storage can be listed.
pub fn has_storage_without_volume(error: &Error) -> bool {
    message(error).contains(" for storage instance ") && message(error).ends_with("not found")
}

/// Juju 4.1 lists the units at the far end of a cross-model relation, and refuses to describe them like this.
pub fn is_unit_of_another_model(error: &Error) -> bool {
    message(error).ends_with(r#"unsupported source "cmr""#)
}

/// Juju refuses a relation that is being removed with the same code as one that exists.
pub fn is_dying_relation(error: &Error) -> bool {
    message(error).contains("is dying")
}
