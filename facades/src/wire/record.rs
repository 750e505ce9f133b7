//! Structs: what `facade!` implements for each, and what they all get from that.

use super::{Decoded, Entries, FieldInfo, Reader, RecordInfo, Shape, View, Wire};

/// A declared struct.
pub trait Record: Fill + Send + Sync + 'static {
    const INFO: &'static RecordInfo;

    /// Returns the field at this index. The flattened fields come after those of the table.
    fn field(&self, index: usize) -> View<'_>;
}

/// Apart from [`Record`], so that one copy of the loop over keys can serve every struct.
pub trait Fill {
    /// Reads into the field at this index of the table.
    fn decode_field(&mut self, index: usize, reader: &mut Reader<'_>) -> Decoded;

    /// Reads one key into the flattened field at this index.
    fn decode_flattened(&mut self, _index: usize, _key: &str, reader: &mut Reader<'_>) -> Decoded {
        reader.skip()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Record> Wire for T {
    fn shape() -> Shape {
        Shape::Record(T::INFO)
    }

    #[inline]
    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        decode_object(self, T::INFO, reader)
    }

    fn view(&self) -> View<'_> {
        View::Record(T::INFO, self)
    }

    fn decode_key(&mut self, key: &str, reader: &mut Reader<'_>) -> Decoded {
        decode_under(key, self, T::INFO, reader)
    }
}

/// Go writes a struct's keys in one order, and the busiest structs are declared in it. So the next key is nearly
/// always the next field's, and need not be scanned or looked up.
fn decode_object(record: &mut dyn Fill, info: &RecordInfo, reader: &mut Reader<'_>) -> Decoded {
    let mut next = 0;
    reader.entries(|reader| {
        let found = match info.fields.get(next) {
            Some(field) if reader.eat_key(field.key) => Some((next, field)),
            _ => eat_any_key(info, next, reader),
        };
        let Some((index, field)) = found else { return decode_unusual_entry(record, info, reader) };
        next = index + 1;
        record.decode_field(index, reader).map_err(|error| error.under_key(field.key))
    })
}

/// Tries the later fields first, since Go leaves out some that are empty.
#[inline(never)]
fn eat_any_key(info: &RecordInfo, next: usize, reader: &mut Reader<'_>) -> Option<(usize, &'static FieldInfo)> {
    let fields = info.fields.iter().enumerate();
    fields.clone().skip(next + 1).chain(fields.take(next)).find(|(_, field)| reader.eat_key(field.key))
}

/// A key that is unknown, a field's second, in another case, or written with space or escapes.
#[cold]
fn decode_unusual_entry(record: &mut dyn Fill, info: &RecordInfo, reader: &mut Reader<'_>) -> Decoded {
    reader.entry(|key, reader| decode_under(key, record, info, reader))
}

fn decode_under(key: &str, record: &mut dyn Fill, info: &RecordInfo, reader: &mut Reader<'_>) -> Decoded {
    match info.index_for(key) {
        Some(index) => record.decode_field(index, reader),
        None => match info.flattened.iter().position(|(_, part)| part.field_for(key).is_some()) {
            Some(index) => record.decode_flattened(index, key, reader),
            None => reader.skip(),
        },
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
        T::INFO.fields.len() + T::INFO.flattened.len()
    }

    fn value(&self, index: usize) -> View<'_> {
        self.field(index)
    }
}

/// For a struct that holds itself, or that is large and rarely there.
impl<T: Record> Record for Box<T> {
    const INFO: &'static RecordInfo = T::INFO;

    fn field(&self, index: usize) -> View<'_> {
        T::field(self, index)
    }
}

impl<T: Fill> Fill for Box<T> {
    fn decode_field(&mut self, index: usize, reader: &mut Reader<'_>) -> Decoded {
        T::decode_field(self, index, reader)
    }

    fn decode_flattened(&mut self, index: usize, key: &str, reader: &mut Reader<'_>) -> Decoded {
        T::decode_flattened(self, index, key, reader)
    }
}

/// No parameters, or no result.
impl Record for () {
    const INFO: &'static RecordInfo = &RecordInfo { name: "()", fields: &[], flattened: &[] };

    fn field(&self, _: usize) -> View<'_> {
        View::None
    }
}

impl Fill for () {
    fn decode_field(&mut self, _: usize, _: &mut Reader<'_>) -> Decoded {
        Ok(())
    }
}
