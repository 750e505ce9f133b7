use crate::prelude::*;

facade! {
    /// Lets an agent follow its own life.
    pub AgentLifeFlag: model;

    v1 {
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// Signals when each entity changes.
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
    }
}
