use crate::prelude::*;

facade! {
    /// Creating the operator pods of pod-spec applications.
    #[wire = "CAASOperatorProvisioner"]
    pub CaasOperatorProvisioner: model;

    v1 {
        /// The controller's addresses, as `host:port`.
        #[wire = "APIAddresses"]
        read fn api_addresses() -> result: Vec<Text>;
        /// The addresses of each node of the controller.
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        /// The charm that an application runs.
        read fn application_charm_info(tag: Tag) -> CharmInfo;
        /// The metadata of a charm that the model holds.
        read fn charm_info(url: Text) -> CharmInfo;
        /// Makes a certificate and a key for each application's operator.
        bulk fn issue_operator_certificate(entities: [Entity<ApplicationTag>]) -> [IssueOperatorCertificateResult];
        /// The life of each application.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// The UUID of this model.
        #[wire = "ModelUUID"]
        read fn model_uuid() -> result: Text;
        /// What each application's operator pod is made from.
        #[since = "2.8.10"]
        read bulk fn operator_provisioning_info(entities: [Entity<ApplicationTag>]) -> [OperatorProvisioningInfo];
        /// `operator_provisioning_info` up to Juju 2.7, which has one answer for every application.
        #[wire = "OperatorProvisioningInfo", until = "2.7"]
        read fn operator_provisioning_info_for_all() -> OperatorProvisioningInfo;
        /// Sets the password with which each operator logs in.
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        /// Follows the controller's addresses.
        #[wire = "WatchAPIHostPorts"]
        watch fn watch_api_host_ports() -> NotifyWatcher;
        /// Follows the names of applications whose life changes.
        watch fn watch_applications() -> StringsWatcher;
    }

    struct IssueOperatorCertificateResult { ca_cert: Text, cert: Text, private_key: Secret<Text> }
    struct OperatorProvisioningInfo {
        image_details: DockerImageInfo, base_image_details: DockerImageInfo, version: Version, api_addresses: Vec<Text>,
        charm_storage: Option<KubernetesFilesystemParams>, tags: Map<Text>, image_path: Text,
    }
}
