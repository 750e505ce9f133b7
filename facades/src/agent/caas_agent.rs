use crate::prelude::*;

facade! {
    /// What the agent of a Kubernetes model needs.
    #[wire = "CAASAgent"]
    pub CaasAgent: model;

    v1 {
        read bulk fn cloud_spec(entities: [Entity]) -> [result: CloudSpec];
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        read fn controller_config() -> config: ConfigMap;
        read fn get_cloud_spec() -> result: CloudSpec;
        read fn model_config() -> config: ConfigMap;
        bulk watch fn watch_cloud_specs_changes(entities: [Entity]) -> [NotifyWatcher];
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
    }
    v2: v1 {}
}
