//! Amends the few replies that would mislead or leak if they were decoded as they came.

use juju_api_transport::Reply;
use serde_json::{Value, json};

use super::MethodInfo;
use crate::secrets::redact_errors;
use crate::wire::from_json;

/// Searching a reply of this size for an error is cheaper than searching its request for secrets.
const SMALL_REPLY: usize = 64 << 10;

type Correction = fn(params: &Value, results: &mut Vec<Value>);

pub(super) fn amend(method: &MethodInfo, params: Option<&str>, reply: Reply) -> Reply {
    let Some(params) = params else { return reply };
    let correction: Option<Correction> = match (method.facade.name, method.name) {
        ("KeyManager", "AddKeys" | "DeleteKeys" | "ImportKeys") => Some(answer_for_each_key),
        ("Spaces", "RemoveSpace") => Some(refuse_spaces_in_use),
        _ => None,
    };
    let may_hold_error = || reply.frame().contains("rror");
    if correction.is_none() && reply.frame().len() <= SMALL_REPLY && !may_hold_error() {
        return reply;
    }
    let sent = method.sent_in(Some(params));
    if correction.is_none() && !(sent.has_secrets() && may_hold_error()) {
        return reply;
    }
    // The decoder reports a reply that is not JSON.
    let Ok(mut frame) = from_json::<Value>(reply.frame()) else { return reply };
    redact_errors(&mut frame, &sent);
    if let (Some(correct), Some(Value::Object(response))) = (correction, frame.get_mut("response")) {
        let mut results = response.get("results").and_then(Value::as_array).cloned().unwrap_or_default();
        correct(&from_json(params).unwrap_or_default(), &mut results);
        response.insert("results".into(), results.into());
    }
    Reply::from_frame(frame.to_string())
}

/// Juju 4 handles all the keys together. It answers a success with no result, and a failure with one.
fn answer_for_each_key(params: &Value, results: &mut Vec<Value>) {
    if results.len() <= 1 {
        let count = params["ssh-keys"].as_array().map_or(0, Vec::len);
        *results = vec![results.pop().unwrap_or_else(|| json!({})); count];
    }
}

/// Juju keeps a space that is in use, and lists its users with no error.
#[expect(clippy::ptr_arg, reason = "it is a `Correction`")]
fn refuse_spaces_in_use(params: &Value, results: &mut Vec<Value>) {
    for (index, result) in results.iter_mut().enumerate() {
        let asked = &params["space-param"][index];
        let users = ["bindings", "constraints", "controller-settings"].iter().filter_map(|key| result[key].as_array());
        let users: Vec<_> = users.flatten().filter_map(|user| user["tag"].as_str().or(user.as_str())).collect();
        if !users.is_empty() && asked["force"] != true && asked["dry-run"] != true && result["error"].is_null() {
            let message = format!("the space is used by {}; set `force` to remove it anyway", users.join(", "));
            *result = json!({"error": {"message": message, "code": "bad request"}});
        }
    }
}
