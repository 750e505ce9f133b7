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
    struct ConfigValue {
        value: Value,
        /// `default`, `controller`, `region` or `model`.
        source: Text,
    }
    /// What `juju show-model` shows.
    struct ModelInfo {
        name: Text, r#type: ModelType, uuid: Text, controller_uuid: Text,
        /// Whether this is the controller's own model.
        is_controller: bool,
        cloud_tag: CloudTag,
        /// The owner, before Juju 4.
        owner_tag: UserTag,
        life: Life,
        /// All of them for an administrator of the model, and otherwise only the caller.
        users: Vec<ModelUserInfo>,
        /// Empty unless the caller has `write` on the model.
        machines: Vec<ModelMachineInfo>,
        sla: Option<ModelSlaInfo>, agent_version: Option<Version>, cloud_credential_tag: CloudCredentialTag,
        /// Whether the credential still works. `None` if the model has none.
        cloud_credential_validity: Option<bool>,
        cloud_region: Text,
        /// What applications get if they name none, before Juju 3.
        default_series: Text,
        /// The migration that is running or that last failed, if any.
        migration: Option<ModelMigrationStatus>,
        /// The type of the cloud, such as `ec2` or `lxd`.
        provider_type: Text,
        status: EntityStatus, supported_features: Vec<SupportedFeature>,
        /// The owner's user name, on Juju 4.
        qualifier: Text,
        secret_backends: Vec<SecretBackendResult>,
        /// In JAAS, the name of the controller that hosts the model.
        target_controller: Text,
        /// What applications get if they name none, such as `ubuntu@24.04`.
        default_base: Text,
    }
    /// A user's access to a model.
    struct ModelUserInfo {
        model_tag: ModelTag,
        /// A name, not a tag.
        user: Text,
        display_name: Text,
        /// `None` if the user has never connected.
        last_connection: Option<Timestamp>,
        access: Access,
    }
    /// A model's machine, in brief.
    struct ModelMachineInfo {
        id: Text,
        /// The cloud's readable name for the instance, if it has one.
        display_name: Text,
        /// Whether it holds the primary of the controller's database.
        ha_primary: Option<bool>,
        hardware: Option<MachineHardware>,
        /// Whether it is a voting member of the controller's database cluster.
        has_vote: bool,
        /// The cloud's id for the machine's instance.
        instance_id: Text,
        /// The message of its instance's status.
        message: Text,
        status: Status,
        /// Whether it is meant to be a voting member of the controller's database cluster.
        wants_vote: bool,
    }
    /// A model's level of support, and who pays for it.
    struct ModelSlaInfo {
        /// `unsupported`, `essential`, `standard` or `advanced`.
        level: Text,
        owner: Text,
    }
    /// How a model's latest migration stands.
    struct ModelMigrationStatus {
        /// A message for people, not a fixed word.
        status: Text,
        start: Option<Timestamp>,
        /// `None` while it runs.
        end: Option<Timestamp>,
    }
    /// Something that a charm's `assumes` can ask of a model.
    struct SupportedFeature {
        name: Text, description: Text,
        /// Empty for a feature that has no versions.
        version: Text,
    }
    /// What a machine has.
    struct MachineHardware {
        /// Such as `amd64` or `arm64`.
        arch: Option<Text>,
        availability_zone: Option<Text>, cores: Option<u64>,
        /// In hundredths of an Amazon EC2 compute unit.
        cpu_power: Option<u64>,
        /// In MiB.
        mem: Option<u64>,
        /// In MiB.
        root_disk: Option<u64>,
        tags: Option<Vec<Text>>,
        /// The kind of virtualisation, such as `kvm`, `hvm` or `virtual-machine`.
        virt_type: Option<Text>,
    }
    /// A level of support, with the credentials for it.
    struct ModelSla {
        /// `unsupported`, `essential`, `standard` or `advanced`.
        level: Text,
        owner: Text, creds: Secret<Bytes>,
    }
    /// A model, and when the user last connected to it.
    struct UserModel {
        model: ModelIdentity,
        /// `None` if the user has never connected.
        last_connection: Option<Timestamp>,
    }
    /// What names a model.
    struct ModelIdentity {
        name: Text,
        /// The owner's user name, on Juju 4.
        qualifier: Text,
        uuid: Text, r#type: ModelType,
        /// The owner, before Juju 4.
        owner_tag: UserTag,
    }
    /// What a model holds.
    struct ModelStatus {
        model_tag: ModelTag,
        /// The owner's user name, on Juju 4.
        qualifier: Text,
        life: Life, r#type: ModelType,
        /// It leaves out the controller's own machines.
        hosted_machine_count: i64,
        application_count: i64, unit_count: i64, applications: Vec<ModelApplicationInfo>,
        filesystems: Vec<ModelFilesystemInfo>, machines: Vec<ModelMachineInfo>, volumes: Vec<ModelVolumeInfo>,
        /// The owner, before Juju 4.
        owner_tag: UserTag,
    }
    /// A model's application, by name.
    struct ModelApplicationInfo { name: Text }
    /// A model's filesystem, in brief.
    struct ModelFilesystemInfo {
        id: Text,
        /// Whether it can outlive its machine, so that destroying the model must say what becomes of it.
        detachable: bool,
        message: Text,
        /// The cloud's own id for it.
        provider_id: Text,
        status: Status,
    }
    /// A model's volume, in brief.
    struct ModelVolumeInfo {
        id: Text,
        /// Whether it can outlive its machine, so that destroying the model must say what becomes of it.
        detachable: bool,
        message: Text,
        /// The cloud's own id for it.
        provider_id: Text,
        status: Status,
    }
    /// How far a model's cloud resources have been upgraded.
    struct SetModelEnvironVersion { model_tag: ModelTag, version: i64 }
}
