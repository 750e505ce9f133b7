//! YAML to and from JSON values, for charms, configuration, bundles and the store.

mod read;

use std::fmt::Write;

use serde_json::Value;

pub(super) use self::read::parse;

/// A scalar as text, whatever type it was taken for.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Writes maps as blocks, and everything else as JSON, which is YAML too.
pub(super) fn write(value: &Value) -> String {
    let mut text = String::new();
    write_map(&mut text, value, 0);
    text
}

fn write_map(text: &mut String, map: &Value, indent: usize) {
    for (key, value) in map.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        let _ = write!(text, "{:indent$}{}:", "", scalar(&key.as_str().into()));
        if value.as_object().is_some_and(|entries| !entries.is_empty()) {
            text.push('\n');
            write_map(text, value, indent + 2);
        } else {
            let _ = writeln!(text, " {}", scalar(value));
        }
    }
}

fn scalar(value: &Value) -> String {
    const KEYWORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    let is_word = |text: &&str| {
        text.starts_with(|first: char| first.is_ascii_lowercase())
            && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_/.@".contains(&byte))
            && !KEYWORDS.contains(text)
    };
    value.as_str().filter(is_word).map_or_else(|| value.to_string(), str::to_owned)
}
