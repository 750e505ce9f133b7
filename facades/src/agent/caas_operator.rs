use crate::prelude::*;

facade! {
    /// What the operator pod of a pod-spec application calls.
    #[wire = "CAASOperator"]
    pub CaasOperator: model;

    v1 {
        /// The controller's addresses, as `host:port`.
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        /// The addresses of each node of the controller.
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        /// The URL, checksum and modification count of each application's charm.
        read bulk fn charm(entities: [Entity]) -> [result: ApplicationCharm];
        /// The name, UUID and type of this connection's model.
        read fn current_model() -> Result<ModelResult>;
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// The UUID of this connection's model.
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        /// Makes each entity dead, and then deletes it from the model.
        bulk fn remove(entities: [Entity]) -> [()];
        /// Stores the YAML that describes each application's pods.
        bulk fn set_pod_spec(specs: [EntityString]) -> [()];
        /// Sets each entity's status, message and data.
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        /// Records which agent binaries each agent runs.
        bulk fn set_tools(agent_tools: [EntityVersion]) -> [()];
        /// Signals when each entity changes.
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when the controller's addresses change.
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        /// Follows the units of each application in which a named container has started.
        bulk watch fn watch_container_start(args: [WatchContainerStartArg]) -> [StringsWatcher];
        /// Follows the names of each entity's units as they come, die and go.
        bulk watch fn watch_units(entities: [Entity]) -> [StringsWatcher];
    }

    struct ApplicationCharm {
        url: Text, sha256: Text, charm_modified_version: i64, deployment_mode: Text, force_upgrade: bool,
    }
    struct WatchContainerStartArg { entity: Entity, container: Option<Text> }
}
