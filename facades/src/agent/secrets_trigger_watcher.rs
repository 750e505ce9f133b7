use crate::prelude::*;

facade! {
    /// When secrets are next due to rotate or expire.
    pub watcher SecretsTriggerWatcher: model;

    v1 {
        fn next() -> changes: Vec<SecretTriggerChange>;
        fn stop();
    }

    struct SecretTriggerChange { uri: Text, next_trigger_time: Option<Timestamp>, revision: i64 }
}
