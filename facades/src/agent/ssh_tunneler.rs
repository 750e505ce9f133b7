use crate::prelude::*;

facade! {
    /// The controller's side of an SSH tunnel to a machine.
    #[wire = "SSHTunneler"]
    pub SshTunneler: any;

    v1 {
        /// The public addresses of one of the controller's machines.
        read fn controller_addresses(tag: Tag) -> result: Vec<Text>;
        /// Asks a machine to open a tunnel back to the controller.
        #[wire = "InsertSSHConnRequest"]
        fn insert_ssh_conn_request(SshConnRequestArg);
        /// The public SSH host keys of a machine in any model.
        read fn machine_host_keys(SshMachineHostKeysArg) -> public_keys: Vec<Text>;
        /// Withdraws a request for a tunnel.
        #[wire = "RemoveSSHConnRequest"]
        fn remove_ssh_conn_request(SshConnRequestRemoveArg);
    }

    struct SshConnRequestArg {
        tunnel_id: Text, model_uuid: Text, machine_id: Text, expires: Option<Timestamp>, username: Text,
        password: Secret<Text>, controller_addresses: Vec<SpaceAddress>, unit_port: i64, ephemeral_public_key: Bytes,
    }
    struct SpaceAddress {
        #[wire = "Value"] value: Text, #[wire = "Type"] r#type: Text, #[wire = "Scope"] scope: Text,
        #[wire = "CIDR"] cidr: Text, #[wire = "ConfigType"] config_type: Text,
        #[wire = "IsSecondary"] is_secondary: bool, #[wire = "SpaceID"] space_id: Text,
    }
    struct SshMachineHostKeysArg { hostname: Text, machine_tag: MachineTag }
    struct SshConnRequestRemoveArg { tunnel_id: Text, model_uuid: Text, machine_id: Text }
}
