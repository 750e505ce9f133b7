//! Finds the request fields that a handler would ignore.

use juju_api_facades::__private::{MethodInfo, Shape};
use serde_json::Value;

/// The path of a field that is set in `params` but is not among the `modelled` ones.
///
/// Those are Rust names, with spaces between them and dots for nested ones. A name covers all
/// that is inside it. A key that no declaration knows is passed over, as Juju passes it over.
pub(super) fn first_ignored(method: &MethodInfo, params: &Value, modelled: &str) -> Option<String> {
    let params = match method.params_key {
        Some(own) => params.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(own))?.1,
        None => params,
    };
    search((method.params)(), params, "", modelled)
}

fn search(shape: Shape, value: &Value, prefix: &str, modelled: &str) -> Option<String> {
    match shape {
        Shape::Optional(inner) | Shape::Secret(inner) => search(inner(), value, prefix, modelled),
        Shape::List(item) => value.as_array()?.iter().find_map(|value| search(item(), value, prefix, modelled)),
        Shape::Record(record) => value.as_object()?.iter().find_map(|(key, value)| {
            let field = record.field_for(key).filter(|_| is_set(value))?;
            let path = format!("{prefix}{}", field.name);
            let inside = format!("{path}.");
            let mut names = modelled.split_whitespace();
            if names.clone().any(|name| name == path) {
                None
            } else if names.any(|name| name.starts_with(&inside)) {
                search((field.shape)(), value, &inside, modelled)
            } else {
                Some(path)
            }
        }),
        _ => None,
    }
}

/// Go clients send every field, with its zero value where they mean nothing.
fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(value) => *value,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => fields.values().any(is_set),
    }
}
