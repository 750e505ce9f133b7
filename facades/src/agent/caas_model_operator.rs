use crate::prelude::*;

facade! {
    /// Running the operator pod of a Kubernetes model.
    #[wire = "CAASModelOperator"]
    pub CaasModelOperator: model;

    v1 {
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        read fn model_operator_provisioning_info() -> ModelOperatorInfo;
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        watch fn watch_model_operator_provisioning_info() -> NotifyWatcher;
    }

    struct ModelOperatorInfo { api_addresses: Vec<Text>, image_details: DockerImageInfo, version: Version }
}
