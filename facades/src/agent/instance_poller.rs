use crate::prelude::*;

facade! {
    /// Recording the status and addresses that the cloud reports for machines.
    pub InstancePoller: model;

    v3 {
        /// Whether each machine was added by hand, and not started by the cloud.
        read bulk fn are_manually_provisioned(entities: [Entity]) -> [result: bool];
        /// The cloud's id for each machine. One that has no instance yet fails with `not provisioned`.
        read bulk fn instance_id(entities: [Entity]) -> [result: Text];
        /// The status of each machine's instance in the cloud, as last recorded.
        read bulk fn instance_status(entities: [Entity]) -> [StatusResult];
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// The configuration of this connection's model.
        read fn model_config() -> config: ConfigMap;
        /// The addresses that the cloud has reported for each machine.
        read bulk fn provider_addresses(entities: [Entity]) -> [addresses: Vec<Address>];
        /// Records the status of each machine's instance.
        bulk fn set_instance_status(entities: [EntityStatusArgs]) -> [()];
        /// Records the addresses that the cloud reports for each machine.
        bulk fn set_provider_addresses(machine_addresses: [MachineAddresses]) -> [()];
        /// Each entity's current status, message and data.
        read bulk fn status(entities: [Entity]) -> [StatusResult];
        /// Signals when the model's configuration changes.
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
        /// Follows the ids of machines, but not containers, whose life changes or whose agent restarts.
        watch fn watch_model_machine_start_times() -> StringsWatcher;
        /// Follows the ids of machines, but not containers, as they come, die and go.
        watch fn watch_model_machines() -> StringsWatcher;
        change set_provider_addresses { addresses.space_id since "2.7.0" }
    }
    v4: v3 {
        /// Records the interfaces that the cloud reports for each machine, and returns its addresses.
        bulk fn set_provider_network_config(args: [ProviderNetworkConfig]) -> [SetProviderNetworkConfigResult];
        change set_provider_addresses {
            + addresses.space_id, + addresses.cidr since "2.9.43", + addresses.config_type since "2.9.43",
            + addresses.is_secondary since "2.9.43",
        }
        change set_provider_network_config {
            config.addresses.cidr since "2.9.43", config.addresses.config_type since "2.9.43",
            config.addresses.is_secondary since "2.9.43", config.shadow_addresses.cidr since "2.9.43",
            config.shadow_addresses.config_type since "2.9.43", config.shadow_addresses.is_secondary since "2.9.43",
            config.virtual_port_type since "2.9.43",
        }
    }

    struct ProviderNetworkConfig { tag: Tag, config: Vec<NetworkConfig> }
    struct SetProviderNetworkConfigResult { addresses: Vec<Address>, modified: bool }
}
