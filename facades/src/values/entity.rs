//! `{"tag": ..}`, and how tags meet the wire.

use super::MapKey;
use crate::tags::*;
use crate::wire::{Decoded, FieldInfo, Fill, Reader, Record, RecordInfo, Shape, View, Wire};

/// A tag as most calls want it. A method that takes entities also takes the tags themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Entity<T = Tag> {
    /// `tag` on the wire.
    pub tag: T,
}

impl<T> From<T> for Entity<T> {
    fn from(tag: T) -> Self {
        Self { tag }
    }
}

impl<T: Clone> From<&T> for Entity<T> {
    fn from(tag: &T) -> Self {
        tag.clone().into()
    }
}

impl<T: Wire> Record for Entity<T> {
    const INFO: &'static RecordInfo = &RecordInfo {
        name: "Entity",
        fields: &[FieldInfo { name: "tag", key: "tag", also: None, always: false, shape: T::shape }],
        flattened: &[],
    };

    fn field(&self, _: usize) -> View<'_> {
        self.tag.view()
    }
}

impl<T: Wire> Fill for Entity<T> {
    fn decode_field(&mut self, _: usize, reader: &mut Reader<'_>) -> Decoded {
        self.tag.decode(reader)
    }
}

crate::__serde_by_wire!(Entity<T>, T: Wire);

macro_rules! tag_on_the_wire {
    ($name:ident, $kind:expr) => {
        #[diagnostic::do_not_recommend]
        impl Wire for $name {
            fn shape() -> Shape {
                Shape::Tag($kind)
            }

            #[inline]
            fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
                reader.string_or_null(|text| {
                    *self = Self::from_wire(text);
                    Ok(())
                })
            }

            fn view(&self) -> View<'_> {
                View::Text(self.as_str())
            }
        }

        impl MapKey for $name {
            fn from_key(key: &str) -> Self {
                Self::from_wire(key)
            }
        }

        crate::__serde_by_wire!($name);
    };
}

macro_rules! kinds_on_the_wire {
    ($($name:ident),*) => {$(
        tag_on_the_wire!($name, Some($name::KIND));

        impl From<&$name> for $name {
            fn from(tag: &$name) -> Self {
                tag.clone()
            }
        }

        impl From<$name> for Entity {
            fn from(tag: $name) -> Self {
                Self { tag: tag.into() }
            }
        }

        impl From<&$name> for Entity {
            fn from(tag: &$name) -> Self {
                Self { tag: tag.into() }
            }
        }
    )*};
}

tag_on_the_wire!(Tag, None);
for_each_tag!(kinds_on_the_wire);
