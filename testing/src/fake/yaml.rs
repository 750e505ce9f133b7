//! YAML to and from JSON values, for charms, configuration, bundles and the store.

use std::collections::HashMap;
use std::fmt::Write;

use granit_parser::{Event, Parser, ScalarStyle};
use serde_json::Value;

const MAX_DEPTH: usize = 64;
/// Aliases let a small text stand for a huge value.
const MAX_VALUES: usize = 1_000_000;

/// The first document, or null.
pub(super) fn parse(text: &str) -> Result<Value, String> {
    // Each open list or map: its anchor, the count of values before it, and its children.
    let mut open: Vec<(usize, usize, Vec<Value>)> = Vec::new();
    let mut anchors: HashMap<usize, (usize, Value)> = HashMap::new();
    let mut count = 0;
    for item in Parser::new_from_str(text) {
        let (event, _) = item.map_err(|error| format!("line {}: {}", error.marker().line(), error.info()))?;
        let is_map = matches!(event, Event::MappingEnd { .. });
        let (anchor, before, value) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let is_plain = matches!(style, ScalarStyle::Plain { .. });
                (anchor_id, count, if is_plain { plain(&value) } else { value.as_ref().into() })
            }
            Event::Alias { anchor_id, .. } => {
                let (size, value) = anchors.get(&anchor_id).ok_or("an alias is inside what it refers to")?;
                count += size;
                (0, count, value.clone())
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                open.push((anchor_id, count, Vec::new()));
                if open.len() > MAX_DEPTH {
                    return Err(format!("it nests deeper than {MAX_DEPTH} levels"));
                }
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let (anchor, before, children) = open.pop().unwrap_or_default();
                (anchor, before, if is_map { pair_up(&children) } else { children.into() })
            }
            _ => continue,
        };
        count += 1;
        if count > MAX_VALUES {
            return Err(format!("it has over {MAX_VALUES} values"));
        }
        if anchor != 0 {
            anchors.insert(anchor, (count - before, value.clone()));
        }
        match open.last_mut() {
            Some((.., siblings)) => siblings.push(value),
            None => return Ok(value),
        }
    }
    Ok(Value::Null)
}

fn plain(text: &str) -> Value {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => text.parse().map_or_else(|_| text.into(), Value::Number),
    }
}

fn pair_up(children: &[Value]) -> Value {
    children.as_chunks().0.iter().map(|[key, value]| (text_of(key), value.clone())).collect()
}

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
