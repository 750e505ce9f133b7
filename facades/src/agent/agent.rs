use crate::prelude::*;

facade! {
    /// What every agent needs once it has logged in.
    pub Agent: model;

    v2 {
        /// Withdraws each machine's request to reboot.
        bulk fn clear_reboot(entities: [Entity]) -> [()];
        /// The cloud, region and credential of each model.
        read bulk fn cloud_spec(entities: [Entity]) -> [result: CloudSpec];
        /// The addresses and CA certificate of the controller that hosts each model.
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        /// The settings of the controller as a whole, by key.
        read fn controller_config() -> config: ConfigMap;
        /// A model's cloud. The wire has no way to name the model, so use `cloud_spec`.
        read fn get_cloud_spec() -> result: CloudSpec;
        /// The life of each agent's entity and, for a machine, its jobs and container type.
        read bulk fn get_entities(entities: [Entity]) -> entities: [AgentGetEntitiesResult];
        /// Whether the caller's machine holds MongoDB's primary. Recent agents do not use it.
        read fn is_master() -> master: bool;
        /// The configuration of this connection's model.
        read fn model_config() -> config: ConfigMap;
        /// Sets the password with which each agent logs in.
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        /// The ports, certificates and private keys that a controller's agent needs to serve the API.
        read fn state_serving_info() -> StateServingInfo;
        /// Signals when each model's cloud or credential changes.
        bulk watch fn watch_cloud_specs_changes(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when each cloud credential's content changes.
        bulk watch fn watch_credentials(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when the model's configuration changes.
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
    }
    v3: v2 {}

    struct AgentGetEntitiesResult { life: Life, jobs: Vec<Text>, container_type: Text }
    struct StateServingInfo {
        api_port: i64, cert: Text, private_key: Secret<Text>, ca_private_key: Secret<Text>,
        system_identity: Secret<Text>, state_port: i64, shared_secret: Secret<Text>, controller_api_port: i64,
    }
}
