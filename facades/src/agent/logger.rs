use crate::prelude::*;

facade! {
    /// An agent's logging configuration.
    pub Logger: model;

    v1 {
        /// The log levels for each agent, such as `<root>=INFO`.
        read bulk fn logging_config(entities: [Entity]) -> [result: Text];
        /// Signals when each agent's log levels may have changed.
        bulk watch fn watch_logging_config(entities: [Entity]) -> [NotifyWatcher];
    }
    v2: v1 {
        /// The Loki server to which an agent should send its log.
        read fn get_controller_loki_config(tag: Tag) -> Result<LokiConfigResult>;
        /// Signals when the Loki server or its settings change.
        watch fn watch_controller_loki_config(tag: Tag) -> NotifyWatcher;
    }

    struct LokiConfigResult { endpoint: Text, ca_cert: Option<Text>, insecure_skip_verify: Option<bool>, org_id: Text }
}
