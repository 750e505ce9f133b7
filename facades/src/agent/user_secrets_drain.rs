use crate::prelude::*;

facade! {
    /// Moving users' secrets to another backend.
    pub UserSecretsDrain: model;

    v1 {
        /// Records that each revision of a secret has moved to another backend.
        bulk fn change_secret_backend(args: [ChangeSecretBackendArg]) -> [()];
        /// How the caller reaches each secret backend, with credentials limited to what it may use.
        fn get_secret_backend_configs(SecretBackendArgs) -> SecretBackendConfigResults;
        /// Each secret's content, or the backend and reference with which to fetch it.
        bulk fn get_secret_content_info(args: [GetSecretContentArg]) -> [SecretContentResult];
        /// The content of some revisions of a secret, or the backend and reference for each.
        bulk fn get_secret_revision_content_info(SecretRevisionArg) -> [SecretContentResult];
        /// The caller's secrets that have revisions outside the model's current backend.
        read fn get_secrets_to_drain() -> results: Vec<SecretDetails>;
        /// Signals when the model is given another secret backend.
        watch fn watch_secret_backend_changed() -> NotifyWatcher;
        change change_secret_backend { content.checksum since "3.6.11" }
    }
}
