use crate::prelude::*;

facade! {
    /// Deleting old status history.
    pub StatusHistory: model;

    v2 {
        read fn model_config() -> config: ConfigMap;
        fn prune(StatusHistoryPruneArgs);
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
    }

    struct StatusHistoryPruneArgs { max_history_time: Duration, max_history_mb: i64 }
}
