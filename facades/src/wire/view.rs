//! Looking into a value without knowing its type, and encoding what is seen.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{RecordInfo, Wire, from_json};

/// One level of a value.
#[expect(missing_debug_implementations, reason = "a view sees through secrets")]
pub enum View<'a> {
    None,
    /// An `Option` that is set, even if to zero.
    Some(&'a dyn Wire),
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Text(&'a str),
    /// A value with an encoding of its own, and whether it is its type's default.
    Formatted {
        json: Value,
        is_default: bool,
    },
    Json(&'a Value),
    List(&'a dyn Entries),
    Map(&'a dyn Entries),
    /// The entries of a map that cannot be indexed.
    Pairs(Vec<(&'a str, &'a dyn Wire)>),
    Record(&'static RecordInfo, &'a dyn Entries),
    /// A `#[serde]` field that failed to serialize, with the reason.
    Unencodable(String),
}

/// The items of a list, the entries of a map or the fields of a struct.
pub trait Entries {
    fn count(&self) -> usize;
    fn value(&self, index: usize) -> View<'_>;
    fn key(&self, _index: usize) -> &str {
        ""
    }
}

impl<'a> dyn Entries + 'a {
    pub(crate) fn values(&self) -> impl Iterator<Item = View<'_>> {
        (0..self.count()).map(|index| self.value(index))
    }
}

impl<'a> View<'a> {
    /// Returns whether the caller has put anything here.
    pub(crate) fn is_set(&self) -> bool {
        match *self {
            Self::None => false,
            Self::Some(_) => true,
            Self::Bool(value) => value,
            Self::Signed(value) => value != 0,
            Self::Unsigned(value) => value != 0,
            Self::Float(value) => value != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::Formatted { is_default, .. } => !is_default,
            Self::Json(json) => !json.is_null(),
            Self::List(entries) | Self::Map(entries) => entries.count() > 0,
            Self::Record(_, fields) => fields.values().any(|field| field.is_set()),
            Self::Pairs(ref entries) => !entries.is_empty(),
            Self::Unencodable(_) => true,
        }
    }

    /// A struct's field, by its Rust name.
    pub(crate) fn field(&self, name: &str) -> Option<View<'a>> {
        let Self::Record(info, fields) = *self else {
            return None;
        };
        Some(fields.value(info.names().position(|field| field == name)?))
    }

    /// Returns whether the field at this path is set, in any item of the lists and maps on the way.
    pub(crate) fn is_set_at(&self, path: &[&str]) -> bool {
        let [name, rest @ ..] = path else {
            return self.is_set();
        };
        match *self {
            Self::Some(inner) => inner.view().is_set_at(path),
            Self::List(entries) | Self::Map(entries) => entries.values().any(|item| item.is_set_at(path)),
            Self::Pairs(ref entries) => entries.iter().any(|(_, value)| value.view().is_set_at(path)),
            _ => self.field(name).is_some_and(|field| field.is_set_at(rest)),
        }
    }
}

/// Which fields of a struct are written. `None` never is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Only those that are set. Go reads a missing key as zero or nil, whereas `[]` or `{}` is not nil.
    Request,
    /// All of them, as a controller writes its replies.
    Reply,
}

/// A view that serde can write.
pub(crate) struct Encoded<'a>(pub View<'a>, pub Style);

impl Encoded<'_> {
    /// Writes a struct's fields into an object that is already open.
    pub(crate) fn write_fields<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let Self(View::Record(info, fields), style) = *self else {
            return Ok(());
        };
        for (field, value) in info.fields.iter().zip(fields.values()) {
            let value = Encoded(value, style);
            let is_written = match style {
                Style::Request if !field.always => value.0.is_set(),
                _ => !matches!(value.0, View::None),
            };
            if is_written {
                field.keys().try_for_each(|key| object.serialize_entry(key, &value))?;
            }
        }
        (info.fields.len()..fields.count())
            .try_for_each(|index| Encoded(fields.value(index), style).write_fields(object))
    }
}

impl Serialize for Encoded<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let style = self.1;
        match self.0 {
            View::None => to.serialize_none(),
            View::Some(value) => Encoded(value.view(), style).serialize(to),
            View::Bool(value) => to.serialize_bool(value),
            View::Signed(value) => to.serialize_i64(value),
            View::Unsigned(value) => to.serialize_u64(value),
            View::Float(value) => to.serialize_f64(value),
            View::Text(text) => to.serialize_str(text),
            View::Formatted { ref json, .. } => json.serialize(to),
            View::Json(json) => json.serialize(to),
            View::List(items) => to.collect_seq(items.values().map(|item| Encoded(item, style))),
            View::Map(map) => {
                to.collect_map((0..map.count()).map(|index| (map.key(index), Encoded(map.value(index), style))))
            }
            View::Pairs(ref entries) => {
                to.collect_map(entries.iter().map(|(key, value)| (key, Encoded(value.view(), style))))
            }
            View::Unencodable(ref reason) => Err(serde::ser::Error::custom(reason)),
            View::Record(..) => {
                let mut object = to.serialize_map(None)?;
                self.write_fields(&mut object)?;
                object.end()
            }
        }
    }
}

/// The JSON text of something made of views.
pub(crate) fn to_json(value: &impl Serialize) -> String {
    // Only a `#[serde]` field can fail. A client reports that before it sends anything.
    serde_json::to_string(value).unwrap_or_default()
}

pub fn serialize<S: Serializer>(value: &dyn Wire, to: S) -> Result<S::Ok, S::Error> {
    Encoded(value.view(), Style::Reply).serialize(to)
}

/// Goes by way of JSON text, so that there is one decoder. Replies never take this detour.
pub fn deserialize<'de, T: Wire + Default, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    from_json(&Value::deserialize(from)?.to_string()).map_err(serde::de::Error::custom)
}
