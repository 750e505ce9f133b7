use crate::prelude::*;

facade! {
    /// A machine's side of an SSH tunnel through the controller.
    #[wire = "SSHSession"]
    pub SshSession: model;

    v1 {
        read fn controller_public_key() -> public_key: Bytes;
        #[wire = "ControllerSSHPort"]
        read fn controller_ssh_port() -> port: i64;
        #[wire = "GetSSHConnRequest"]
        read fn get_ssh_conn_request(tunnel_id: Text) -> Result<SshConnRequestResult>;
        #[wire = "WatchSSHConnRequest"]
        watch fn watch_ssh_conn_request() -> StringsWatcher;
    }

    struct SshConnRequestResult {
        machine_name: Text, controller_addresses: Vec<Text>, username: Text, password: Secret<Text>, unit_port: i64,
        ephemeral_public_key: Bytes,
    }
}
