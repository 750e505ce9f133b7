use crate::prelude::*;

facade! {
    /// An agent's part in a migration.
    pub MigrationMinion: model;

    v1 {
        fn report(MinionReport);
        watch fn watch() -> MigrationStatusWatcher;
    }

    struct MinionReport { migration_id: Text, phase: Text, success: bool }
}
