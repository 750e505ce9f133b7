//! Types of `std` and `serde_json` on the wire.

use std::time::Duration;

use serde_json::Value;

use super::{DecodeError, Decoded, Reader, Shape, Token, View, Wire};

macro_rules! integers {
    ($($type:ty: $shape:ident, $wanted:literal;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Wire for $type {
            fn shape() -> Shape {
                Shape::$shape
            }

            fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
                if let Some(small) = reader.small_number() {
                    *self = Self::try_from(small).map_err(|_| DecodeError::out_of_range($wanted))?;
                } else if !reader.null() {
                    *self = reader.number($wanted)?;
                }
                Ok(())
            }

            fn view(&self) -> View<'_> {
                View::$shape(*self as _)
            }
        }
    )*};
}

integers! {
    i8: Signed, "an 8-bit integer";
    i16: Signed, "a 16-bit integer";
    i32: Signed, "a 32-bit integer";
    i64: Signed, "an integer";
    isize: Signed, "an integer";
    u8: Unsigned, "an 8-bit integer that is not negative";
    u16: Unsigned, "a 16-bit integer that is not negative";
    u32: Unsigned, "a 32-bit integer that is not negative";
    u64: Unsigned, "an integer that is not negative";
    usize: Unsigned, "an integer that is not negative";
}

#[diagnostic::do_not_recommend]
impl Wire for f64 {
    fn shape() -> Shape {
        Shape::Float
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        if let Some(small) = reader.small_number() {
            *self = small.into();
        } else if !reader.null() {
            *self = reader.number("a number")?;
        }
        Ok(())
    }

    fn view(&self) -> View<'_> {
        View::Float(*self)
    }
}

#[diagnostic::do_not_recommend]
impl Wire for f32 {
    fn shape() -> Shape {
        Shape::Float
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        if !reader.null() {
            *self = reader.number("a number")?;
        }
        Ok(())
    }

    /// Goes through the decimal form, since a cast would send 0.1 as 0.10000000149011612.
    fn view(&self) -> View<'_> {
        View::Float(self.to_string().parse().unwrap_or(f64::NAN))
    }
}

#[diagnostic::do_not_recommend]
impl Wire for bool {
    fn shape() -> Shape {
        Shape::Bool
    }

    #[inline]
    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        if !reader.null() {
            *self = reader.boolean()?;
        }
        Ok(())
    }

    fn view(&self) -> View<'_> {
        View::Bool(*self)
    }
}

#[diagnostic::do_not_recommend]
impl Wire for String {
    fn shape() -> Shape {
        Shape::Text
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        reader.string_or_null(|text| {
            text.clone_into(self);
            Ok(())
        })
    }

    fn view(&self) -> View<'_> {
        View::Text(self)
    }
}

/// Go's durations are signed and span 292 years: a negative one reads as zero, and a longer one is sent as the longest.
#[diagnostic::do_not_recommend]
impl Wire for Duration {
    fn shape() -> Shape {
        Shape::Nanoseconds
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        let mut nanoseconds = 0_i64;
        nanoseconds.decode(reader)?;
        *self = Self::from_nanos(nanoseconds.try_into().unwrap_or(0));
        Ok(())
    }

    fn view(&self) -> View<'_> {
        View::Signed(self.as_nanos().try_into().unwrap_or(i64::MAX))
    }
}

#[diagnostic::do_not_recommend]
impl Wire for Value {
    fn shape() -> Shape {
        Shape::Any
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        *self = match reader.token() {
            Token::Null | Token::Invalid => reader.skip().map(|()| Self::Null)?,
            Token::Bool => Self::Bool(reader.boolean()?),
            Token::Number => Self::Number(reader.number("a number")?),
            Token::String => {
                let text = reader.string()?.into_owned();
                reader.take_room(heap_size(text.capacity()))?;
                Self::String(text)
            }
            Token::List => {
                let mut items = Vec::new();
                items.decode(reader)?;
                Self::Array(items)
            }
            Token::Object => {
                let mut object = serde_json::Map::new();
                reader.object(|key, reader| {
                    // An object is a B-tree, whose nodes have room for eleven entries and may hold only five.
                    let entries = if object.is_empty() { 12 } else { 3 };
                    reader.take_room(size_of::<(String, Self)>() * entries + heap_size(key.len()))?;
                    object.entry(key).or_insert(Self::Null).decode(reader)
                })?;
                Self::Object(object)
            }
        };
        Ok(())
    }

    fn view(&self) -> View<'_> {
        View::Json(self)
    }
}

/// Returns what an allocator takes for a block of this size.
fn heap_size(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { (bytes + 8).next_multiple_of(16).max(32) }
}
