use crate::prelude::*;

facade! {
    /// The fan overlay network's configuration.
    pub FanConfigurer: model;

    v1 {
        /// The underlay and overlay of each of the model's fan networks.
        read fn fan_config() -> fans: Vec<FanConfigEntry>;
        /// Signals when the model's fan networks may have changed.
        watch fn watch_for_fan_config_changes() -> NotifyWatcher;
    }
}
