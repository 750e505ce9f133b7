use crate::prelude::*;

facade! {
    /// Upgrading what a model holds in its cloud.
    pub EnvironUpgrader: model;

    v1 {
        read bulk fn model_environ_version(entities: [Entity]) -> [result: i64];
        read bulk fn model_target_environ_version(entities: [Entity]) -> [result: i64];
        bulk fn set_model_environ_version(models: [SetModelEnvironVersion]) -> [()];
        bulk fn set_model_status(entities: [EntityStatusArgs]) -> [()];
        bulk watch fn watch_model_environ_version(entities: [Entity]) -> [NotifyWatcher];
    }
}
