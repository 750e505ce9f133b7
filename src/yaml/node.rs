//! An untyped YAML value with its line number, as `serde-saphyr` deserializes it.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU32;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Spanned, Tagged};

const BINARY_TAG: &str = "tag:yaml.org,2002:binary";

pub(crate) struct Node {
    pub line: usize,
    /// The line of its key, if it is an entry of a map.
    pub key_line: Option<NonZeroU32>,
    pub content: Content,
}

pub(crate) enum Content {
    Null,
    String(String),
    /// A number or boolean. The range locates its spelling in the source, so the password `1.10` is not read as `1.1`.
    Literal(Range<usize>),
    /// A `!!binary` value that is not text. The library would fail the whole file for it, and not just this entry.
    Binary,
    List(Box<[Node]>),
    /// Sorted by key. A slice takes far less memory than a tree when there are many small maps.
    Map(Box<[(String, Node)]>),
}

/// Returns a [`Content::Literal`] as it was written.
pub(crate) fn spelling(source: &str, range: Range<usize>) -> &str {
    // Only a tagged literal, such as `!!int "1"`, has quotes.
    source.get(range).unwrap_or_default().trim_matches(['"', '\''])
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Spanned { value: Tagged(content, tag), defined, .. } = Deserialize::deserialize(deserializer)?;
        let content = match content {
            Content::String(base64) if tag.as_deref() == Some(BINARY_TAG) => {
                let bytes = BASE64_STANDARD.decode(base64.split_whitespace().collect::<String>()).ok();
                bytes.and_then(|bytes| String::from_utf8(bytes).ok()).map_or(Content::Binary, Content::String)
            }
            Content::Literal(_) => {
                let span = defined.span();
                let start = span.byte_offset().unwrap_or_default() as usize;
                Content::Literal(start..start + span.byte_len().unwrap_or_default() as usize)
            }
            other => other,
        };
        Ok(Self { line: defined.line() as usize, key_line: None, content })
    }
}

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ContentVisitor)
    }
}

struct ContentVisitor;

/// The range is filled in by [`Node`], which knows the position.
macro_rules! visit_literals {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E: Error>(self, _: $type) -> Result<Content, E> {
            Ok(Content::Literal(0..0))
        }
    )*};
}

impl<'de> Visitor<'de> for ContentVisitor {
    type Value = Content;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any YAML value")
    }

    visit_literals!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_i128(i128),
        visit_u128(u128),
        visit_f64(f64)
    );

    fn visit_unit<E: Error>(self) -> Result<Content, E> {
        Ok(Content::Null)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Content, E> {
        Ok(Content::String(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Content, A::Error> {
        std::iter::from_fn(|| access.next_element().transpose()).collect::<Result<_, _>>().map(Content::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Content, A::Error> {
        let mut entries = BTreeMap::new();
        while let Some((key, mut value)) = access.next_entry::<Spanned<String>, Node>()? {
            value.key_line = key.referenced.line().try_into().ok().and_then(NonZeroU32::new);
            // As in Juju, the last of a repeated key wins.
            entries.insert(key.value, value);
        }
        Ok(Content::Map(entries.into_iter().collect()))
    }
}
