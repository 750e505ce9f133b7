use crate::prelude::*;

facade! {
    /// Running the operator pod of a Kubernetes model.
    #[wire = "CAASModelOperator"]
    pub CaasModelOperator: model;

    v1 {
        /// The controller's addresses, as `host:port`.
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        /// The addresses of each node of the controller.
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        /// The image, agent version and controller addresses that the model's operator pod is made from.
        read fn model_operator_provisioning_info() -> ModelOperatorInfo;
        /// The UUID of this connection's model.
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        /// Sets the password with which each agent logs in.
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        /// Signals when the controller's addresses change.
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        /// Signals when what the model's operator pod is made from may have changed.
        watch fn watch_model_operator_provisioning_info() -> NotifyWatcher;
    }

    struct ModelOperatorInfo {
        api_addresses: Vec<Text>, image_details: DockerImageInfo, version: Version,
        image_path: Text,
    }
}
