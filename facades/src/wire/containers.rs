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

/// Most lists hold one item, for which `Vec` would make room for four.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, reader: &mut Reader<'_>) -> Decoded {
    if items.capacity() == 0 {
        items.reserve_exact(1);
    }
    reader.take_room(size_of::<T>())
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

    fn value(&self, index: usize) -> &dyn Wire {
        &self[index]
    }
}

#[diagnostic::do_not_recommend]
impl<T: Nested> Nested for Vec<T> {
    type Innermost = T::Innermost;
}
