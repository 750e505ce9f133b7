//! A sorted map whose clones share what they have in common.
//!
//! A change copies one path from the root, and a comparison skips the subtrees that both sides share. So holding a
//! snapshot, changing the model and listing the changes all cost by the number of changes.

use std::cmp::Ordering;
use std::sync::Arc;
use std::{fmt, iter, slice};

use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::Diff;
use crate::types::Text;

/// A node that reaches this size is split. Small nodes are never merged, only dropped when empty.
const NODE_SIZE: usize = 16;

pub(super) struct Tree<T> {
    root: Node<T>,
    len: usize,
}

/// Sorted by key. Its entries are all values or all branches.
type Node<T> = Arc<Vec<Entry<T>>>;

/// A branch's key is no greater than any key under it.
type Entry<T> = (Text, Slot<T>);

enum Slot<T> {
    Value(Arc<T>),
    Branch(Node<T>),
}

impl<T> Tree<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, key: &str) -> Option<&Arc<T>> {
        let mut node = &self.root;
        loop {
            match node.get(position(node, key))? {
                (_, Slot::Branch(child)) => node = child,
                (found, Slot::Value(value)) => return (found == key).then_some(value),
            }
        }
    }

    /// Gives back what the key held before.
    pub fn insert(&mut self, key: Text, value: impl Into<Arc<T>>) -> Option<Arc<T>> {
        let (before, sibling) = insert(&mut self.root, key, value.into());
        if let Some(sibling) = sibling {
            self.root = Arc::new(vec![branch(self.root.clone()), sibling]);
        }
        self.len += usize::from(before.is_none());
        before
    }

    pub fn remove(&mut self, key: &str) -> Option<Arc<T>> {
        let before = self.get(key)?.clone();
        remove(&mut self.root, key);
        while let [(_, Slot::Branch(only))] = self.root.as_slice() {
            self.root = only.clone();
        }
        self.len -= 1;
        Some(before)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.values_from("")
    }

    /// The values whose keys are not less than `start`.
    pub fn values_from<'a>(&'a self, start: &str) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let mut cursor = Cursor::at(&self.root, start);
        iter::from_fn(move || cursor.step()).flatten().map(Arc::as_ref)
    }

    /// Reports, by key, each value that is not the very same as in `before`.
    pub fn replaced_since(&self, before: &Self, mut report: impl FnMut(Diff<T>)) {
        if Arc::ptr_eq(&self.root, &before.root) {
            return;
        }
        let (mut old, mut new) = (Cursor::new(&before.root), Cursor::new(&self.root));
        loop {
            let order = match (old.peek(), new.peek()) {
                (None, None) => return,
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (Some((_, left)), Some((_, right))) if left.is(right) => {
                    old.skip();
                    new.skip();
                    continue;
                }
                // Under one key, a branch is opened before a value is taken.
                (Some(left), Some(right)) => left.0.cmp(&right.0).then(left.1.is_value().cmp(&right.1.is_value())),
            };
            let before = if order.is_le() { old.step().flatten().cloned() } else { None };
            let after = if order.is_ge() { new.step().flatten().cloned() } else { None };
            match (before, after) {
                (Some(before), Some(after)) => report(Diff::Changed(before, after)),
                (Some(before), None) => report(Diff::Removed(before)),
                (None, Some(after)) => report(Diff::Added(after)),
                (None, None) => {}
            }
        }
    }
}

/// The entry that has the key, or under which it belongs.
fn position<T>(node: &[Entry<T>], key: &str) -> usize {
    node.partition_point(|entry| entry.0.as_str() <= key).saturating_sub(1)
}

fn branch<T>(node: Node<T>) -> Entry<T> {
    (node[0].0.clone(), Slot::Branch(node))
}

/// Gives the value that was replaced, and the node's new right half if it had to be split.
fn insert<T>(node: &mut Node<T>, key: Text, value: Arc<T>) -> (Option<Arc<T>>, Option<Entry<T>>) {
    let entries = Arc::make_mut(node);
    let index = position(entries, &key);
    let mut before = None;
    match entries.get_mut(index) {
        Some((bound, Slot::Branch(child))) => {
            if key < *bound {
                bound.clone_from(&key);
            }
            let sibling;
            (before, sibling) = insert(child, key, value);
            if let Some(sibling) = sibling {
                entries.insert(index + 1, sibling);
            }
        }
        Some((found, Slot::Value(held))) if *found == key => before = Some(std::mem::replace(held, value)),
        Some((found, _)) if *found < key => entries.insert(index + 1, (key, Slot::Value(value))),
        _ => entries.insert(index, (key, Slot::Value(value))),
    }
    let sibling = (entries.len() >= NODE_SIZE).then(|| branch(Arc::new(entries.split_off(NODE_SIZE / 2))));
    (before, sibling)
}

/// The key must be there.
fn remove<T>(node: &mut Node<T>, key: &str) {
    let entries = Arc::make_mut(node);
    let index = position(entries, key);
    if let Slot::Branch(child) = &mut entries[index].1 {
        remove(child, key);
        if !child.is_empty() {
            return;
        }
    }
    entries.remove(index);
}

/// A permit in a tree: what is left of each node on the path to it.
struct Cursor<'a, T>(Vec<slice::Iter<'a, Entry<T>>>);

impl<'a, T> Cursor<'a, T> {
    fn new(root: &'a Node<T>) -> Self {
        Self(vec![root.iter()])
    }

    fn at(mut node: &'a Node<T>, start: &str) -> Self {
        let mut levels = Vec::new();
        loop {
            let index = position(node, start);
            let Some((_, Slot::Branch(child))) = node.get(index) else { break };
            levels.push(node[index + 1..].iter());
            node = child;
        }
        levels.push(node[node.partition_point(|entry| entry.0.as_str() < start)..].iter());
        Self(levels)
    }

    fn peek(&mut self) -> Option<&'a Entry<T>> {
        loop {
            match self.0.last()?.as_slice().first() {
                Some(entry) => return Some(entry),
                None => self.0.pop(),
            };
        }
    }

    fn skip(&mut self) -> Option<&'a Entry<T>> {
        self.peek()?;
        self.0.last_mut()?.next()
    }

    /// Takes the next value, or else opens the next branch.
    fn step(&mut self) -> Option<Option<&'a Arc<T>>> {
        Some(match &self.skip()?.1 {
            Slot::Value(value) => Some(value),
            Slot::Branch(child) => {
                self.0.push(child.iter());
                None
            }
        })
    }
}

impl<T> Slot<T> {
    fn is_value(&self) -> bool {
        matches!(self, Self::Value(_))
    }

    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Value(left), Self::Value(right)) => Arc::ptr_eq(left, right),
            (Self::Branch(left), Self::Branch(right)) => Arc::ptr_eq(left, right),
            _ => false,
        }
    }
}

impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Value(value) => Self::Value(value.clone()),
            Self::Branch(node) => Self::Branch(node.clone()),
        }
    }
}

impl<T> Clone for Tree<T> {
    fn clone(&self) -> Self {
        Self { root: self.root.clone(), len: self.len }
    }
}

impl<T> Default for Tree<T> {
    fn default() -> Self {
        Self { root: Node::default(), len: 0 }
    }
}

impl<T: Serialize> Serialize for Tree<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.len))?;
        self.values().try_for_each(|value| list.serialize_element(value))?;
        list.end()
    }
}

impl<T: fmt::Debug> fmt::Debug for Tree<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.values()).finish()
    }
}

#[cfg(test)]
mod tests;
