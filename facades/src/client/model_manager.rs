use crate::prelude::*;

facade! {
    /// Creating, listing, sharing and destroying models.
    pub ModelManager: controller;

    v2 {
        /// Creates a model. Juju 4 names its owner in `qualifier`, and earlier releases in `owner_tag`. Needs
        /// `add-model` on the cloud, and `superuser` to name another owner.
        fn create_model(ModelCreateArgs) -> ModelInfo;
        /// Starts destroying models **with all their storage**. This is `destroy_models` before version 4. Needs
        /// `admin` on each model.
        #[wire = "DestroyModels"]
        bulk fn destroy_models_by_tag(entities: [Entity<ModelTag>]) -> [()];
        /// `dump_models` in version 2, which returns a map and not YAML. Needs `admin` on each model.
        #[wire = "DumpModels"]
        read bulk fn dump_models_as_maps(entities: [Entity<ModelTag>]) -> [result: Secret<Map<Value>>];
        /// Each model's records in the database, by collection. Needs `admin` on each model. Juju 4.1 lists it but
        /// refuses it.
        #[wire = "DumpModelsDB"]
        read bulk fn dump_models_db(entities: [Entity<ModelTag>]) -> [result: Secret<Map<Value>>];
        /// A summary of each model that a user can see. Needs that user or a `superuser`.
        read bulk fn list_model_summaries(ModelSummariesRequest) -> [result: ModelSummary];
        /// The models that a user can see. Needs that user or a `superuser`.
        read fn list_models(tag: UserTag) -> user_models: Vec<UserModel>;
        /// The configuration that new models get on the controller's own cloud. Needs `superuser`.
        read fn model_defaults() -> config: Map<ModelDefaults>;
        /// Describes each model, with its users and machines. Needs `read` on each model.
        read bulk fn model_info(entities: [Entity<ModelTag>]) -> [result: ModelInfo];
        /// What each model still holds: machines, applications and storage. Needs `admin` on each model.
        read bulk fn model_status(entities: [Entity<ModelTag>]) -> models: [ModelStatus];
        /// Grants or revokes users' access to models. Needs `admin` on each model.
        bulk fn modify_model_access(changes: [ModifyModelAccess]) -> [()];
        /// Sets the configuration that new models get, by cloud or region. Needs `superuser`.
        bulk fn set_model_defaults(config: [ModelDefaultValues]) -> [()];
        /// Removes keys that `set_model_defaults` set. Needs `superuser`.
        bulk fn unset_model_defaults(keys: [ModelUnsetKeys]) -> [()];
    }
    v3: v2 {
        remove dump_models_as_maps;
        /// Each model as a migration would export it, in YAML. Needs `admin` on each model.
        #[pairs = entities]
        read bulk fn dump_models(DumpModelRequest) -> [result: Secret<Text>];
    }
    v4: v3 {
        remove destroy_models_by_tag;
        /// Starts destroying models. Before Juju 4, one with persistent storage needs `destroy_storage` to be set.
        /// Juju 4 destroys the storage in any case. Needs `admin` on each model.
        bulk fn destroy_models(models: [DestroyModelParams]) -> [()];
    }
    v5: v4 {
        /// Gives models another cloud credential. Needs `admin` on each model.
        bulk fn change_model_credential(model_credentials: [ChangeModelCredentialParams]) -> [()];
    }
    v6: v5 {
        remove model_defaults;
        /// The configuration that new models get on each cloud. Needs `superuser`.
        read bulk fn model_defaults_for_clouds(entities: [Entity<CloudTag>]) -> [config: Map<ModelDefaults>];
    }
    v7: v6 {}
    v8: v7 { change destroy_models { + force, + max_wait } }
    v9: v8 {
        /// Checks that nothing stands in the way of upgrading each model. Needs `admin` on each model.
        #[pairs = model]
        read bulk fn validate_model_upgrades(ValidateModelUpgradeParams) -> [()];
        change destroy_models { + timeout since "2.9.43" }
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
        /// `None` means the cloud of the controller's own model.
        cloud_tag: Option<CloudTag>,
        config: Map<Value>,
        /// It may be `None` if the cloud needs none, or if the controller's owner makes the model on its cloud.
        credential: Option<CloudCredentialTag>,
        region: Option<Text>,
        /// In JAAS, the name of the controller that hosts the model.
        target_controller: Option<Text>,
        /// The owner, before Juju 4.
        owner_tag: UserTag,
    }
    /// A model to destroy.
    struct DestroyModelParams {
        model_tag: ModelTag,
        /// `true` destroys persistent storage and `false` releases it. With `None`, any such storage fails the call.
        ///
        /// **Juju 4 destroys storage whatever this says.** `Controller::destroy_model` guards against that.
        destroy_storage: Option<bool>,
        /// Carries on past errors, such as failed hooks.
        force: Option<bool>,
        /// With `force`, how long each step may take before the next is forced. The default is a minute.
        max_wait: Option<Duration>,
        /// How long the whole destruction may take.
        timeout: Option<Duration>,
    }
    /// The models to dump.
    struct DumpModelRequest {
        entities: Vec<Entity<ModelTag>>,
        /// Leaves out bulky parts, such as actions, settings and status history.
        simplified: bool,
    }
    /// Whose models to list.
    struct ModelSummariesRequest {
        user_tag: UserTag,
        /// For a superuser, also lists the models that the user has no access to.
        all: Option<bool>,
    }
    /// What `juju models` shows of a model.
    struct ModelSummary {
        name: Text,
        /// The owner's user name, on Juju 4.
        qualifier: Text,
        uuid: Text, r#type: ModelType, controller_uuid: Text,
        /// Whether this is the controller's own model.
        is_controller: bool,
        cloud_tag: CloudTag, life: Life, user_access: Access,
        /// `None` if the user has never connected.
        last_connection: Option<Timestamp>,
        counts: Vec<ModelEntityCount>, agent_version: Option<Version>, cloud_credential_tag: CloudCredentialTag,
        cloud_region: Text,
        /// The migration that is running or that last failed, if any.
        migration: Option<ModelMigrationStatus>,
        /// The type of the cloud, such as `ec2` or `lxd`.
        provider_type: Text,
        status: EntityStatus,
        /// The owner, before Juju 4.
        owner_tag: UserTag,
        sla: Option<ModelSlaInfo>,
        /// What applications get if they name none, before Juju 3.
        default_series: Text,
    }
    /// How many machines, cores or units a model has.
    struct ModelEntityCount {
        /// `machines`, `cores` or `units`.
        entity: Text,
        count: i64,
    }
    /// The value that one key has in new models: Juju's own, the controller's, and each region's.
    struct ModelDefaults {
        /// The value that was set for the whole cloud, or null.
        controller: Value,
        /// Juju's own value, or null.
        default: Value,
        regions: Vec<RegionDefaults>,
    }
    /// The value that a key has in one region's new models.
    struct RegionDefaults { region_name: Text, value: Value }
    /// A change in a user's access to a model.
    struct ModifyModelAccess { user_tag: UserTag, action: AccessChange, access: Access, model_tag: ModelTag }
    /// Defaults to set for a cloud, or for one of its regions.
    struct ModelDefaultValues {
        config: Map<Value>,
        /// `None` means the whole cloud.
        cloud_region: Option<Text>,
        cloud_tag: Option<CloudTag>,
    }
    /// Defaults to remove from a cloud, or from one of its regions.
    struct ModelUnsetKeys {
        keys: Vec<Text>,
        /// `None` means the whole cloud.
        cloud_region: Option<Text>,
        cloud_tag: Option<CloudTag>,
    }
    /// The models to check.
    struct ValidateModelUpgradeParams {
        model: Vec<ModelParam>,
        /// Passes a model even if one of its machines is upgrading its operating system.
        force: bool,
    }
    /// One model.
    struct ModelParam { model_tag: ModelTag }
}
