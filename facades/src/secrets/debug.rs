//! `Debug` for declared structs.

use std::fmt;

use super::redact::{redact, shape_of};
use crate::wire::{Encoded, Entries, RecordInfo, Shape, Style};

/// Formats a struct as `derive(Debug)` would, but redacts its free-form fields.
pub fn fmt_record(
    info: &RecordInfo,
    record: &dyn Entries,
    fields: &[&dyn fmt::Debug],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut output = f.debug_struct(info.name);
    for (index, (name, plain)) in info.names().zip(fields).enumerate() {
        match (info.fields.get(index).map(shape_of), record.value(index)) {
            (Some(shape), value) if is_free_form(shape) => {
                output.field(name, &Redacted(Encoded(value, Style::Reply), shape))
            }
            _ => output.field(name, plain),
        };
    }
    output.finish()
}

fn is_free_form(shape: Shape) -> bool {
    match shape {
        Shape::Any => true,
        Shape::Optional(inner) | Shape::List(inner) | Shape::Map { value: inner, .. } => is_free_form(inner()),
        _ => false,
    }
}

/// Formats a value as JSON without its secrets.
pub(crate) struct Redacted<'a>(pub Encoded<'a>, pub Shape);

impl fmt::Debug for Redacted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut json = serde_json::to_value(&self.0).map_err(|_| fmt::Error)?;
        redact(&mut json, self.1);
        fmt::Display::fmt(&json, f)
    }
}
