use crate::prelude::*;

facade! {
    /// Following the controller's configuration from a Kubernetes model.
    #[wire = "CAASModelConfigManager"]
    pub CaasModelConfigManager: model;

    v1 {
        read fn controller_config() -> config: ConfigMap;
        watch fn watch_controller_config() -> NotifyWatcher;
    }
}
