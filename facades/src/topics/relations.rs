//! Relations and offers.

use crate::prelude::*;

facade! {
    struct RemoteEndpoint { name: Text, role: Text, interface: Text, limit: i64 }
    struct OfferUserDetails { user: Text, display_name: Text, access: Access }
    struct Endpoint { application_name: Text, relation: CharmRelation }
}
