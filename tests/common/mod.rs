//! Assertions about errors, for every test program.

#![allow(dead_code, reason = "no one program needs all of it")]

pub mod log;
pub mod process;

use std::fmt::Debug;

use juju_api::{Error, ErrorKind, Result};

/// What tests use for a password or a key, so that a leak can be recognised.
pub const SECRET: &str = "hunter2";

#[track_caller]
pub fn assert_error(error: &Error, kind: ErrorKind, phrases: &[&str]) {
    assert_eq!(error.kind(), kind, "{error}");
    assert_message(error, phrases);
}

#[track_caller]
pub fn assert_says<T: Debug>(outcome: Result<T>, phrases: &[&str]) {
    assert_message(&outcome.unwrap_err(), phrases);
}

/// The error says all of the phrases, and gives no secret away.
#[track_caller]
fn assert_message(error: &Error, phrases: &[&str]) {
    let text = error.to_string();
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in: {text}");
    }
    assert!(!format!("{text} {error:?}").contains(SECRET), "a secret is in: {error:?}");
}
