use crate::prelude::*;

facade! {
    /// The consuming side of relations between models.
    pub RemoteRelations: model;

    v1 {
        bulk fn consume_remote_relation_changes(changes: [RemoteRelationChangeEvent]) -> [()];
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        read fn controller_config() -> config: ConfigMap;
        bulk fn export_entities(entities: [Entity]) -> [token: Text];
        read bulk fn get_tokens("Args": [GetTokenArg]) -> [result: Text];
        bulk fn import_remote_entities("Args": [RemoteEntityTokenArg]) -> [()];
        read bulk fn relation_unit_settings(relation_units: [RelationUnit]) -> [settings: Secret<Map<Text>>];
        read bulk fn relations(entities: [Entity]) -> [result: RemoteRelation];
        read bulk fn remote_applications(entities: [Entity]) -> [result: RemoteApplication];
        bulk fn save_macaroons("Args": [EntityMacaroonArg]) -> [()];
        bulk fn set_remote_applications_status(entities: [EntityStatusArgs]) -> [()];
        bulk watch fn watch_local_relation_units(entities: [Entity]) -> [RelationUnitsWatcher];
        bulk watch fn watch_remote_application_relations(entities: [Entity]) -> [StringsWatcher];
        watch fn watch_remote_applications() -> StringsWatcher;
        watch fn watch_remote_relations() -> StringsWatcher;
        change consume_remote_relation_changes { - in_scope_units }
    }
    v2: v1 {
        remove relation_unit_settings, watch_local_relation_units;
        bulk fn consume_remote_secret_changes(changes: [SecretRevisionChange]) -> [()];
        bulk fn update_controllers_for_models(changes: [UpdateControllerForModel]) -> [()];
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
