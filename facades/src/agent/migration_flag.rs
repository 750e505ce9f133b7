use crate::prelude::*;

facade! {
    /// Whether a model is being migrated.
    pub MigrationFlag: model;

    v1 {
        /// How far each model's migration has come, such as `QUIESCE`, or `NONE` if there is none.
        read bulk fn phase(entities: [Entity]) -> [phase: Text];
        /// Signals when each model's migration phase may have changed.
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
    }
}
