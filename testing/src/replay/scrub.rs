//! What may be kept of an answer.

use juju_api::transport::{Description, HttpRequest, HttpResponse, Reply};
use serde_json::{Map, Value};

use super::entry::{Entry, Http};

/// What the declarations put in place of a secret.
pub(super) const REDACTED: &str = "REDACTED";
/// What they put in place of a key's value that they do not know.
const UNDECLARED: &str = "UNDECLARED";

/// The frame without its secrets, its id or any key that is not known to be harmless.
pub(super) fn frame(reply: &Reply, description: &dyn Description, params: Option<&str>) -> Option<Value> {
    let mut frame: Map<String, Value> = serde_json::from_str(reply.frame()).ok()?;
    let response = frame.remove("response").unwrap_or_default();
    frame.retain(|key, _| matches!(key.as_str(), "error" | "error-code"));
    if let Some(Value::Object(error)) = frame.get_mut("error") {
        error.retain(|key, _| matches!(key.as_str(), "message" | "code"));
    }
    let mut kept = response.clone();
    description.redact_response(&mut kept);
    keep_replayable(&mut kept, &response);
    frame.insert("response".to_owned(), kept);
    let mut frame = frame.into();
    description.redact_errors(params, &mut frame);
    Some(frame)
}

/// Undoes what redaction would falsify in a replay.
fn keep_replayable(redacted: &mut Value, original: &Value) {
    match redacted {
        Value::Array(items) => {
            items.iter_mut().enumerate().for_each(|(index, item)| keep_replayable(item, &original[index]));
        }
        Value::Object(object) => {
            // A later release may declare the key, with a type that the stand-in does not fit.
            object.retain(|key, value| value != UNDECLARED || original[key] == UNDECLARED);
            object.iter_mut().for_each(|(key, value)| keep_replayable(value, &original[key]));
            // A task's output is secret, but without its exit code a failure would replay as a success.
            for key in ["return-code", "Code"] {
                if let Some(code) = object.get_mut("output").and_then(|output| output.get_mut(key))
                    && is_exit_code(&original["output"][key])
                {
                    code.clone_from(&original["output"][key]);
                }
            }
        }
        _ => {}
    }
}

/// Juju 2 sends it as text.
fn is_exit_code(value: &Value) -> bool {
    let number = value.as_i64().or_else(|| value.as_str()?.parse().ok());
    number.is_some_and(|number| (-1..=255).contains(&number))
}

/// An HTTP body or a stream's first line, without the details of the error that it may be.
pub(super) fn without_error_info(text: &str) -> String {
    fn strip(json: &mut Value) -> bool {
        let Value::Object(object) = json else { return false };
        let size = object.len();
        object.retain(|key, _| !matches!(key.as_str(), "info" | "Info" | "error-info"));
        (object.len() < size) | object.get_mut("error").is_some_and(strip)
    }
    let mut json = serde_json::from_str(text).unwrap_or_default();
    if strip(&mut json) { json.to_string() } else { text.to_owned() }
}

/// Whether the request is to a model. The others fetch macaroons, and are secret through and through.
pub(super) fn is_for_a_model(request: &HttpRequest) -> bool {
    request.route().starts_with("/model")
}

/// Whether a refusal asks for a macaroon. The request is then made again, and only that is kept.
pub(super) fn asks_for_macaroon(refusal: &str) -> bool {
    refusal.to_ascii_lowercase().contains("macaroon\"")
}

pub(super) fn response(request: &HttpRequest, response: &HttpResponse) -> Http {
    let headers = response.headers.iter().map(|(name, value)| (name.to_ascii_lowercase(), value.as_str()));
    let mut http = Http::default().with_status(response.status.into());
    http.headers = headers.filter(|(name, _)| name == "content-type" || name.starts_with("juju-")).collect();
    if !response.is_success() {
        http.body = Some(without_error_info(&String::from_utf8_lossy(&response.body)).into());
    } else if request.method != "GET" {
        // Not a download, which may be a resource that holds a registry's password.
        http.body = Some(String::from_utf8_lossy(&response.body).into());
    }
    http
}

/// Blanks every value that holds one of these texts.
pub(super) fn hide(entry: &mut Entry, secrets: &[String]) {
    let holds_secret = |text: &str| secrets.iter().any(|secret| text.contains(secret));
    for json in [&mut entry.request.params, &mut entry.reply].into_iter().flatten() {
        hide_in(json, &holds_secret);
    }
    let http = entry.http.iter_mut().flat_map(|http| {
        let headers = http.headers.iter_mut().map(|(_, value)| value);
        headers.chain(&mut http.body)
    });
    let failure = entry.failure.as_mut().map(|failure| &mut failure.message);
    for text in http.chain(&mut entry.message).chain(failure) {
        let mut json = serde_json::from_str(text).unwrap_or_else(|_| Value::from(text.as_str()));
        if hide_in(&mut json, &holds_secret) {
            *text = json.as_str().map_or_else(|| json.to_string(), str::to_owned).into();
        }
    }
}

/// Says whether it found any.
fn hide_in(json: &mut Value, holds_secret: &dyn Fn(&str) -> bool) -> bool {
    let each = |found, json| hide_in(json, holds_secret) | found;
    match json {
        Value::String(text) if holds_secret(text) => {
            REDACTED.clone_into(text);
            true
        }
        Value::Array(items) => items.iter_mut().fold(false, each),
        Value::Object(object) => object.values_mut().fold(false, each),
        _ => false,
    }
}
