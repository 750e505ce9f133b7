use crate::prelude::*;

facade! {
    /// Lets an agent follow its own life.
    pub AgentLifeFlag: model;

    v1 {
        read bulk fn life(entities: [Entity]) -> [life: Life];
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
    }
}
