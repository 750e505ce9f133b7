//! Fields marked `#[serde]`, whose types are encoded by their own serde impls.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{DecodeError, Decoded, Reader, Shape, View, Wire};

/// The shape of a field whose contents the library cannot see into, and so never logs.
pub fn secret_serde_shape() -> Shape {
    Shape::Secret(Value::shape)
}

/// The shape of a field marked `not_secret`.
pub fn plain_serde_shape() -> Shape {
    Shape::Public
}

pub fn view_serde<T: Serialize + Default + PartialEq>(value: &T) -> View<'static> {
    match serde_json::to_value(value) {
        // A type's default need not be Go's zero value, and only that can be left out of a request.
        Ok(json) => View::Formatted { is_default: is_zero(&json) && *value == T::default(), json },
        Err(error) => View::Unencodable(format!("cannot serialize `{}`: {error}", std::any::type_name::<T>())),
    }
}

fn is_zero(json: &Value) -> bool {
    match json {
        Value::Null => true,
        Value::Bool(value) => !value,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(string) => string.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(object) => object.values().all(is_zero),
    }
}

pub fn decode_serde<T: DeserializeOwned>(field: &mut T, reader: &mut Reader<'_>) -> Decoded {
    let mut json = Value::Null;
    json.decode(reader)?;
    if !json.is_null() {
        // serde's own message is dropped, because it quotes the value, which may be a secret.
        let mismatch =
            |_| DecodeError::new(format!("the value does not deserialize as `{}`", std::any::type_name::<T>()));
        *field = serde_json::from_value(json).map_err(mismatch)?;
    }
    Ok(())
}
