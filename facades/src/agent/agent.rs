use crate::prelude::*;

facade! {
    /// What every agent needs once it has logged in.
    pub Agent: model;

    v2 {
        bulk fn clear_reboot(entities: [Entity]) -> [()];
        read bulk fn cloud_spec(entities: [Entity]) -> [result: CloudSpec];
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        read fn controller_config() -> config: ConfigMap;
        read fn get_cloud_spec() -> result: CloudSpec;
        read bulk fn get_entities(entities: [Entity]) -> entities: [AgentGetEntitiesResult];
        read fn is_master() -> master: bool;
        read fn model_config() -> config: ConfigMap;
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        read fn state_serving_info() -> StateServingInfo;
        bulk watch fn watch_cloud_specs_changes(entities: [Entity]) -> [NotifyWatcher];
        bulk watch fn watch_credentials(entities: [Entity]) -> [NotifyWatcher];
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
    }
    v3: v2 {}

    struct AgentGetEntitiesResult { life: Life, jobs: Vec<Text>, container_type: Text }
    struct StateServingInfo {
        api_port: i64, cert: Text, private_key: Secret<Text>, ca_private_key: Secret<Text>,
        system_identity: Secret<Text>, state_port: i64, shared_secret: Secret<Text>, controller_api_port: i64,
    }
}
