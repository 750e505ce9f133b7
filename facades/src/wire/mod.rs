//! How declared types meet JSON.
//!
//! Decoding is one pass of our own [`Reader`], which fills values in place. Everything else
//! (encoding, guards, redaction, conformance) walks a [`View`] or a [`Shape`], so it is written
//! once and not once per type.

mod checks;
mod containers;
mod decode_error;
mod maps;
mod reader;
mod record;
mod scalars;
mod serde_field;
mod shape;
mod strings;
#[cfg(test)]
mod tests;
mod view;

pub use checks::{
    Flatten, Nested, Object, Probe, ProbeDefault, WholeReply, innermost, must_be_list, must_be_object,
    must_be_whole_reply,
};
pub(crate) use containers::make_room;
pub use decode_error::{DecodeError, Decoded};
pub use reader::{Reader, Token};
pub use record::{Fill, Record, decode_alias};
pub use serde_field::{decode_serde, plain_serde_shape, secret_serde_shape, view_serde};
pub use shape::{FieldInfo, RecordInfo, Shape};
pub(crate) use view::{Encoded, Style, to_json};
pub use view::{Entries, View, deserialize, serialize};

/// A type that can be a field, a parameter or a result in [`facade!`](crate::facade).
///
/// It is implemented for the types that the macro's reference lists, and by the macro for the
/// types that it declares. Its methods are not part of the API.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be sent to Juju or received from it",
    note = "declare it inside `facade!`, or use a number, `bool`, `String`, `Vec`, a map, `Option` or `Value`",
    note = "for a field whose type has serde's traits, add `#[serde]`"
)]
pub trait Wire: Send + Sync + 'static {
    #[doc(hidden)]
    fn shape() -> Shape
    where
        Self: Sized;

    /// Reads one value. `null` leaves `self` as it is, as in Go.
    #[doc(hidden)]
    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded;

    #[doc(hidden)]
    fn view(&self) -> View<'_>;

    /// Reads the value of one key of an object that is already open.
    #[doc(hidden)]
    fn decode_key(&mut self, _key: &str, reader: &mut Reader<'_>) -> Decoded {
        reader.skip()
    }

    /// Returns whether this is how Go spells "none" for a type that is not a pointer.
    #[doc(hidden)]
    fn is_placeholder(&self) -> bool {
        false
    }
}

/// Decodes a whole JSON text.
pub fn from_json<T: Wire + Default>(text: &str) -> Result<T, DecodeError> {
    let mut value = T::default();
    Reader::whole(text, |reader| value.decode(reader))?;
    Ok(value)
}

/// Implements serde's traits for a [`Wire`] type, in its wire form.
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_by_wire {
    ($type:ty $(, $parameter:ident: $bound:path)*) => {
        #[allow(deprecated)]
        impl<$($parameter: $bound + $crate::__private::Default),*> $crate::__private::Serialize for $type {
            fn serialize<S: $crate::__private::Serializer>(&self, to: S) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::__private::serialize(self, to)
            }
        }

        #[allow(deprecated)]
        impl<'de, $($parameter: $bound + $crate::__private::Default),*> $crate::__private::Deserialize<'de> for $type {
            fn deserialize<D: $crate::__private::Deserializer<'de>>(from: D) -> ::core::result::Result<Self, D::Error> {
                $crate::__private::deserialize(from)
            }
        }
    };
}
