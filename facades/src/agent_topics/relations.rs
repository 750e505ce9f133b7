//! Relations and offers.

use crate::prelude::*;

facade! {
    struct RemoteRelationChangeEvent {
        relation_token: Text, application_token: Text, life: Life, unit_count: Option<i64>,
        application_settings: Secret<Map<Value>>, bakery_version: Option<i64>,
        changed_units: Vec<RemoteRelationUnitChange>, departed_units: Vec<i64>, force_cleanup: Option<bool>,
        in_scope_units: Vec<i64>, macaroons: Vec<Macaroon>, suspended: Option<bool>, suspended_reason: Option<Text>,
    }
    struct RemoteRelationUnitChange { unit_id: i64, settings: Secret<Map<Value>> }
    struct RelationUnit { relation: RelationTag, unit: Tag }
}
