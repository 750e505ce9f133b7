use crate::prelude::*;

facade! {
    /// What the agent of a Kubernetes model needs.
    #[wire = "CAASAgent"]
    pub CaasAgent: model;

    v1 {
        /// The cloud, region and credential of each model.
        read bulk fn cloud_spec(entities: [Entity]) -> [result: CloudSpec];
        /// The addresses and CA certificate of the controller that hosts each model.
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        /// The settings of the controller as a whole, by key.
        read fn controller_config() -> config: ConfigMap;
        /// A model's cloud. The wire has no way to name the model, so use `cloud_spec`.
        read fn get_cloud_spec() -> result: CloudSpec;
        /// The configuration of this connection's model.
        read fn model_config() -> config: ConfigMap;
        /// Signals when each model's cloud or credential changes.
        bulk watch fn watch_cloud_specs_changes(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when the model's configuration changes.
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
    }
    v2: v1 {}
}
