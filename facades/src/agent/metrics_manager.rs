use crate::prelude::*;

facade! {
    /// Sending metrics on, and deleting old ones.
    pub MetricsManager: model;

    v1 {
        fn add_juju_machine_metrics();
        bulk fn cleanup_old_metrics(entities: [Entity]) -> [()];
        bulk fn send_metrics(entities: [Entity]) -> [()];
    }
}
