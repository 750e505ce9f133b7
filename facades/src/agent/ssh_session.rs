use crate::prelude::*;

facade! {
    /// A machine's side of an SSH tunnel through the controller.
    #[wire = "SSHSession"]
    pub SshSession: model;

    v1 {
        /// The public host key of the controller's SSH jump server, for a machine to check it by.
        read fn controller_public_key() -> public_key: Bytes;
        /// The TCP port of the controller's SSH jump server.
        #[wire = "ControllerSSHPort"]
        read fn controller_ssh_port() -> port: i64;
        /// Where a machine is asked to open a tunnel to, and the credentials for it.
        #[wire = "GetSSHConnRequest"]
        read fn get_ssh_conn_request(tunnel_id: Text) -> Result<SshConnRequestResult>;
        /// Follows the ids of requests for the caller's machine to open a tunnel.
        #[wire = "WatchSSHConnRequest"]
        watch fn watch_ssh_conn_request() -> StringsWatcher;
    }

    struct SshConnRequestResult {
        machine_name: Text, controller_addresses: Vec<Text>, username: Text, password: Secret<Text>, unit_port: i64,
        ephemeral_public_key: Bytes,
    }
}
