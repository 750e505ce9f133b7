use crate::prelude::*;

facade! {
    /// Deleting the records of old actions.
    pub ActionPruner: model;

    v1 {
        read fn model_config() -> config: ConfigMap;
        fn prune(ActionPruneArgs);
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
    }

    struct ActionPruneArgs { max_history_time: Duration, max_history_mb: i64 }
}
