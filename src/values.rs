//! The values of options and parameters, as callers give them.

use std::fmt;

use serde::Serialize;

use crate::Result;
use crate::errors::invalid;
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
