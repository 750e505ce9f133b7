use crate::prelude::*;

facade! {
    /// The stores, such as Vault, in which a controller can keep secrets.
    pub SecretBackends: controller;

    v1 {
        /// Adds backends, after checking that each answers.
        bulk fn add_secret_backends(args: [AddSecretBackendArg]) -> [()];
        /// The named backends, or all of them if none is named.
        read bulk fn list_secret_backends(ListSecretBackendsArgs) -> [SecretBackendResult];
        /// Removes backends. One that holds secrets needs `force`.
        bulk fn remove_secret_backends(args: [RemoveSecretBackendArg]) -> [()];
        /// Changes backends' names, configuration or token rotation.
        bulk fn update_secret_backends(args: [UpdateSecretBackendArg]) -> [()];
    }

    /// A new secret backend.
    struct AddSecretBackendArg {
        name: Text, backend_type: Text, config: Secret<Map<Value>>, id: Option<Text>,
        token_rotate_interval: Option<Duration>,
    }
    /// Which backends to list. `reveal` includes their tokens.
    struct ListSecretBackendsArgs { names: Vec<Text>, reveal: bool }
    /// A secret backend to remove.
    struct RemoveSecretBackendArg { name: Text, force: Option<bool> }
    /// Changes to a secret backend. `reset` names keys to put back to their defaults.
    struct UpdateSecretBackendArg {
        name: Text, token_rotate_interval: Option<Duration>, config: Secret<Map<Value>>, reset: Vec<Text>,
        force: Option<bool>, name_change: Option<Text>,
    }
}
