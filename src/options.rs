//! The values of options and parameters, as callers give them.

use std::fmt;

use serde::Serialize;

use crate::Result;
use crate::error::invalid;
use crate::types::{Map, Text, Value};

/// A setter never fails, so what JSON cannot hold is kept as `None` until the operation checks it.
#[derive(Clone, Default)]
pub struct Values(Map<Option<Value>>);

impl Values {
    pub fn insert(&mut self, key: &str, value: impl Serialize) {
        // The serializer's error is dropped, since it may quote a password.
        self.0.insert(key, serde_json::to_value(value).ok());
    }

    pub fn check(&self) -> Result<Map<Value>> {
        let check = |(key, value): (&Text, &Option<Value>)| match value {
            Some(value) => Ok((key.clone(), value.clone())),
            None => Err(invalid(format!("the value of {key:?} cannot be written as JSON"))),
        };
        self.0.iter().map(check).collect()
    }
}

impl<K: AsRef<str>, V: Serialize> FromIterator<(K, V)> for Values {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut values = Self::default();
        for (key, value) in pairs {
            values.insert(key.as_ref(), value);
        }
        values
    }
}

/// Values often hold passwords, and so does a key that was given as `key=value` by mistake.
impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values").field("count", &self.0.len()).finish_non_exhaustive()
    }
}

/// An application's options travel as text.
pub fn as_texts(values: Map<Value>) -> Result<Map<Text>> {
    let convert = |(key, value): (Text, Value)| {
        check_key(&key)?;
        match value {
            Value::String(text) => Ok((key, text)),
            Value::Bool(_) | Value::Number(_) => Ok((key, value.to_string())),
            Value::Null => Err(invalid(format!("option {key:?} has no value; for its default, use `reset_config`"))),
            _ => Err(invalid(format!("option {key:?} must be a text, a number or a boolean"))),
        }
    };
    values.into_iter().map(convert).collect()
}

/// What follows an `=` may be a password, so it is not quoted.
pub fn check_key(key: &str) -> Result<()> {
    match key.split_once('=') {
        Some((key, _)) => Err(invalid(format!("give the option {key:?} and its value apart, without `=`"))),
        None if key.is_empty() => Err(invalid("an option's name is empty")),
        None => Ok(()),
    }
}
