use crate::prelude::*;

facade! {
    /// Following the controller's configuration from a Kubernetes model.
    #[wire = "CAASModelConfigManager"]
    pub CaasModelConfigManager: model;

    v1 {
        /// The settings of the controller as a whole, by key.
        read fn controller_config() -> config: ConfigMap;
        /// Signals when the controller's configuration changes.
        watch fn watch_controller_config() -> NotifyWatcher;
    }
}
