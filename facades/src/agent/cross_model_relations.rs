use crate::prelude::*;

facade! {
    /// The offering side of relations between models.
    pub CrossModelRelations: model;

    v1 {
        /// Tells the offering model which networks each relation's traffic will come from.
        bulk fn publish_ingress_network_changes(changes: [IngressNetworksChangeEvent]) -> [()];
        /// Tells this model what changed on the other side of each cross-model relation.
        bulk fn publish_relation_changes(changes: [RemoteRelationChangeEvent]) -> [()];
        /// Creates the offering side of cross-model relations, and returns a token and a macaroon for each.
        bulk fn register_remote_relations(relations: [RegisterRemoteRelationArg]) -> [result: RemoteRelationDetails];
        /// The data that each unit has published in a relation.
        read bulk fn relation_unit_settings(relation_units: [RemoteRelationUnit]) -> [settings: Secret<Map<Text>>];
        /// Follows the networks that this side's traffic comes from, for each relation.
        bulk watch fn watch_egress_addresses_for_relations(args: [RemoteEntityArg]) -> [StringsWatcher];
        /// Follows the status of the application behind each offer.
        bulk watch fn watch_offer_status(args: [OfferArg]) -> [OfferStatusWatcher];
        /// Follows the units that join, change in and leave each relation.
        bulk watch fn watch_relation_units(args: [RemoteEntityArg]) -> [RelationUnitsWatcher];
        /// Follows each relation's life, and whether it is suspended.
        bulk watch fn watch_relations_suspended_status(args: [RemoteEntityArg]) -> [RelationStatusWatcher];
        change publish_ingress_network_changes { application_token until "2.7" }
        change register_remote_relations {
            - remote_space.subnets.fan_info, - remote_space.subnets.id, - remote_space.subnets.is_public,
            - remote_space.subnets.space_id,
        }
        change relation_unit_settings { - bakery_version }
        change watch_relation_units { - bakery_version }
    }
    v2: v1 {
        remove relation_unit_settings, watch_relation_units;
        /// Follows new revisions of the secrets that each consuming application in another model reads.
        bulk watch fn watch_consumed_secrets_changes(relations: [WatchRemoteSecretChangesArg])
            -> [SecretsRevisionWatcher];
        /// Follows each relation's units, with the data that they publish.
        bulk watch fn watch_relation_changes(args: [RemoteEntityArg]) -> [RemoteRelationWatcher];
        change publish_ingress_network_changes { + bakery_version, application_token since "3.1.2" until "3.1" }
        change publish_relation_changes { + application_settings, + bakery_version, + unit_count }
        change register_remote_relations { + bakery_version, + consume_version since "2.9.43" }
        change watch_egress_addresses_for_relations { + bakery_version }
        change watch_offer_status { + bakery_version }
        change watch_relations_suspended_status { + bakery_version }
    }
    v3: v2 {
        change publish_ingress_network_changes { - application_token }
        change publish_relation_changes { + in_scope_units since "4.1" }
        change register_remote_relations { - remote_space }
    }

    struct IngressNetworksChangeEvent {
        relation_token: Text, ingress_required: bool, bakery_version: Option<i64>, macaroons: Vec<Macaroon>,
        networks: Vec<Text>, application_token: Text,
    }
    struct RegisterRemoteRelationArg {
        application_token: Text, source_model_tag: ModelTag, relation_token: Text, remote_endpoint: RemoteEndpoint,
        offer_uuid: Text, local_endpoint_name: Text, bakery_version: Option<i64>, consume_version: Option<i64>,
        macaroons: Vec<Macaroon>, remote_space: RemoteSpace,
    }
    struct RemoteRelationDetails { relation_token: Text, bakery_version: i64, macaroon: Option<Macaroon> }
    struct RemoteRelationUnit {
        relation_token: Text, unit: UnitTag, bakery_version: Option<i64>, macaroons: Vec<Macaroon>,
    }
    struct WatchRemoteSecretChangesArg {
        application_token: Text, relation_token: Text, bakery_version: Option<i64>, macaroons: Vec<Macaroon>,
    }
    struct RemoteEntityArg { relation_token: Text, bakery_version: Option<i64>, macaroons: Vec<Macaroon> }
    struct OfferArg { offer_uuid: Text, bakery_version: Option<i64>, macaroons: Vec<Macaroon> }
}
