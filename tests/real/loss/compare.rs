//! Comparing a reply with its echo: the same reply, decoded and encoded again.

use juju_api::types::Timestamp;
use serde_json::Value;

/// The path of each non-empty value in `sent` that `echo` lacks or has changed.
///
/// A failed item becomes an `Err`, so beside an error a value may go if it only repeats the call's `params`.
pub fn dropped(sent: &Value, echo: &Value, params: &Value) -> Vec<String> {
    let mut comparison = Comparison { params, lost: Vec::new() };
    comparison.walk("", sent, echo);
    comparison.lost
}

struct Comparison<'a> {
    params: &'a Value,
    lost: Vec<String>,
}

impl Comparison<'_> {
    fn walk(&mut self, path: &str, sent: &Value, echo: &Value) {
        match sent {
            Value::Object(object) => {
                let has_failed = !is_empty(field(sent, "error"));
                for (key, value) in object {
                    let echoed = field(echo, key);
                    if !(has_failed && echoed.is_null() && holds(self.params, value)) {
                        self.walk(&format!("{path}.{key}"), value, echoed);
                    }
                }
            }
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.walk(&format!("{path}[{index}]"), item, &echo[index]);
                }
            }
            _ if is_same(sent, echo) || is_empty(sent) && is_empty(echo) => {}
            _ => self.lost.push(format!("{path}: {sent} became {echo}")),
        }
    }
}

/// Finds a key as Go does, which is without regard to case if it must.
fn field<'a>(object: &'a Value, key: &str) -> &'a Value {
    let alike = || Some(object.as_object()?.iter().find(|(own, _)| own.eq_ignore_ascii_case(key))?.1);
    object.get(key).or_else(alike).unwrap_or(&Value::Null)
}

fn is_same(sent: &Value, echo: &Value) -> bool {
    let time = |value: &Value| value.as_str()?.parse::<Timestamp>().ok();
    let is_same_float = (sent.is_f64() || echo.is_f64()) && sent.as_f64() == echo.as_f64();
    sent == echo || is_same_float || time(sent).is_some_and(|sent| Some(sent) == time(echo))
}

/// Whether Go would write this for a value that nobody has set.
fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(value) => !value,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => matches!(text.as_str(), "" | "0.0.0" | "0001-01-01T00:00:00Z"),
        Value::Array(items) => items.is_empty(),
        Value::Object(object) => object.values().all(is_empty),
    }
}

fn holds(whole: &Value, part: &Value) -> bool {
    match whole {
        Value::Array(items) => items.iter().any(|item| holds(item, part)),
        Value::Object(object) => object.values().any(|value| holds(value, part)),
        _ => whole == part,
    }
}
