use crate::prelude::*;

facade! {
    /// A machine's life, status and addresses, for its agent.
    pub Machiner: model;

    v1 {
        /// The controller's addresses, as `host:port`.
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        /// The addresses of each node of the controller.
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        /// Moves each entity's life on to dead.
        bulk fn ensure_dead(entities: [Entity]) -> [()];
        /// What each machine is for: hosting units, running the controller, or both.
        read bulk fn jobs(entities: [Entity]) -> [jobs: Vec<Text>];
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// The UUID of this connection's model.
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        /// Records the addresses that each machine's agent finds on it. Juju 4 no longer supports this.
        bulk fn set_machine_addresses(machine_addresses: [MachineAddresses]) -> [()];
        /// Records the network interfaces that a machine's agent finds on it.
        fn set_observed_network_config(SetMachineNetworkConfig);
        /// Asks the cloud for each machine's network interfaces, and records them.
        bulk fn set_provider_network_config(entities: [Entity]) -> [()];
        /// Sets each entity's status, message and data.
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        /// Merges data into each entity's status.
        bulk fn update_status(entities: [EntityStatusArgs]) -> [()];
        /// Signals when each entity changes.
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when the controller's addresses change.
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        change set_machine_addresses { addresses.space_id since "2.7.0" }
        change set_observed_network_config { config.provider_network_id since "2.7.0" }
    }
    v2: v1 {
        remove update_status;
        /// Records that each machine's agent has just started.
        bulk fn record_agent_start_time(entities: [Entity]) -> [()];
    }
    v3: v2 {}
    v4: v3 { remove set_provider_network_config; }
    v5: v4 {
        restore update_status;
        /// Whether each machine runs a node of the controller.
        read bulk fn is_controller(entities: [Entity]) -> [is_controller: bool];
        /// Records that each machine's agent has just started, and the machine's host name.
        bulk fn record_agent_start_information(args: [RecordAgentStartInformationArg]) -> [()];
        change set_machine_addresses {
            + addresses.space_id, + addresses.cidr since "2.9.43", + addresses.config_type since "2.9.43",
            + addresses.is_secondary since "2.9.43",
        }
        change set_observed_network_config {
            + config.addresses, + config.origin, + config.provider_network_id, + config.shadow_addresses until "3.6",
            config.address until "3.6", config.cidr until "3.6", + config.virtual_port_type since "2.9.43",
            config.addresses.cidr since "2.9.43", config.addresses.config_type since "2.9.43",
            config.addresses.is_secondary since "2.9.43", config.shadow_addresses.cidr since "2.9.43",
            config.shadow_addresses.config_type since "2.9.43", config.shadow_addresses.is_secondary since "2.9.43",
        }
    }
    v6: v5 {
        remove update_status;
        remove jobs, model_uuid;
        change set_observed_network_config { - config.address, - config.cidr, - config.shadow_addresses }
    }

    struct RecordAgentStartInformationArg { tag: Tag, hostname: Option<Text> }
}
