//! Charms, what they declare, and bundles of them.

use crate::prelude::*;

facade! {
    /// An endpoint as a charm declares it.
    struct CharmRelation { name: Text, role: Text, interface: Text, optional: bool, limit: i64, scope: Text }
    /// An operating system and its channel, such as `ubuntu@24.04`.
    struct Base { name: Text, channel: Text }
    /// Where a charm comes from: its source, channel, revision and platform. Pass it on as the controller gave it.
    struct CharmOrigin {
        source: Text, r#type: Text, id: Text, architecture: Option<Text>, base: Base, branch: Option<Text>,
        hash: Option<Text>, instance_key: Option<Text>, revision: Option<i64>, risk: Option<Text>, track: Option<Text>,
        channel: Option<Text>, os: Option<Text>, series: Option<Text>,
    }
    /// A bundle in YAML.
    struct BundleChangesParams { yaml: Secret<Text>, #[wire = "bundleURL"] bundle_url: Text }
    /// One step, and the ids of those that must come before it.
    struct BundleChange { id: Text, method: Text, args: Secret<Vec<Value>>, requires: Vec<Text> }
    /// An option as a charm declares it.
    struct CharmOption { r#type: Text, default: Value, description: Text }
    /// All that a charm declares.
    struct CharmInfo {
        revision: i64, url: Text, config: Map<CharmOption>, actions: Option<CharmActions>,
        lxd_profile: Option<CharmLxdProfile>, manifest: Option<CharmManifest>, meta: Option<CharmMeta>, version: Text,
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
        name: Text, summary: Text, description: Text, subordinate: bool, assumes_expr: Option<Value>,
        categories: Vec<Text>, charm_user: Text, containers: Map<CharmContainer>, devices: Map<CharmDevice>,
        extra_bindings: Map<Text>, min_juju_version: Text, peers: Map<CharmRelation>, provides: Map<CharmRelation>,
        requires: Map<CharmRelation>, resources: Map<CharmResourceMeta>, storage: Map<CharmStorage>, tags: Vec<Text>,
        terms: Vec<Text>, deployment: Option<CharmDeployment>, payload_classes: Map<CharmPayloadClass>,
        series: Vec<Text>,
    }
    /// What an action does, and the JSON Schema of its parameters.
    struct CharmActionSpec { description: Text, params: Map<Value>, execution_group: Text, parallel: bool }
    /// A base that a charm runs on, with its architectures.
    struct CharmBase { architectures: Vec<Text>, channel: Text, name: Text }
    /// A workload container of a Kubernetes charm.
    struct CharmContainer { gid: Option<i64>, mounts: Vec<CharmMount>, resource: Text, uid: Option<i64> }
    /// A device that a charm asks for.
    struct CharmDevice {
        #[wire = "Name"] name: Text, #[wire = "Description"] description: Text, #[wire = "Type"] r#type: Text,
        #[wire = "CountMin"] count_min: i64, #[wire = "CountMax"] count_max: i64,
    }
    /// A resource as a charm declares it.
    struct CharmResourceMeta { name: Text, r#type: Text, path: Text, description: Text }
    /// A store as a charm declares it. `count_max` is -1 for no limit, and `minimum_size` is in MiB.
    struct CharmStorage {
        name: Text, description: Text, r#type: Text, shared: bool, read_only: bool, count_min: i64, count_max: i64,
        minimum_size: u64, location: Text, properties: Vec<Text>,
    }
    /// Where a store appears in a container.
    struct CharmMount { location: Text, storage: Text }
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
        name: Text, r#type: Text, path: Text, origin: Text, revision: i64, fingerprint: Bytes, size: i64, id: Text,
        pending_id: Text, application: Text, username: Text, timestamp: Option<Timestamp>, description: Text,
    }
}
