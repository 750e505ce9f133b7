use crate::prelude::*;

facade! {
    /// Lets a controller's worker follow an entity's life.
    pub LifeFlag: model;

    v1 {
        read bulk fn life(entities: [Entity]) -> [life: Life];
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
    }
}
