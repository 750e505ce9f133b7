//! Predicts whether new option values make the units run `config-changed`, which they do only for a real change.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::Cause;
use crate::Result;
use crate::model::{Application, ConfigOption};
use crate::types::{Text, Value};

impl Application {
    /// Makes a call that gives options these values, or their defaults for `None`, and notes what it changes.
    pub(in crate::model) async fn track_config(
        &self,
        values: Vec<(Text, Option<Text>)>,
        call: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        let model = self.model();
        let Some(journal) = &model.journal else { return call.await };
        let before = model.before_change().await?;
        let current = match before.status() {
            Some(_) => self.read_config(model.connection.application()?.__optional()).await.unwrap_or_default(),
            None => Default::default(),
        };
        let outcome = call.await;

        let (mut may_change, mut is_certain, mut old_values) = (false, false, HashSet::new());
        for (key, value) in values {
            let option = current.get(&key);
            let Some((old, new)) = option.and_then(|option| Some((&option.value, typed(option, value.as_deref())?)))
            else {
                may_change = true;
                continue;
            };
            let [old, new] = [old, &new].map(comparable);
            if old != new {
                may_change = true;
                // Juju's releases differ on whether an empty string is a value.
                let is_clear = [&old, &new].iter().any(|it| !matches!(it.as_str(), "null" | "\"\""));
                is_certain |= is_clear && !journal.may_still_have(self.name(), hash_option(&key, &new));
                old_values.insert(hash_option(&key, &old));
            }
        }
        if may_change {
            before.record(&outcome, [(self.name().into(), Cause::Config { old_values })], is_certain);
        }
        outcome
    }
}

fn hash_option(key: &str, value: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((key, value))
}

/// Returns the value that Juju stores for this string, or `None` if that cannot be told.
fn typed(option: &ConfigOption, value: Option<&str>) -> Option<Value> {
    match (option.r#type.as_str(), value) {
        ("string" | "secret" | "int" | "float" | "boolean", None) => Some(option.default.clone()),
        ("string" | "secret", Some(string)) => Some(string.into()),
        ("int", Some(string)) => string.parse::<i64>().ok().map(Value::from),
        ("float", Some(string)) => string.parse::<f64>().ok().map(Value::from),
        ("boolean", Some("true" | "True" | "TRUE" | "t" | "T" | "1")) => Some(true.into()),
        ("boolean", Some("false" | "False" | "FALSE" | "f" | "F" | "0")) => Some(false.into()),
        _ => None,
    }
}

/// Go writes the float `2.0` as `2`, and so does `f64`.
fn comparable(value: &Value) -> String {
    value.as_f64().filter(|_| value.is_f64()).map_or_else(|| value.to_string(), |float| float.to_string())
}
