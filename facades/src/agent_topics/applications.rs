//! Applications and their units.

use crate::prelude::*;

facade! {
    struct MeterStatusResult { code: Text, info: Text }
    struct SetUnitStateArg {
        tag: Tag, charm_state: Option<Secret<Map<Text>>>, meter_status_state: Option<Text>,
        relation_state: Option<Map<Text>>, secret_state: Option<Text>, storage_state: Option<Text>,
        uniter_state: Option<Text>,
    }
    struct UnitStateResult {
        charm_state: Secret<Map<Text>>, meter_status_state: Text, relation_state: Map<Text>, secret_state: Text,
        storage_state: Text, uniter_state: Text,
    }
    struct MetricBatchParam { tag: Tag, batch: MetricBatch }
    struct MetricBatch { uuid: Text, charm_url: Text, created: Option<Timestamp>, metrics: Vec<Metric> }
    struct Metric { key: Text, value: Text, time: Option<Timestamp>, labels: Map<Text> }
}
