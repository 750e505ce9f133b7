//! How each kind of id is spelled after its tag's `kind-` prefix, and read back.
//!
//! `to_suffix` is given only valid ids. `to_id` takes anything, since tags in replies are unchecked.

use compact_str::CompactString;

/// The text to hold for a tag that a controller sent.
///
/// Juju writes a `+` in a credential's tag as it is, but reads it back as a space.
/// Escaping it here makes the tag usable in a request, and equal to one built from its id.
#[inline]
pub(super) fn received(text: &str) -> CompactString {
    if text.starts_with("cloudcred-") { text.replace('+', "%2b").into() } else { text.into() }
}

fn last_hyphens_to_slashes(suffix: &str, count: usize) -> String {
    let mut parts: Vec<_> = suffix.rsplitn(count + 1, '-').collect();
    parts.reverse();
    parts.join("/")
}

fn slashes_to_hyphens(id: &str) -> String {
    id.replace('/', "-")
}

pub(super) mod plain {
    pub fn to_suffix(id: &str) -> String {
        id.to_owned()
    }

    pub fn to_id(suffix: &str) -> &str {
        suffix
    }
}

pub(super) mod user {
    pub use super::plain::to_id;

    pub fn to_suffix(id: &str) -> String {
        id.strip_suffix("@local").unwrap_or(id).to_owned()
    }
}

pub(super) mod numbered {
    pub fn to_suffix(id: &str) -> String {
        super::slashes_to_hyphens(id)
    }

    pub fn to_id(suffix: &str) -> String {
        super::last_hyphens_to_slashes(suffix, 1)
    }
}

pub(super) mod machine {
    pub use super::numbered::to_suffix;

    pub fn to_id(suffix: &str) -> String {
        suffix.replace('-', "/")
    }
}

pub(super) mod hosted {
    pub use super::numbered::to_suffix;

    pub fn to_id(suffix: &str) -> String {
        if suffix.starts_with(|c: char| c.is_ascii_digit()) {
            super::machine::to_id(suffix)
        } else {
            super::last_hyphens_to_slashes(suffix, 2)
        }
    }
}

pub(super) mod relation {
    pub fn to_suffix(id: &str) -> String {
        id.replace(':', ".").replace(' ', "#")
    }

    pub fn to_id(suffix: &str) -> String {
        suffix.replace('.', ":").replace('#', " ")
    }
}

pub(super) mod credential {
    pub fn to_suffix(id: &str) -> String {
        // The cloud has no `@` and the name no `/`, so this can only match the owner's domain.
        id.replace("@local/", "/").replace('_', "%5f").replace('+', "%2b").replace('/', "_")
    }

    pub fn to_id(suffix: &str) -> String {
        let escaped = suffix.replace('_', "/");
        let mut pieces = escaped.split('%');
        let mut id = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (first, rest) = unescape(piece).unwrap_or(('%', piece));
            id.push(first);
            id.push_str(rest);
        }
        id
    }

    /// The character that the two leading hex digits stand for, and what follows them.
    fn unescape(piece: &str) -> Option<(char, &str)> {
        let mut rest = piece.chars();
        let code = rest.next()?.to_digit(16)? * 16 + rest.next()?.to_digit(16)?;
        Some((char::from_u32(code)?, rest.as_str()))
    }
}
