use crate::prelude::*;

facade! {
    /// The progress of a migration, as an agent sees it.
    #[id = "NotifyWatcherId", first_event = next]
    pub watcher MigrationStatusWatcher: model;

    v1 {
        fn next() -> MigrationStatus;
        fn stop();
    }

    struct MigrationStatus {
        migration_id: Text, attempt: i64, phase: Text, source_api_addrs: Vec<Text>, source_ca_cert: Text,
        target_api_addrs: Vec<Text>, target_ca_cert: Text,
    }
}
