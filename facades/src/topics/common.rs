//! What belongs to no one topic.

use crate::prelude::*;

facade! {
    /// What a user may do with a controller, a model, a cloud or an offer.
    enum Access { Login, AddModel, Superuser, Read, Write, Consume, Admin }

    /// Whether access is given or taken away.
    enum AccessChange { Grant, Revoke }

    /// Tags, where a request nests them.
    struct Entities { entities: Vec<Entity> }
    /// A new password for a user or an agent.
    struct EntityPassword { tag: Tag, password: Secret<Text> }
}
