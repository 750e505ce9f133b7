//! Applications and their units.

use crate::prelude::*;

facade! {
    /// The two ends of a new relation, each as `APPLICATION` or `APPLICATION:ENDPOINT`.
    struct AddRelation { endpoints: Vec<Text>, via_cidrs: Vec<Text> }
    /// How many units to add, and where.
    struct AddApplicationUnits {
        application: Text, num_units: i64, placement: Vec<Placement>, attach_storage: Vec<StorageTag>,
        policy: Option<Text>,
    }
    /// What `juju show-application` shows.
    struct ApplicationInfo {
        tag: ApplicationTag, principal: bool, exposed: bool, remote: bool, life: Life, base: Base, channel: Text,
        charm: Text, constraints: Constraints, endpoint_bindings: Map<Text>, exposed_endpoints: Map<ExposedEndpoint>,
        series: Text,
    }
    /// An application's name, and optionally a branch.
    struct ApplicationGet { application: Text, branch: Text }
    /// An offer to consume. `application_alias` is its name in this model.
    struct ConsumeApplicationArg {
        source_model_tag: ModelTag, offer_uuid: Text, offer_url: Text, offer_name: Text, application_description: Text,
        application_alias: Option<Text>, endpoints: Vec<RemoteEndpoint>,
        external_controller: Option<ExternalControllerInfo>, macaroon: Option<Macaroon>, users: Vec<OfferUserDetails>,
        bindings: Map<Text>, spaces: Vec<RemoteSpace>,
    }
    /// A new application. Juju 2.9 and later need `charm_origin`, as `Charms::add_charm` gave it.
    struct ApplicationDeploy {
        application: Text, charm_url: Text, channel: Text, num_units: i64, config_yaml: Secret<Text>,
        constraints: Constraints, #[wire = "Force"] force: bool, attach_storage: Vec<StorageTag>,
        charm_origin: Option<CharmOrigin>, config: Secret<Map<Text>>, devices: Map<DeviceConstraints>,
        endpoint_bindings: Map<Text>, placement: Vec<Placement>, policy: Option<Text>, resources: Map<Text>,
        storage: Map<StorageDirective>, series: Text,
    }
    /// Devices, such as GPUs, that each unit needs.
    struct DeviceConstraints {
        #[wire = "Attributes"] attributes: Map<Text>, #[wire = "Count"] count: i64, #[wire = "Type"] r#type: Text,
    }
    /// A new application, from a charm that the controller resolves and fetches by itself.
    struct DeployFromRepositoryArg {
        #[wire = "CharmName"] charm_name: Text, #[wire = "ApplicationName"] application_name: Text,
        #[wire = "AttachStorage"] attach_storage: Vec<Text>, #[wire = "ConfigYAML"] config_yaml: Secret<Text>,
        #[wire = "Cons"] constraints: Constraints, #[wire = "Devices"] devices: Map<DeviceConstraints>,
        #[wire = "DryRun"] dry_run: bool, #[wire = "Placement"] placement: Vec<Placement>,
        #[wire = "Storage", also = "storage"] storage: Map<StorageDirective>, #[wire = "Trust"] trust: bool,
        base: Option<Base>, channel: Option<Text>, endpoint_bindings: Map<Text>, force: Option<bool>,
        /// `None` means one.
        num_units: Option<i64>,
        resources: Map<Text>, revision: Option<i64>,
    }
    /// The outcome of one deployment. It has failed if `errors` is not empty.
    struct DeployFromRepositoryResult {
        #[wire = "Errors"] errors: Vec<ServerError>, #[wire = "Info"] info: DeployFromRepositoryInfo,
        #[wire = "PendingResourceUploads"] pending_resource_uploads: Vec<PendingResourceUpload>,
    }
    /// The charm that the controller chose.
    struct DeployFromRepositoryInfo {
        architecture: Text, channel: Text, name: Text, revision: i64, base: Base, effective_channel: Option<Text>,
    }
    /// A local resource that the client must now upload.
    struct PendingResourceUpload {
        #[wire = "Name"] name: Text, #[wire = "Filename"] filename: Text, #[wire = "Type"] r#type: Text,
    }
    /// An application to remove. `max_wait` is how long `force` waits at each step.
    struct DestroyApplicationParams {
        application_tag: ApplicationTag, force: bool, destroy_storage: Option<bool>, dry_run: Option<bool>,
        max_wait: Option<Duration>,
    }
    /// What goes with an application.
    struct DestroyApplicationInfo {
        destroyed_storage: Vec<Entity<StorageTag>>, destroyed_units: Vec<Entity<UnitTag>>,
        detached_storage: Vec<Entity<StorageTag>>,
    }
    /// A remote application to remove.
    struct DestroyConsumedApplicationParams {
        application_tag: ApplicationTag, force: Option<bool>, max_wait: Option<Duration>,
    }
    /// A relation to remove: by `endpoints` if there are any, or else by `relation_id`.
    struct DestroyRelation { relation_id: i64, endpoints: Vec<Text>, force: Option<bool>, max_wait: Option<Duration> }
    /// What to expose. With no endpoint named, every opened port is exposed to everybody.
    struct ApplicationExpose { application: Text, exposed_endpoints: Map<ExposedEndpoint> }
    /// An application's settings. `config` has the charm's options, and `application_config` Juju's own.
    struct ApplicationGetResults {
        application: Text, charm: Text, config: Secret<Map<Value>>, constraints: Constraints, base: Base, channel: Text,
        application_config: Map<Value>, endpoint_bindings: Map<Text>, series: Text,
    }
    /// A charm's URL and origin.
    struct CharmUrlOriginResult { url: Text, charm_origin: CharmOrigin }
    /// An application, and the watcher of its LXD profile.
    struct LxdProfileUpgradeMessages { application: Entity<ApplicationTag>, watcher_id: Text }
    /// News of one unit's LXD profile.
    struct LxdProfileUpgradeMessagesResult { unit_name: Text, message: Text }
    /// Spaces by endpoint. The empty endpoint stands for the default.
    struct ApplicationMergeBindings { application_tag: ApplicationTag, bindings: Map<Text>, force: bool }
    /// The units whose failed hooks to clear, or `all` of them.
    struct UnitsResolved { all: Option<bool>, retry: Option<bool>, tags: Entities }
    /// A new number of units, as `scale`, or a difference, as `scale_change`.
    struct ScaleApplicationParams {
        application_tag: ApplicationTag, scale: i64, force: bool, attach_storage: Vec<StorageTag>,
        scale_change: Option<i64>,
    }
    /// How many units an application now should have.
    struct ScaleApplicationInfo { num_units: i64 }
    /// Options to set, with each value as text.
    struct ApplicationSet { application: Text, branch: Text, options: Secret<Map<Text>> }
    /// Options to set, with each value as text. `generation` names a branch.
    struct ApplicationConfigSet { application: Text, generation: Text, config: Secret<Map<Text>> }
    /// The charm to refresh to, and what changes with it. `generation` names a branch.
    struct ApplicationSetCharm {
        application: Text, generation: Text, charm_url: Text, channel: Text, force: bool, force_units: bool,
        force_base: bool, charm_origin: Option<CharmOrigin>, config_settings: Secret<Map<Text>>,
        config_settings_yaml: Option<Secret<Text>>, endpoint_bindings: Map<Text>, resource_ids: Map<Text>,
        /// Juju 4 renamed the key, so both spellings are sent.
        #[also = "storage-directives"] storage_constraints: Map<StorageConstraints>,
        force_series: bool,
    }
    /// The charm whose LXD profile an application should get.
    struct ApplicationSetCharmProfile { application: Text, charm_url: Text }
    /// Options to set, with each value as text or all as YAML. `generation` names a branch.
    struct ConfigSet { application: Text, generation: Text, config: Secret<Map<Text>>, config_yaml: Secret<Text> }
    /// The credentials for one application's metrics.
    struct ApplicationMetricCredential { application: Text, metrics_credentials: Secret<Bytes> }
    /// A relation to suspend or resume, and why.
    struct RelationSuspendedArg { relation_id: i64, message: Text, suspended: bool }
    /// The endpoints to close. With none named, all are.
    struct ApplicationUnexpose { application: Text, exposed_endpoints: Vec<Text> }
    /// What `juju show-unit` shows.
    struct UnitInfo {
        tag: UnitTag, workload_version: Text, opened_ports: Vec<Text>, charm: Text, address: Text, leader: bool,
        life: Life, machine: Text, provider_id: Text, public_address: Text, relation_data: Vec<EndpointRelationData>,
    }
    /// What the other side of one relation has published.
    struct EndpointRelationData {
        relation_id: i64, endpoint: Text, cross_model: bool, related_endpoint: Text,
        #[wire = "ApplicationData"] application_data: Secret<Map<Value>>, unit_relation_data: Map<RelationData>,
    }
    /// What one unit has published in a relation.
    struct RelationData { #[wire = "InScope"] in_scope: bool, #[wire = "UnitData"] unit_data: Secret<Map<Value>> }
    /// Options to put back to their defaults.
    struct ApplicationUnset { application: Text, branch: Text, options: Vec<Text> }
    /// Changes to an application. What is not set stays as it is.
    struct ApplicationUpdate {
        application: Text, charm_url: Text, force_charm_url: bool, force_series: bool, force: bool,
        settings_yaml: Secret<Text>, generation: Text, constraints: Option<Constraints>, min_units: Option<i64>,
        settings: Secret<Map<Text>>,
    }
    /// New storage directives for an application, by the charm's name for each store.
    struct ApplicationStorageUpdate { application_tag: ApplicationTag, storage_constraints: Map<StorageConstraints> }
    /// A unit to remove. `max_wait` is how long `force` waits at each step.
    struct DestroyUnitParams {
        unit_tag: UnitTag, destroy_storage: Option<bool>, dry_run: Option<bool>, force: Option<bool>,
        max_wait: Option<Duration>,
    }
    /// What becomes of a unit's storage.
    struct DestroyUnitInfo { destroyed_storage: Vec<Entity<StorageTag>>, detached_storage: Vec<Entity<StorageTag>> }
    /// A workload that a unit has registered.
    struct Payload {
        class: Text, r#type: Text, id: Text, status: Text, labels: Vec<Text>, unit: UnitTag, machine: MachineTag,
    }
}
