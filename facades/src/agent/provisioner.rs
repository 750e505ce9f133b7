use crate::prelude::*;

facade! {
    /// Starting and stopping machines and containers.
    pub Provisioner: model;

    v3 {
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        read bulk fn availability_zone(entities: [Entity]) -> [result: Text];
        #[wire = "CACert"]
        read fn ca_cert() -> result: Bytes;
        #[since = "2.9.45"]
        bulk fn charm_profile_change_info(args: [ProfileArg]) -> [ProfileChangeResult];
        /// `charm_profile_change_info` on Juju 2.5, which takes only machines.
        #[wire = "CharmProfileChangeInfo", until = "2.5"]
        bulk fn charm_profile_change_info_by_tag(entities: [Entity]) -> [ProfileChangeResult];
        read bulk fn constraints(entities: [Entity]) -> [constraints: Constraints];
        read fn container_config() -> ContainerConfig;
        read fn container_manager_config(r#type: Text) -> config: Map<Text>;
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        read fn controller_config() -> config: ConfigMap;
        read bulk fn distribution_group(entities: [Entity]) -> [result: Vec<Text>];
        bulk fn ensure_dead(entities: [Entity]) -> [()];
        read fn find_tools(FindToolsParams) -> list: Vec<Tools>;
        bulk fn get_container_interface_info(entities: [Entity]) -> [info: Vec<NetworkConfig>];
        read bulk fn get_container_profile_info(entities: [Entity]) -> [lxd_profiles: Vec<ContainerLxdProfile>];
        bulk fn host_changes_for_containers(entities: [Entity]) -> [HostNetworkChange];
        read bulk fn instance_id(entities: [Entity]) -> [result: Text];
        read bulk fn instance_status(entities: [Entity]) -> [StatusResult];
        read bulk fn keep_instance(entities: [Entity]) -> [result: bool];
        read bulk fn life(entities: [Entity]) -> [life: Life];
        read bulk fn machines_with_transient_errors() -> [StatusResult];
        bulk fn mark_machines_for_removal(entities: [Entity]) -> [()];
        read fn model_config() -> config: ConfigMap;
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        bulk fn prepare_container_interface_info(entities: [Entity]) -> [info: Vec<NetworkConfig>];
        read bulk fn provisioning_info(entities: [Entity]) -> [result: ProvisioningInfo];
        bulk fn release_container_addresses(entities: [Entity]) -> [()];
        bulk fn remove(entities: [Entity]) -> [()];
        bulk fn remove_upgrade_charm_profile_data(entities: [Entity]) -> [()];
        read bulk fn series(entities: [Entity]) -> [result: Text];
        bulk fn set_charm_profiles(args: [SetProfileArg]) -> [()];
        fn set_host_machine_network_config(SetMachineNetworkConfig);
        bulk fn set_instance_info(machines: [InstanceInfo]) -> [()];
        bulk fn set_instance_status(entities: [EntityStatusArgs]) -> [()];
        fn set_observed_network_config(SetMachineNetworkConfig);
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        bulk fn set_provider_network_config(entities: [Entity]) -> [()];
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn set_supported_containers(params: [MachineContainers]) -> [()];
        bulk fn set_upgrade_charm_profile_complete(args: [SetProfileUpgradeCompleteArg]) -> [()];
        read fn state_addresses() -> result: Vec<Text>;
        read bulk fn status(entities: [Entity]) -> [StatusResult];
        read bulk fn tools(entities: [Entity]) -> [ToolsResult];
        bulk fn update_status(entities: [EntityStatusArgs]) -> [()];
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        bulk watch fn watch_all_containers(params: [WatchContainer]) -> [StringsWatcher];
        bulk watch fn watch_containers(params: [WatchContainer]) -> [StringsWatcher];
        bulk watch fn watch_containers_charm_profiles(params: [WatchContainer]) -> [StringsWatcher];
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
        watch fn watch_machine_error_retry() -> NotifyWatcher;
        watch fn watch_model_machine_start_times() -> StringsWatcher;
        watch fn watch_model_machines() -> StringsWatcher;
        watch fn watch_model_machines_charm_profiles() -> StringsWatcher;
        change set_upgrade_charm_profile_complete { - unit_name }
    }
    v4: v3 {}
    v5: v4 {
        read bulk fn distribution_group_by_machine_id(entities: [Entity]) -> [result: Vec<Text>];
    }
    v6: v5 {}
    v7: v6 {}
    v8: v7 {
        remove charm_profile_change_info_by_tag, set_provider_network_config, state_addresses, update_status;
        bulk fn set_modification_status(entities: [EntityStatusArgs]) -> [()];
    }
    v9: v8 {
        remove charm_profile_change_info, remove_upgrade_charm_profile_data, set_upgrade_charm_profile_complete,
            watch_containers_charm_profiles, watch_model_machines_charm_profiles;
        read bulk fn supported_containers(entities: [Entity]) -> [MachineContainerResult];
    }
    v10: v9 {}
    v11: v10 {
        change find_tools { + os_type, minor until "2.9", series until "2.9" }
        change set_host_machine_network_config {
            + config.addresses, + config.origin, + config.provider_network_id, + config.shadow_addresses until "3.6",
            + config.virtual_port_type, config.address until "3.6", config.cidr until "3.6",
        }
        change set_instance_info {
            + characteristics.root_disk_source, + characteristics.virt_type since "3.1.2", + display_name,
            + network_config.addresses, + network_config.origin, + network_config.provider_network_id,
            + network_config.shadow_addresses until "3.6", + network_config.virtual_port_type,
            network_config.address until "3.6", network_config.cidr until "3.6",
        }
        change set_observed_network_config {
            + config.addresses, + config.origin, + config.provider_network_id, + config.shadow_addresses,
            + config.virtual_port_type,
        }
    }
    v12: v11 {
        remove get_container_interface_info, get_container_profile_info, remove, series, set_charm_profiles,
            set_modification_status, set_observed_network_config;
        change find_tools { - minor, - series }
        change set_host_machine_network_config { - config.address, - config.cidr, - config.shadow_addresses }
        change set_instance_info {
            + characteristics.virt_type, - network_config.address, - network_config.cidr,
            - network_config.shadow_addresses,
        }
    }

    struct ProfileArg { entity: Entity, unit_name: Text }
    struct ProfileChangeResult {
        new_profile_name: Text, old_profile_name: Text, profile: Option<CharmLxdProfile>, subordinate: bool,
    }
    struct ContainerConfig {
        provider_type: Text, authorized_keys: Text, ssl_hostname_verification: bool, legacy_proxy: ProxyEnvironment,
        juju_proxy: ProxyEnvironment, apt_proxy: ProxyEnvironment, snap_proxy: ProxyEnvironment,
        snap_store_assertions: Text, snap_store_proxy_id: Text, snap_store_proxy_url: Text, apt_mirror: Text,
        cloudinit_userdata: Secret<Map<Value>>, container_inherit_properties: Text, enable_os_refresh_update: bool,
        enable_os_upgrade: bool, proxy: ProxyEnvironment,
    }
    struct ProxyEnvironment {
        #[wire = "Http"] http: Secret<Text>, #[wire = "Https"] https: Secret<Text>,
        #[wire = "Ftp"] ftp: Secret<Text>, #[wire = "NoProxy"] no_proxy: Text,
        #[wire = "AutoNoProxy"] auto_no_proxy: Text,
    }
    struct ContainerLxdProfile { profile: CharmLxdProfile, name: Text }
    struct HostNetworkChange { new_bridges: Vec<DeviceBridgeInfo>, reconfigure_delay: Seconds }
    struct DeviceBridgeInfo { host_device_name: Text, bridge_name: Text, mac_address: Text }
    struct ProvisioningInfo {
        subnet_zones: Map<Vec<Text>>, space_subnets: Map<Vec<Text>>, constraints: Constraints, base: Base,
        placement: Text, jobs: Vec<Text>, charm_lxd_profiles: Vec<Text>, cloudinit_userdata: Secret<Map<Value>>,
        controller_config: Map<Value>, endpoint_bindings: Map<Text>, image_metadata: Vec<CloudImageMetadata>,
        #[wire = "loki-cacert"] loki_ca_cert: Text, loki_endpoint: Text, loki_insecure_skip_verify: Option<bool>,
        loki_org_id: Text, root_disk: Option<VolumeParams>, tags: Map<Text>, tracing_ca_certificate: Text,
        tracing_grpc_endpoint: Text, tracing_http_endpoint: Text, tracing_insecure_skip_verify: Option<bool>,
        tracing_sample_ratio: Option<f64>, tracing_stack_traces: Option<bool>,
        tracing_tail_sampling_threshold: Option<Text>, volume_attachments: Vec<VolumeAttachmentParams>,
        volumes: Vec<VolumeParams>, series: Text, subnets_to_zones: Map<Vec<Text>>,
    }
    struct InstanceInfo {
        tag: MachineTag, instance_id: Text, display_name: Text, nonce: Secret<Text>,
        characteristics: Option<HardwareCharacteristics>, volumes: Vec<Volume>,
        volume_attachments: Map<VolumeAttachmentInfo, VolumeTag>, network_config: Vec<NetworkConfig>,
        charm_profiles: Vec<Text>,
    }
    struct MachineContainers { machine_tag: MachineTag, container_types: Vec<Text> }
    struct SetProfileUpgradeCompleteArg { entity: Entity, unit_name: Text, message: Text }
    struct MachineContainerResult { container_types: Vec<Text>, determined: bool }
    struct WatchContainer { machine_tag: MachineTag, container_type: Text }
}
