//! Clouds, credentials and images.

use crate::prelude::*;

facade! {
    /// What logs in to a cloud. `redacted` names the attributes that the controller withheld.
    struct CloudCredential { auth_type: Text, attrs: Secret<Map<Text>>, redacted: Vec<Text> }
    /// Instance types, and the unit of their costs.
    struct InstanceTypesResult {
        cost_currency: Text, cost_divisor: u64, cost_unit: Text, instance_types: Vec<InstanceType>,
    }
    /// A size of machine. `memory` and `root_disk` are in MiB.
    struct InstanceType {
        arches: Vec<Text>, cpu_cores: i64, memory: i64, cost: i64, name: Text, root_disk: i64, virt_type: Text,
        deprecated: bool,
    }
    /// All that it takes to reach a model's cloud.
    struct CloudSpec {
        r#type: Text, name: Text, #[wire = "cacertificates"] ca_certificates: Vec<Text>,
        credential: Option<CloudCredential>, endpoint: Text, identity_endpoint: Text, is_controller_cloud: bool,
        region: Text, skip_tls_verify: bool, storage_endpoint: Text,
    }
    /// An image that a cloud can boot.
    struct CloudImageMetadata {
        image_id: Text, region: Text, version: Text, arch: Text, source: Text, priority: i64,
        root_storage_size: Option<u64>, root_storage_type: Option<Text>, stream: Option<Text>, virt_type: Option<Text>,
        series: Text,
    }
}
