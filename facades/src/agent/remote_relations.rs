use crate::prelude::*;

facade! {
    /// The consuming side of relations between models.
    pub RemoteRelations: model;

    v1 {
        /// Applies to this model what changed on the offering side of each relation.
        bulk fn consume_remote_relation_changes(changes: [RemoteRelationChangeEvent]) -> [()];
        /// The addresses and CA certificate of the controller that hosts each model.
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        /// The settings of the controller as a whole, by key.
        read fn controller_config() -> config: ConfigMap;
        /// Gives each entity a token by which other models can refer to it.
        bulk fn export_entities(entities: [Entity]) -> [token: Text];
        /// The token by which other models refer to each entity.
        read bulk fn get_tokens("Args": [GetTokenArg]) -> [result: Text];
        /// Records the tokens that another model chose for its entities.
        bulk fn import_remote_entities("Args": [RemoteEntityTokenArg]) -> [()];
        /// The data that each unit has published in a relation.
        read bulk fn relation_unit_settings(relation_units: [RelationUnit]) -> [settings: Secret<Map<Text>>];
        /// The life, endpoints and other model of each cross-model relation.
        read bulk fn relations(entities: [Entity]) -> [result: RemoteRelation];
        /// The offer, model and life behind each remote application.
        read bulk fn remote_applications(entities: [Entity]) -> [result: RemoteApplication];
        /// Stores the macaroon that authorises calls to the other model for each entity.
        bulk fn save_macaroons("Args": [EntityMacaroonArg]) -> [()];
        /// Records the status that each remote application has in its own model.
        bulk fn set_remote_applications_status(entities: [EntityStatusArgs]) -> [()];
        /// Follows this model's units as they join, change in and leave each relation.
        bulk watch fn watch_local_relation_units(entities: [Entity]) -> [RelationUnitsWatcher];
        /// Follows the keys of each remote application's relations.
        bulk watch fn watch_remote_application_relations(entities: [Entity]) -> [StringsWatcher];
        /// Follows the names of remote applications as they come, die and go.
        watch fn watch_remote_applications() -> StringsWatcher;
        /// Follows the keys of cross-model relations as they come, die and go.
        watch fn watch_remote_relations() -> StringsWatcher;
        change consume_remote_relation_changes { - in_scope_units }
    }
    v2: v1 {
        remove relation_unit_settings, watch_local_relation_units;
        /// Records the latest revisions of secrets that this model reads from another.
        bulk fn consume_remote_secret_changes(changes: [SecretRevisionChange]) -> [()];
        /// Records the new controller of each related model that has migrated.
        bulk fn update_controllers_for_models(changes: [UpdateControllerForModel]) -> [()];
        /// Follows this model's units in each relation, with the data that they publish.
        bulk watch fn watch_local_relation_changes(entities: [Entity]) -> [RemoteRelationWatcher];
        change consume_remote_relation_changes { + application_settings, + bakery_version, + unit_count }
    }

    struct GetTokenArg { tag: Tag }
    struct RemoteEntityTokenArg { tag: Tag, token: Option<Text> }
    struct RemoteRelation {
        life: Life, suspended: bool, id: i64, key: Text, application_name: Text, endpoint: RemoteEndpoint,
        unit_count: i64, remote_application_name: Text, remote_endpoint_name: Text, source_model_uuid: Text,
    }
    struct RemoteApplication {
        name: Text, offer_uuid: Text, model_uuid: Text, is_consumer_proxy: bool, consume_version: i64, life: Life,
        macaroon: Option<Macaroon>, status: Text,
    }
    struct EntityMacaroonArg { macaroon: Option<Macaroon>, tag: Tag }
    struct UpdateControllerForModel { model_tag: ModelTag, info: ExternalControllerInfo }
}
