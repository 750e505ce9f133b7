//! Clouds, credentials and images.

use crate::prelude::*;

facade! {
    /// What logs in to a cloud.
    struct CloudCredential {
        /// The kind of credential, such as `access-key` or `userpass`, which decides its attributes.
        auth_type: Text,
        /// The keys depend on the kind of credential, such as `access-key` and `secret-key`.
        attrs: Secret<Map<Text>>,
        /// The names of the attributes that the controller withheld.
        redacted: Vec<Text>,
    }
    /// Instance types, and the unit of their costs.
    struct InstanceTypesResult {
        cost_currency: Text,
        /// If it is not 0, divide each `cost` by it.
        cost_divisor: u64,
        /// Such as `$USD/hour`.
        cost_unit: Text,
        instance_types: Vec<InstanceType>,
    }
    /// A size of machine.
    struct InstanceType {
        arches: Vec<Text>, cpu_cores: i64,
        /// In MiB.
        memory: i64,
        /// In the unit that the result gives.
        cost: i64,
        name: Text,
        /// In MiB.
        root_disk: i64,
        /// The kind of virtualisation, such as `kvm`, `hvm` or `virtual-machine`.
        virt_type: Text,
        deprecated: bool,
    }
    /// All that it takes to reach a model's cloud.
    struct CloudSpec {
        /// Such as `ec2`, `lxd` or `kubernetes`.
        r#type: Text,
        name: Text,
        /// In PEM.
        #[wire = "cacertificates"] ca_certificates: Vec<Text>,
        credential: Option<CloudCredential>, endpoint: Text,
        /// The URL for logging in to the cloud, where it has a separate one.
        identity_endpoint: Text,
        /// Whether the controller itself runs on this cloud.
        is_controller_cloud: bool,
        region: Text,
        /// Whether the cloud's certificate goes unchecked.
        skip_tls_verify: bool,
        /// The URL of the cloud's storage service, where it has a separate one.
        storage_endpoint: Text,
    }
    /// An image that a cloud can boot.
    struct CloudImageMetadata {
        image_id: Text, region: Text,
        /// The version of the operating system, such as `22.04`.
        version: Text,
        /// Such as `amd64` or `arm64`.
        arch: Text,
        /// Where the metadata came from, such as `custom`.
        source: Text,
        /// Where several images match, a higher number wins.
        priority: i64,
        /// In GB.
        root_storage_size: Option<u64>,
        /// Such as `ebs`.
        root_storage_type: Option<Text>,
        /// Such as `released` or `daily`.
        stream: Option<Text>,
        /// The kind of virtualisation, such as `kvm`, `hvm` or `virtual-machine`.
        virt_type: Option<Text>,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
    }
}
