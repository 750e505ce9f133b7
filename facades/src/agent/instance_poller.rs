use crate::prelude::*;

facade! {
    /// Recording the status and addresses that the cloud reports for machines.
    pub InstancePoller: model;

    v3 {
        read bulk fn are_manually_provisioned(entities: [Entity]) -> [result: bool];
        read bulk fn instance_id(entities: [Entity]) -> [result: Text];
        read bulk fn instance_status(entities: [Entity]) -> [StatusResult];
        read bulk fn life(entities: [Entity]) -> [life: Life];
        read fn model_config() -> config: ConfigMap;
        read bulk fn provider_addresses(entities: [Entity]) -> [addresses: Vec<Address>];
        bulk fn set_instance_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn set_provider_addresses(machine_addresses: [MachineAddresses]) -> [()];
        read bulk fn status(entities: [Entity]) -> [StatusResult];
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
        watch fn watch_model_machine_start_times() -> StringsWatcher;
        watch fn watch_model_machines() -> StringsWatcher;
    }
    v4: v3 {
        bulk fn set_provider_network_config(args: [ProviderNetworkConfig]) -> [SetProviderNetworkConfigResult];
        change set_provider_addresses {
            + addresses.cidr, + addresses.config_type, + addresses.is_secondary, + addresses.space_id,
        }
    }

    struct ProviderNetworkConfig { tag: Tag, config: Vec<NetworkConfig> }
    struct SetProviderNetworkConfigResult { addresses: Vec<Address>, modified: bool }
}
