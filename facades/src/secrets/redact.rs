//! Removes the secrets from a body, by its declared shape.

use serde_json::Value;

use super::harmless::is_harmless;
use super::{REDACTED, hide_userinfo};
use crate::wire::{FieldInfo, Shape};

/// Replaces the value of a key that no declaration knows. Recordings leave such keys out.
pub(crate) const UNDECLARED: &str = "UNDECLARED";
/// The structs that hold one setting, whose key is that of the map around them.
const SETTINGS: [&str; 2] = ["ConfigValue", "ModelDefaults"];

/// Blanks the secrets, and whatever the shape does not account for, since that might be a secret too.
pub(crate) fn redact(json: &mut Value, shape: Shape) {
    redact_under("", json, shape);
}

/// Returns the shape to redact a field by. Strings that users fill freely are treated like any JSON.
pub(super) fn shape_of(field: &FieldInfo) -> Shape {
    match (field.name, (field.shape)()) {
        ("commands", Shape::Text) => Shape::Any,
        ("attributes" | "config", Shape::Map { key, value }) if matches!(value(), Shape::Text) => {
            Shape::Map { key, value: || Shape::Any }
        }
        (_, shape) => shape,
    }
}

/// `name` is the key of the nearest declared map that the value is in.
fn redact_under(name: &str, json: &mut Value, shape: Shape) {
    let redact = |json: &mut Value, shape| redact_under(name, json, shape);
    match (shape, &mut *json) {
        (Shape::Public, _) => {}
        (Shape::Any, _) if !is_harmless(name) => blank(json),
        (Shape::Any | Shape::Text, Value::String(text)) if hide_userinfo(text) != text.as_str() => blank(json),
        (Shape::Any, Value::Array(items)) => items.iter_mut().for_each(|each| redact(each, shape)),
        (Shape::Any, Value::Object(map)) => map.values_mut().for_each(|each| redact(each, shape)),
        (Shape::Optional(inner), _) => redact(json, inner()),
        (Shape::List(item), Value::Array(items)) => items.iter_mut().for_each(|each| redact(each, item())),
        (Shape::Map { value, .. }, Value::Object(map)) => {
            for (key, each) in map {
                // An application may be called `name` or `type`, which says nothing about the fields inside it.
                let is_setting = !matches!(value(), Shape::Record(info) if !SETTINGS.contains(&info.name));
                redact_under(if is_setting { key } else { "" }, each, value());
            }
        }
        (Shape::Record(info), Value::Object(object)) => {
            for (key, value) in object {
                match info.field_for(key) {
                    Some(field) => redact(value, shape_of(field)),
                    None => *value = UNDECLARED.into(),
                }
            }
        }
        (Shape::Error, Value::String(message)) => *message = hide_userinfo(message).into_owned(),
        (Shape::Error, Value::Array(messages)) => messages.iter_mut().for_each(|each| redact(each, Shape::Error)),
        (Shape::Error, Value::Object(object)) => {
            for (key, value) in object {
                match key.to_ascii_lowercase().as_str() {
                    "message" | "code" | "error" => redact(value, Shape::Error),
                    _ => blank(value),
                }
            }
        }
        (Shape::Delta(delta_shape), Value::Array(parts)) => match parts.as_mut_slice() {
            [Value::String(kind), Value::String(_), body] if let Some(shape) = delta_shape(kind) => redact(body, shape),
            [Value::String(_), Value::String(_), body] => blank(body),
            parts => parts.iter_mut().for_each(blank),
        },
        (
            Shape::Secret(_)
            | Shape::Macaroon
            | Shape::List(_)
            | Shape::Map { .. }
            | Shape::Record(_)
            | Shape::Delta(_),
            _,
        )
        | (_, Value::Array(_) | Value::Object(_)) => blank(json),
        _ => {}
    }
}

/// Keeps only the structure, the keys and the booleans.
pub(crate) fn blank(json: &mut Value) {
    match json {
        Value::String(text) if !text.is_empty() => REDACTED.clone_into(text),
        Value::Number(number) => *number = 0.into(),
        Value::Array(items) => items.iter_mut().for_each(blank),
        Value::Object(object) => object.values_mut().for_each(blank),
        Value::Null | Value::Bool(_) | Value::String(_) => {}
    }
}
