use crate::prelude::*;

facade! {
    /// Lets a controller's worker follow an entity's life.
    pub LifeFlag: model;

    v1 {
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// Signals when each entity changes.
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
    }
}
