//! The errors that operations make themselves.

use crate::{Error, ErrorKind};

/// For an argument that is refused before anything is sent.
pub(crate) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message.into())
}

/// For what this release of Juju would ignore or get wrong.
pub(crate) fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message.into())
}

pub(crate) fn bad_reply(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadReply, message.into())
}

/// A few of the names that would have worked, for an error about one that did not.
pub(crate) fn some_of(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 10;
    let shown: Vec<_> = names.iter().take(SHOWN).map(AsRef::as_ref).collect();
    match names.len() {
        0 => "none".to_owned(),
        1..=SHOWN => shown.join(", "),
        count => format!("{} and {} more", shown.join(", "), count - SHOWN),
    }
}
