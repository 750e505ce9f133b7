use crate::prelude::*;

facade! {
    /// Rotating the tokens of secret backends.
    pub SecretBackendsManager: model;

    v1 {
        /// Replaces the access token of each secret backend, named by id.
        bulk fn rotate_backend_tokens(backend_ids: [Text]) -> [()];
        /// Follows when each secret backend's token is next due to be replaced.
        watch fn watch_secret_backends_rotate_changes() -> SecretBackendsRotateWatcher;
    }
}
