use crate::prelude::*;

facade! {
    /// Clouds and their credentials.
    pub Cloud: controller;

    v1 {
        /// Adds a cloud to the controller. Needs `superuser`.
        fn add_cloud(AddCloudArgs);
        /// Stores credentials, without trying them on any model. Needs the credentials' owner or a `superuser`.
        bulk fn add_credentials(credentials: [TaggedCredential]) -> [()];
        /// The definition of each cloud. Needs `add-model` on the cloud.
        read bulk fn cloud(entities: [Entity<CloudTag>]) -> [cloud: CloudDefinition];
        /// Each cloud with its users. Needs `add-model` on the cloud.
        read bulk fn cloud_info(entities: [Entity<CloudTag>]) -> [result: CloudInfo];
        /// The clouds that the user can see, by tag. Any user may call it.
        read fn clouds() -> clouds: Map<CloudDefinition, CloudTag>;
        /// Each credential, without its secret attributes. Needs the credentials' owner or a `superuser`.
        read bulk fn credential(entities: [Entity<CloudCredentialTag>]) -> [result: CloudCredential];
        /// The user's own credentials, or all of them if none is named, with the models that use each. Any user may
        /// call it.
        read bulk fn credential_contents(CloudCredentialArgs) -> [result: ControllerCredentialInfo];
        /// The cloud that the controller runs on. Any user may call it.
        read fn default_cloud() -> result: CloudTag;
        /// The instance types that meet constraints, in each region. Any user may call it.
        read bulk fn instance_types(constraints: [CloudInstanceTypesConstraint]) -> [InstanceTypesResult];
        /// The clouds that a user can see, with that user's access. Any user may call it.
        read bulk fn list_cloud_info(ListCloudsRequest) -> [result: ListCloudInfo];
        /// Grants or revokes users' access to clouds. Needs `admin` on the cloud.
        bulk fn modify_cloud_access(changes: [ModifyCloudAccess]) -> [()];
        /// Removes clouds that no model uses. Needs `admin` on the cloud.
        bulk fn remove_clouds(entities: [Entity<CloudTag>]) -> [()];
        /// Deletes credentials, even those that models use. Needs the credentials' owner or a `superuser`.
        bulk fn revoke_credentials(entities: [Entity<CloudCredentialTag>]) -> [()];
        /// Adds or replaces credentials, without trying them on any model. Needs the credentials' owner or a
        /// `superuser`.
        bulk fn update_credentials(credentials: [TaggedCredential]) -> [()];
        /// Adds or replaces credentials, if they work for the models that use them. Check each item's `error`: its
        /// `models` then say where the credential failed. Needs the credentials' owner or a `superuser`, and only a
        /// `superuser` may set `force`.
        fn update_credentials_check_models(UpdateCredentialArgs) -> results: Vec<UpdateCredentialResult>;
        /// The credentials that each user has for a cloud. Needs the credentials' owner or a `superuser`.
        read bulk fn user_credentials(user_clouds: [UserCloud]) -> [result: Vec<CloudCredentialTag>];
        change instance_types { - constraints.ip_family }
    }
    v2: v1 {}
    v3: v2 {
        remove update_credentials;
        /// Tries new contents for credentials on the models that use them, and stores nothing. Check each item's
        /// `error`. Needs the credentials' owner or a `superuser`.
        read fn check_credentials_models(credentials: [TaggedCredential]) -> results: Vec<UpdateCredentialResult>;
        /// Deletes credentials. One that a model still uses needs `force`. Needs the credentials' owner or a
        /// `superuser`.
        bulk fn revoke_credentials_check_models(credentials: [RevokeCredentialArg]) -> [()];
    }
    v4: v3 {
        remove revoke_credentials;
        /// Replaces the definitions of clouds. Needs `superuser`.
        bulk fn update_cloud(clouds: [AddCloudArgs]) -> [()];
    }
    v5: v4 { remove default_cloud; }
    v6: v5 {
        change add_cloud { + cloud.config, + cloud.host_cloud_region, + cloud.region_config, + force }
        change instance_types { + constraints.root_disk_source, + constraints.zones }
        change update_cloud { cloud.is_controller_cloud since "2.9.45", cloud.skip_tls_verify since "2.9.45" }
    }
    v7: v6 {
        change add_cloud { + cloud.skip_tls_verify, + cloud.is_controller_cloud since "2.9.43" }
        change instance_types {
            + constraints.image_id since "3.3.2", + constraints.allocate_public_ip since "2.9.43",
            + constraints.instance_role since "2.9.43",
        }
        change update_cloud { + cloud.skip_tls_verify, cloud.is_controller_cloud since "2.9.43" }
    }
    v8: v7 {
        remove instance_types;
        /// The keys of model configuration that a type of cloud accepts. Any user may call it.
        read fn model_config_schema(provider_type: Text) -> schema: Map<ModelConfigSchemaField>;
    }

    /// A cloud and its name.
    struct AddCloudArgs {
        cloud: CloudDefinition, name: Text,
        /// Accepts a type of cloud that does not go with the controller's own.
        force: Option<bool>,
    }
    /// A cloud's type, endpoints and regions.
    struct CloudDefinition {
        /// Such as `ec2`, `lxd` or `kubernetes`.
        r#type: Text,
        /// The kinds of credential that the cloud accepts, such as `access-key` or `userpass`.
        auth_types: Vec<Text>,
        /// In PEM.
        ca_certificates: Vec<Text>,
        /// Model configuration that applies throughout the cloud.
        config: Map<Value>,
        endpoint: Option<Text>,
        /// For Kubernetes, the cloud that the cluster runs on, as `CLOUD/REGION`.
        host_cloud_region: Option<Text>,
        /// The URL for logging in to the cloud, where it has a separate one.
        identity_endpoint: Option<Text>,
        /// Whether the controller itself runs on this cloud.
        is_controller_cloud: Option<bool>,
        /// Model configuration for each region, by its name.
        region_config: Map<Map<Value>>,
        regions: Vec<CloudRegion>,
        /// Whether the cloud's certificate goes unchecked.
        skip_tls_verify: Option<bool>,
        /// The URL of the cloud's storage service, where it has a separate one.
        storage_endpoint: Option<Text>,
    }
    /// A region, with the endpoints in which it differs from its cloud.
    struct CloudRegion {
        name: Text, endpoint: Option<Text>,
        /// The URL for logging in to the cloud, where it has a separate one.
        identity_endpoint: Option<Text>,
        /// The URL of the cloud's storage service, where it has a separate one.
        storage_endpoint: Option<Text>,
    }
    /// A credential, and the cloud, owner and name to store it under.
    struct TaggedCredential { tag: CloudCredentialTag, credential: CloudCredential }
    /// The outcome for one credential, and for each model that uses it.
    struct UpdateCredentialResult {
        tag: CloudCredentialTag, error: Option<ServerError>, models: Vec<UpdateCredentialModelResult>,
    }
    /// What is wrong with a credential for one model, if anything.
    struct UpdateCredentialModelResult { uuid: Text, name: Text, errors: Vec<ErrorResult> }
    /// An error, or none.
    struct ErrorResult { error: Option<ServerError> }
    /// A cloud and its users.
    struct CloudInfo {
        /// All of them for an administrator of the cloud, and otherwise only the caller.
        users: Vec<CloudUserInfo>,
        /// Such as `ec2`, `lxd` or `kubernetes`.
        r#type: Text,
        /// The kinds of credential that the cloud accepts, such as `access-key` or `userpass`.
        auth_types: Vec<Text>,
        endpoint: Text,
        /// The URL for logging in to the cloud, where it has a separate one.
        identity_endpoint: Text,
        regions: Vec<CloudRegion>,
        /// The URL of the cloud's storage service, where it has a separate one.
        storage_endpoint: Text,
    }
    /// A user's access to a cloud.
    struct CloudUserInfo {
        /// A name, not a tag.
        user: Text,
        display_name: Text, access: Access,
    }
    /// Which of the user's credentials to read.
    struct CloudCredentialArgs {
        /// Also returns the attributes that are secret.
        include_secrets: bool,
        credentials: Vec<CloudCredentialArg>,
    }
    /// A credential, and the models that use it.
    struct ControllerCredentialInfo { content: CredentialContent, models: Vec<ModelAccess> }
    /// One of the user's credentials, by cloud and name.
    struct CloudCredentialArg { cloud_name: Text, credential_name: Text }
    /// A stored credential.
    struct CredentialContent {
        name: Text, cloud: Text,
        /// The kind of credential, such as `access-key` or `userpass`, which decides its attributes.
        auth_type: Text,
        /// The keys depend on the kind of credential, such as `access-key` and `secret-key`.
        attrs: Secret<Map<Text>>,
        /// `None` if the controller does not say.
        valid: Option<bool>,
    }
    /// The access that a credential's owner has to a model.
    struct ModelAccess {
        access: Access,
        /// The model's name.
        model: Text,
    }
    /// A region, and what its instance types must offer.
    struct CloudInstanceTypesConstraint {
        cloud_tag: CloudTag, region: Text,
        /// `None` matches every type.
        constraints: Option<Constraints>,
    }
    /// Whose clouds to list.
    struct ListCloudsRequest {
        user_tag: UserTag,
        /// For a superuser, also lists the clouds that the user has no access to.
        all: Option<bool>,
    }
    /// A cloud, and one user's access to it.
    struct ListCloudInfo {
        user_access: Access,
        /// Such as `ec2`, `lxd` or `kubernetes`.
        r#type: Text,
        /// The kinds of credential that the cloud accepts, such as `access-key` or `userpass`.
        auth_types: Vec<Text>,
        endpoint: Text,
        /// The URL for logging in to the cloud, where it has a separate one.
        identity_endpoint: Text,
        regions: Vec<CloudRegion>,
        /// The URL of the cloud's storage service, where it has a separate one.
        storage_endpoint: Text,
    }
    /// One key of model configuration.
    struct ModelConfigSchemaField {
        description: Text, documentation: Text, example: Value,
        /// Whether it is fixed once the model exists.
        immutable: bool,
        mandatory: bool,
        /// Such as `string`, `bool` or `int`.
        r#type: Text,
        /// The allowed values. Empty if any is allowed.
        values: Vec<Value>,
    }
    /// A change in a user's access to a cloud.
    struct ModifyCloudAccess { user_tag: UserTag, cloud_tag: CloudTag, action: AccessChange, access: Access }
    /// A credential to delete.
    struct RevokeCredentialArg {
        tag: CloudCredentialTag,
        /// Deletes it even if models use it.
        force: bool,
    }
    /// Credentials to store.
    struct UpdateCredentialArgs {
        credentials: Vec<TaggedCredential>,
        /// Stores them even if they fail for some model.
        force: bool,
    }
    /// A user and a cloud.
    struct UserCloud { user_tag: UserTag, cloud_tag: CloudTag }
}
