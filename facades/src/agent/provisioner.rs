use crate::prelude::*;

facade! {
    /// Starting and stopping machines and containers.
    pub Provisioner: model;

    v3 {
        /// The controller's addresses, as `host:port`.
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        /// The addresses of each node of the controller.
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        /// The zone of the cloud that each machine's instance is in.
        read bulk fn availability_zone(entities: [Entity]) -> [result: Text];
        /// The controller's CA certificate, in PEM.
        #[wire = "CACert"]
        read fn ca_cert() -> result: Bytes;
        /// The old and the new LXD profile for each machine whose charm has changed.
        #[since = "2.9.45"]
        bulk fn charm_profile_change_info(args: [ProfileArg]) -> [ProfileChangeResult];
        /// `charm_profile_change_info` on Juju 2.5, which takes only machines.
        #[wire = "CharmProfileChangeInfo", until = "2.5"]
        bulk fn charm_profile_change_info_by_tag(entities: [Entity]) -> [ProfileChangeResult];
        /// What each machine's instance must offer.
        read bulk fn constraints(entities: [Entity]) -> [constraints: Constraints];
        /// The proxies, mirrors, SSH keys and cloud-init data that new containers get.
        read fn container_config() -> ContainerConfig;
        /// The settings for the program that runs one type of container, such as where its images come from.
        read fn container_manager_config(r#type: Text) -> config: Map<Text>;
        /// The addresses and CA certificate of the controller that hosts each model.
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        /// The settings of the controller as a whole, by key.
        read fn controller_config() -> config: ConfigMap;
        /// For each machine, the instances that host the same applications, so that it can go in another zone.
        read bulk fn distribution_group(entities: [Entity]) -> [result: Vec<Text>];
        /// Moves each entity's life on to dead.
        bulk fn ensure_dead(entities: [Entity]) -> [()];
        /// The agent binaries that match a version, an architecture and an operating system.
        read fn find_tools(FindToolsParams) -> list: Vec<Tools>;
        /// The network interfaces of each existing container.
        bulk fn get_container_interface_info(entities: [Entity]) -> [info: Vec<NetworkConfig>];
        /// The LXD profiles that the charms in each container ask for.
        read bulk fn get_container_profile_info(entities: [Entity]) -> [lxd_profiles: Vec<ContainerLxdProfile>];
        /// The bridges to create on the host before each container can start.
        bulk fn host_changes_for_containers(entities: [Entity]) -> [HostNetworkChange];
        /// The cloud's id for each machine. One that has no instance yet fails with `not provisioned`.
        read bulk fn instance_id(entities: [Entity]) -> [result: Text];
        /// The status of each machine's instance in the cloud, as last recorded.
        read bulk fn instance_status(entities: [Entity]) -> [StatusResult];
        /// Whether each machine's instance is to stay in the cloud when the machine is removed.
        read bulk fn keep_instance(entities: [Entity]) -> [result: bool];
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// The machines that failed to start and are marked to be tried again.
        read bulk fn machines_with_transient_errors() -> [StatusResult];
        /// Hands dead machines over to have their cloud resources released, after which they are deleted.
        bulk fn mark_machines_for_removal(entities: [Entity]) -> [()];
        /// The configuration of this connection's model.
        read fn model_config() -> config: ConfigMap;
        /// The UUID of this connection's model.
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        /// Allocates addresses for each new container, and returns its network interfaces.
        bulk fn prepare_container_interface_info(entities: [Entity]) -> [info: Vec<NetworkConfig>];
        /// The base, constraints, placement, storage, subnets and images that each machine is started from.
        read bulk fn provisioning_info(entities: [Entity]) -> [result: ProvisioningInfo];
        /// Frees the addresses that were allocated for each container.
        bulk fn release_container_addresses(entities: [Entity]) -> [()];
        /// Makes each entity dead, and then deletes it from the model.
        bulk fn remove(entities: [Entity]) -> [()];
        /// Deletes the record of each entity's change of LXD profile.
        bulk fn remove_upgrade_charm_profile_data(entities: [Entity]) -> [()];
        /// The operating system series of each machine, such as `focal`.
        read bulk fn series(entities: [Entity]) -> [result: Text];
        /// Records the names of the LXD profiles that each machine now has.
        bulk fn set_charm_profiles(args: [SetProfileArg]) -> [()];
        /// Records a host's network interfaces after bridges were created on it.
        fn set_host_machine_network_config(SetMachineNetworkConfig);
        /// Records the instance that was started for each machine, with its hardware, disks and network.
        bulk fn set_instance_info(machines: [InstanceInfo]) -> [()];
        /// Records the status of each machine's instance.
        bulk fn set_instance_status(entities: [EntityStatusArgs]) -> [()];
        /// Records the network interfaces that a machine's agent finds on it.
        fn set_observed_network_config(SetMachineNetworkConfig);
        /// Sets the password with which each agent logs in.
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        /// Asks the cloud for each machine's network interfaces, and records them.
        bulk fn set_provider_network_config(entities: [Entity]) -> [()];
        /// Sets each entity's status, message and data.
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        /// Records which types of container each machine can host.
        bulk fn set_supported_containers(params: [MachineContainers]) -> [()];
        /// Records the outcome of changing each machine's LXD profiles.
        bulk fn set_upgrade_charm_profile_complete(args: [SetProfileUpgradeCompleteArg]) -> [()];
        /// The addresses of the controller's database.
        read fn state_addresses() -> result: Vec<Text>;
        /// Each entity's current status, message and data.
        read bulk fn status(entities: [Entity]) -> [StatusResult];
        /// Where each agent can download the binaries that it should run.
        read bulk fn tools(entities: [Entity]) -> [ToolsResult];
        /// Merges data into each entity's status.
        bulk fn update_status(entities: [EntityStatusArgs]) -> [()];
        /// Signals when the controller's addresses change.
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        /// Follows the ids of the containers of any type on each machine.
        bulk watch fn watch_all_containers(params: [WatchContainer]) -> [StringsWatcher];
        /// Follows the ids of the containers of one type on each machine.
        bulk watch fn watch_containers(params: [WatchContainer]) -> [StringsWatcher];
        /// Follows the containers on each machine whose LXD profiles need changing.
        bulk watch fn watch_containers_charm_profiles(params: [WatchContainer]) -> [StringsWatcher];
        /// Signals when the model's configuration changes.
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
        /// Signals when it is time to try again to start the machines that failed.
        watch fn watch_machine_error_retry() -> NotifyWatcher;
        /// Follows the ids of machines, but not containers, whose life changes or whose agent restarts.
        watch fn watch_model_machine_start_times() -> StringsWatcher;
        /// Follows the ids of machines, but not containers, as they come, die and go.
        watch fn watch_model_machines() -> StringsWatcher;
        /// Follows the machines whose LXD profiles need changing.
        watch fn watch_model_machines_charm_profiles() -> StringsWatcher;
        change set_upgrade_charm_profile_complete { - unit_name }
    }
    v4: v3 {}
    v5: v4 {
        /// `distribution_group`, with machine ids in place of instance ids.
        read bulk fn distribution_group_by_machine_id(entities: [Entity]) -> [result: Vec<Text>];
    }
    v6: v5 {}
    v7: v6 {}
    v8: v7 {
        remove charm_profile_change_info_by_tag, set_provider_network_config, state_addresses, update_status;
        /// Reports how a change to each running instance, such as a new LXD profile, is going.
        bulk fn set_modification_status(entities: [EntityStatusArgs]) -> [()];
    }
    v9: v8 {
        restore set_provider_network_config, state_addresses, update_status;
        remove charm_profile_change_info, remove_upgrade_charm_profile_data, set_upgrade_charm_profile_complete,
            watch_containers_charm_profiles, watch_model_machines_charm_profiles;
        /// Which types of container each machine can host, and whether that is known yet.
        read bulk fn supported_containers(entities: [Entity]) -> [MachineContainerResult];
        change set_host_machine_network_config { + config.provider_network_id }
        change set_instance_info {
            + characteristics.root_disk_source, + display_name, + network_config.provider_network_id,
        }
        change set_observed_network_config { + config.provider_network_id }
    }
    v10: v9 { remove set_provider_network_config, state_addresses, update_status; }
    v11: v10 {
        restore state_addresses, update_status;
        change find_tools { minor until "2.9", series until "2.9", + os_type since "2.9.43" }
        change set_host_machine_network_config {
            + config.addresses, + config.origin, + config.shadow_addresses until "3.6", config.address until "3.6",
            config.cidr until "3.6", + config.virtual_port_type since "2.9.43", config.addresses.cidr since "2.9.43",
            config.addresses.config_type since "2.9.43", config.addresses.is_secondary since "2.9.43",
            config.shadow_addresses.cidr since "2.9.43", config.shadow_addresses.config_type since "2.9.43",
            config.shadow_addresses.is_secondary since "2.9.43",
        }
        change set_instance_info {
            + characteristics.virt_type since "3.1.2", + network_config.addresses, + network_config.origin,
            + network_config.shadow_addresses until "3.6", network_config.address until "3.6",
            network_config.cidr until "3.6", + network_config.virtual_port_type since "2.9.43",
            network_config.addresses.cidr since "2.9.43", network_config.addresses.config_type since "2.9.43",
            network_config.addresses.is_secondary since "2.9.43", network_config.shadow_addresses.cidr since "2.9.43",
            network_config.shadow_addresses.config_type since "2.9.43",
            network_config.shadow_addresses.is_secondary since "2.9.43",
        }
        change set_observed_network_config {
            + config.addresses, + config.origin, + config.shadow_addresses, + config.virtual_port_type since "2.9.43",
            config.addresses.cidr since "2.9.43", config.addresses.config_type since "2.9.43",
            config.addresses.is_secondary since "2.9.43", config.shadow_addresses.cidr since "2.9.43",
            config.shadow_addresses.config_type since "2.9.43", config.shadow_addresses.is_secondary since "2.9.43",
        }
    }
    v12: v11 {
        remove state_addresses, update_status;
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
