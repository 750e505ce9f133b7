//! Taking the secrets out of a body, by its declared shape.

use serde_json::Value;

use super::Shape;
use crate::values::delta_shape;

/// Also valid base64, so that a redacted recording still decodes.
const BLANK: &str = "REDACTED";
/// Stands for the value of a key that no declaration knows. Recordings leave such keys out.
pub(crate) const UNDECLARED: &str = "UNDECLARED";

/// Blanks the secrets, and whatever the shape does not account for, since that might be one too.
pub(crate) fn redact(json: &mut Value, shape: Shape) {
    redact_under("", json, shape);
}

/// `name` is the key of the nearest map that the value is in.
fn redact_under(name: &str, json: &mut Value, shape: Shape) {
    let redact = |json: &mut Value, shape| redact_under(name, json, shape);
    match (shape, &mut *json) {
        (Shape::Any, Value::String(text)) if is_secret_setting(name, text) => blank(json),
        (Shape::Any | Shape::Text, Value::String(text)) if has_url_with_password(text) => blank(json),
        (Shape::Any, Value::Array(items)) => items.iter_mut().for_each(|each| redact(each, Shape::Any)),
        (Shape::Any, Value::Object(map)) => map.iter_mut().for_each(|(key, each)| redact_under(key, each, shape)),
        (Shape::Optional(inner), _) => redact(json, inner()),
        (Shape::List(item), Value::Array(items)) => items.iter_mut().for_each(|each| redact(each, item())),
        (Shape::Map { value, .. }, Value::Object(map)) => {
            map.iter_mut().for_each(|(key, each)| redact_under(key, each, value()));
        }
        (Shape::Record(info), Value::Object(object)) => {
            for (key, value) in object {
                match info.field_for(key) {
                    Some(field) => redact(value, (field.shape)()),
                    None => *value = UNDECLARED.into(),
                }
            }
        }
        (Shape::Error, Value::Array(messages)) => messages.iter_mut().for_each(|each| redact(each, Shape::Error)),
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

/// A model's or a controller's configuration is not secret as a whole, since a replay needs it, but some settings are.
fn is_secret_setting(name: &str, value: &str) -> bool {
    matches!(name, "caas-image-repo" | "cloudinit-userdata") || (name.ends_with("-proxy") && value.contains('@'))
}

fn has_url_with_password(text: &str) -> bool {
    let mut authorities =
        text.split("://").skip(1).filter_map(|rest| rest.split(['/', '?', '#', '"', ' ', '\n']).next());
    authorities.any(|authority| authority.rsplit_once('@').is_some_and(|(user, _)| user.contains(':')))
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
