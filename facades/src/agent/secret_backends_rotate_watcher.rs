use crate::prelude::*;

facade! {
    /// When the tokens of secret backends are next due to rotate.
    pub watcher SecretBackendsRotateWatcher: model;

    v1 {
        fn next() -> changes: Vec<SecretBackendRotateChange>;
        fn stop();
    }

    struct SecretBackendRotateChange { id: Text, backend_name: Text, next_trigger_time: Option<Timestamp> }
}
