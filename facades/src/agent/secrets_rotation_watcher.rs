use crate::prelude::*;

facade! {
    /// When secrets are next due to rotate, on Juju 2.9.
    pub watcher SecretsRotationWatcher: model;

    v1 {
        fn next() -> changes: Vec<SecretRotationChange>;
        fn stop();
    }

    struct SecretRotationChange {
        secret_id: i64, url: Text, rotate_interval: Duration, last_rotate_time: Option<Timestamp>,
    }
}
