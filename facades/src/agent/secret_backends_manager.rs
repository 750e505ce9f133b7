use crate::prelude::*;

facade! {
    /// Rotating the tokens of secret backends.
    pub SecretBackendsManager: model;

    v1 {
        bulk fn rotate_backend_tokens(backend_ids: [Text]) -> [()];
        watch fn watch_secret_backends_rotate_changes() -> SecretBackendsRotateWatcher;
    }
}
