use crate::prelude::*;

facade! {
    /// Moving users' secrets to another backend.
    pub UserSecretsDrain: model;

    v1 {
        bulk fn change_secret_backend(args: [ChangeSecretBackendArg]) -> [()];
        fn get_secret_backend_configs(SecretBackendArgs) -> SecretBackendConfigResults;
        bulk fn get_secret_content_info(args: [GetSecretContentArg]) -> [SecretContentResult];
        bulk fn get_secret_revision_content_info(SecretRevisionArg) -> [SecretContentResult];
        read fn get_secrets_to_drain() -> results: Vec<SecretDetails>;
        watch fn watch_secret_backend_changed() -> NotifyWatcher;
        change change_secret_backend { content.checksum since "3.6.11" }
    }
}
