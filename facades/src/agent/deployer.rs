use crate::prelude::*;

facade! {
    /// Installing and removing the unit agents of a machine.
    pub Deployer: model;

    v1 {
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        read fn connection_info() -> api_addresses: Vec<Text>;
        read bulk fn life(entities: [Entity]) -> [life: Life];
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        bulk fn remove(entities: [Entity]) -> [()];
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn update_status(entities: [EntityStatusArgs]) -> [()];
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        bulk watch fn watch_units(entities: [Entity]) -> [StringsWatcher];
    }
}
