use crate::prelude::*;

facade! {
    /// Upgrading a model's agents. On Juju 2.5 the name belongs to an unrelated agent facade, whose methods are here
    /// too.
    pub ModelUpgrader: controller;

    v1 {
        /// Abandons an upgrade of a model's agents. Needs `write` on the model.
        fn abort_model_upgrade(model_tag: ModelTag);
        /// For Juju 2.5's agents: how far each model's cloud resources have been upgraded. Needs a controller's agent.
        read bulk fn model_environ_version(entities: [Entity<ModelTag>]) -> [result: i64];
        /// For Juju 2.5's agents: how far each model's cloud resources should be upgraded. Needs a controller's agent.
        read bulk fn model_target_environ_version(entities: [Entity<ModelTag>]) -> [result: i64];
        /// For Juju 2.5's agents: records how far each model's cloud resources have been upgraded. Needs a controller's
        /// agent.
        bulk fn set_model_environ_version(models: [SetModelEnvironVersion]) -> [()];
        /// For Juju 2.5's agents: sets each model's status. Needs a controller's agent.
        bulk fn set_model_status(entities: [EntityStatusArgs]) -> [()];
        /// Starts upgrading a model's agents, and returns the release that was chosen. Needs `write` on the model.
        fn upgrade_model(UpgradeModelParams) -> chosen_version: Version;
        /// For Juju 2.5's agents: follows `model_environ_version`. Needs a controller's agent.
        bulk watch fn watch_model_environ_version(entities: [Entity<ModelTag>]) -> [NotifyWatcher];
    }
    v2: v1 {
        remove model_environ_version, model_target_environ_version, set_model_environ_version, set_model_status,
            watch_model_environ_version;
    }

    /// A model to upgrade.
    struct UpgradeModelParams {
        model_tag: ModelTag,
        /// If it is not set, the controller chooses one.
        target_version: Version,
        /// Where agent binaries come from, such as `released` or `proposed`. By default, the model's setting.
        agent_stream: Option<Text>,
        /// Runs the checks and chooses the release, but does not upgrade.
        dry_run: Option<bool>,
        /// Upgrades even if some agents do not run the model's current version.
        ignore_agent_versions: Option<bool>,
    }
}
