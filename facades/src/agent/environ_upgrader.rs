use crate::prelude::*;

facade! {
    /// Upgrading what a model holds in its cloud.
    pub EnvironUpgrader: model;

    v1 {
        /// How far each model's cloud resources have been upgraded.
        read bulk fn model_environ_version(entities: [Entity]) -> [result: i64];
        /// How far each model's cloud resources should be upgraded.
        read bulk fn model_target_environ_version(entities: [Entity]) -> [result: i64];
        /// Records how far each model's cloud resources have been upgraded.
        bulk fn set_model_environ_version(models: [SetModelEnvironVersion]) -> [()];
        /// Sets each model's status and message.
        bulk fn set_model_status(entities: [EntityStatusArgs]) -> [()];
        /// Signals when `model_environ_version` may have changed for each model.
        bulk watch fn watch_model_environ_version(entities: [Entity]) -> [NotifyWatcher];
    }
}
