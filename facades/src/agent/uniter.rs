use crate::prelude::*;

facade! {
    /// Everything that a unit's agent needs to run hooks and actions.
    pub Uniter: model;

    v4 {
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        read bulk fn action_status(entities: [Entity]) -> [result: Text];
        read bulk fn actions(entities: [Entity]) -> [ActionResult];
        bulk fn add_metric_batches(batches: [MetricBatchParam]) -> [()];
        bulk fn add_unit_storage(storages: [StorageAddParams]) -> [()];
        read bulk fn all_machine_ports(entities: [Entity]) -> [ports: Vec<MachinePortRange>];
        read bulk fn application_status(entities: [Entity]) -> [ApplicationStatusResult];
        read bulk fn assigned_machine(entities: [Entity]) -> [result: MachineTag];
        read bulk fn availability_zone(entities: [Entity]) -> [result: Text];
        bulk fn begin_actions(entities: [Entity]) -> [()];
        read bulk fn charm_archive_sha256(urls: [CharmUrl]) -> [result: Text];
        read bulk fn charm_modified_version(entities: [Entity]) -> [result: i64];
        #[wire = "CharmURL"]
        read bulk fn charm_url(entities: [Entity]) -> [StringBoolResult];
        bulk fn clear_resolved(entities: [Entity]) -> [()];
        bulk fn close_ports(entities: [EntityPortRange]) -> [()];
        read fn cloud_spec() -> result: CloudSpec;
        read bulk fn config_settings(entities: [Entity]) -> [settings: Secret<Map<Value>>];
        read fn current_model() -> Result<ModelResult>;
        bulk fn destroy(entities: [Entity]) -> [()];
        bulk fn destroy_all_subordinates(entities: [Entity]) -> [()];
        bulk fn destroy_unit_storage_attachments(entities: [Entity]) -> [()];
        bulk fn ensure_dead(entities: [Entity]) -> [()];
        bulk fn enter_scope(relation_units: [RelationUnit]) -> [()];
        bulk fn finish_actions(results: [ActionExecutionResult]) -> [()];
        read bulk fn get_meter_status(entities: [Entity]) -> [MeterStatusResult];
        read bulk fn get_principal(entities: [Entity]) -> [PrincipalResult];
        read bulk fn goal_states(entities: [Entity]) -> [result: GoalState];
        read bulk fn has_subordinates(entities: [Entity]) -> [result: bool];
        read bulk fn joined_relations(entities: [Entity]) -> [result: Vec<RelationTag>];
        bulk fn leave_scope(relation_units: [RelationUnit]) -> [()];
        read bulk fn life(entities: [Entity]) -> [life: Life];
        bulk fn log_actions_messages(messages: [EntityString]) -> [()];
        bulk fn merge(params: [MergeLeadershipSettingsParam]) -> [()];
        read fn model_config() -> config: ConfigMap;
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        read bulk fn network_config(args: [UnitNetworkConfig]) -> [info: Vec<NetworkConfig>];
        bulk fn open_ports(entities: [EntityPortRange]) -> [()];
        read bulk fn private_address(entities: [Entity]) -> [result: Text];
        read fn provider_type() -> result: Text;
        read bulk fn public_address(entities: [Entity]) -> [result: Text];
        read bulk fn read(entities: [Entity]) -> [settings: Secret<Map<Text>>];
        read bulk fn read_remote_settings(relation_unit_pairs: [RelationUnitPair]) -> [settings: Secret<Map<Text>>];
        read bulk fn read_settings(relation_units: [RelationUnit]) -> [settings: Secret<Map<Text>>];
        #[error = "Error"]
        read bulk fn refresh(entities: [Entity]) -> "Results": [UnitRefreshResult];
        /// `relation` before version 20, which gives only the name of the other application.
        #[wire = "Relation"]
        read bulk fn relation_with_name(relation_units: [RelationUnit]) -> [RelationResultWithName];
        /// `relation_by_id` before version 20, which gives only the name of the other application.
        #[wire = "RelationById"]
        read bulk fn relation_by_id_with_name(relation_ids: [i64]) -> [RelationResultWithName];
        read bulk fn relations_status(entities: [Entity]) -> [results: Vec<RelationUnitStatus>];
        bulk fn remove_storage_attachments(ids: [StorageAttachmentId]) -> [()];
        bulk fn remove_upgrade_charm_profile_data(entities: [Entity]) -> [()];
        bulk fn request_reboot(entities: [Entity]) -> [()];
        read bulk fn resolved(entities: [Entity]) -> [mode: Text];
        bulk fn set_agent_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn set_application_status(entities: [EntityStatusArgs]) -> [()];
        #[wire = "SetCharmURL"]
        bulk fn set_charm_url(entities: [EntityCharmUrl]) -> [()];
        bulk fn set_relation_status(args: [RelationStatusArg]) -> [()];
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn set_unit_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn set_upgrade_series_unit_status(params: [UpgradeSeriesStatusParam]) -> [()];
        bulk fn set_workload_version(entities: [EntityWorkloadVersion]) -> [()];
        read bulk fn storage_attachment_life(ids: [StorageAttachmentId]) -> [life: Life];
        read bulk fn storage_attachments(ids: [StorageAttachmentId]) -> [result: StorageAttachment];
        read bulk fn unit_status(entities: [Entity]) -> [StatusResult];
        read bulk fn unit_storage_attachments(entities: [Entity]) -> [result: StorageAttachmentIds];
        bulk fn update_network_info(entities: [Entity]) -> [()];
        bulk fn update_settings(relation_units: [RelationUnitSettings]) -> [()];
        read bulk fn upgrade_series_unit_status(entities: [Entity]) -> [UpgradeSeriesStatusResult];
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        bulk watch fn watch_action_notifications(entities: [Entity]) -> [StringsWatcher];
        bulk watch fn watch_application_relations(entities: [Entity]) -> [StringsWatcher];
        bulk watch fn watch_config_settings(entities: [Entity]) -> [NotifyWatcher];
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
        #[wire = "WatchLXDProfileUpgradeNotifications"]
        bulk watch fn watch_lxd_profile_upgrade_notifications(LxdProfileUpgrade) -> [StringsWatcher];
        bulk watch fn watch_leadership_settings(entities: [Entity]) -> [NotifyWatcher];
        bulk watch fn watch_meter_status(entities: [Entity]) -> [NotifyWatcher];
        bulk watch fn watch_relation_units(relation_units: [RelationUnit]) -> [RelationUnitsWatcher];
        bulk watch fn watch_storage_attachments(ids: [StorageAttachmentId]) -> [NotifyWatcher];
        bulk watch fn watch_trust_config_settings(entities: [Entity]) -> [NotifyWatcher];
        bulk watch fn watch_unit_addresses(entities: [Entity]) -> [NotifyWatcher];
        #[wire = "WatchUnitLXDProfileUpgradeNotifications"]
        bulk watch fn watch_unit_lxd_profile_upgrade_notifications(entities: [Entity]) -> [StringsWatcher];
        bulk watch fn watch_unit_storage_attachments(entities: [Entity]) -> [StringsWatcher];
        bulk watch fn watch_upgrade_series_notifications(entities: [Entity]) -> [NotifyWatcher];
        read bulk fn workload_version(entities: [Entity]) -> [result: Text];
    }
    v5: v4 {
        remove network_config, watch_application_relations;
        /// `network_info` before version 7, which gives only the addresses to bind to.
        #[wire = "NetworkInfo"]
        read fn network_info_without_subnets(NetworkInfoParams) -> results: Map<BindAddressesResult>;
        #[wire = "SLALevel"]
        read fn sla_level() -> result: Text;
        bulk watch fn watch_unit_relations(entities: [Entity]) -> [StringsWatcher];
    }
    v6: v5 {}
    v7: v6 {
        remove joined_relations, network_info_without_subnets;
        read fn network_info(NetworkInfoParams) -> results: Map<NetworkInfoResult>;
    }
    v8: v7 {
        bulk fn set_pod_spec(specs: [EntityString]) -> [()];
    }
    v9: v8 {
        remove watch_config_settings, watch_trust_config_settings, watch_unit_addresses;
        bulk watch fn watch_config_settings_hash(entities: [Entity]) -> [StringsWatcher];
        bulk watch fn watch_trust_config_settings_hash(entities: [Entity]) -> [StringsWatcher];
        bulk watch fn watch_unit_addresses_hash(entities: [Entity]) -> [StringsWatcher];
    }
    v10: v9 {}
    v11: v10 {
        #[wire = "CloudAPIVersion"]
        read fn cloud_api_version() -> result: Text;
    }
    v12: v11 {
        remove remove_upgrade_charm_profile_data, watch_lxd_profile_upgrade_notifications,
            watch_unit_lxd_profile_upgrade_notifications;
    }
    v13: v12 {}
    v14: v13 {
        read bulk fn get_pod_spec(entities: [Entity]) -> [result: Secret<Text>];
    }
    v15: v14 {
        remove set_pod_spec;
        bulk fn commit_hook_changes(args: [CommitHookChangesArg]) -> [()];
        read bulk fn get_raw_k8s_spec(entities: [Entity]) -> [result: Secret<Text>];
        read fn read_local_application_settings(RelationUnit) -> settings: Secret<Map<Text>>;
        bulk fn set_state(args: [SetUnitStateArg]) -> [()];
        read bulk fn state(entities: [Entity]) -> [UnitStateResult];
    }
    v16: v15 {
        #[wire = "CanApplyLXDProfile"]
        read bulk fn can_apply_lxd_profile(entities: [Entity]) -> [result: bool];
        #[wire = "LXDProfileName"]
        read bulk fn lxd_profile_name(entities: [Entity]) -> [result: Text];
        #[wire = "LXDProfileRequired"]
        read bulk fn lxd_profile_required(urls: [CharmUrl]) -> [result: bool];
        bulk watch fn watch_instance_data(entities: [Entity]) -> [NotifyWatcher];
    }
    v17: v16 {
        read bulk fn opened_machine_port_ranges_by_endpoint(entities: [Entity])
            -> [unit_port_ranges: Map<Vec<OpenUnitPortRangesByEndpoint>, UnitTag>];
    }
    v18: v17 {
        #[wire = "CreateSecretURIs"]
        bulk fn create_secret_uris(count: i64) -> [result: Text];
        bulk fn create_secrets(args: [CreateSecretArg]) -> [result: Text];
        read bulk fn get_consumer_secrets_revision_info(GetSecretConsumerInfoArgs) -> [SecretConsumerInfoResult];
        fn get_secret_backend_config() -> SecretBackendConfigResults;
        fn get_secret_backend_configs(SecretBackendArgs) -> SecretBackendConfigResults;
        bulk fn get_secret_content_info(args: [GetSecretContentArg]) -> [SecretContentResult];
        read fn get_secret_metadata() -> results: Vec<SecretDetails>;
        bulk fn get_secret_revision_content_info(SecretRevisionArg) -> [SecretContentResult];
        fn get_secret_store_config() -> SecretBackendConfig;
        read bulk fn opened_application_port_ranges_by_endpoint(tag: Tag)
            -> [application_port_ranges: Vec<ApplicationOpenedPorts>];
        read bulk fn opened_port_ranges_by_endpoint()
            -> [unit_port_ranges: Map<Vec<OpenUnitPortRangesByEndpoint>, UnitTag>];
        read bulk fn owned_secret_revisions(SecretRevisionArgs) -> [SecretRevisionIdsResult];
        bulk fn remove_secrets(args: [DeleteSecretArg]) -> [()];
        bulk fn secrets_grant(args: [GrantRevokeSecretArg]) -> [()];
        bulk fn secrets_revoke(args: [GrantRevokeSecretArg]) -> [()];
        bulk fn secrets_rotated(args: [SecretRotatedArg]) -> [()];
        read bulk fn unit_owned_secrets_and_revisions(tag: Tag) -> [SecretRevisionIdsResult];
        bulk fn update_secrets(args: [UpdateSecretArg]) -> [()];
        bulk watch fn watch_consumed_secrets_changes(entities: [Entity]) -> [StringsWatcher];
        watch fn watch_deleted(entities: [Entity]) -> StringsWatcher;
        watch fn watch_obsolete(entities: [Entity]) -> StringsWatcher;
        watch fn watch_secret_revisions_expiry_changes(entities: [Entity]) -> SecretsTriggerWatcher;
        watch fn watch_secrets_rotation_changes(entities: [Entity]) -> SecretsTriggerWatcher;
        change close_ports { + endpoint }
        change commit_hook_changes {
            + secret_creates since "3.1.2", + secret_deletes since "3.1.2", + secret_grants since "3.1.2",
            + secret_revokes since "3.1.2", + secret_updates since "3.1.2", + unit_state.secret_state since "3.1.2",
        }
        change open_ports { + endpoint }
        change set_state { + secret_state since "3.1.2" }
        change update_settings { + application_settings }
    }
    v19: v18 {
        remove add_unit_storage, all_machine_ports, close_ports, get_secret_backend_config, get_secret_store_config,
            model_uuid, open_ports, opened_application_port_ranges_by_endpoint, update_settings;
        read fn get_unit_context(tag: Tag) -> UnitContext;
        bulk fn set_charm(entities: [EntityCharmUrl]) -> [()];
        watch fn watch_application(tag: Tag) -> NotifyWatcher;
        watch fn watch_unit(tag: Tag) -> NotifyWatcher;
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
        read bulk fn relation(relation_units: [RelationUnit]) -> [RelationResult];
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
