//! Taking the secrets out of a body, by its declared shape.

use serde_json::Value;

use super::Shape;
use crate::values::delta_shape;

/// Also valid base64, so that a redacted recording still decodes.
const BLANK: &str = "REDACTED";

/// Blanks the secrets, and whatever the shape does not account for, since that might be one too.
pub(crate) fn redact(json: &mut Value, shape: Shape) {
    match (shape, &mut *json) {
        (Shape::Any, _) => {}
        (Shape::Optional(inner), _) => redact(json, inner()),
        (Shape::List(item), Value::Array(items)) => items.iter_mut().for_each(|each| redact(each, item())),
        (Shape::Map { value, .. }, Value::Object(map)) => map.values_mut().for_each(|each| redact(each, value())),
        (Shape::Record(info), Value::Object(object)) => {
            for (key, value) in object {
                match info.field_for(key) {
                    Some(field) => redact(value, (field.shape)()),
                    None => blank(value),
                }
            }
        }
        (Shape::Error, Value::Object(object)) => {
            for (key, value) in object {
                match key.to_ascii_lowercase().as_str() {
                    "message" | "code" | "error" => redact(value, Shape::Error),
                    _ => blank(value),
                }
            }
        }
        (Shape::Delta, Value::Array(parts)) => match parts.as_mut_slice() {
            [Value::String(kind), Value::String(_), body] if let Some(shape) = delta_shape(kind) => redact(body, shape),
            [Value::String(_), Value::String(_), body] => blank(body),
            parts => parts.iter_mut().for_each(blank),
        },
        (
            Shape::Secret(_) | Shape::Macaroon | Shape::List(_) | Shape::Map { .. } | Shape::Record(_) | Shape::Delta,
            _,
        )
        | (_, Value::Array(_) | Value::Object(_)) => blank(json),
        _ => {}
    }
}

/// Keeps the outline and the keys, and nothing else.
pub(crate) fn blank(json: &mut Value) {
    match json {
        Value::String(text) if !text.is_empty() => BLANK.clone_into(text),
        Value::Number(number) => *number = 0.into(),
        Value::Array(items) => items.iter_mut().for_each(blank),
        Value::Object(object) => object.values_mut().for_each(blank),
        Value::Null | Value::Bool(_) | Value::String(_) => {}
    }
}
