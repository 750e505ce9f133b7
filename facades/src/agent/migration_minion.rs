use crate::prelude::*;

facade! {
    /// An agent's part in a migration.
    pub MigrationMinion: model;

    v1 {
        /// Says whether this agent succeeded in one phase of a migration.
        fn report(MinionReport);
        /// Follows the phase of the model's migration, with the addresses of both controllers.
        watch fn watch() -> MigrationStatusWatcher;
    }

    struct MinionReport { migration_id: Text, phase: Text, success: bool }
}
