//! Structs: what `facade!` implements for each, and what they all get from that.

use super::{Decoded, Entries, Reader, RecordInfo, Shape, View, Wire};

/// A declared struct.
pub trait Record: Send + Sync + 'static {
    const INFO: &'static RecordInfo;

    /// The field at this index of the table.
    fn field(&self, index: usize) -> &dyn Wire;

    /// Reads into the field with exactly this key, if there is one.
    fn decode_field(&mut self, key: &str, reader: &mut Reader<'_>) -> Option<Decoded>;
}

#[diagnostic::do_not_recommend]
impl<T: Record> Wire for T {
    fn shape() -> Shape {
        Shape::Record(T::INFO)
    }

    #[inline]
    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        decode_object(self, reader)
    }

    fn view(&self) -> View<'_> {
        View::Record(T::INFO, self)
    }

    fn decode_key(&mut self, key: &str, reader: &mut Reader<'_>) -> Decoded {
        match self.decode_field(key, reader) {
            Some(decoded) => decoded,
            None => decode_stray_key(self, T::INFO, key, reader),
        }
    }
}

fn decode_object(record: &mut dyn Wire, reader: &mut Reader<'_>) -> Decoded {
    reader.object(|key, reader| record.decode_key(key, reader))
}

fn decode_stray_key(record: &mut dyn Wire, info: &RecordInfo, key: &str, reader: &mut Reader<'_>) -> Decoded {
    match info.field_for(key) {
        Some(field) => record.decode_key(field.key, reader),
        None => reader.skip(),
    }
}

/// Reads a field that has two keys. An empty value under one does not undo the other.
pub fn decode_alias<T: Wire + Default>(field: &mut T, reader: &mut Reader<'_>) -> Decoded {
    let mut value = T::default();
    value.decode(reader)?;
    if value.view().is_set() {
        *field = value;
    }
    Ok(())
}

impl<T: Record> Entries for T {
    fn count(&self) -> usize {
        T::INFO.fields.len()
    }

    fn value(&self, index: usize) -> &dyn Wire {
        self.field(index)
    }
}

/// For a struct that holds itself, or that is large and rarely there.
impl<T: Record> Record for Box<T> {
    const INFO: &'static RecordInfo = T::INFO;

    fn field(&self, index: usize) -> &dyn Wire {
        T::field(self, index)
    }

    fn decode_field(&mut self, key: &str, reader: &mut Reader<'_>) -> Option<Decoded> {
        T::decode_field(self, key, reader)
    }
}

/// No parameters, or no result.
impl Record for () {
    const INFO: &'static RecordInfo = &RecordInfo { name: "()", fields: &[] };

    fn field(&self, _: usize) -> &dyn Wire {
        self
    }

    fn decode_field(&mut self, _: &str, _: &mut Reader<'_>) -> Option<Decoded> {
        None
    }
}

/// A type whose fields can stand directly in a request, or beside an `error`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a struct, so it needs a key",
    label = "write `key: {Self}`",
    note = "only a struct declared with `facade!` can be a whole request, or stand beside an `error`"
)]
pub trait Object {}

#[diagnostic::do_not_recommend]
impl<T: Record> Object for T {}

/// A struct, or a container with structs at the bottom. Guard paths are checked through this.
#[diagnostic::on_unimplemented(message = "`{Self}` has no fields, so a guard's path must end here")]
pub trait Nested {
    type Innermost;
}

#[diagnostic::do_not_recommend]
impl<T: Record> Nested for T {
    type Innermost = T;
}
