//! Keeps secrets out of `Debug` output, errors, logs and recordings.
//!
//! A field that is declared `Secret` is always hidden. A free-form value, such as a setting or a command, is hidden
//! unless its key is known to be harmless.

mod debug;
mod echo;
mod harmless;
mod redact;
mod url;

pub(crate) use debug::Redacted;
pub use debug::fmt_record;
pub(crate) use echo::{Sent, hidden_values, redact_errors};
pub(crate) use redact::{UNDECLARED, blank, redact};
pub(crate) use url::hide_userinfo;

/// Replaces hidden text. It is also valid base64, so that a redacted recording still decodes.
const REDACTED: &str = "REDACTED";
