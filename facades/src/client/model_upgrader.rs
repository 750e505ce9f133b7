use crate::prelude::*;

facade! {
    /// Upgrading a model's agents. On Juju 2.5 the name belongs to an unrelated agent facade, whose methods are here
    /// too.
    pub ModelUpgrader: controller;

    v1 {
        /// Abandons an upgrade of a model's agents.
        fn abort_model_upgrade(model_tag: ModelTag);
        /// For Juju 2.5's agents: how far each model's cloud resources have been upgraded.
        read bulk fn model_environ_version(entities: [Entity<ModelTag>]) -> [result: i64];
        /// For Juju 2.5's agents: how far each model's cloud resources should be upgraded.
        read bulk fn model_target_environ_version(entities: [Entity<ModelTag>]) -> [result: i64];
        /// For Juju 2.5's agents: records how far each model's cloud resources have been upgraded.
        bulk fn set_model_environ_version(models: [SetModelEnvironVersion]) -> [()];
        /// For Juju 2.5's agents: sets each model's status.
        bulk fn set_model_status(entities: [EntityStatusArgs]) -> [()];
        /// Starts upgrading a model's agents, and gives the release that was chosen.
        fn upgrade_model(UpgradeModelParams) -> chosen_version: Version;
        /// For Juju 2.5's agents: follows `model_environ_version`.
        bulk watch fn watch_model_environ_version(entities: [Entity<ModelTag>]) -> [NotifyWatcher];
    }
    v2: v1 {
        remove model_environ_version, model_target_environ_version, set_model_environ_version, set_model_status,
            watch_model_environ_version;
    }

    /// A model to upgrade. With no `target_version`, the controller chooses one.
    struct UpgradeModelParams {
        model_tag: ModelTag, target_version: Version, agent_stream: Option<Text>, dry_run: Option<bool>,
        ignore_agent_versions: Option<bool>,
    }
}
