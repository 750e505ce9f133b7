use crate::prelude::*;

facade! {
    /// A machine's life, status and addresses, for its agent.
    pub Machiner: model;

    v1 {
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        bulk fn ensure_dead(entities: [Entity]) -> [()];
        read bulk fn jobs(entities: [Entity]) -> [jobs: Vec<Text>];
        read bulk fn life(entities: [Entity]) -> [life: Life];
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        bulk fn set_machine_addresses(machine_addresses: [MachineAddresses]) -> [()];
        fn set_observed_network_config(SetMachineNetworkConfig);
        bulk fn set_provider_network_config(entities: [Entity]) -> [()];
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn update_status(entities: [EntityStatusArgs]) -> [()];
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
    }
    v2: v1 {
        remove update_status;
        bulk fn record_agent_start_time(entities: [Entity]) -> [()];
    }
    v3: v2 {}
    v4: v3 { remove set_provider_network_config; }
    v5: v4 {
        read bulk fn is_controller(entities: [Entity]) -> [is_controller: bool];
        bulk fn record_agent_start_information(args: [RecordAgentStartInformationArg]) -> [()];
        change set_machine_addresses {
            + addresses.cidr, + addresses.config_type, + addresses.is_secondary, + addresses.space_id,
        }
        change set_observed_network_config {
            + config.addresses, + config.origin, + config.provider_network_id, + config.shadow_addresses until "3.6",
            + config.virtual_port_type, config.address until "3.6", config.cidr until "3.6",
        }
    }
    v6: v5 {
        remove jobs, model_uuid;
        change set_observed_network_config { - config.address, - config.cidr, - config.shadow_addresses }
    }

    struct RecordAgentStartInformationArg { tag: Tag, hostname: Option<Text> }
}
