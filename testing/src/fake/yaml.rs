//! Converts YAML to and from JSON values, for charms, configuration, bundles and the store.

use serde_json::Value;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DuplicateKeyPolicy, Error, NonFiniteFloatPolicy};

const MAX_DEPTH: usize = 64;
/// Aliases let a small text stand for a huge value.
const MAX_MIB: usize = 64;
const MAX_VALUES: usize = 1_000_000;

/// Returns the first document, or null if there is none.
pub(super) fn parse(text: &str) -> Result<Value, String> {
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_total_scalar_bytes: MAX_MIB << 20,
            max_events: MAX_VALUES,
            enforce_alias_anchor_ratio: false,
        },
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        null_as_string: true,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        skip_null_documents: false,
        with_snippet: false,
    };
    let first = serde_saphyr::iter_from_str_with_options(text, options).next();
    first.unwrap_or(Ok(Value::Null)).map_err(|error| match error.budget_breach() {
        Some(BudgetBreach::Depth { .. }) => format!("it nests deeper than {MAX_DEPTH} levels"),
        None if !matches!(error.original_error(), Error::AliasReplayLimitExceeded { .. }) => error.to_string(),
        _ => format!("it expands to over {MAX_MIB} MiB or {MAX_VALUES} values"),
    })
}

/// Returns a scalar as a string, whatever type it was parsed as.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Writes one document. Like Juju, it leaves out keys whose value is null.
pub(super) fn write(value: &Value) -> String {
    serde_saphyr::to_string(&without_nulls(value)).expect("every JSON value is valid YAML")
}

fn without_nulls(value: &Value) -> Value {
    let Value::Object(entries) = value else { return value.clone() };
    let present = entries.iter().filter(|(_, value)| !value.is_null());
    present.map(|(key, value)| (key, without_nulls(value))).collect()
}
