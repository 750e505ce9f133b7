use std::ops::Deref;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::wire::{DecodeError, Decoded, Reader, Shape, View, Wire};

/// Binary data, which travels as base64.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bytes(Vec<u8>);

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl From<&[u8]> for Bytes {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }
}

impl From<&str> for Bytes {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<Bytes> for Vec<u8> {
    fn from(bytes: Bytes) -> Self {
        bytes.0
    }
}

#[diagnostic::do_not_recommend]
impl Wire for Bytes {
    fn shape() -> Shape {
        Shape::Bytes
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        reader.string_or_null(|text| {
            // The library's own error would quote a byte.
            self.0 = BASE64_STANDARD.decode(text).map_err(|_| DecodeError::new("expected padded base64"))?;
            Ok(())
        })
    }

    fn view(&self) -> View<'_> {
        View::Formatted { json: BASE64_STANDARD.encode(self).into(), is_default: self.is_empty() }
    }
}

crate::__serde_by_wire!(Bytes);
