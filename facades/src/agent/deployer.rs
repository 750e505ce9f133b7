use crate::prelude::*;

facade! {
    /// Installing and removing the unit agents of a machine.
    pub Deployer: model;

    v1 {
        /// The controller's addresses, as `host:port`.
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        /// The addresses of each node of the controller.
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        /// The addresses at which new unit agents can reach the controller.
        read fn connection_info() -> api_addresses: Vec<Text>;
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// The UUID of this connection's model.
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        /// Makes each entity dead, and then deletes it from the model.
        bulk fn remove(entities: [Entity]) -> [()];
        /// Sets the password with which each agent logs in.
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        /// Sets each entity's status, message and data.
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        /// Merges data into each entity's status.
        bulk fn update_status(entities: [EntityStatusArgs]) -> [()];
        /// Signals when the controller's addresses change.
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        /// Follows the names of each entity's units as they come, die and go.
        bulk watch fn watch_units(entities: [Entity]) -> [StringsWatcher];
    }
}
