//! How a request differs from a recorded one.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::entry::Asked;
use super::scrub::REDACTED;

/// A whole bundle in one value should not bury the other differences.
const SHOWN_CHARS: usize = 200;

/// A line for each place that differs, leaving out secrets and the keys in `ignored`.
pub(super) fn between(recorded: &Asked, sent: &Asked, ignored: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut add = |path: &str, recorded: &Value, sent: &Value| {
        lines.push(format!("{path}: recorded {}, sent {}", shown(recorded), shown(sent)));
    };
    let [before, now] = [recorded, sent].map(
        |asked| json!({"model": asked.model, "version": asked.version, "path": asked.path, "watcher": asked.watcher}),
    );
    compare("", &before, &now, &[], &mut add);
    let [before, now] = [recorded, sent].map(|asked| asked.params.as_ref().unwrap_or(&Value::Null));
    compare("params", before, now, ignored, &mut add);
    lines
}

fn compare(path: &str, recorded: &Value, sent: &Value, ignored: &[String], add: &mut dyn FnMut(&str, &Value, &Value)) {
    match (recorded, sent) {
        (Value::Object(one), Value::Object(other)) => {
            let keys: BTreeSet<_> = one.keys().chain(other.keys()).filter(|key| !ignored.contains(key)).collect();
            let dot = if path.is_empty() { "" } else { "." };
            for key in keys {
                compare(&format!("{path}{dot}{key}"), &recorded[key], &sent[key], ignored, add);
            }
        }
        (Value::Array(one), Value::Array(other)) => {
            for index in 0..one.len().max(other.len()) {
                compare(&format!("{path}[{index}]"), &recorded[index], &sent[index], ignored, add);
            }
        }
        (Value::String(one), Value::String(other)) if one == REDACTED || other == REDACTED => {}
        // An earlier release may have recorded a number that is now redacted.
        (Value::Number(_), Value::Number(zero)) if zero.as_u64() == Some(0) && is_setting(path) => {}
        // Earlier releases did not ask for storage with the status.
        (Value::Null, Value::Bool(true)) if path == "params.include-storage" => {}
        // Earlier releases did not name an offer's owner.
        (Value::Null, Value::String(_)) if path.ends_with("].owner-tag") => {}
        // A replay has no store from which a new model could get its SSH keys.
        (_, Value::Null) if path == "params.config.authorized-keys" => {}
        (Value::Object(keys), Value::Null) if path == "params.config" && keys.keys().eq(["authorized-keys"]) => {}
        _ if recorded == sent => {}
        _ => add(path, recorded, sent),
    }
}

fn is_setting(path: &str) -> bool {
    path.contains("config.")
}

pub(super) fn shown(json: &Value) -> String {
    let text = if json.is_null() { "nothing".to_owned() } else { json.to_string() };
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
