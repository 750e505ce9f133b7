use crate::prelude::*;

facade! {
    /// Everything that a unit's agent needs to run hooks and actions.
    pub Uniter: model;

    v4 {
        /// The controller's addresses, as `host:port`.
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        /// The addresses of each node of the controller.
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        /// How far each action has come, which shows whether it is being aborted.
        read bulk fn action_status(entities: [Entity]) -> [result: Text];
        /// The name and parameters of each action that the caller is to run.
        read bulk fn actions(entities: [Entity]) -> [ActionResult];
        /// Stores the metrics that units have collected, until they are sent on.
        bulk fn add_metric_batches(batches: [MetricBatchParam]) -> [()];
        /// Adds storage to units, as the hook tool `storage-add` does.
        bulk fn add_unit_storage(storages: [StorageAddParams]) -> [()];
        /// The port ranges that are open on each machine, each with its unit.
        read bulk fn all_machine_ports(entities: [Entity]) -> [ports: Vec<MachinePortRange>];
        /// The status of each unit's application and of all its units. Only the leader may ask.
        read bulk fn application_status(entities: [Entity]) -> [ApplicationStatusResult];
        /// The machine that each unit is placed on. One without a machine fails with `not assigned`.
        read bulk fn assigned_machine(entities: [Entity]) -> [result: MachineTag];
        /// The zone of the cloud that each unit runs in.
        read bulk fn availability_zone(entities: [Entity]) -> [result: Text];
        /// Records that each action has started.
        bulk fn begin_actions(entities: [Entity]) -> [()];
        /// The checksum that each charm's archive must have, in hexadecimal.
        read bulk fn charm_archive_sha256(urls: [CharmUrl]) -> [result: Text];
        /// A number for each unit or application that grows when its charm or resources change.
        read bulk fn charm_modified_version(entities: [Entity]) -> [result: i64];
        /// The charm that each unit or application runs and, for an application, whether its refresh was forced.
        #[wire = "CharmURL"]
        read bulk fn charm_url(entities: [Entity]) -> [StringBoolResult];
        /// Records that each unit has acted on `juju resolved`.
        bulk fn clear_resolved(entities: [Entity]) -> [()];
        /// Closes port ranges that units had opened.
        bulk fn close_ports(entities: [EntityPortRange]) -> [()];
        /// The model's cloud, region and credential, for an application that is trusted with them.
        read fn cloud_spec() -> result: CloudSpec;
        /// The charm's options as each unit sees them, defaults included.
        read bulk fn config_settings(entities: [Entity]) -> [settings: Secret<Map<Value>>];
        /// The name, UUID and type of this connection's model.
        read fn current_model() -> Result<ModelResult>;
        /// Starts removing each unit.
        bulk fn destroy(entities: [Entity]) -> [()];
        /// Starts removing the subordinates of each unit.
        bulk fn destroy_all_subordinates(entities: [Entity]) -> [()];
        /// Starts detaching all of each unit's storage.
        bulk fn destroy_unit_storage_attachments(entities: [Entity]) -> [()];
        /// Moves each entity's life on to dead.
        bulk fn ensure_dead(entities: [Entity]) -> [()];
        /// Makes each unit a member of a relation, so that the other side sees it join.
        bulk fn enter_scope(relation_units: [RelationUnit]) -> [()];
        /// Records each action's final status, output and message.
        bulk fn finish_actions(results: [ActionExecutionResult]) -> [()];
        /// The colour and message of each unit's meter.
        read bulk fn get_meter_status(entities: [Entity]) -> [MeterStatusResult];
        /// The unit that each subordinate is attached to, if it is a subordinate.
        read bulk fn get_principal(entities: [Entity]) -> [PrincipalResult];
        /// The units and relations that each unit's application is meant to have, as the hook tool `goal-state` shows.
        read bulk fn goal_states(entities: [Entity]) -> [result: GoalState];
        /// Whether any subordinate unit is attached to each unit.
        read bulk fn has_subordinates(entities: [Entity]) -> [result: bool];
        /// The relations that each unit is a member of. `relations_status` replaced it.
        read bulk fn joined_relations(entities: [Entity]) -> [result: Vec<RelationTag>];
        /// Takes each unit out of a relation, so that the other side sees it depart.
        bulk fn leave_scope(relation_units: [RelationUnit]) -> [()];
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// Appends a line to each running action's log.
        bulk fn log_actions_messages(messages: [EntityString]) -> [()];
        /// Changes keys of an application's leader settings. Only the leader may.
        bulk fn merge(params: [MergeLeadershipSettingsParam]) -> [()];
        /// The configuration of this connection's model.
        read fn model_config() -> config: ConfigMap;
        /// The UUID of this connection's model.
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        /// The addresses that each unit has for one endpoint. `network_info` replaced it.
        read bulk fn network_config(args: [UnitNetworkConfig]) -> [info: Vec<NetworkConfig>];
        /// Opens port ranges for units.
        bulk fn open_ports(entities: [EntityPortRange]) -> [()];
        /// The address at which each unit is reached from inside its cloud.
        read bulk fn private_address(entities: [Entity]) -> [result: Text];
        /// The type of the model's cloud, such as `ec2` or `lxd`.
        read fn provider_type() -> result: Text;
        /// The address at which each unit is reached from outside its cloud.
        read bulk fn public_address(entities: [Entity]) -> [result: Text];
        /// The leader settings of each application, which any of its units may read.
        read bulk fn read(entities: [Entity]) -> [settings: Secret<Map<Text>>];
        /// The data that a unit on the other side of each relation has published.
        read bulk fn read_remote_settings(relation_unit_pairs: [RelationUnitPair]) -> [settings: Secret<Map<Text>>];
        /// The data that each of the caller's units has published in a relation.
        read bulk fn read_settings(relation_units: [RelationUnit]) -> [settings: Secret<Map<Text>>];
        /// Each unit's current life, and whether its error has been marked as resolved.
        #[error = "Error"]
        read bulk fn refresh(entities: [Entity]) -> "Results": [UnitRefreshResult];
        /// `relation` before version 20, which returns only the name of the other application.
        #[wire = "Relation"]
        read bulk fn relation_with_name(relation_units: [RelationUnit]) -> [RelationResultWithName];
        /// `relation_by_id` before version 20, which returns only the name of the other application.
        #[wire = "RelationById"]
        read bulk fn relation_by_id_with_name(relation_ids: [i64]) -> [RelationResultWithName];
        /// Each unit's relations, with whether it has joined them and whether they are suspended.
        read bulk fn relations_status(entities: [Entity]) -> [results: Vec<RelationUnitStatus>];
        /// Deletes attachments between storage and units, once their hooks have run.
        bulk fn remove_storage_attachments(ids: [StorageAttachmentId]) -> [()];
        /// Deletes the record of each entity's change of LXD profile.
        bulk fn remove_upgrade_charm_profile_data(entities: [Entity]) -> [()];
        /// Asks each machine's agent to reboot it.
        bulk fn request_reboot(entities: [Entity]) -> [()];
        /// Whether `juju resolved` was run for each unit, and whether the failed hook is to run again.
        read bulk fn resolved(entities: [Entity]) -> [mode: Text];
        /// Sets the status of each unit's agent, as distinct from its workload.
        bulk fn set_agent_status(entities: [EntityStatusArgs]) -> [()];
        /// Sets the status of each unit's application. Only the leader may.
        bulk fn set_application_status(entities: [EntityStatusArgs]) -> [()];
        /// Records which charm each unit now runs.
        #[wire = "SetCharmURL"]
        bulk fn set_charm_url(entities: [EntityCharmUrl]) -> [()];
        /// Sets each relation's status, such as `joined` or `suspended`.
        bulk fn set_relation_status(args: [RelationStatusArg]) -> [()];
        /// An older name for `set_agent_status`.
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        /// Sets the status of each unit's workload, as the hook tool `status-set` does.
        bulk fn set_unit_status(entities: [EntityStatusArgs]) -> [()];
        /// Records how far each unit has come in an upgrade of its machine's operating system.
        bulk fn set_upgrade_series_unit_status(params: [UpgradeSeriesStatusParam]) -> [()];
        /// Records the version of the software that each unit runs, for the status to show.
        bulk fn set_workload_version(entities: [EntityWorkloadVersion]) -> [()];
        /// Whether each attachment between storage and a unit is alive, dying or dead.
        read bulk fn storage_attachment_life(ids: [StorageAttachmentId]) -> [life: Life];
        /// The kind and the path of each unit's storage.
        read bulk fn storage_attachments(ids: [StorageAttachmentId]) -> [result: StorageAttachment];
        /// The status of each unit's workload.
        read bulk fn unit_status(entities: [Entity]) -> [StatusResult];
        /// Which storage is attached to each unit.
        read bulk fn unit_storage_attachments(entities: [Entity]) -> [result: StorageAttachmentIds];
        /// Publishes each unit's current addresses in its relations.
        bulk fn update_network_info(entities: [Entity]) -> [()];
        /// Changes keys of the data that units publish in relations. An empty value deletes its key.
        bulk fn update_settings(relation_units: [RelationUnitSettings]) -> [()];
        /// How far each unit has come in an upgrade of its machine's operating system.
        read bulk fn upgrade_series_unit_status(entities: [Entity]) -> [UpgradeSeriesStatusResult];
        /// Signals when each entity changes.
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when the controller's addresses change.
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        /// Follows the ids of the actions that are queued for each receiver.
        bulk watch fn watch_action_notifications(entities: [Entity]) -> [StringsWatcher];
        /// Follows the keys of each application's relations as they come, die and go.
        bulk watch fn watch_application_relations(entities: [Entity]) -> [StringsWatcher];
        /// Signals when the charm's options change for each unit.
        bulk watch fn watch_config_settings(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when the model's configuration changes.
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
        /// Follows how a change of an application's LXD profile is going on each machine.
        #[wire = "WatchLXDProfileUpgradeNotifications"]
        bulk watch fn watch_lxd_profile_upgrade_notifications(LxdProfileUpgrade) -> [StringsWatcher];
        /// Signals when each application's leader settings change.
        bulk watch fn watch_leadership_settings(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when each unit's meter status changes.
        bulk watch fn watch_meter_status(entities: [Entity]) -> [NotifyWatcher];
        /// Follows the units that join, change in and leave each relation.
        bulk watch fn watch_relation_units(relation_units: [RelationUnit]) -> [RelationUnitsWatcher];
        /// Signals when each attachment between storage and a unit changes.
        bulk watch fn watch_storage_attachments(ids: [StorageAttachmentId]) -> [NotifyWatcher];
        /// Signals when the application's own options, such as `trust`, change for each unit.
        bulk watch fn watch_trust_config_settings(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when each unit's addresses change.
        bulk watch fn watch_unit_addresses(entities: [Entity]) -> [NotifyWatcher];
        /// Follows how a change of each unit's LXD profile is going.
        #[wire = "WatchUnitLXDProfileUpgradeNotifications"]
        bulk watch fn watch_unit_lxd_profile_upgrade_notifications(entities: [Entity]) -> [StringsWatcher];
        /// Follows the ids of each unit's storage as it is attached and detached.
        bulk watch fn watch_unit_storage_attachments(entities: [Entity]) -> [StringsWatcher];
        /// Signals each step of an upgrade of the machine's operating system.
        bulk watch fn watch_upgrade_series_notifications(entities: [Entity]) -> [NotifyWatcher];
        /// The version of the software that each unit runs, as its charm reported it.
        read bulk fn workload_version(entities: [Entity]) -> [result: Text];
    }
    v5: v4 {
        remove network_config, watch_application_relations;
        /// `network_info` before version 7, which returns only the addresses to bind to.
        #[wire = "NetworkInfo"]
        read fn network_info_without_subnets(NetworkInfoParams) -> results: Map<BindAddressesResult>;
        /// The model's level of support.
        #[wire = "SLALevel"]
        read fn sla_level() -> result: Text;
        /// Follows the keys of the relations that concern each unit, as they come, die and go.
        bulk watch fn watch_unit_relations(entities: [Entity]) -> [StringsWatcher];
    }
    v6: v5 {}
    v7: v6 {
        remove joined_relations, network_info_without_subnets;
        /// A unit's interfaces and its ingress and egress addresses, by endpoint, as the hook tool `network-get` shows.
        read fn network_info(NetworkInfoParams) -> results: Map<NetworkInfoResult>;
    }
    v8: v7 {
        /// Stores the YAML that describes each application's pods.
        bulk fn set_pod_spec(specs: [EntityString]) -> [()];
    }
    v9: v8 {
        remove watch_config_settings, watch_trust_config_settings, watch_unit_addresses;
        /// Follows a hash of the charm's options for each unit, so that a restart can tell whether they changed.
        bulk watch fn watch_config_settings_hash(entities: [Entity]) -> [StringsWatcher];
        /// Follows a hash of the application's own options, such as `trust`, for each unit.
        bulk watch fn watch_trust_config_settings_hash(entities: [Entity]) -> [StringsWatcher];
        /// Follows a hash of each unit's addresses, so that a restart can tell whether they changed.
        bulk watch fn watch_unit_addresses_hash(entities: [Entity]) -> [StringsWatcher];
    }
    v10: v9 {}
    v11: v10 {
        /// The version of the cloud's own API, where the cloud reports one, as Kubernetes does.
        #[wire = "CloudAPIVersion"]
        read fn cloud_api_version() -> result: Text;
    }
    v12: v11 {
        remove remove_upgrade_charm_profile_data, watch_lxd_profile_upgrade_notifications,
            watch_unit_lxd_profile_upgrade_notifications;
    }
    v13: v12 { change update_settings { + application_settings } }
    v14: v13 {
        /// The YAML that describes each application's pods.
        read bulk fn get_pod_spec(entities: [Entity]) -> [result: Secret<Text>];
    }
    v15: v14 {
        remove set_pod_spec;
        /// Applies all that a successful hook changed, such as relation data, ports and secrets, in one transaction.
        bulk fn commit_hook_changes(args: [CommitHookChangesArg]) -> [()];
        /// The Kubernetes manifests that each application's charm set in place of a pod spec.
        read bulk fn get_raw_k8s_spec(entities: [Entity]) -> [result: Secret<Text>];
        /// The data that the caller's application has published in a relation, for its leader.
        read fn read_local_application_settings(RelationUnit) -> settings: Secret<Map<Text>>;
        /// Stores what each unit's charm and agent must remember across restarts.
        bulk fn set_state(args: [SetUnitStateArg]) -> [()];
        /// What each unit's charm and agent stored with `set_state`.
        read bulk fn state(entities: [Entity]) -> [UnitStateResult];
    }
    v16: v15 {
        /// Whether each unit runs in an LXD instance, where a charm's profile can take effect.
        #[wire = "CanApplyLXDProfile"]
        read bulk fn can_apply_lxd_profile(entities: [Entity]) -> [result: bool];
        /// The name of the charm's LXD profile that each unit's machine has now.
        #[wire = "LXDProfileName"]
        read bulk fn lxd_profile_name(entities: [Entity]) -> [result: Text];
        /// Whether each charm comes with an LXD profile.
        #[wire = "LXDProfileRequired"]
        read bulk fn lxd_profile_required(urls: [CharmUrl]) -> [result: bool];
        /// Signals when the instance of each unit's machine changes, as it does with a new LXD profile.
        bulk watch fn watch_instance_data(entities: [Entity]) -> [NotifyWatcher];
        change commit_hook_changes { close_ports.endpoint since "2.9.45", open_ports.endpoint since "2.9.45" }
    }
    v17: v16 {
        /// The port ranges that are open on each machine, by unit and endpoint.
        read bulk fn opened_machine_port_ranges_by_endpoint(entities: [Entity])
            -> [unit_port_ranges: Map<Vec<OpenUnitPortRangesByEndpoint>, UnitTag>];
    }
    v18: v17 {
        /// Reserves URIs for secrets that a hook will create.
        #[wire = "CreateSecretURIs"]
        bulk fn create_secret_uris(count: i64) -> [result: Text];
        /// Creates secrets that a unit or its application owns, and returns their URIs.
        bulk fn create_secrets(args: [CreateSecretArg]) -> [result: Text];
        /// The latest revision of each secret that a consumer reads, with the consumer's label for it.
        read bulk fn get_consumer_secrets_revision_info(GetSecretConsumerInfoArgs) -> [SecretConsumerInfoResult];
        /// How the caller reaches the model's secret backends. `get_secret_backend_configs` replaced it.
        fn get_secret_backend_config() -> SecretBackendConfigResults;
        /// How the caller reaches each secret backend, with credentials limited to what it may use.
        fn get_secret_backend_configs(SecretBackendArgs) -> SecretBackendConfigResults;
        /// Each secret's content, or the backend and reference with which to fetch it.
        bulk fn get_secret_content_info(args: [GetSecretContentArg]) -> [SecretContentResult];
        /// The secrets that the caller owns, without their content.
        read fn get_secret_metadata() -> results: Vec<SecretDetails>;
        /// The content of some revisions of a secret, or the backend and reference for each.
        bulk fn get_secret_revision_content_info(SecretRevisionArg) -> [SecretContentResult];
        /// How the caller reaches the model's secret backend, as Juju 3.0's agents ask for it.
        fn get_secret_store_config() -> SecretBackendConfig;
        /// The port ranges that an application has opened, by endpoint.
        read bulk fn opened_application_port_ranges_by_endpoint(tag: Tag)
            -> [application_port_ranges: Vec<ApplicationOpenedPorts>];
        /// The port ranges that the calling unit has opened, by endpoint.
        read bulk fn opened_port_ranges_by_endpoint()
            -> [unit_port_ranges: Map<Vec<OpenUnitPortRangesByEndpoint>, UnitTag>];
        /// The revision numbers of secrets that a unit or its application owns.
        read bulk fn owned_secret_revisions(SecretRevisionArgs) -> [SecretRevisionIdsResult];
        /// Deletes secrets, or some of their revisions.
        bulk fn remove_secrets(args: [DeleteSecretArg]) -> [()];
        /// Lets units or applications read secrets, for as long as a relation or another scope lasts.
        bulk fn secrets_grant(args: [GrantRevokeSecretArg]) -> [()];
        /// Stops units or applications from reading secrets.
        bulk fn secrets_revoke(args: [GrantRevokeSecretArg]) -> [()];
        /// Records that the rotation hook of each secret has run, which schedules the next.
        bulk fn secrets_rotated(args: [SecretRotatedArg]) -> [()];
        /// The URI and revision numbers of every secret that a unit owns.
        read bulk fn unit_owned_secrets_and_revisions(tag: Tag) -> [SecretRevisionIdsResult];
        /// Changes secrets' content or metadata. New content makes a new revision.
        bulk fn update_secrets(args: [UpdateSecretArg]) -> [()];
        /// Follows the URIs of the secrets that each consumer reads, as they get new revisions.
        bulk watch fn watch_consumed_secrets_changes(entities: [Entity]) -> [StringsWatcher];
        /// Follows the owners' secrets and revisions as they are deleted.
        watch fn watch_deleted(entities: [Entity]) -> StringsWatcher;
        /// Follows the owners' secrets that were deleted, and their revisions that nobody reads any more.
        watch fn watch_obsolete(entities: [Entity]) -> StringsWatcher;
        /// Follows when the revisions of the owners' secrets expire.
        watch fn watch_secret_revisions_expiry_changes(entities: [Entity]) -> SecretsTriggerWatcher;
        /// Follows when the owners' secrets are next due to be rotated.
        watch fn watch_secrets_rotation_changes(entities: [Entity]) -> SecretsTriggerWatcher;
        change close_ports { + endpoint }
        change commit_hook_changes {
            + secret_creates since "3.1.2", + secret_deletes since "3.1.2", + secret_grants since "3.1.2",
            + secret_revokes since "3.1.2", + secret_updates since "3.1.2", + unit_state.secret_state since "3.1.2",
            + close_ports.endpoint, + open_ports.endpoint,
        }
        change open_ports { + endpoint }
        change set_state { + secret_state since "3.1.2" }
    }
    v19: v18 {
        remove add_unit_storage, all_machine_ports, close_ports, get_secret_backend_config, get_secret_store_config,
            model_uuid, open_ports, opened_application_port_ranges_by_endpoint, update_settings;
        /// The addresses, proxies and open ports that a unit's hooks need, in one call.
        read fn get_unit_context(tag: Tag) -> UnitContext;
        /// Records which charm each unit now runs. It replaced `set_charm_url`.
        bulk fn set_charm(entities: [EntityCharmUrl]) -> [()];
        /// Signals when an application changes.
        watch fn watch_application(tag: Tag) -> NotifyWatcher;
        /// Signals when a unit changes.
        watch fn watch_unit(tag: Tag) -> NotifyWatcher;
        /// Signals when `juju resolved` is run for a unit.
        watch fn watch_unit_resolve_mode(tag: Tag) -> NotifyWatcher;
        change commit_hook_changes {
            + secret_creates, + secret_deletes, + secret_deletes.label, + secret_grants, + secret_revokes,
            + secret_track_latest, + secret_updates, + unit_state.secret_state, pod_spec until "3.3",
            set_raw_k8s_spec until "3.3", unit_state.meter_status_state until "3.3",
        }
        change remove_secrets { + label }
        change set_state { + secret_state, meter_status_state until "3.3" }
    }
    v20: v19 {
        remove relation_with_name, relation_by_id_with_name;
        /// The id, key and life of each relation, with the unit's own endpoint in it.
        read bulk fn relation(relation_units: [RelationUnit]) -> [RelationResult];
        /// `relation`, for relations that are named by their numbers.
        read bulk fn relation_by_id(relation_ids: [i64]) -> [RelationResult];
        change commit_hook_changes {
            + secret_creates.content.checksum, + secret_updates.content.checksum, pod_spec until "3.6",
            set_raw_k8s_spec until "3.6", unit_state.meter_status_state until "3.6",
        }
        change create_secrets { + content.checksum }
        change set_state { meter_status_state until "3.6" }
        change update_secrets { + content.checksum }
    }
    v21: v20 {
        remove add_metric_batches, create_secret_uris, create_secrets, get_consumer_secrets_revision_info,
            get_meter_status, get_pod_spec, get_raw_k8s_spec, get_secret_backend_configs, get_secret_content_info,
            get_secret_metadata, get_secret_revision_content_info, merge, owned_secret_revisions, read, remove_secrets,
            sla_level, secrets_grant, secrets_revoke, secrets_rotated, set_charm_url, set_upgrade_series_unit_status,
            unit_owned_secrets_and_revisions, update_secrets, upgrade_series_unit_status, watch,
            watch_consumed_secrets_changes, watch_deleted, watch_leadership_settings, watch_meter_status,
            watch_obsolete, watch_secret_revisions_expiry_changes, watch_secrets_rotation_changes,
            watch_upgrade_series_notifications;
    }
    v22: v21 {
        remove update_network_info;
        change commit_hook_changes { - pod_spec, - set_raw_k8s_spec, - unit_state.meter_status_state }
        change set_state { - meter_status_state }
    }

    struct ApplicationStatusResult { application: StatusResult, units: Map<StatusResult> }
    struct CharmUrl { url: Text }
    struct PrincipalResult { result: UnitTag, ok: bool }
    struct StringBoolResult { result: Text, ok: bool }
    struct EntityPortRange { tag: Tag, protocol: Text, from_port: i64, to_port: i64, endpoint: Text }
    struct CommitHookChangesArg {
        tag: UnitTag, update_network_info: bool, add_storage: Vec<StorageAddParams>, close_ports: Vec<EntityPortRange>,
        open_ports: Vec<EntityPortRange>, relation_unit_settings: Vec<RelationUnitSettings>,
        secret_creates: Vec<CreateSecretArg>, secret_deletes: Vec<DeleteSecretArg>,
        secret_grants: Vec<GrantRevokeSecretArg>, secret_revokes: Vec<GrantRevokeSecretArg>,
        secret_track_latest: Vec<Text>, secret_updates: Vec<UpdateSecretArg>, unit_state: Option<SetUnitStateArg>,
        pod_spec: Option<PodSpec>, set_raw_k8s_spec: Option<PodSpec>,
    }
    struct RelationUnitSettings {
        relation: RelationTag, unit: UnitTag, settings: Secret<Map<Text>>, application_settings: Secret<Map<Text>>,
    }
    struct PodSpec { tag: Tag, spec: Option<Secret<Text>> }
    struct UnitContext {
        api_addresses: Vec<Text>, cloud_api_version: Text, legacy_proxy_settings: ProxySettings,
        juju_proxy_settings: ProxySettings, charm_tracing_config: Option<CharmTracingConfig>,
        opened_machine_port_ranges_by_endpoint: Map<Map<Vec<PortRange>>, UnitTag>,
        opened_port_ranges_by_endpoint: Map<Map<Vec<PortRange>>, UnitTag>, private_address: Option<Text>,
    }
    struct ProxySettings {
        ftp_proxy: Secret<Text>, http_proxy: Secret<Text>, https_proxy: Secret<Text>, no_proxy: Text,
    }
    struct CharmTracingConfig { ca_certificate: Text, grpc_endpoint: Text, http_endpoint: Text }
    struct GoalState { units: Map<GoalStateStatus>, relations: Map<Map<GoalStateStatus>> }
    struct GoalStateStatus { status: Status, since: Option<Timestamp> }
    struct MergeLeadershipSettingsParam {
        settings: Secret<Map<Text>>, application_tag: Option<ApplicationTag>, unit_tag: Option<UnitTag>,
    }
    struct UnitNetworkConfig { unit_tag: UnitTag, binding_name: Text }
    struct NetworkInfoParams { unit: UnitTag, bindings: Vec<Text>, relation_id: Option<i64> }
    struct NetworkInfoResult {
        bind_addresses: Vec<NetworkInfo>, egress_subnets: Vec<Text>, error: Option<ServerError>,
        ingress_addresses: Vec<Text>,
    }
    struct NetworkInfo { mac_address: Text, interface_name: Text, addresses: Vec<InterfaceAddress> }
    struct InterfaceAddress { hostname: Text, value: Text, cidr: Text }
    struct BindAddressesResult { network_info: Vec<NetworkInfo>, error: Option<ServerError> }
    struct OpenUnitPortRangesByEndpoint { endpoint: Text, port_ranges: Vec<PortRange> }
    struct RelationUnitPair { relation: RelationTag, local_unit: UnitTag, remote_unit: Tag }
    struct UnitRefreshResult { #[wire = "Life"] life: Life, #[wire = "Resolved"] resolved: Text, provider_id: Text }
    struct RelationResult {
        life: Life, id: i64, key: Text, endpoint: Endpoint, #[wire = "bool"] suspended: bool,
        other_application: Option<RelatedApplicationDetails>,
    }
    struct RelatedApplicationDetails { model_uuid: Text, application: Text }
    struct RelationResultWithName {
        life: Life, id: i64, key: Text, endpoint: Endpoint, #[wire = "bool"] suspended: bool, other_application: Text,
    }
    struct RelationUnitStatus { relation_tag: RelationTag, in_scope: bool, suspended: bool }
    struct EntityCharmUrl { tag: Tag, charm_url: Text }
    struct RelationStatusArg { unit_tag: UnitTag, relation_id: i64, status: Text, message: Text }
    struct EntityWorkloadVersion { tag: Tag, workload_version: Text }
    struct StorageAttachment {
        storage_tag: StorageTag, owner_tag: Tag, unit_tag: UnitTag, kind: i64, location: Text, life: Life,
    }
    struct LxdProfileUpgrade { entities: Vec<Entity>, application_name: Text }
}
