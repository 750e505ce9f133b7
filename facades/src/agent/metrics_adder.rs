use crate::prelude::*;

facade! {
    /// Handing in the metrics that a charm collected.
    pub MetricsAdder: model;

    v2 {
        bulk fn add_metric_batches(batches: [MetricBatchParam]) -> [()];
    }
}
