use std::borrow::{Borrow, Cow};
use std::fmt;
use std::ops::Deref;

use compact_str::CompactString;

use crate::wire::{Decoded, Reader, Shape, View, Wire};

/// A string that needs no allocation when it is short, as most of Juju's are.
///
/// It dereferences to `str`, compares with strings, and converts to and from `String`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(CompactString);

impl Text {
    /// Returns the text as a string slice.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Text {
    #[inline]
    fn as_ref(&self) -> &str {
        self
    }
}

impl Borrow<str> for Text {
    #[inline]
    fn borrow(&self) -> &str {
        self
    }
}

/// Hides the user and password of any URL in the text.
impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::secrets::hide_userinfo(self).fmt(f)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

macro_rules! conversions {
    ($($string:ty),*) => {$(
        impl From<$string> for Text {
            #[inline]
            fn from(text: $string) -> Self {
                Self(text.into())
            }
        }
    )*};
}

conversions!(&str, String, &String, Cow<'_, str>);

macro_rules! comparisons {
    ($($string:ty),*) => {$(
        impl PartialEq<$string> for Text {
            #[inline]
            fn eq(&self, other: &$string) -> bool {
                self[..] == other[..]
            }
        }

        impl PartialEq<Text> for $string {
            #[inline]
            fn eq(&self, other: &Text) -> bool {
                other == self
            }
        }
    )*};
}

comparisons!(str, &str, String);

impl From<&Text> for Text {
    fn from(text: &Text) -> Self {
        text.clone()
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.0.into()
    }
}

impl From<&Text> for String {
    fn from(text: &Text) -> Self {
        text.as_str().into()
    }
}

impl From<Text> for serde_json::Value {
    fn from(text: Text) -> Self {
        Self::String(text.into())
    }
}

#[diagnostic::do_not_recommend]
impl Wire for Text {
    fn shape() -> Shape {
        Shape::Text
    }

    #[inline]
    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        reader.string_or_null(|text| {
            *self = text.into();
            Ok(())
        })
    }

    fn view(&self) -> View<'_> {
        View::Text(self)
    }
}

crate::__serde_by_wire!(Text);
