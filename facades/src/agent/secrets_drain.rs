use crate::prelude::*;

facade! {
    /// Moving a unit's secrets to another backend.
    pub SecretsDrain: model;

    v1 {
        bulk fn change_secret_backend(args: [ChangeSecretBackendArg]) -> [()];
        read fn get_secrets_to_drain() -> results: Vec<SecretDetails>;
        watch fn watch_secret_backend_changed() -> NotifyWatcher;
        change change_secret_backend { content.checksum since "3.6.11" }
    }
}
