//! What expansions and the sibling crates use. None of it is covered by semver.

pub use std::clone::Clone;
pub use std::cmp::{Eq, PartialEq};
pub use std::convert::{From, Into};
pub use std::default::Default;
pub use std::fmt::Debug;
pub use std::hash::Hash;
pub use std::iter::IntoIterator;
pub use std::option::Option::{self, None, Some};
pub use std::vec::Vec;

pub use futures_util::Stream;
pub use juju_api_macros::declare;
pub use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use crate::catalog::visit;
pub use crate::runtime::*;
pub use crate::secrets::fmt_record;
pub use crate::values::Text;
pub use crate::wire::*;
pub use crate::{
    __client as client, __open_enum as open_enum, __serde_by_wire as serde_by_wire, __stream as stream, Result,
};

#[inline]
pub fn list<T>(items: impl IntoIterator<Item = impl Into<T>>) -> Vec<T> {
    items.into_iter().map(Into::into).collect()
}

#[inline]
pub fn decode_word<T: for<'a> From<&'a str>>(word: &mut T, reader: &mut Reader<'_>) -> Decoded {
    reader.string_or_null(|text| {
        *word = text.into();
        Ok(())
    })
}

/// Never called: its type lets the compiler check a path in the parameters of an inherited method.
pub fn params_of<P, R>(_: Method<P, R>) -> Option<&'static P> {
    None
}
