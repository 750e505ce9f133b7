use std::fmt;

use super::{Map, MapKey, Text};
use crate::wire::{Decoded, Nested, Object, Reader, Shape, View, Wire};

/// A value that never prints: not by `Debug`, in an error, in a log or in a recording.
///
/// Serializing it does write the value, since that is how it reaches the controller.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Secret<T>(T);

impl<T> Secret<T> {
    /// Hides a value.
    pub const fn new(value: T) -> Self {
        Self(value)
    }

    /// Returns the hidden value.
    pub fn expose(&self) -> &T {
        &self.0
    }

    /// The hidden value, which may be changed.
    pub fn expose_mut(&mut self) -> &mut T {
        &mut self.0
    }

    /// Takes the hidden value out.
    pub fn into_exposed(self) -> T {
        self.0
    }
}

impl<T> fmt::Debug for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

impl<T> From<T> for Secret<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

macro_rules! from_strings {
    ($($string:ty),*) => {$(
        impl From<$string> for Secret<Text> {
            fn from(text: $string) -> Self {
                Self(text.into())
            }
        }
    )*};
}

from_strings!(&str, String, &String);

impl<V, K: MapKey, A: Into<K>, B: Into<V>, const N: usize> From<[(A, B); N]> for Secret<Map<V, K>> {
    fn from(entries: [(A, B); N]) -> Self {
        Self(entries.into())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Wire> Wire for Secret<T> {
    fn shape() -> Shape {
        Shape::Secret(T::shape)
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        self.0.decode(reader)
    }

    fn view(&self) -> View<'_> {
        self.0.view()
    }

    fn decode_key(&mut self, key: &str, reader: &mut Reader<'_>) -> Decoded {
        self.0.decode_key(key, reader)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Nested> Nested for Secret<T> {
    type Innermost = T::Innermost;
}

#[diagnostic::do_not_recommend]
impl<T: Object> Object for Secret<T> {}

crate::__serde_by_wire!(Secret<T>, T: Wire);
