use crate::prelude::*;

facade! {
    /// Releasing what dead machines held.
    pub MachineUndertaker: model;

    v1 {
        /// The machines of each model that wait for their cloud resources to be released.
        read bulk fn all_machine_removals(entities: [Entity]) -> [entities: Vec<Entity>];
        /// Deletes machines from the model, once their cloud resources have been released.
        fn complete_machine_removals(entities: [Entity]);
        /// The name, hardware address and cloud id of each machine's network interfaces.
        read bulk fn get_machine_provider_interface_info(entities: [Entity]) -> [ProviderInterfaceInfoResult];
        /// Signals when a machine of each model is marked for removal.
        bulk watch fn watch_machine_removals(entities: [Entity]) -> [NotifyWatcher];
    }

    struct ProviderInterfaceInfoResult { machine_tag: MachineTag, interfaces: Vec<ProviderInterfaceInfo> }
    struct ProviderInterfaceInfo { interface_name: Text, mac_address: Text, provider_id: Text }
}
