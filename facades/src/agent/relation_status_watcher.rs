use crate::prelude::*;

facade! {
    /// Changes in a relation's life, and in whether it is suspended.
    pub watcher RelationStatusWatcher: model;

    v1 {
        fn next() -> changes: Vec<RelationLifeSuspendedStatusChange>;
        fn stop();
    }

    struct RelationLifeSuspendedStatusChange { key: Text, life: Life, suspended: bool, suspended_reason: Text }
}
