use crate::prelude::*;

facade! {
    /// The stores, such as Vault, in which a controller can keep secrets.
    pub SecretBackends: controller;

    v1 {
        /// Adds backends, after checking that each answers. Needs `superuser`.
        bulk fn add_secret_backends(args: [AddSecretBackendArg]) -> [()];
        /// The named backends, or all of them if none is named. Any user may call it, but `reveal` needs `superuser`.
        read bulk fn list_secret_backends(ListSecretBackendsArgs) -> [SecretBackendResult];
        /// Removes backends. One that holds secrets needs `force`. Needs `superuser`.
        bulk fn remove_secret_backends(args: [RemoveSecretBackendArg]) -> [()];
        /// Changes backends' names, configuration or token rotation. Needs `superuser`.
        bulk fn update_secret_backends(args: [UpdateSecretBackendArg]) -> [()];
    }

    /// A new secret backend.
    struct AddSecretBackendArg {
        name: Text,
        /// Such as `vault` or `kubernetes`.
        backend_type: Text,
        config: Secret<Map<Value>>,
        /// Set only to import a backend that already holds secrets.
        id: Option<Text>,
        /// How often the controller replaces the backend's access token.
        token_rotate_interval: Option<Duration>,
    }
    /// Which backends to list.
    struct ListSecretBackendsArgs {
        names: Vec<Text>,
        /// Also returns the secret parts of their configuration, such as tokens.
        reveal: bool,
    }
    /// A secret backend to remove.
    struct RemoveSecretBackendArg {
        name: Text,
        /// Removes it even if it holds secrets.
        force: Option<bool>,
    }
    /// Changes to a secret backend.
    struct UpdateSecretBackendArg {
        name: Text,
        /// How often the controller replaces the backend's access token.
        token_rotate_interval: Option<Duration>,
        config: Secret<Map<Value>>,
        /// Keys of `config` to put back to their defaults.
        reset: Vec<Text>,
        /// Skips the check that the backend answers.
        force: Option<bool>,
        /// The new name.
        name_change: Option<Text>,
    }
}
