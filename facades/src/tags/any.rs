use std::str::FromStr;

use compact_str::CompactString;

use super::{ParseError, kinds};

/// A tag of any kind.
///
/// Every other tag type converts into it with `From`, and back with `TryFrom`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub(super) CompactString);

impl Tag {
    /// Returns a tag of a kind that has no type here, such as one that a newer controller or a proxy has added.
    ///
    /// `suffix` is what follows the kind and its hyphen on the wire. Parsing does not accept unknown kinds, so that a
    /// name such as `my-db` is not taken for a tag.
    ///
    /// ```
    /// # use juju_api_facades::tags::Tag;
    /// let tag = Tag::of_kind("gadget", "a-1")?;
    /// assert_eq!((tag.as_str(), tag.kind()), ("gadget-a-1", "gadget"));
    /// # Ok::<(), juju_api_facades::tags::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `kind` is not lower-case letters, if `suffix` is empty, or if the kind is known and the tag is not valid.
    pub fn of_kind(kind: &str, suffix: &str) -> Result<Self, ParseError> {
        let text = format!("{kind}-{suffix}");
        if kind.is_empty() || suffix.is_empty() || !kind.bytes().all(|byte| byte.is_ascii_lowercase()) {
            let why = "it needs a kind of lower-case letters, and something after the hyphen";
            return Err(ParseError::new("tag", &text, why, "unit-my-db-0"));
        }
        kinds::parse_as(kind, &text).unwrap_or_else(|| Ok(Self(text.into())))
    }

    /// Returns the part before the first hyphen, such as `unit`. Compare it with a type's `KIND`.
    pub fn kind(&self) -> &str {
        self.split().0
    }

    /// Returns the id as people write it, such as `my-db/0`. For an unknown kind, all after the first hyphen.
    pub fn id(&self) -> String {
        kinds::id_of(self).unwrap_or_else(|| self.split().1.to_owned())
    }

    fn split(&self) -> (&str, &str) {
        self.0.split_once('-').unwrap_or((&self.0, ""))
    }
}

impl FromStr for Tag {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let refuse = |why| Err(ParseError::new("tag", text, why, "unit-my-db-0"));
        let Some((kind, _)) = text.split_once('-') else {
            return refuse("it must start with a kind and a hyphen".to_owned());
        };
        kinds::parse_as(kind, text).unwrap_or_else(|| refuse(format!("{kind:?} is not a kind of tag")))
    }
}

impl From<&Tag> for Tag {
    fn from(tag: &Tag) -> Self {
        tag.clone()
    }
}

/// What every tag type has by being text.
macro_rules! tag_text {
    ($name:ident) => {
        impl $name {
            /// Returns the tag as the wire carries it.
            pub fn as_str(&self) -> &str {
                &self.0
            }

            /// Returns whether this is the empty tag: the default, and what a failed item carries.
            pub fn is_empty(&self) -> bool {
                self.0.is_empty()
            }

            /// Takes a controller's word for it.
            #[inline]
            pub(crate) fn from_wire(text: &str) -> Self {
                Self(super::escape::received(text))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&self.0)
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl std::borrow::Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }
    };
}
pub(super) use tag_text;

tag_text!(Tag);
