//! What belongs to no one topic.

use crate::prelude::*;

facade! {
    /// A text for an entity. It is secret because it may be a pod spec.
    struct EntityString { tag: Tag, value: Secret<Text> }
}
