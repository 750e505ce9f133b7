use crate::prelude::*;

facade! {
    /// Sending metrics on, and deleting old ones.
    pub MetricsManager: model;

    v1 {
        /// Records how many machines the model has, as a metric.
        fn add_juju_machine_metrics();
        /// Deletes each model's old metrics.
        bulk fn cleanup_old_metrics(entities: [Entity]) -> [()];
        /// Sends each model's pending metrics to the collection service.
        bulk fn send_metrics(entities: [Entity]) -> [()];
    }
}
