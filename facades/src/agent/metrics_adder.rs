use crate::prelude::*;

facade! {
    /// Handing in the metrics that a charm collected.
    pub MetricsAdder: model;

    v2 {
        /// Stores the metrics that units have collected, until they are sent on.
        bulk fn add_metric_batches(batches: [MetricBatchParam]) -> [()];
    }
}
