//! Charms, what they declare, and bundles of them.

use crate::prelude::*;

facade! {
    struct CharmRelation { name: Text, role: Text, interface: Text, optional: bool, limit: i64, scope: Text }
    struct Base { name: Text, channel: Text }
    struct CharmOrigin {
        source: Text, r#type: Text, id: Text, architecture: Option<Text>, base: Base, branch: Option<Text>,
        hash: Option<Text>, instance_key: Option<Text>, revision: Option<i64>, risk: Option<Text>, track: Option<Text>,
        channel: Option<Text>, os: Option<Text>, series: Option<Text>,
    }
    struct BundleChangesParams { yaml: Text, #[wire = "bundleURL"] bundle_url: Text }
    struct BundleChangesResults { changes: Vec<BundleChange>, errors: Vec<Text> }
    struct BundleChange { id: Text, method: Text, args: Vec<Value>, requires: Vec<Text> }
    struct CharmOption { r#type: Text, default: Value, description: Text }
    struct CharmInfo {
        revision: i64, url: Text, config: Map<CharmOption>, actions: Option<CharmActions>,
        lxd_profile: Option<CharmLxdProfile>, manifest: Option<CharmManifest>, meta: Option<CharmMeta>, version: Text,
        metrics: Option<CharmMetrics>,
    }
    struct CharmActions { specs: Map<CharmActionSpec> }
    struct CharmLxdProfile { config: Map<Text>, description: Text, devices: Map<Map<Text>> }
    struct CharmManifest { bases: Vec<CharmBase> }
    struct CharmMeta {
        name: Text, summary: Text, description: Text, subordinate: bool, assumes_expr: Option<Value>,
        categories: Vec<Text>, charm_user: Text, containers: Map<CharmContainer>, devices: Map<CharmDevice>,
        extra_bindings: Map<Text>, min_juju_version: Text, peers: Map<CharmRelation>, provides: Map<CharmRelation>,
        requires: Map<CharmRelation>, resources: Map<CharmResourceMeta>, storage: Map<CharmStorage>, tags: Vec<Text>,
        terms: Vec<Text>, deployment: Option<CharmDeployment>, payload_classes: Map<CharmPayloadClass>,
        series: Vec<Text>,
    }
    struct CharmActionSpec { description: Text, params: Map<Value>, execution_group: Text, parallel: bool }
    struct CharmBase { architectures: Vec<Text>, channel: Text, name: Text }
    struct CharmContainer { gid: Option<i64>, mounts: Vec<CharmMount>, resource: Text, uid: Option<i64> }
    struct CharmDevice {
        #[wire = "Name"] name: Text, #[wire = "Description"] description: Text, #[wire = "Type"] r#type: Text,
        #[wire = "CountMin"] count_min: i64, #[wire = "CountMax"] count_max: i64,
    }
    struct CharmResourceMeta { name: Text, r#type: Text, path: Text, description: Text }
    struct CharmStorage {
        name: Text, description: Text, r#type: Text, shared: bool, read_only: bool, count_min: i64, count_max: i64,
        minimum_size: u64, location: Text, properties: Vec<Text>,
    }
    struct CharmMount { location: Text, storage: Text }
    struct CharmDeployment { r#type: Text, mode: Text, service: Text, min_version: Text }
    struct CharmPayloadClass { name: Text, r#type: Text }
    struct CharmMetrics { metrics: Map<CharmMetric>, plan: CharmPlan }
    struct CharmMetric { r#type: Text, description: Text }
    struct CharmPlan { required: bool }
    struct Resource {
        name: Text, r#type: Text, path: Text, origin: Text, revision: i64, fingerprint: Bytes, size: i64, id: Text,
        pending_id: Text, application: Text, username: Text, timestamp: Option<Timestamp>, description: Text,
    }
}
