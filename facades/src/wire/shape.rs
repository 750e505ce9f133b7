/// What a type looks like on the wire. Inner shapes are functions, since types can be recursive.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Bool,
    Signed,
    Unsigned,
    Float,
    Text,
    /// A string from an open set.
    Enum(&'static str),
    /// A tag of this kind, or of any.
    Tag(Option<&'static str>),
    Time,
    Nanoseconds,
    Seconds,
    Version,
    BinaryVersion,
    Bytes,
    Macaroon,
    Error,
    Delta(fn(kind: &str) -> Option<Shape>),
    /// Any JSON.
    Any,
    /// Any JSON, in a field that is marked `not_secret`.
    Public,
    Optional(fn() -> Shape),
    Secret(fn() -> Shape),
    List(fn() -> Shape),
    Map {
        key: fn() -> Shape,
        value: fn() -> Shape,
    },
    Record(&'static RecordInfo),
}

/// A struct's field table.
#[derive(Debug)]
pub struct RecordInfo {
    pub name: &'static str,
    pub fields: &'static [FieldInfo],
    /// The Rust name and the table of each `#[flatten]` field.
    pub flattened: &'static [(&'static str, &'static RecordInfo)],
}

#[derive(Debug)]
pub struct FieldInfo {
    /// The Rust name, without `r#`.
    pub name: &'static str,
    pub key: &'static str,
    /// A second key, for a field that Juju renamed without a new version.
    pub also: Option<&'static str>,
    /// Whether a request holds it even when it is empty.
    pub always: bool,
    pub shape: fn() -> Shape,
}

impl RecordInfo {
    /// Returns the field that Go would fill from this key: the exact match, or else one that differs in case.
    pub fn field_for(&self, key: &str) -> Option<&'static FieldInfo> {
        match self.index_for(key) {
            Some(index) => self.fields.get(index),
            None => self.flattened.iter().find_map(|(_, part)| part.field_for(key)),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.flattened.is_empty()
    }

    /// Returns the Rust names of the fields, in the order of their indices.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.fields.iter().map(|field| field.name).chain(self.flattened.iter().map(|(name, _)| *name))
    }

    pub(super) fn index_for(&self, key: &str) -> Option<usize> {
        let find =
            |same: fn(&str, &str) -> bool| self.fields.iter().position(|field| field.keys().any(|own| same(own, key)));
        find(str::eq).or_else(|| find(str::eq_ignore_ascii_case))
    }
}

impl FieldInfo {
    pub fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.key).chain(self.also)
    }
}
