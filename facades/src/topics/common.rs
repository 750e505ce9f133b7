//! What belongs to no one topic.

use crate::prelude::*;

facade! {
    /// What a user may do with a controller, a model, a cloud or an offer.
    enum Access { Login, AddModel, Superuser, Read, Write, Consume, Admin }

    /// Whether access is given or taken away.
    enum AccessChange { Grant, Revoke }

    struct Entities { entities: Vec<Entity> }
    struct EntityPassword { tag: Tag, password: Secret<Text> }
}
