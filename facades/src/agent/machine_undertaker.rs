use crate::prelude::*;

facade! {
    /// Releasing what dead machines held.
    pub MachineUndertaker: model;

    v1 {
        read bulk fn all_machine_removals(entities: [Entity]) -> [entities: Vec<Entity>];
        fn complete_machine_removals(entities: [Entity]);
        read bulk fn get_machine_provider_interface_info(entities: [Entity]) -> [ProviderInterfaceInfoResult];
        bulk watch fn watch_machine_removals(entities: [Entity]) -> [NotifyWatcher];
    }

    struct ProviderInterfaceInfoResult { machine_tag: MachineTag, interfaces: Vec<ProviderInterfaceInfo> }
    struct ProviderInterfaceInfo { interface_name: Text, mac_address: Text, provider_id: Text }
}
