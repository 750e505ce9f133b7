//! What belongs to no one topic.

use crate::prelude::*;

facade! {
    struct EntityString { tag: Tag, value: Text }
}
