//! Relations and offers.

use crate::prelude::*;

facade! {
    /// An endpoint of an offer.
    struct RemoteEndpoint { name: Text, role: Text, interface: Text, limit: i64 }
    /// A user's access to an offer.
    struct OfferUserDetails { user: Text, display_name: Text, access: Access }
    /// One end of a relation.
    struct Endpoint { application_name: Text, relation: CharmRelation }
}
