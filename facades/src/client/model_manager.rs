use crate::prelude::*;

facade! {
    /// Creating, listing, sharing and destroying models.
    pub ModelManager: controller;

    v2 {
        /// Creates a model. Juju 4 names its owner in `qualifier`, and earlier releases in `owner_tag`.
        fn create_model(ModelCreateArgs) -> ModelInfo;
        /// Starts destroying models **with all their storage**. This is `destroy_models` before version 4.
        #[wire = "DestroyModels"]
        bulk fn destroy_models_by_tag(entities: [Entity<ModelTag>]) -> [()];
        /// `dump_models` in version 2, which gives a map and not YAML.
        #[wire = "DumpModels"]
        read bulk fn dump_models_as_maps(entities: [Entity<ModelTag>]) -> [result: Secret<Map<Value>>];
        /// Each model's records in the database, by collection.
        #[wire = "DumpModelsDB"]
        read bulk fn dump_models_db(entities: [Entity<ModelTag>]) -> [result: Secret<Map<Value>>];
        /// A summary of each model that a user can see.
        read bulk fn list_model_summaries(ModelSummariesRequest) -> [result: ModelSummary];
        /// The models that a user can see.
        read fn list_models(tag: UserTag) -> user_models: Vec<UserModel>;
        /// The configuration that new models get on the controller's own cloud.
        read fn model_defaults() -> config: Map<ModelDefaults>;
        /// Describes each model, with its users and machines.
        read bulk fn model_info(entities: [Entity<ModelTag>]) -> [result: ModelInfo];
        /// What each model still holds: machines, applications and storage.
        read bulk fn model_status(entities: [Entity<ModelTag>]) -> models: [ModelStatus];
        /// Grants or revokes users' access to models.
        bulk fn modify_model_access(changes: [ModifyModelAccess]) -> [()];
        /// Sets the configuration that new models get, by cloud or region.
        bulk fn set_model_defaults(config: [ModelDefaultValues]) -> [()];
        /// Removes keys that `set_model_defaults` set.
        bulk fn unset_model_defaults(keys: [ModelUnsetKeys]) -> [()];
    }
    v3: v2 {
        remove dump_models_as_maps;
        /// Each model as a migration would export it, in YAML.
        #[pairs = entities]
        read bulk fn dump_models(DumpModelRequest) -> [result: Secret<Text>];
    }
    v4: v3 {
        remove destroy_models_by_tag;
        /// Starts destroying models. Before Juju 4, one with persistent storage needs `destroy_storage` to be set.
        /// Juju 4 destroys the storage in any case.
        bulk fn destroy_models(models: [DestroyModelParams]) -> [()];
    }
    v5: v4 {
        /// Gives models another cloud credential.
        bulk fn change_model_credential(model_credentials: [ChangeModelCredentialParams]) -> [()];
    }
    v6: v5 {
        remove model_defaults;
        /// The configuration that new models get on each cloud.
        read bulk fn model_defaults_for_clouds(entities: [Entity<CloudTag>]) -> [config: Map<ModelDefaults>];
    }
    v7: v6 {}
    v8: v7 {}
    v9: v8 {
        /// Checks that nothing stands in the way of upgrading each model.
        #[pairs = model]
        read bulk fn validate_model_upgrades(ValidateModelUpgradeParams) -> [()];
        change destroy_models { + force, + max_wait, + timeout }
    }
    v10: v9 { remove validate_model_upgrades; }
    v11: v10 { change create_model { + qualifier, + target_controller, - owner_tag } }

    /// A model and its new credential.
    struct ChangeModelCredentialParams { model_tag: ModelTag, credential_tag: CloudCredentialTag }
    /// A new model. What is not set is taken from the controller's own model.
    struct ModelCreateArgs {
        name: Text,
        /// The owner's name, on Juju 4.
        qualifier: Text,
        cloud_tag: Option<CloudTag>, config: Map<Value>, credential: Option<CloudCredentialTag>, region: Option<Text>,
        target_controller: Option<Text>,
        /// The owner, before Juju 4.
        owner_tag: UserTag,
    }
    /// A model to destroy. `max_wait` is how long `force` waits at each step, and `timeout` in all.
    struct DestroyModelParams {
        model_tag: ModelTag,
        /// `true` destroys persistent storage and `false` releases it. With `None`, any such storage fails the call.
        ///
        /// **Juju 4 destroys storage whatever this says.** `Controller::destroy_model` guards against that.
        destroy_storage: Option<bool>,
        force: Option<bool>, max_wait: Option<Duration>, timeout: Option<Duration>,
    }
    /// The models to dump.
    struct DumpModelRequest { entities: Vec<Entity<ModelTag>>, simplified: bool }
    /// Whose models to list. `all` lets a superuser see every model.
    struct ModelSummariesRequest { user_tag: UserTag, all: Option<bool> }
    /// What `juju models` shows of a model. Its owner is in `qualifier` on Juju 4, and in `owner_tag` before.
    struct ModelSummary {
        name: Text, qualifier: Text, uuid: Text, r#type: ModelType, controller_uuid: Text, is_controller: bool,
        cloud_tag: CloudTag, life: Life, user_access: Access, last_connection: Option<Timestamp>,
        counts: Vec<ModelEntityCount>, agent_version: Option<Version>, cloud_credential_tag: CloudCredentialTag,
        cloud_region: Text, migration: Option<ModelMigrationStatus>, provider_type: Text, status: EntityStatus,
        owner_tag: UserTag, sla: Option<ModelSlaInfo>, default_series: Text,
    }
    /// How many machines, cores or units a model has.
    struct ModelEntityCount { entity: Text, count: i64 }
    /// The value that one key has in new models: Juju's own, the controller's, and each region's.
    struct ModelDefaults { controller: Value, default: Value, regions: Vec<RegionDefaults> }
    /// The value that a key has in one region's new models.
    struct RegionDefaults { region_name: Text, value: Value }
    /// A change in a user's access to a model.
    struct ModifyModelAccess { user_tag: UserTag, action: AccessChange, access: Access, model_tag: ModelTag }
    /// Defaults to set for a cloud, or for one of its regions.
    struct ModelDefaultValues { config: Map<Value>, cloud_region: Option<Text>, cloud_tag: Option<CloudTag> }
    /// Defaults to remove from a cloud, or from one of its regions.
    struct ModelUnsetKeys { keys: Vec<Text>, cloud_region: Option<Text>, cloud_tag: Option<CloudTag> }
    /// The models to check.
    struct ValidateModelUpgradeParams { model: Vec<ModelParam>, force: bool }
    /// One model.
    struct ModelParam { model_tag: ModelTag }
}
