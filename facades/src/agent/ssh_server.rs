use crate::prelude::*;

facade! {
    /// What the controller's SSH jump server needs.
    #[wire = "SSHServer"]
    pub SshServer: any;

    v1 {
        read fn controller_config() -> config: ConfigMap;
        read fn list_authorized_keys_for_model("model_uuid": Text) -> public_keys: Vec<Text>;
        #[wire = "SSHServerHostKey"]
        read fn ssh_server_host_key() -> result: Secret<Text>;
        read fn virtual_host_key(hostname: Text) -> host_key: Secret<Bytes>;
        watch fn watch_controller_config() -> NotifyWatcher;
    }
}
