use crate::prelude::*;

facade! {
    /// What the controller's SSH jump server needs.
    #[wire = "SSHServer"]
    pub SshServer: any;

    v1 {
        /// The settings of the controller as a whole, by key.
        read fn controller_config() -> config: ConfigMap;
        /// The public SSH keys that may log in to a model's machines.
        read fn list_authorized_keys_for_model("model_uuid": Text) -> public_keys: Vec<Text>;
        /// The private host key of the controller's SSH jump server.
        #[wire = "SSHServerHostKey"]
        read fn ssh_server_host_key() -> result: Secret<Text>;
        /// The private host key that the jump server presents for a virtual host name.
        read fn virtual_host_key(hostname: Text) -> host_key: Secret<Bytes>;
        /// Signals when the controller's configuration changes.
        watch fn watch_controller_config() -> NotifyWatcher;
    }
}
