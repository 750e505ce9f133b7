use crate::prelude::*;

facade! {
    /// The fan overlay network's configuration.
    pub FanConfigurer: model;

    v1 {
        read fn fan_config() -> fans: Vec<FanConfigEntry>;
        watch fn watch_for_fan_config_changes() -> NotifyWatcher;
    }
}
