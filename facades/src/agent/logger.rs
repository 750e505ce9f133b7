use crate::prelude::*;

facade! {
    /// An agent's logging configuration.
    pub Logger: model;

    v1 {
        read bulk fn logging_config(entities: [Entity]) -> [result: Text];
        bulk watch fn watch_logging_config(entities: [Entity]) -> [NotifyWatcher];
    }
    v2: v1 {
        read fn get_controller_loki_config(tag: Tag) -> Result<LokiConfigResult>;
        watch fn watch_controller_loki_config(tag: Tag) -> NotifyWatcher;
    }

    struct LokiConfigResult { endpoint: Text, ca_cert: Option<Text>, insecure_skip_verify: Option<bool>, org_id: Text }
}
