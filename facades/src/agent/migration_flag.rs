use crate::prelude::*;

facade! {
    /// Whether a model is being migrated.
    pub MigrationFlag: model;

    v1 {
        read bulk fn phase(entities: [Entity]) -> [phase: Text];
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
    }
}
