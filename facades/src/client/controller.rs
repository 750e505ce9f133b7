use crate::prelude::*;

facade! {
    /// The controller itself: its configuration, who may use it, and views across all its models.
    pub Controller: controller;

    v3 {
        /// Every model on the controller. Needs `superuser`.
        read fn all_models() -> user_models: Vec<UserModel>;
        /// The cloud, region and credential of each model. Any user may call it, but only for the controller's own
        /// model.
        read bulk fn cloud_spec(entities: [Entity<ModelTag>]) -> [result: CloudSpec];
        /// The addresses and CA certificate of the controller that hosts each model. Any user may call it.
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity<ModelTag>]) -> [ControllerApiInfoResult];
        /// The controller's configuration. Any user may call it.
        read fn controller_config() -> config: ConfigMap;
        /// Starts destroying the controller's models, and then the controller. Needs `superuser`.
        fn destroy_controller(DestroyControllerArgs);
        /// A model's cloud. The wire has no way to name the model, so use `cloud_spec`. Any user may call it.
        read fn get_cloud_spec() -> result: CloudSpec;
        /// Each user's access to the controller. Needs that user or a `superuser`.
        read bulk fn get_controller_access(entities: [Entity<UserTag>]) -> [result: UserAccess];
        /// The configuration and cloud of every model but the controller's own. Check each item's `error`: one that has
        /// it still names its model. Needs `superuser`.
        read fn hosted_model_configs() -> models: Vec<HostedModelConfig>;
        /// Starts moving models to other controllers. Needs `superuser`.
        #[pairs = specs]
        bulk fn initiate_migration(InitiateMigrationArgs) -> [InitiateMigrationResult];
        /// The models that have blocks on. Needs `superuser`.
        read fn list_blocked_models() -> models: Vec<ModelBlockInfo>;
        /// The configuration of the controller's own model. Needs `superuser`.
        read fn model_config() -> config: Map<ConfigValue>;
        /// What each model still holds: machines, applications and storage. Needs `admin` on each model.
        read bulk fn model_status(entities: [Entity<ModelTag>]) -> models: [ModelStatus];
        /// Grants or revokes users' access to the controller. Needs `superuser`.
        bulk fn modify_controller_access(changes: [ModifyControllerAccess]) -> [()];
        /// Lifts every block in every model. The controller insists that `all` be true. Needs `superuser`.
        fn remove_blocks(all: bool);
        /// Follows every change in every model. Juju 4 cannot serve it. Needs `superuser`.
        watch fn watch_all_models() -> AllModelWatcher;
        /// Follows changes in each model's cloud or credential. Any user may call it, but only for the controller's own
        /// model.
        bulk watch fn watch_cloud_specs_changes(entities: [Entity<ModelTag>]) -> [NotifyWatcher];
    }
    v4: v3 {}
    v5: v4 {
        /// Sets keys of the controller's configuration. Needs `superuser`.
        fn config_set(config: Map<Value>);
    }
    v6: v5 {
        /// The version of the controller's MongoDB. Needs `superuser`. Juju 4.1 lists it but refuses it.
        read fn mongo_version() -> result: Text;
    }
    v7: v6 {
        /// Where external users log in, or nothing if there is no such service. Any user may call it.
        #[wire = "IdentityProviderURL"]
        read fn identity_provider_url() -> result: Text;
    }
    v8: v7 {
        /// The release of Juju that the controller runs, and its commit. Any user may call it.
        read fn controller_version() -> ControllerVersionResults;
        change initiate_migration { + specs.target_info.controller_alias }
    }
    v9: v8 {
        /// Follows a summary of every model. Needs `superuser`. Juju 4.1 lists it but refuses it.
        watch fn watch_all_model_summaries() -> ModelSummaryWatcher;
        /// Follows a summary of each model that the user can see. Any user may call it. Juju 4.1 lists it but refuses
        /// it.
        watch fn watch_model_summaries() -> ModelSummaryWatcher;
    }
    v10: v9 {}
    v11: v10 {
        /// How to reach the dashboard: through a proxy or an SSH tunnel. Any user may call it. Juju 4.1 lists it but
        /// refuses it.
        read fn dashboard_connection_info() -> Result<DashboardConnectionInfo>;
        change destroy_controller { + force, + max_wait, + model_timeout }
    }
    v12: v11 {
        remove model_config;
        change initiate_migration {
            + dry_run since "3.6.14", + specs.target_info.skip_user_checks, + specs.target_info.token,
        }
    }
    v13: v12 { remove cloud_spec, get_cloud_spec, watch_cloud_specs_changes; }
    v14: v13 {
        restore cloud_spec;
        change initiate_migration { + dry_run }
    }

    /// The build of Juju that a controller runs.
    struct ControllerVersionResults { version: Text, git_commit: Text }
    /// The way to the dashboard. One of the two is set.
    struct DashboardConnectionInfo {
        proxy_connection: Option<DashboardProxy>, ssh_connection: Option<DashboardConnectionSshTunnel>,
    }
    /// A proxy, such as Kubernetes' port forwarding.
    struct DashboardProxy { config: Secret<Map<Value>>, r#type: Text }
    /// Where an SSH tunnel to the dashboard should lead.
    struct DashboardConnectionSshTunnel {
        host: Text, port: Text,
        /// The unit to tunnel through.
        entity: Text,
        model: Text,
    }
    /// How far destroying a controller may go.
    struct DestroyControllerArgs {
        /// Without this, the call fails if the controller has other models than its own.
        destroy_models: bool,
        /// `true` destroys persistent storage and `false` releases it. With `None`, any such storage fails the call.
        ///
        /// **Version 3 always destroys storage**, also with `None`, and refuses any other value. Juju 4 destroys it
        /// whatever this says.
        destroy_storage: Option<bool>,
        /// Carries on past errors, such as failed hooks.
        force: Option<bool>,
        /// With `force`, how long each step may take before the next is forced. The default is a minute.
        max_wait: Option<Duration>,
        /// How long each model's destruction may take.
        model_timeout: Option<Duration>,
    }
    /// A user's access to the controller.
    struct UserAccess { user_tag: UserTag, access: Access }
    /// A model's configuration and cloud.
    struct HostedModelConfig {
        name: Text,
        /// The owner's user name, on Juju 4.
        qualifier: Text,
        cloud_spec: Option<CloudSpec>, config: Map<Value>,
        /// Before Juju 4.
        owner: UserTag,
        error: Option<ServerError>,
    }
    /// The migrations to start, or with `dry_run` only to check.
    struct InitiateMigrationArgs {
        specs: Vec<MigrationSpec>,
        /// Runs the checks, and moves nothing.
        dry_run: Option<bool>,
    }
    /// A migration that has started.
    struct InitiateMigrationResult { model_tag: ModelTag, migration_id: Text }
    /// A model and the blocks on it.
    struct ModelBlockInfo {
        model_uuid: Text, name: Text,
        /// The owner's user name, on Juju 4.
        qualifier: Text,
        blocks: Vec<BlockType>,
        /// The owner, before Juju 4.
        owner_tag: UserTag,
    }
    /// A change in a user's access to the controller.
    struct ModifyControllerAccess { user_tag: UserTag, action: AccessChange, access: Access }
}
