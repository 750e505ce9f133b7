//! The standard library's maps on the wire.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use super::{Decoded, Nested, Reader, Shape, View, WholeReply, Wire};
use crate::values::MapKey;

fn decode_entries<K: MapKey, V: Wire + Default>(reader: &mut Reader<'_>, map: &mut impl Extend<(K, V)>) -> Decoded {
    reader.object(|key, reader| {
        reader.take_room(size_of::<(K, V)>())?;
        let mut value = V::default();
        value.decode(reader)?;
        map.extend([(K::from_key(key), value)]);
        Ok(())
    })
}

/// Sorts the entries, so that a request is the same every time and a recording can match it.
fn view_entries<'a, K: MapKey, V: Wire>(entries: impl Iterator<Item = (&'a K, &'a V)>) -> View<'a> {
    let mut entries: Vec<_> = entries.map(|(key, value)| (key.as_ref(), value as &dyn Wire)).collect();
    entries.sort_unstable_by_key(|(key, _)| *key);
    View::Pairs(entries)
}

#[diagnostic::do_not_recommend]
impl<K, V, S> Wire for HashMap<K, V, S>
where
    K: MapKey + Eq + Hash,
    V: Wire + Default,
    S: BuildHasher + Send + Sync + 'static,
{
    fn shape() -> Shape {
        Shape::Map { key: K::shape, value: V::shape }
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        decode_entries::<K, V>(reader, self)
    }

    fn view(&self) -> View<'_> {
        view_entries(self.iter())
    }
}

#[diagnostic::do_not_recommend]
impl<K: MapKey + Ord, V: Wire + Default> Wire for BTreeMap<K, V> {
    fn shape() -> Shape {
        Shape::Map { key: K::shape, value: V::shape }
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        decode_entries::<K, V>(reader, self)
    }

    fn view(&self) -> View<'_> {
        view_entries(self.iter())
    }
}

#[diagnostic::do_not_recommend]
impl<K, V: Nested, S> Nested for HashMap<K, V, S> {
    type Innermost = V::Innermost;
}

#[diagnostic::do_not_recommend]
impl<K, V: Nested> Nested for BTreeMap<K, V> {
    type Innermost = V::Innermost;
}

#[diagnostic::do_not_recommend]
impl<K, V, S> WholeReply for HashMap<K, V, S> {}

#[diagnostic::do_not_recommend]
impl<K, V> WholeReply for BTreeMap<K, V> {}
