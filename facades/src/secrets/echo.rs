//! Hides the secrets of a request where a refusal repeats them.
//!
//! Juju quotes the value that it rejects: `option "port" expected int, got "hunter2"`. It may escape the value, cut it
//! short or quote only a part, so a message is searched for anything that is part of a secret.

use serde_json::Value;

use super::{REDACTED, hide_userinfo};
use crate::wire::from_json;

/// A shorter part of a secret is hidden only if it is the whole secret.
const SHORTEST_PART: usize = 4;

/// What a request sent, split by whether it may be shown.
#[derive(Default)]
pub(crate) struct Sent {
    hidden: Vec<String>,
    visible: Vec<String>,
}

/// Compares a request's parameters with their redacted form.
pub(crate) fn hidden_values(params: &Value, redacted: &Value) -> Sent {
    let mut sent = Sent::default();
    sent.collect(params, redacted);
    sent
}

/// Rewrites every error message in a reply frame.
pub(crate) fn redact_errors(reply: &mut Value, sent: &Sent) {
    fn walk(json: &mut Value, is_message: bool, sent: &Sent) {
        match json {
            Value::String(message) if is_message => *message = sent.hide_in(&hide_userinfo(message)),
            Value::Array(items) => items.iter_mut().for_each(|item| walk(item, is_message, sent)),
            Value::Object(object) => {
                for (key, value) in object {
                    let is = |word: &str| key.eq_ignore_ascii_case(word);
                    walk(value, is("error") || is("errors") || (is_message && is("message")), sent);
                }
            }
            _ => {}
        }
    }
    walk(reply, false, sent);
}

impl Sent {
    pub fn has_secrets(&self) -> bool {
        !self.hidden.is_empty()
    }

    fn collect(&mut self, value: &Value, redacted: &Value) {
        match value {
            Value::Array(items) => items.iter().enumerate().for_each(|(at, item)| self.collect(item, &redacted[at])),
            Value::Object(object) => {
                for (key, item) in object {
                    self.visible.push(key.clone());
                    self.collect(item, &redacted[key]);
                }
            }
            Value::String(text) if value == redacted => self.visible.push(text.clone()),
            // Settings that travel as one document still have keys that an error may name.
            Value::String(text) => match from_json(text) {
                Ok(document @ Value::Object(_)) => self.collect(&document, &Value::Null),
                _ => self.hidden.push(text.clone()),
            },
            Value::Number(number) if value != redacted => self.hidden.push(number.to_string()),
            _ => {}
        }
    }

    fn is_secret(&self, text: &str) -> bool {
        let is_part = |secret: &String| secret == text || (text.len() >= SHORTEST_PART && secret.contains(text));
        self.hidden.iter().any(is_part) && !self.visible.iter().any(|visible| visible == text)
    }

    fn hide_in(&self, message: &str) -> String {
        if !self.has_secrets() {
            return message.to_owned();
        }
        let (mut output, mut rest) = (String::new(), message);
        while let Some(first) = rest.chars().next() {
            let (token, is_secret) = match first {
                '"' | '`' if let Some(quoted) = quoted(rest, first) => (quoted, self.is_secret_quote(quoted)),
                _ if first.is_alphanumeric() => {
                    let word = rest.split(ends_word).next().unwrap_or(rest).trim_end_matches('.');
                    (word, self.is_secret(word) && !is_prose(&output, word, &rest[word.len()..]))
                }
                _ => (&rest[..first.len_utf8()], false),
            };
            output.push_str(if is_secret { REDACTED } else { token });
            rest = &rest[token.len()..];
        }
        output
    }

    fn is_secret_quote(&self, quoted: &str) -> bool {
        let inside = &quoted[1..quoted.len() - 1];
        match from_json::<String>(quoted) {
            Ok(text) => self.is_secret(&text) || self.hide_in(&text) != text,
            // An escape that only Go knows cannot be compared.
            Err(_) if quoted.starts_with('"') => true,
            // Go's YAML library cuts a long value short.
            Err(_) => self.is_secret(inside.trim_end_matches("...")),
        }
    }
}

/// Returns the start of `text` up to and including the quote that closes it.
fn quoted(text: &str, quote: char) -> Option<&str> {
    let mut is_escaped = false;
    let (end, _) = text.char_indices().skip(1).find(|&(_, each)| {
        let closes = each == quote && !is_escaped;
        is_escaped = quote == '"' && each == '\\' && !is_escaped;
        closes
    })?;
    Some(&text[..=end])
}

fn ends_word(each: char) -> bool {
    each.is_whitespace() || "\"`'()[]{},:;=".contains(each)
}

/// Returns whether a word belongs to Juju's own sentence. Hiding `password` in "invalid password" would reveal it.
fn is_prose(before: &str, word: &str, after: &str) -> bool {
    let starts_value = ["given ", "got "].iter().any(|lead| before.ends_with(lead));
    let is_last_clause = before.ends_with(": ") && after.is_empty();
    word.bytes().all(|byte| byte.is_ascii_lowercase())
        && (before.is_empty() || before.ends_with(' '))
        && !starts_value
        && !is_last_clause
}

#[test]
fn a_secret_is_hidden_however_it_is_repeated() {
    use serde_json::json;
    for (value, message, expected) in [
        (
            json!("hunter2"),
            r#"option "port" expected int, got "hunter2""#,
            r#"option "port" expected int, got REDACTED"#,
        ),
        (json!("a\"<b\n"), r#"got string("a\"\u003cb\n")"#, "got string(REDACTED)"),
        (json!("a\u{1}"), r#"got "a\x01""#, "got REDACTED"),
        (json!(123456), "must be of type string, given 123456", "must be of type string, given REDACTED"),
        (json!({"pin": [77, "x y"]}), r#"given {"pin":[77,"x y"]}"#, r#"given {"pin":[REDACTED,REDACTED]}"#),
        (json!("correct horse"), "cannot unmarshal !!str `correct...` into", "cannot unmarshal !!str REDACTED into"),
        (json!("10.0.0.0/8,swordfish"), "invalid CIDR address: swordfish", "invalid CIDR address: REDACTED"),
        (json!(r#"{"db":{"ratio":"Tr0ub4dor"}}"#), r#""ratio" is not Tr0ub4dor."#, r#""ratio" is not REDACTED."#),
        (json!("password"), "invalid entity name or password", "invalid entity name or password"),
        (json!("not the port"), r#"option "port" not found"#, r#"option "port" not found"#),
    ] {
        let sent = hidden_values(&json!({"port": value}), &json!({"port": REDACTED}));
        let mut reply = json!({"response": {"results": [{"error": {"message": message}}]}, "error": message});
        redact_errors(&mut reply, &sent);
        assert_eq!(reply["error"], expected);
        assert_eq!(reply["response"]["results"][0]["error"]["message"], expected);
    }
}
