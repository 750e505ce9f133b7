//! Models, as the controller lists and describes them.

use crate::prelude::*;

facade! {
    /// What a block forbids. Each also forbids what those before it do.
    enum BlockType {
        #[wire = "BlockDestroy"] Destroy, #[wire = "BlockRemove"] Remove, #[wire = "BlockChange"] Change,
    }

    /// Whether a model runs on machines (`Iaas`) or on Kubernetes (`Caas`).
    enum ModelType { Iaas, Caas }

    /// A value of model configuration, and where it comes from.
    struct ConfigValue { value: Value, source: Text }
    /// What `juju show-model` shows. The owner is in `qualifier` on Juju 4, and in `owner_tag` before.
    struct ModelInfo {
        name: Text, r#type: ModelType, uuid: Text, controller_uuid: Text, is_controller: bool, cloud_tag: CloudTag,
        owner_tag: UserTag, life: Life, users: Vec<ModelUserInfo>, machines: Vec<ModelMachineInfo>,
        sla: Option<ModelSlaInfo>, agent_version: Option<Version>, cloud_credential_tag: CloudCredentialTag,
        cloud_credential_validity: Option<bool>, cloud_region: Text, default_series: Text,
        migration: Option<ModelMigrationStatus>, provider_type: Text, status: EntityStatus,
        supported_features: Vec<SupportedFeature>, qualifier: Text, secret_backends: Vec<SecretBackendResult>,
        target_controller: Text, default_base: Text,
    }
    /// A user's access to a model.
    struct ModelUserInfo {
        model_tag: ModelTag, user: Text, display_name: Text, last_connection: Option<Timestamp>, access: Access,
    }
    /// A model's machine, in brief.
    struct ModelMachineInfo {
        id: Text, display_name: Text, ha_primary: Option<bool>, hardware: Option<MachineHardware>, has_vote: bool,
        instance_id: Text, message: Text, status: Status, wants_vote: bool,
    }
    /// A model's level of support, and who pays for it.
    struct ModelSlaInfo { level: Text, owner: Text }
    /// How a model's latest migration stands.
    struct ModelMigrationStatus { status: Text, start: Option<Timestamp>, end: Option<Timestamp> }
    /// Something that a charm's `assumes` can ask of a model.
    struct SupportedFeature { name: Text, description: Text, version: Text }
    /// What a machine has. Sizes are in MiB.
    struct MachineHardware {
        arch: Option<Text>, availability_zone: Option<Text>, cores: Option<u64>, cpu_power: Option<u64>,
        mem: Option<u64>, root_disk: Option<u64>, tags: Option<Vec<Text>>, virt_type: Option<Text>,
    }
    /// A level of support, with the credentials for it.
    struct ModelSla { level: Text, owner: Text, creds: Secret<Bytes> }
    /// A model, and when the user last connected to it.
    struct UserModel { model: ModelIdentity, last_connection: Option<Timestamp> }
    /// What names a model. The owner is in `qualifier` on Juju 4, and in `owner_tag` before.
    struct ModelIdentity { name: Text, qualifier: Text, uuid: Text, r#type: ModelType, owner_tag: UserTag }
    /// What a model holds.
    struct ModelStatus {
        model_tag: ModelTag, qualifier: Text, life: Life, r#type: ModelType, hosted_machine_count: i64,
        application_count: i64, unit_count: i64, applications: Vec<ModelApplicationInfo>,
        filesystems: Vec<ModelFilesystemInfo>, machines: Vec<ModelMachineInfo>, volumes: Vec<ModelVolumeInfo>,
        owner_tag: UserTag,
    }
    /// A model's application, by name.
    struct ModelApplicationInfo { name: Text }
    /// A model's filesystem, in brief.
    struct ModelFilesystemInfo { id: Text, detachable: bool, message: Text, provider_id: Text, status: Status }
    /// A model's volume, in brief.
    struct ModelVolumeInfo { id: Text, detachable: bool, message: Text, provider_id: Text, status: Status }
    /// How far a model's cloud resources have been upgraded.
    struct SetModelEnvironVersion { model_tag: ModelTag, version: i64 }
}
