//! What the options of operations accept.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::Result;
use crate::compat::Release;
use crate::error::invalid;
use crate::types::{
    Base, Channel, Constraints, DeviceConstraints, Map, OfferUrl, Placement, RelationEnd, StorageDirective, Text, Value,
};

/// A `T`, or a string in the CLI's syntax for one.
///
/// A string is parsed when the operation runs, which fails with [`InvalidInput`](crate::ErrorKind::InvalidInput) if it
/// is malformed.
///
/// ```
/// use juju_api::{Deploy, types::Channel};
///
/// let channel: Channel = "14/stable".parse()?;
/// let same = [Deploy::new("postgresql").channel("14/stable"), Deploy::new("postgresql").channel(&channel)];
/// # Ok::<(), juju_api::Error>(())
/// ```
///
/// A value of any other type does not compile:
///
/// ```compile_fail
/// let base: juju_api::types::Base = "ubuntu@24.04".parse().unwrap();
/// juju_api::Deploy::new("postgresql").channel(base);
/// ```
#[diagnostic::on_unimplemented(message = "expected a string or a `{T}`, found `{Self}`")]
pub trait StrOr<T>: fmt::Display {}

impl<T, S: StrOr<T> + ?Sized> StrOr<T> for &S {}
impl<T> StrOr<T> for str {}
impl<T> StrOr<T> for String {}
impl<T> StrOr<T> for Text {}
impl<T> StrOr<T> for Cow<'_, str> {}
impl<T> StrOr<T> for Box<str> {}
impl<T> StrOr<T> for Arc<str> {}
impl StrOr<Self> for Base {}
impl StrOr<Self> for Channel {}
impl StrOr<Self> for Constraints {}
impl StrOr<Self> for DeviceConstraints {}
impl StrOr<Self> for OfferUrl {}
impl StrOr<RelationEnd> for OfferUrl {}
impl StrOr<Self> for Placement {}
impl StrOr<Self> for RelationEnd {}
impl StrOr<Self> for StorageDirective {}

/// A setter never fails, so what JSON cannot hold is kept as `None` until the operation checks it.
#[derive(Clone, Default)]
pub(crate) struct Values(Map<Option<Value>>);

impl Values {
    pub fn insert(&mut self, key: &str, value: impl Serialize) {
        // The serializer's error is dropped, since it may quote a password.
        self.0.insert(key, serde_json::to_value(value).ok());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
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

pub(crate) fn texts(items: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Text> {
    items.into_iter().map(|item| item.as_ref().into()).collect()
}

/// An application's options are sent as strings.
pub(crate) fn as_strings(values: Map<Value>) -> Result<Map<Text>> {
    let convert = |(key, value): (Text, Value)| {
        check_key(&key)?;
        match value {
            Value::String(text) => Ok((key, text)),
            Value::Bool(_) | Value::Number(_) => Ok((key, value.to_string())),
            Value::Null => Err(invalid(format!("option {key:?} has no value; for its default, use `reset_config`"))),
            _ => Err(invalid(format!("option {key:?} must be a string, a number or a boolean"))),
        }
    };
    values.into_iter().map(convert).collect()
}

/// What follows an `=` may be a password, so it is not quoted.
pub(crate) fn check_key(key: &str) -> Result<()> {
    match key.split_once('=') {
        Some((key, _)) => Err(invalid(format!("give the option {key:?} and its value apart, without `=`"))),
        None if key.is_empty() => Err(invalid("an option's name is empty")),
        None => Ok(()),
    }
}

/// Refuses a key of model configuration that this release does not define. Juju would store it and never read it.
pub(crate) fn check_model_key(release: &Release, key: &str) -> Result<()> {
    if release.model_config_keys().any(|known| known == key) {
        return Ok(());
    }
    let nearest = release.model_config_keys().min_by_key(|known| strsim::levenshtein(known, key)).unwrap_or_default();
    Err(invalid(format!(
        "this release of Juju has no model setting {key:?}; did you mean {nearest:?}? \
         To store a key of your own, call the facade's `model_set`"
    )))
}
