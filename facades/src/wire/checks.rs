//! Compile-time checks of a declaration that need its types, which the macro cannot see.

use std::marker::PhantomData;

use serde_json::Value;

use super::{Record, RecordInfo};
use crate::values::{Map, Secret, Timestamp};

/// A type whose fields can stand directly in a request, or beside an `error`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a struct, so it needs a key",
    label = "write `key: {Self}`",
    note = "only a struct declared with `facade!` can be a whole request, or stand beside an `error`"
)]
pub trait Object {}

#[diagnostic::do_not_recommend]
impl<T: Record> Object for T {}

/// Compiles only for a struct.
pub const fn must_be_object<T: Object>() {}

/// A type that can be the whole of a reply. Juju's methods return only Go structs.
#[diagnostic::on_unimplemented(
    message = "no reply of Juju's is a bare `{Self}`",
    label = "name the key that holds it, as in `-> result: {Self}`",
    note = "a reply is a JSON object, so only a struct, a map or a `Value` can be the whole of one"
)]
pub trait WholeReply {}

#[diagnostic::do_not_recommend]
impl<T: Record> WholeReply for T {}
#[diagnostic::do_not_recommend]
impl<T: WholeReply> WholeReply for Option<T> {}
#[diagnostic::do_not_recommend]
impl<T: WholeReply> WholeReply for Secret<T> {}
#[diagnostic::do_not_recommend]
impl<V, K> WholeReply for Map<V, K> {}
#[diagnostic::do_not_recommend]
impl WholeReply for Value {}
/// A struct in Go, although it is sent as a string.
#[diagnostic::do_not_recommend]
impl WholeReply for Timestamp {}

pub const fn must_be_whole_reply<T: WholeReply>() {}

#[diagnostic::on_unimplemented(message = "`pairs` needs a list, but this field is a `{Self}`")]
pub trait List {}

#[diagnostic::do_not_recommend]
impl<T> List for Vec<T> {}
#[diagnostic::do_not_recommend]
impl<T: List> List for Secret<T> {}

pub fn must_be_list<T: List>(_: &T) {}

/// `<Probe<T>>::IS_STRUCT` says whether `T` is a struct. An inherent constant is preferred to a trait's, so
/// [`ProbeDefault`] answers only for other types.
#[derive(Debug)]
pub struct Probe<T>(PhantomData<T>);

impl<T: Object> Probe<T> {
    pub const IS_STRUCT: bool = true;
}

pub trait ProbeDefault {
    const IS_STRUCT: bool = false;
}

impl<T> ProbeDefault for Probe<T> {}

/// A struct, or a container with structs at the bottom. Guard paths are checked through this.
#[diagnostic::on_unimplemented(message = "`{Self}` has no fields, so a guard's path must end here")]
pub trait Nested {
    type Innermost;
}

#[diagnostic::do_not_recommend]
impl<T: Record> Nested for T {
    type Innermost = T;
}

/// Never called: its type lets the compiler check one step of a guard's path.
pub fn innermost<T: Nested>(_: &T) -> Option<&T::Innermost> {
    None
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be flattened, since it is not a struct declared with `facade!`"
)]
pub trait Flatten {
    const INFO: &'static RecordInfo;
}

#[diagnostic::do_not_recommend]
impl<T: Record> Flatten for T {
    const INFO: &'static RecordInfo = T::INFO;
}

impl RecordInfo {
    /// Returns whether every key of `part`, a struct that is flattened into this one, is in this one only once.
    pub const fn has_keys_once(&self, part: &Self) -> bool {
        let mut index = 0;
        while index < part.fields.len() {
            if self.count_key(part.fields[index].key) > 1 {
                return false;
            }
            index += 1;
        }
        index = 0;
        while index < part.flattened.len() {
            if !self.has_keys_once(part.flattened[index].1) {
                return false;
            }
            index += 1;
        }
        true
    }

    const fn count_key(&self, key: &str) -> usize {
        let (mut count, mut index) = (0, 0);
        while index < self.fields.len() {
            let field = &self.fields[index];
            let is_alias = matches!(field.also, Some(also) if also.eq_ignore_ascii_case(key));
            count += (field.key.eq_ignore_ascii_case(key) || is_alias) as usize;
            index += 1;
        }
        index = 0;
        while index < self.flattened.len() {
            count += self.flattened[index].1.count_key(key);
            index += 1;
        }
        count
    }
}
