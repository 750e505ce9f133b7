use crate::prelude::*;

facade! {
    /// What the operator pod of a pod-spec application calls.
    #[wire = "CAASOperator"]
    pub CaasOperator: model;

    v1 {
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        read bulk fn charm(entities: [Entity]) -> [result: ApplicationCharm];
        read fn current_model() -> Result<ModelResult>;
        read bulk fn life(entities: [Entity]) -> [life: Life];
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        bulk fn remove(entities: [Entity]) -> [()];
        bulk fn set_pod_spec(specs: [EntityString]) -> [()];
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn set_tools(agent_tools: [EntityVersion]) -> [()];
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        bulk watch fn watch_container_start(args: [WatchContainerStartArg]) -> [StringsWatcher];
        bulk watch fn watch_units(entities: [Entity]) -> [StringsWatcher];
    }

    struct ApplicationCharm {
        url: Text, sha256: Text, charm_modified_version: i64, deployment_mode: Text, force_upgrade: bool,
    }
    struct WatchContainerStartArg { entity: Entity, container: Option<Text> }
}
