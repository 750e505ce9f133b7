use crate::prelude::*;

facade! {
    /// The addresses and host keys that SSH needs to reach a unit or a machine.
    #[wire = "SSHClient"]
    pub SshClient: model;

    v1 {
        /// Every address of each unit or machine. Needs `admin` on the model.
        read bulk fn all_addresses(entities: [Entity]) -> [addresses: Vec<Text>];
        /// The internal address of each unit or machine. Needs `admin` on the model.
        read bulk fn private_address(entities: [Entity]) -> [address: Text];
        /// Whether SSH should go by way of the controller. Needs `admin` on the model.
        read fn proxy() -> use_proxy: bool;
        /// The external address of each unit or machine. Needs `admin` on the model.
        read bulk fn public_address(entities: [Entity]) -> [address: Text];
        /// The host keys of each unit or machine. Needs `admin` on the model.
        read bulk fn public_keys(entities: [Entity]) -> [public_keys: Vec<Text>];
    }
    v2: v1 {}
    v3: v2 {
        /// The name of an application's leader unit. Any user of the model may call it.
        read fn leader(tag: ApplicationTag) -> result: Text;
        /// A short-lived Kubernetes credential that can run commands in the model's pods. Needs `admin` on the model.
        #[wire = "ModelCredentialForSSH"]
        fn model_credential_for_ssh() -> result: CloudSpec;
    }
    v4: v3 {
        /// The host keys of a virtual host name and of the controller's jump server. Needs `read` on the model.
        read fn public_host_key_for_target(hostname: Text) -> Result<PublicSshHostKeyResult>;
    }
    v5: v4 {
        remove leader;
        /// The name under which the controller's jump server reaches a unit, container or machine. Needs `admin` on the
        /// model.
        read fn virtual_hostname(VirtualHostnameTargetArg) -> address: Text;
    }

    /// The host keys of a target and of the jump server on the way.
    struct PublicSshHostKeyResult {
        /// In SSH's wire format.
        public_key: Bytes,
        /// In SSH's wire format.
        jump_server_public_key: Bytes,
    }
    /// A machine, a unit, or a container of a unit.
    struct VirtualHostnameTargetArg {
        tag: Tag,
        /// The name of a workload container, for a unit on Kubernetes.
        container: Option<Text>,
    }
}
