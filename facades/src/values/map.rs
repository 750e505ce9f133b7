use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::ops::Index;

use super::Text;
use crate::wire::{Decoded, Entries, Nested, Reader, Shape, View, Wire, make_room};

/// A JSON object with keys of any name, iterated in the order of its keys.
///
/// It is made to be decoded and read: looking up takes logarithmic time, but inserting out of
/// order takes linear time, so build a large one with `collect`. The keys are [`Text`] or tags.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Map<V, K = Text>(Vec<(K, V)>);

/// A type that can be the key of a map on the wire: [`Text`], `String` or a tag.
pub trait MapKey: Wire + AsRef<str> {
    #[doc(hidden)]
    fn from_key(key: &str) -> Self;
}

impl MapKey for Text {
    #[inline]
    fn from_key(key: &str) -> Self {
        key.into()
    }
}

impl MapKey for String {
    fn from_key(key: &str) -> Self {
        key.into()
    }
}

impl<V, K> Map<V, K> {
    /// An empty map.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Returns the number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the keys with their values.
    pub fn iter(&self) -> MapIter<'_, V, K> {
        MapIter(self.0.iter())
    }

    /// The keys with their values, which may be changed.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (&K, &mut V)> + ExactSizeIterator {
        self.0.iter_mut().map(|(key, value)| (&*key, value))
    }

    /// Returns the keys.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &K> + ExactSizeIterator + Clone {
        self.0.iter().map(|(key, _)| key)
    }

    /// Returns the values.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + ExactSizeIterator + Clone {
        self.0.iter().map(|(_, value)| value)
    }

    /// Keeps only the entries for which `keep` holds.
    pub fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
        self.0.retain_mut(|(key, value)| keep(key, value));
    }
}

impl<V, K: MapKey> Map<V, K> {
    /// Returns the value under this key.
    pub fn get(&self, key: impl AsRef<str>) -> Option<&V> {
        self.position(key.as_ref()).ok().map(|index| &self.0[index].1)
    }

    /// The value under this key, which may be changed.
    pub fn get_mut(&mut self, key: impl AsRef<str>) -> Option<&mut V> {
        self.position(key.as_ref()).ok().map(|index| &mut self.0[index].1)
    }

    /// Returns whether there is a value under this key.
    pub fn contains_key(&self, key: impl AsRef<str>) -> bool {
        self.position(key.as_ref()).is_ok()
    }

    /// Puts a value under a key, and returns the one that was there.
    pub fn insert(&mut self, key: impl Into<K>, value: V) -> Option<V> {
        let key = key.into();
        match self.position(key.as_ref()) {
            Ok(index) => Some(std::mem::replace(&mut self.0[index].1, value)),
            Err(index) => {
                self.0.insert(index, (key, value));
                None
            }
        }
    }

    /// Takes out the value under this key.
    pub fn remove(&mut self, key: impl AsRef<str>) -> Option<V> {
        self.position(key.as_ref()).ok().map(|index| self.0.remove(index).1)
    }

    fn position(&self, key: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(own, _)| own.as_ref().cmp(key))
    }

    /// Go writes keys in order, so this is usually just the check. The last of equal keys wins.
    fn put_in_order(&mut self) {
        if !self.0.is_sorted_by(|(one, _), (next, _)| one.as_ref() < next.as_ref()) {
            let order = sorted_order(&self.keys().map(K::as_ref).collect::<Vec<_>>());
            let mut unsorted: Vec<_> = self.0.drain(..).map(Some).collect();
            self.0.extend(order.into_iter().filter_map(|index| unsorted[index].take()));
        }
    }
}

/// Not generic, so that a sort is not compiled for every type of value. A heap takes a page far less code than `sort`.
fn sorted_order(keys: &[&str]) -> Vec<usize> {
    let mut entries = BinaryHeap::from_iter(keys.iter().zip((0..keys.len()).map(Reverse))).into_sorted_vec();
    entries.dedup_by_key(|(key, _)| *key);
    entries.into_iter().map(|(_, Reverse(index))| index).collect()
}

impl<V, K> Default for Map<V, K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V: fmt::Debug, K: fmt::Debug> fmt::Debug for Map<V, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

/// Panics if the key is missing, as the maps of `std` do. See [`Map::get`].
impl<V, K: MapKey, Q: AsRef<str> + ?Sized> Index<&Q> for Map<V, K> {
    type Output = V;

    #[track_caller]
    fn index(&self, key: &Q) -> &V {
        match self.get(key) {
            Some(value) => value,
            None => panic!("the map has no key {:?}", key.as_ref()),
        }
    }
}

impl<V, K: MapKey, A: Into<K>, B: Into<V>> Extend<(A, B)> for Map<V, K> {
    fn extend<I: IntoIterator<Item = (A, B)>>(&mut self, entries: I) {
        // Collected first, so that an iterator that panics leaves the map in order.
        let mut entries = entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
        self.0.append(&mut entries);
        self.put_in_order();
    }
}

impl<V, K: MapKey, A: Into<K>, B: Into<V>> FromIterator<(A, B)> for Map<V, K> {
    fn from_iter<I: IntoIterator<Item = (A, B)>>(entries: I) -> Self {
        let mut map = Self(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        map.put_in_order();
        map
    }
}

impl<V, K: MapKey, A: Into<K>, B: Into<V>, const N: usize> From<[(A, B); N]> for Map<V, K> {
    fn from(entries: [(A, B); N]) -> Self {
        entries.into_iter().collect()
    }
}

/// The entries of a borrowed [`Map`].
#[derive(Clone, Debug)]
pub struct MapIter<'a, V, K = Text>(std::slice::Iter<'a, (K, V)>);

impl<'a, V, K> Iterator for MapIter<'a, V, K> {
    type Item = (&'a K, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|(key, value)| (key, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<'a, V, K> IntoIterator for &'a Map<V, K> {
    type Item = (&'a K, &'a V);
    type IntoIter = MapIter<'a, V, K>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// The entries of an owned [`Map`].
#[derive(Clone, Debug)]
pub struct MapIntoIter<V, K = Text>(std::vec::IntoIter<(K, V)>);

impl<V, K> Iterator for MapIntoIter<V, K> {
    type Item = (K, V);

    fn next(&mut self) -> Option<(K, V)> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<V, K> IntoIterator for Map<V, K> {
    type Item = (K, V);
    type IntoIter = MapIntoIter<V, K>;

    fn into_iter(self) -> Self::IntoIter {
        MapIntoIter(self.0.into_iter())
    }
}

#[diagnostic::do_not_recommend]
impl<V: Wire + Default, K: MapKey> Wire for Map<V, K> {
    fn shape() -> Shape {
        Shape::Map { key: K::shape, value: V::shape }
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        let decoded = reader.object(|key, reader| {
            make_room(&mut self.0, reader)?;
            self.0.push_mut((K::from_key(key), V::default())).1.decode(reader)
        });
        if decoded.is_err() {
            self.0.clear();
        }
        self.put_in_order();
        decoded
    }

    fn view(&self) -> View<'_> {
        View::Map(self)
    }
}

impl<V: Wire, K: MapKey> Entries for Map<V, K> {
    fn count(&self) -> usize {
        self.len()
    }

    fn value(&self, index: usize) -> View<'_> {
        self.0[index].1.view()
    }

    fn key(&self, index: usize) -> &str {
        self.0[index].0.as_ref()
    }
}

#[diagnostic::do_not_recommend]
impl<V: Nested, K> Nested for Map<V, K> {
    type Innermost = V::Innermost;
}

crate::__serde_by_wire!(Map<V, K>, V: Wire, K: MapKey);
