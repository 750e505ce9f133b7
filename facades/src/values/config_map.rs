use std::fmt;
use std::ops::{Deref, DerefMut};

use super::{Map, MapIntoIter, MapIter, Text, Value};
use crate::secrets::Redacted;
use crate::wire::{Decoded, Encoded, Reader, Shape, Style, View, Wire};

/// The configuration of a model or a controller. It dereferences to a [`Map`].
///
/// `Debug` hides every value whose key is not known to be harmless.
#[derive(Clone, Default, PartialEq)]
pub struct ConfigMap(Map<Value>);

impl Deref for ConfigMap {
    type Target = Map<Value>;

    fn deref(&self) -> &Map<Value> {
        &self.0
    }
}

impl DerefMut for ConfigMap {
    fn deref_mut(&mut self) -> &mut Map<Value> {
        &mut self.0
    }
}

impl<T: Into<Map<Value>>> From<T> for ConfigMap {
    fn from(map: T) -> Self {
        Self(map.into())
    }
}

impl IntoIterator for ConfigMap {
    type Item = (Text, Value);
    type IntoIter = MapIntoIter<Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a ConfigMap {
    type Item = (&'a Text, &'a Value);
    type IntoIter = MapIter<'a, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl fmt::Debug for ConfigMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Redacted(Encoded(self.view(), Style::Reply), Self::shape()).fmt(f)
    }
}

#[diagnostic::do_not_recommend]
impl Wire for ConfigMap {
    fn shape() -> Shape {
        Map::<Value>::shape()
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        self.0.decode(reader)
    }

    fn view(&self) -> View<'_> {
        self.0.view()
    }
}

crate::__serde_by_wire!(ConfigMap);
