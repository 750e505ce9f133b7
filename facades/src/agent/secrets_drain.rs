use crate::prelude::*;

facade! {
    /// Moving a unit's secrets to another backend.
    pub SecretsDrain: model;

    v1 {
        /// Records that each revision of a secret has moved to another backend.
        bulk fn change_secret_backend(args: [ChangeSecretBackendArg]) -> [()];
        /// The caller's secrets that have revisions outside the model's current backend.
        read fn get_secrets_to_drain() -> results: Vec<SecretDetails>;
        /// Signals when the model is given another secret backend.
        watch fn watch_secret_backend_changed() -> NotifyWatcher;
        change change_secret_backend { content.checksum since "3.6.11" }
    }
}
