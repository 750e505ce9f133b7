//! A value as a bundle spells it. Only the charm can say which type it has.

use crate::types::Value;

#[derive(Clone)]
pub struct Scalar {
    pub text: String,
    /// Whether YAML takes it for a number or a boolean.
    pub is_literal: bool,
}

impl Scalar {
    pub fn string(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_literal: false }
    }

    /// Returns its value for an option of this type. A string keeps its spelling, so `1.10` does not become `1.1`.
    pub fn as_type(&self, kind: &str) -> Option<Value> {
        match kind {
            "boolean" | "bool" => self.as_bool().map(Value::from),
            "int" => self.as_integer().map(Value::from),
            "float" => self.as_float().map(Value::from),
            _ => Some(self.text.as_str().into()),
        }
    }

    /// Returns its value where the option's type is not known.
    pub fn as_written(&self) -> Value {
        let typed = ["int", "float", "boolean"].into_iter().filter(|_| self.is_literal);
        typed.filter_map(|kind| self.as_type(kind)).next().unwrap_or_else(|| self.text.as_str().into())
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.text.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "y" | "t" | "1" => Some(true),
            "false" | "no" | "off" | "n" | "f" | "0" => Some(false),
            _ => None,
        }
    }

    /// Juju reads YAML 1.1, in which `0755` is octal. In quotes it is decimal.
    pub fn as_integer(&self) -> Option<i64> {
        if !self.is_literal {
            return self.text.parse().ok();
        }
        let text = self.text.replace('_', "").to_ascii_lowercase();
        let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
        let in_radix =
            |(prefix, radix)| i64::from_str_radix(&format!("{sign}{}", digits.strip_prefix(prefix)?), radix).ok();
        [("0x", 16), ("0b", 2), ("0o", 8), ("0", 8), ("", 10)].into_iter().find_map(in_radix)
    }

    fn as_float(&self) -> Option<f64> {
        let number = self.as_integer().map(|number| number as f64).or_else(|| self.text.replace('_', "").parse().ok());
        number.filter(|number| number.is_finite())
    }
}
