//! Applications and their units.

use crate::prelude::*;

facade! {
    /// The two ends of a new relation, each as `APPLICATION` or `APPLICATION:ENDPOINT`.
    struct AddRelation {
        /// Two of `APPLICATION` or `APPLICATION:ENDPOINT`.
        endpoints: Vec<Text>,
        /// For a cross-model relation behind NAT, the networks that this side's traffic appears to come from.
        via_cidrs: Vec<Text>,
    }
    /// How many units to add, and where.
    struct AddApplicationUnits {
        application: Text, num_units: i64,
        /// One for each unit, in order. Units beyond the list get new machines.
        placement: Vec<Placement>,
        /// Existing storage for the new unit. It can be set only when exactly one unit is added.
        attach_storage: Vec<StorageTag>,
        /// Juju 2.9 and 3.6 accept it and do not use it.
        policy: Option<Text>,
    }
    /// What `juju show-application` shows.
    struct ApplicationInfo {
        tag: ApplicationTag,
        /// `false` for a subordinate application.
        principal: bool,
        exposed: bool,
        /// Whether it stands for an offer of another model.
        remote: bool,
        life: Life, base: Base,
        /// The charm's channel, such as `14/stable`.
        channel: Text,
        /// The charm's name.
        charm: Text,
        constraints: Constraints,
        /// The name of the space for each endpoint. The empty key stands for the default.
        endpoint_bindings: Map<Text>,
        /// Who may reach each endpoint. The empty key stands for all endpoints.
        exposed_endpoints: Map<ExposedEndpoint>,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
    }
    /// An application's name, and optionally a branch.
    struct ApplicationGet {
        application: Text,
        /// Leave it empty for the model itself.
        branch: Text,
    }
    /// An offer to consume.
    struct ConsumeApplicationArg {
        /// The model that makes the offer.
        source_model_tag: ModelTag,
        offer_uuid: Text,
        /// Such as `ann/shop.db`: the model's owner, the model and the offer.
        offer_url: Text,
        offer_name: Text, application_description: Text,
        /// Its name in this model. `None` means the offer's name.
        application_alias: Option<Text>,
        endpoints: Vec<RemoteEndpoint>,
        /// How to reach the controller that hosts the offer.
        external_controller: Option<ExternalControllerInfo>,
        /// Proves to the offering controller that the user may consume the offer.
        macaroon: Option<Macaroon>,
        users: Vec<OfferUserDetails>,
        /// The name of the space that each endpoint is bound to.
        bindings: Map<Text>,
        spaces: Vec<RemoteSpace>,
    }
    /// A new application. Juju 2.9 and later need `charm_origin`, as `Charms::add_charm` returned it.
    struct ApplicationDeploy {
        application: Text,
        /// Such as `ch:amd64/postgresql-429`.
        charm_url: Text,
        /// The charm's channel, such as `14/stable`.
        channel: Text,
        num_units: i64,
        /// Options in YAML, under the application's name as the top key.
        config_yaml: Secret<Text>,
        constraints: Constraints,
        /// Skips checks of the charm's requirements, such as its `assumes` and its LXD profile.
        #[wire = "Force"] force: bool,
        /// Existing storage for the new unit. It can be set only when exactly one unit is added.
        attach_storage: Vec<StorageTag>,
        charm_origin: Option<CharmOrigin>,
        /// Options, with each value written as a string.
        config: Secret<Map<Text>>,
        /// By the name that the charm declares.
        devices: Map<DeviceConstraints>,
        /// The name of the space for each endpoint. The empty key stands for the default.
        endpoint_bindings: Map<Text>,
        /// One for each unit, in order. Units beyond the list get new machines.
        placement: Vec<Placement>,
        /// Juju 2.9 and 3.6 accept it and do not use it.
        policy: Option<Text>,
        /// The id from `Resources::add_pending_resources` for each resource, by name.
        resources: Map<Text>,
        /// By the name that the charm declares.
        storage: Map<StorageDirective>,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
    }
    /// Devices, such as GPUs, that each unit needs.
    struct DeviceConstraints {
        #[wire = "Attributes"] attributes: Map<Text>, #[wire = "Count"] count: i64,
        /// Such as `nvidia.com/gpu`.
        #[wire = "Type"] r#type: Text,
    }
    /// A new application, from a charm that the controller resolves and fetches by itself.
    struct DeployFromRepositoryArg {
        #[wire = "CharmName"] charm_name: Text,
        /// If empty, the charm's name is used.
        #[wire = "ApplicationName"] application_name: Text,
        /// The ids of existing storage, such as `data/0`, for a single new unit.
        #[wire = "AttachStorage"] attach_storage: Vec<Text>,
        /// Options in YAML, under the application's name as the top key.
        #[wire = "ConfigYAML"] config_yaml: Secret<Text>,
        #[wire = "Cons"] constraints: Constraints,
        /// By the name that the charm declares.
        #[wire = "Devices"] devices: Map<DeviceConstraints>,
        /// Resolves and checks everything, but deploys nothing.
        #[wire = "DryRun"] dry_run: bool,
        /// One for each unit, in order. Units beyond the list get new machines.
        #[wire = "Placement"] placement: Vec<Placement>,
        /// By the name that the charm declares.
        #[wire = "Storage", also = "storage"] storage: Map<StorageDirective>,
        /// Lets the application use the model's cloud credential.
        #[wire = "Trust"] trust: bool,
        /// `None` lets the controller choose one that the charm supports.
        base: Option<Base>,
        /// `None` means `stable`.
        channel: Option<Text>,
        /// The name of the space for each endpoint. The empty key stands for the default.
        endpoint_bindings: Map<Text>,
        /// Skips checks of the charm's requirements, such as its `assumes` and its LXD profile.
        force: Option<bool>,
        /// `None` means one.
        num_units: Option<i64>,
        /// For each resource by name, a revision number, or the name of a file that will be uploaded.
        resources: Map<Text>,
        /// `None` means the latest in the channel. A revision needs `channel` too.
        revision: Option<i64>,
    }
    /// The outcome of one deployment. It has failed if `errors` is not empty.
    struct DeployFromRepositoryResult {
        #[wire = "Errors"] errors: Vec<ServerError>, #[wire = "Info"] info: DeployFromRepositoryInfo,
        #[wire = "PendingResourceUploads"] pending_resource_uploads: Vec<PendingResourceUpload>,
    }
    /// The charm that the controller chose.
    struct DeployFromRepositoryInfo {
        /// Such as `amd64` or `arm64`.
        architecture: Text,
        /// The charm's channel, such as `14/stable`.
        channel: Text,
        /// The name of the new application.
        name: Text,
        revision: i64, base: Base,
        /// The channel that Charmhub took the charm from, which may not be the one asked for.
        effective_channel: Option<Text>,
    }
    /// A local resource that the client must now upload.
    struct PendingResourceUpload {
        #[wire = "Name"] name: Text,
        /// The path that the request gave for it.
        #[wire = "Filename"] filename: Text,
        /// `file` or `oci-image`.
        #[wire = "Type"] r#type: Text,
    }
    /// An application to remove.
    struct DestroyApplicationParams {
        application_tag: ApplicationTag,
        /// Carries on past errors, such as failed hooks.
        force: bool,
        /// `true` destroys attached storage. Otherwise it is detached, and stays in the model.
        destroy_storage: Option<bool>,
        /// Only says what would be removed.
        dry_run: Option<bool>,
        /// With `force`, how long each step may take before the next is forced. The default is a minute.
        max_wait: Option<Duration>,
    }
    /// What goes with an application.
    struct DestroyApplicationInfo {
        /// The storage that is destroyed with it.
        destroyed_storage: Vec<Entity<StorageTag>>,
        destroyed_units: Vec<Entity<UnitTag>>,
        /// The storage that is detached and stays in the model.
        detached_storage: Vec<Entity<StorageTag>>,
    }
    /// A remote application to remove.
    struct DestroyConsumedApplicationParams {
        application_tag: ApplicationTag,
        /// Carries on past errors, such as failed hooks.
        force: Option<bool>,
        /// With `force`, how long each step may take before the next is forced. The default is a minute.
        max_wait: Option<Duration>,
    }
    /// A relation to remove: by `endpoints` if there are any, or else by `relation_id`.
    struct DestroyRelation {
        /// Used only if `endpoints` is empty.
        relation_id: i64,
        /// Each as `APPLICATION` or `APPLICATION:ENDPOINT`.
        endpoints: Vec<Text>,
        /// Carries on past errors, such as failed hooks.
        force: Option<bool>,
        /// With `force`, how long each step may take before the next is forced. The default is a minute.
        max_wait: Option<Duration>,
    }
    /// What to expose. With no endpoint named, every opened port is exposed to everybody.
    struct ApplicationExpose {
        application: Text,
        /// Who may reach each endpoint. The empty key stands for all endpoints.
        exposed_endpoints: Map<ExposedEndpoint>,
    }
    /// An application's settings.
    struct ApplicationGetResults {
        application: Text,
        /// The charm's name.
        charm: Text,
        /// The charm's options, each with its value, default, source and description.
        config: Secret<Map<Value>>,
        constraints: Constraints, base: Base,
        /// The charm's channel, such as `14/stable`.
        channel: Text,
        /// Juju's own options for the application, such as `trust`.
        application_config: Map<Value>,
        /// The name of the space for each endpoint. The empty key stands for the default.
        endpoint_bindings: Map<Text>,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
    }
    /// A charm's URL and origin.
    struct CharmUrlOriginResult {
        /// Such as `ch:amd64/postgresql-429`.
        url: Text,
        charm_origin: CharmOrigin,
    }
    /// An application, and the watcher of its LXD profile.
    struct LxdProfileUpgradeMessages {
        application: Entity<ApplicationTag>,
        /// The id of a watcher that was started on the same socket.
        watcher_id: Text,
    }
    /// News of one unit's LXD profile.
    struct LxdProfileUpgradeMessagesResult { unit_name: Text, message: Text }
    /// Spaces by endpoint. The empty endpoint stands for the default.
    struct ApplicationMergeBindings {
        application_tag: ApplicationTag,
        /// The name of the space for each endpoint. The empty key stands for the default.
        bindings: Map<Text>,
        /// Binds an endpoint even if some of the application's machines are not in the space.
        force: bool,
    }
    /// The units whose failed hooks to clear, or `all` of them.
    struct UnitsResolved {
        /// Covers every unit of the model that is in error.
        all: Option<bool>,
        /// Runs the failed hook again. Otherwise the hook is skipped.
        retry: Option<bool>,
        tags: Entities,
    }
    /// A new number of units, as `scale`, or a difference, as `scale_change`.
    struct ScaleApplicationParams {
        application_tag: ApplicationTag,
        /// The number of units to have. Leave it 0 if `scale_change` is set.
        scale: i64,
        /// Juju 3.6 accepts it and does not use it.
        force: bool,
        /// Existing storage for the new unit. It can be set only when exactly one unit is added.
        attach_storage: Vec<StorageTag>,
        /// How many units to add, or if negative to remove.
        scale_change: Option<i64>,
    }
    /// How many units an application now should have.
    struct ScaleApplicationInfo { num_units: i64 }
    /// Options to set, with each value as text.
    struct ApplicationSet {
        application: Text,
        /// Leave it empty for the model itself.
        branch: Text,
        /// With each value written as a string.
        options: Secret<Map<Text>>,
    }
    /// Options to set, with each value as text.
    struct ApplicationConfigSet {
        application: Text,
        /// The name of a branch. Leave it empty for the model itself.
        generation: Text,
        /// Options, with each value written as a string.
        config: Secret<Map<Text>>,
    }
    /// The charm to refresh to, and what changes with it.
    struct ApplicationSetCharm {
        application: Text,
        /// The name of a branch. Leave it empty for the model itself.
        generation: Text,
        /// Such as `ch:amd64/postgresql-429`.
        charm_url: Text,
        /// The charm's channel, such as `14/stable`.
        channel: Text,
        /// Skips checks of the charm's requirements, such as its `assumes` and its LXD profile.
        force: bool,
        /// Also refreshes the units that are in error.
        force_units: bool,
        /// Accepts a charm that does not support the application's operating system.
        force_base: bool,
        charm_origin: Option<CharmOrigin>,
        /// Options to set with the refresh, with each value written as a string.
        config_settings: Secret<Map<Text>>,
        /// The same in YAML. If it is set, `config_settings` is ignored.
        config_settings_yaml: Option<Secret<Text>>,
        /// The name of the space for each endpoint. The empty key stands for the default.
        endpoint_bindings: Map<Text>,
        /// The id from `Resources::add_pending_resources` for each resource, by name.
        resource_ids: Map<Text>,
        /// Juju 4 renamed the key, so both spellings are sent.
        #[also = "storage-directives"] storage_constraints: Map<StorageConstraints>,
        /// Accepts a charm that does not support the application's operating system.
        force_series: bool,
    }
    /// The charm whose LXD profile an application should get.
    struct ApplicationSetCharmProfile {
        application: Text,
        /// Such as `ch:amd64/postgresql-429`.
        charm_url: Text,
    }
    /// Options to set, with each value as text or all as YAML.
    struct ConfigSet {
        application: Text,
        /// The name of a branch. Leave it empty for the model itself.
        generation: Text,
        /// Options, with each value written as a string.
        config: Secret<Map<Text>>,
        /// Options in YAML, under the application's name as the top key.
        config_yaml: Secret<Text>,
    }
    /// The credentials for one application's metrics.
    struct ApplicationMetricCredential { application: Text, metrics_credentials: Secret<Bytes> }
    /// A relation to suspend or resume, and why.
    struct RelationSuspendedArg { relation_id: i64, message: Text, suspended: bool }
    /// The endpoints to close. With none named, all are.
    struct ApplicationUnexpose {
        application: Text,
        /// If empty, the whole application is closed.
        exposed_endpoints: Vec<Text>,
    }
    /// What `juju show-unit` shows.
    struct UnitInfo {
        tag: UnitTag,
        /// The version of the software that the charm runs, as the charm reported it.
        workload_version: Text,
        /// Such as `80/tcp` or `8000-8080/tcp`.
        opened_ports: Vec<Text>,
        /// The URL of the charm that it runs.
        charm: Text,
        /// Its pod's address, on Kubernetes.
        address: Text,
        leader: bool, life: Life,
        /// The machine's id. Empty on Kubernetes.
        machine: Text,
        /// Kubernetes' id for it. Empty on machines.
        provider_id: Text,
        /// Empty until it is known.
        public_address: Text,
        relation_data: Vec<EndpointRelationData>,
    }
    /// What the other side of one relation has published.
    struct EndpointRelationData {
        relation_id: i64, endpoint: Text, cross_model: bool,
        /// The name of the endpoint on the other side.
        related_endpoint: Text,
        /// What the other application's leader has published.
        #[wire = "ApplicationData"] application_data: Secret<Map<Value>>,
        /// By unit name.
        unit_relation_data: Map<RelationData>,
    }
    /// What one unit has published in a relation.
    struct RelationData {
        /// Whether the unit has joined the relation.
        #[wire = "InScope"] in_scope: bool,
        #[wire = "UnitData"] unit_data: Secret<Map<Value>>,
    }
    /// Options to put back to their defaults.
    struct ApplicationUnset {
        application: Text,
        /// Leave it empty for the model itself.
        branch: Text,
        /// The names of the options.
        options: Vec<Text>,
    }
    /// Changes to an application. What is not set stays as it is.
    struct ApplicationUpdate {
        application: Text,
        /// Juju 2.9 refuses it. Use `Application::set_charm`.
        charm_url: Text,
        /// With `charm_url`, also refreshes the units that are in error.
        force_charm_url: bool,
        /// Accepts a charm that does not support the application's operating system.
        force_series: bool,
        /// With `charm_url`, accepts a charm whose LXD profile fails validation.
        force: bool,
        /// Options in YAML, under the application's name as the top key.
        settings_yaml: Secret<Text>,
        /// The name of a branch. Leave it empty for the model itself.
        generation: Text,
        constraints: Option<Constraints>,
        /// The controller adds units to keep at least this many.
        min_units: Option<i64>,
        /// Options, with each value written as a string.
        settings: Secret<Map<Text>>,
    }
    /// New storage directives for an application, by the charm's name for each store.
    struct ApplicationStorageUpdate { application_tag: ApplicationTag, storage_constraints: Map<StorageConstraints> }
    /// A unit to remove.
    struct DestroyUnitParams {
        unit_tag: UnitTag,
        /// `true` destroys attached storage. Otherwise it is detached, and stays in the model.
        destroy_storage: Option<bool>,
        /// Only says what would be removed.
        dry_run: Option<bool>,
        /// Carries on past errors, such as failed hooks.
        force: Option<bool>,
        /// With `force`, how long each step may take before the next is forced. The default is a minute.
        max_wait: Option<Duration>,
    }
    /// What becomes of a unit's storage.
    struct DestroyUnitInfo {
        /// The storage that is destroyed with it.
        destroyed_storage: Vec<Entity<StorageTag>>,
        /// The storage that is detached and stays in the model.
        detached_storage: Vec<Entity<StorageTag>>,
    }
    /// A workload that a unit has registered.
    struct Payload {
        /// The name that the charm declares for this kind of payload.
        class: Text,
        /// The runtime, such as `docker`.
        r#type: Text,
        /// The runtime's own id for it.
        id: Text,
        status: Text, labels: Vec<Text>, unit: UnitTag, machine: MachineTag,
    }
}
