//! Logs calls at trace level. A body is shown only if its declaration says where its secrets are.

use serde_json::Value;
use tracing::{Level, enabled, trace};

use crate::{Reply, Request};

const TARGET: &str = "juju_api::wire";

pub(crate) fn request(id: u64, request: &Request<'_>) {
    if enabled!(target: TARGET, Level::TRACE) && !request.is_logged {
        let Request { facade, version, method, .. } = *request;
        let params = redacted_params(request);
        trace!(target: TARGET, id, facade, version, method, watcher = request.id, %params, "request");
    }
}

pub(crate) fn reply(id: u64, request: &Request<'_>, reply: &Reply) {
    if enabled!(target: TARGET, Level::TRACE) && !request.is_logged {
        let Request { facade, method, .. } = *request;
        let frame = redacted_frame(request, reply.frame());
        trace!(target: TARGET, id, facade, method, %frame, "reply");
    }
}

fn redacted_params(request: &Request<'_>) -> String {
    let text = request.params.unwrap_or("{}");
    let redacted = request.description.and_then(|description| {
        let mut params = serde_json::from_str(text).ok()?;
        description.redact_params(&mut params);
        Some(params.to_string())
    });
    redacted.unwrap_or_else(|| size_only(text))
}

fn redacted_frame(request: &Request<'_>, text: &str) -> String {
    let redacted = request.description.and_then(|description| {
        let mut frame: serde_json::Map<String, Value> = serde_json::from_str(text).ok()?;
        for (key, value) in &mut frame {
            match key.as_str() {
                "response" => description.redact_response(value),
                "request-id" | "error" | "error-code" if !value.is_object() => {}
                // `error-info` may hold a macaroon, and a key that we don't know may hold anything.
                _ => *value = "REDACTED".into(),
            }
        }
        let mut frame = Value::Object(frame);
        description.redact_errors(request.params, &mut frame);
        Some(frame.to_string())
    });
    redacted.unwrap_or_else(|| size_only(text))
}

fn size_only(text: &str) -> String {
    format!("<{} bytes>", text.len())
}
