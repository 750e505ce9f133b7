use crate::prelude::*;

facade! {
    /// The metrics that charms collect, and the status of their meters.
    pub MetricsDebug: model;

    v2 {
        /// The latest metrics of units or applications, or of the whole model if none is given. Any user of the model
        /// may call it.
        #[unpaired]
        read bulk fn get_metrics(entities: [Entity]) -> [metrics: Vec<MetricResult>];
        /// Sets the meter status of units or applications. Any user of the model may call it.
        bulk fn set_meter_status("statues": [MeterStatusParam]) -> [()];
    }

    /// One measurement from a unit.
    struct MetricResult {
        time: Option<Timestamp>, key: Text,
        /// A number, as a string.
        value: Text,
        unit: Text, labels: Map<Text>,
    }
    /// A new status for a meter.
    struct MeterStatusParam {
        tag: Tag,
        /// `GREEN`, `AMBER` or `RED`.
        code: Text,
        info: Option<Text>,
    }
}
