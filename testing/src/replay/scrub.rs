//! What may be kept of an answer.

use juju_api::transport::{Description, HttpRequest, HttpResponse, Reply};
use serde_json::{Map, Value};

use super::entry::{Entry, Http};

/// What the declarations put in place of a secret.
pub(super) const REDACTED: &str = "REDACTED";

/// The frame without its secrets, its id or any key that is not known to be harmless.
pub(super) fn frame(reply: &Reply, description: &dyn Description) -> Option<Value> {
    let mut frame: Map<String, Value> = serde_json::from_str(reply.frame()).ok()?;
    let mut response = frame.remove("response").unwrap_or_default();
    frame.retain(|key, _| matches!(key.as_str(), "error" | "error-code"));
    if let Some(Value::Object(error)) = frame.get_mut("error") {
        error.retain(|key, _| matches!(key.as_str(), "message" | "code"));
    }
    description.redact_response(&mut response);
    frame.insert("response".to_owned(), response);
    Some(frame.into())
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
    // What is downloaded may be a resource that holds a registry's password.
    let is_download = request.method == "GET" && response.is_success();
    let mut http = Http::default().with_status(response.status.into());
    http.headers = headers.filter(|(name, _)| name == "content-type" || name.starts_with("juju-")).collect();
    http.body = (!is_download).then(|| String::from_utf8_lossy(&response.body).as_ref().into());
    http
}

/// Blanks every value that holds one of these texts.
pub(super) fn hide(entry: &mut Entry, secrets: &[String]) {
    let holds_secret = |text: &str| secrets.iter().any(|secret| text.contains(secret));
    for json in [&mut entry.request.params, &mut entry.reply].into_iter().flatten() {
        hide_in(json, &holds_secret);
    }
    let body = entry.http.as_mut().and_then(|http| http.body.as_mut());
    let failure = entry.failure.as_mut().map(|failure| &mut failure.message);
    for text in [body, entry.message.as_mut(), failure].into_iter().flatten() {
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
