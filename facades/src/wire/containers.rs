//! `Option` and `Vec` on the wire.

use super::{Decoded, Entries, Nested, Reader, Shape, View, Wire};

#[diagnostic::do_not_recommend]
impl<T: Wire + Default> Wire for Option<T> {
    fn shape() -> Shape {
        Shape::Optional(T::shape)
    }

    #[inline]
    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        if !reader.null() {
            let value = self.insert(T::default());
            value.decode(reader)?;
            if value.is_placeholder() {
                *self = None;
            }
        }
        Ok(())
    }

    fn view(&self) -> View<'_> {
        self.as_ref().map_or(View::None, |value| View::Some(value))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Nested> Nested for Option<T> {
    type Innermost = T::Innermost;
}

/// A list of this many bytes grows by an eighth instead of doubling, so that little of the budget is left unused.
const LARGE_LIST: usize = 32 << 20;

/// Makes room for one more item, and charges the capacity that this adds.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, reader: &mut Reader<'_>) -> Decoded {
    if items.len() == items.capacity() {
        let more = grow_by(items.len(), size_of::<T>());
        reader.take_room(more * size_of::<T>())?;
        items.reserve_exact(more);
    }
    Ok(())
}

fn grow_by(len: usize, item_size: usize) -> usize {
    match len {
        // Most lists hold one item, for which `Vec` would make room for four.
        0 => 1,
        _ if len * item_size >= LARGE_LIST => len / 8 + 1,
        _ => len.max(3),
    }
}

#[diagnostic::do_not_recommend]
impl<T: Wire + Default> Wire for Vec<T> {
    fn shape() -> Shape {
        Shape::List(T::shape)
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        self.clear();
        reader.list(|reader| {
            make_room(self, reader)?;
            self.push_mut(T::default()).decode(reader)
        })
    }

    fn view(&self) -> View<'_> {
        View::List(self)
    }
}

impl<T: Wire> Entries for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn value(&self, index: usize) -> View<'_> {
        self[index].view()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Nested> Nested for Vec<T> {
    type Innermost = T::Innermost;
}
