//! Charms, what they declare, and bundles of them.

use crate::prelude::*;

facade! {
    /// An endpoint as a charm declares it.
    struct CharmRelation {
        name: Text,
        /// `provider`, `requirer` or `peer`.
        role: Text,
        /// The protocol that both ends of a relation must share, such as `pgsql`.
        interface: Text,
        optional: bool,
        /// The most relations that it may have. 0 means no limit.
        limit: i64,
        /// `global`, or `container` for a subordinate's relation to its principal.
        scope: Text,
    }
    /// An operating system and its channel, such as `ubuntu@24.04`.
    struct Base {
        /// Such as `ubuntu`.
        name: Text,
        /// Such as `24.04` or `24.04/stable`.
        channel: Text,
    }
    /// Where a charm comes from: its source, channel, revision and platform. Pass it on as the controller returned it.
    struct CharmOrigin {
        /// `charm-hub` or `local`, or on Juju 2 `charm-store`.
        source: Text,
        /// `charm` or `bundle`.
        r#type: Text,
        /// Charmhub's id for it, which is empty until it is resolved.
        id: Text,
        /// Such as `amd64` or `arm64`.
        architecture: Option<Text>,
        base: Base,
        /// The last part of a channel such as `14/edge/fix`, if it has one.
        branch: Option<Text>,
        /// The SHA-256 of the archive.
        hash: Option<Text>,
        /// Identifies the application to Charmhub, for its statistics.
        instance_key: Option<Text>,
        /// `None` means the latest in the channel.
        revision: Option<i64>,
        /// `stable`, `candidate`, `beta` or `edge`.
        risk: Option<Text>,
        /// The first part of a channel, such as `14`. `None` means the charm's default.
        track: Option<Text>,
        /// Part of the platform on Juju 2.9. Later releases use `base`.
        channel: Option<Text>,
        /// Part of the platform on Juju 2.9. Later releases use `base`.
        os: Option<Text>,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Option<Text>,
    }
    /// A bundle in YAML.
    struct BundleChangesParams {
        yaml: Secret<Text>,
        /// Where the bundle came from, if from a store.
        #[wire = "bundleURL"] bundle_url: Text,
    }
    /// One step, and the ids of those that must come before it.
    struct BundleChange {
        /// Such as `deploy-1`. Later steps refer to its result as `$deploy-1`.
        id: Text,
        /// What to do, such as `addCharm`, `deploy` or `addRelation`.
        method: Text,
        args: Secret<Vec<Value>>,
        /// The ids of the steps that must come first.
        requires: Vec<Text>,
    }
    /// An option as a charm declares it.
    struct CharmOption {
        /// `string`, `int`, `float`, `boolean` or `secret`.
        r#type: Text,
        /// Null if it has none.
        default: Value,
        description: Text,
    }
    /// All that a charm declares.
    struct CharmInfo {
        revision: i64,
        /// Such as `ch:amd64/postgresql-429`.
        url: Text,
        config: Map<CharmOption>, actions: Option<CharmActions>, lxd_profile: Option<CharmLxdProfile>,
        manifest: Option<CharmManifest>, meta: Option<CharmMeta>,
        /// What the charm's own `version` file says, such as a commit.
        version: Text,
        metrics: Option<CharmMetrics>,
    }
    /// A charm's actions, by name.
    struct CharmActions { specs: Map<CharmActionSpec> }
    /// The LXD profile that a charm asks for.
    struct CharmLxdProfile { config: Map<Text>, description: Text, devices: Map<Map<Text>> }
    /// The bases that a charm was built for.
    struct CharmManifest { bases: Vec<CharmBase> }
    /// A charm's metadata.
    struct CharmMeta {
        name: Text, summary: Text, description: Text, subordinate: bool,
        /// The features that the charm needs of a model, as a tree of `all-of` and `any-of`.
        assumes_expr: Option<Value>,
        categories: Vec<Text>,
        /// Who the charm runs as on Kubernetes: `root`, `sudoer` or `non-root`.
        charm_user: Text,
        containers: Map<CharmContainer>, devices: Map<CharmDevice>,
        /// Endpoints that can be bound to spaces but take no relations.
        extra_bindings: Map<Text>,
        min_juju_version: Text, peers: Map<CharmRelation>, provides: Map<CharmRelation>, requires: Map<CharmRelation>,
        resources: Map<CharmResourceMeta>, storage: Map<CharmStorage>, tags: Vec<Text>,
        /// Terms of use that a user had to agree to in the old charm store.
        terms: Vec<Text>,
        deployment: Option<CharmDeployment>, payload_classes: Map<CharmPayloadClass>,
        /// Ubuntu code names such as `jammy`, which bases replaced in Juju 3.
        series: Vec<Text>,
    }
    /// What an action does, and the JSON Schema of its parameters.
    struct CharmActionSpec {
        description: Text,
        /// A JSON Schema.
        params: Map<Value>,
        /// Actions of one group wait for each other on a machine.
        execution_group: Text,
        /// Whether it may run while hooks or other tasks do.
        parallel: bool,
    }
    /// A base that a charm runs on, with its architectures.
    struct CharmBase {
        architectures: Vec<Text>,
        /// Such as `24.04` or `24.04/stable`.
        channel: Text,
        /// Such as `ubuntu`.
        name: Text,
    }
    /// A workload container of a Kubernetes charm.
    struct CharmContainer {
        gid: Option<i64>, mounts: Vec<CharmMount>,
        /// The name of the resource that is its image.
        resource: Text,
        uid: Option<i64>,
    }
    /// A device that a charm asks for.
    struct CharmDevice {
        #[wire = "Name"] name: Text, #[wire = "Description"] description: Text, #[wire = "Type"] r#type: Text,
        #[wire = "CountMin"] count_min: i64, #[wire = "CountMax"] count_max: i64,
    }
    /// A resource as a charm declares it.
    struct CharmResourceMeta {
        name: Text,
        /// `file` or `oci-image`.
        r#type: Text,
        /// The name that the file has for the charm.
        path: Text,
        description: Text,
    }
    /// A store as a charm declares it.
    struct CharmStorage {
        name: Text, description: Text,
        /// `block` or `filesystem`.
        r#type: Text,
        /// Whether all the units of an application use one instance.
        shared: bool,
        read_only: bool, count_min: i64,
        /// -1 means no limit.
        count_max: i64,
        /// In MiB.
        minimum_size: u64,
        /// Where a filesystem is mounted.
        location: Text,
        properties: Vec<Text>,
    }
    /// Where a store appears in a container.
    struct CharmMount {
        location: Text,
        /// The name of one of the charm's stores.
        storage: Text,
    }
    /// How a pod-spec charm is deployed.
    struct CharmDeployment { r#type: Text, mode: Text, service: Text, min_version: Text }
    /// A kind of payload that a charm may register.
    struct CharmPayloadClass { name: Text, r#type: Text }
    /// The metrics that a charm collects.
    struct CharmMetrics { metrics: Map<CharmMetric>, plan: CharmPlan }
    /// One metric.
    struct CharmMetric { r#type: Text, description: Text }
    /// Whether a charm needs a plan for its metrics.
    struct CharmPlan { required: bool }
    /// A revision of a resource that a model holds.
    struct Resource {
        name: Text,
        /// `file` or `oci-image`.
        r#type: Text,
        /// The name that the file has for the charm.
        path: Text,
        /// `store` or `upload`.
        origin: Text,
        /// The store's revision, if it came from the store.
        revision: i64,
        /// The SHA-384 of the content.
        fingerprint: Bytes,
        /// In bytes.
        size: i64,
        /// `APPLICATION/NAME`.
        id: Text,
        /// Set while it is only reserved for a deployment or a refresh.
        pending_id: Text,
        application: Text,
        /// Who added this revision.
        username: Text,
        /// When this revision was added.
        timestamp: Option<Timestamp>,
        description: Text,
    }
}
