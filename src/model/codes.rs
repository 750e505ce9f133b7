//! Error codes that some releases leave out.

use crate::Error;
use crate::types::ErrorCode;

/// Gives a refusal the code that other releases send with it, so that `is_not_found` and `is_already_exists` answer
/// alike on all. The message stays as it is.
pub(super) fn with_usual_code(error: Error) -> Error {
    let (Some(refusal), None) = (error.server_error(), error.code()) else { return error };
    let mut refusal = refusal.clone();
    refusal.code = match refusal.message.as_str() {
        message if message.ends_with("already exists") => ErrorCode::AlreadyExists,
        message if message.ends_with("not found") || message.ends_with("does not exist") => ErrorCode::NotFound,
        _ => return error,
    };
    let text = error.to_string();
    let call = text.strip_suffix(refusal.message.as_str()).and_then(|context| context.strip_suffix(": "));
    call.into_iter().fold(refusal.into(), Error::context)
}

#[test]
fn only_a_missing_code_is_filled_in() {
    let refused = |code, message| Error::from(crate::types::ServerError::new(code, message)).context("Some.Call");
    let error = with_usual_code(refused("", "relation already exists"));
    assert!(error.is_already_exists());
    assert_eq!(error.to_string(), "Some.Call: relation already exists");
    assert!(with_usual_code(refused("", "unit \"db/0\" does not exist")).is_not_found());
    assert_eq!(with_usual_code(refused("", "disk full")).code(), None);
    assert_eq!(with_usual_code(refused("bad request", "pool not found")).code(), Some(&ErrorCode::BadRequest));
}
