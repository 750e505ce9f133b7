use crate::prelude::*;

facade! {
    /// Deleting the records of old actions.
    pub ActionPruner: model;

    v1 {
        /// The configuration of this connection's model.
        read fn model_config() -> config: ConfigMap;
        /// Deletes old actions until those that are left are within an age and a total size.
        fn prune(ActionPruneArgs);
        /// Signals when the model's configuration changes.
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
    }

    struct ActionPruneArgs { max_history_time: Duration, max_history_mb: i64 }
}
