use crate::prelude::*;

facade! {
    /// Deleting old status history.
    pub StatusHistory: model;

    v2 {
        /// The configuration of this connection's model.
        read fn model_config() -> config: ConfigMap;
        /// Deletes old status history until what is left is within an age and a total size.
        fn prune(StatusHistoryPruneArgs);
        /// Signals when the model's configuration changes.
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
    }

    struct StatusHistoryPruneArgs { max_history_time: Duration, max_history_mb: i64 }
}
