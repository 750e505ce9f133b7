//! Relations and offers.

use crate::prelude::*;

facade! {
    /// An endpoint of an offer.
    struct RemoteEndpoint {
        name: Text,
        /// `provider`, `requirer` or `peer`.
        role: Text,
        /// The protocol that both ends of a relation must share, such as `pgsql`.
        interface: Text,
        /// The most relations that it may have. 0 means no limit.
        limit: i64,
    }
    /// A user's access to an offer.
    struct OfferUserDetails {
        /// A name, not a tag.
        user: Text,
        display_name: Text, access: Access,
    }
    /// One end of a relation.
    struct Endpoint { application_name: Text, relation: CharmRelation }
}
