use crate::prelude::*;

facade! {
    /// Clouds and their credentials.
    pub Cloud: controller;

    v1 {
        /// Adds a cloud to the controller.
        fn add_cloud(AddCloudArgs);
        /// Stores credentials, without trying them on any model.
        bulk fn add_credentials(credentials: [TaggedCredential]) -> [()];
        /// The definition of each cloud.
        read bulk fn cloud(entities: [Entity<CloudTag>]) -> [cloud: CloudDefinition];
        /// Each cloud with its users.
        read bulk fn cloud_info(entities: [Entity<CloudTag>]) -> [result: CloudInfo];
        /// The clouds that the user can see, by tag.
        read fn clouds() -> clouds: Map<CloudDefinition, CloudTag>;
        /// Each credential, without its secret attributes.
        read bulk fn credential(entities: [Entity<CloudCredentialTag>]) -> [result: CloudCredential];
        /// The user's own credentials, or all of them if none is named, with the models that use each.
        read bulk fn credential_contents(CloudCredentialArgs) -> [result: ControllerCredentialInfo];
        /// The cloud that the controller runs on.
        read fn default_cloud() -> result: CloudTag;
        /// The instance types that meet constraints, in each region.
        read bulk fn instance_types(constraints: [CloudInstanceTypesConstraint]) -> [InstanceTypesResult];
        /// The clouds that a user can see, with that user's access.
        read bulk fn list_cloud_info(ListCloudsRequest) -> [result: ListCloudInfo];
        /// Grants or revokes users' access to clouds.
        bulk fn modify_cloud_access(changes: [ModifyCloudAccess]) -> [()];
        /// Removes clouds that no model uses.
        bulk fn remove_clouds(entities: [Entity<CloudTag>]) -> [()];
        /// Deletes credentials, even those that models use.
        bulk fn revoke_credentials(entities: [Entity<CloudCredentialTag>]) -> [()];
        /// Adds or replaces credentials, without trying them on any model.
        bulk fn update_credentials(credentials: [TaggedCredential]) -> [()];
        /// Adds or replaces credentials, if they work for the models that use them. Check each item's `error`: its
        /// `models` then say where the credential failed.
        fn update_credentials_check_models(UpdateCredentialArgs) -> results: Vec<UpdateCredentialResult>;
        /// The credentials that each user has for a cloud.
        read bulk fn user_credentials(user_clouds: [UserCloud]) -> [result: Vec<CloudCredentialTag>];
        change instance_types { - constraints.ip_family }
    }
    v2: v1 {}
    v3: v2 {
        remove update_credentials;
        /// Tries new contents for credentials on the models that use them, and stores nothing. Check each item's
        /// `error`.
        read fn check_credentials_models(credentials: [TaggedCredential]) -> results: Vec<UpdateCredentialResult>;
        /// Deletes credentials. One that a model still uses needs `force`.
        bulk fn revoke_credentials_check_models(credentials: [RevokeCredentialArg]) -> [()];
    }
    v4: v3 {
        remove revoke_credentials;
        /// Replaces the definitions of clouds.
        bulk fn update_cloud(clouds: [AddCloudArgs]) -> [()];
    }
    v5: v4 { remove default_cloud; }
    v6: v5 {}
    v7: v6 {
        change add_cloud {
            + cloud.config, + cloud.host_cloud_region, + cloud.is_controller_cloud, + cloud.region_config,
            + cloud.skip_tls_verify, + force,
        }
        change instance_types {
            + constraints.allocate_public_ip, + constraints.image_id since "3.3.2", + constraints.instance_role,
            + constraints.root_disk_source, + constraints.zones,
        }
    }
    v8: v7 {
        remove instance_types;
        /// The keys of model configuration that a type of cloud accepts.
        read fn model_config_schema(provider_type: Text) -> schema: Map<ModelConfigSchemaField>;
    }

    /// A cloud and its name. `force` admits a type that does not go with the controller's own cloud.
    struct AddCloudArgs { cloud: CloudDefinition, name: Text, force: Option<bool> }
    /// A cloud's type, endpoints and regions.
    struct CloudDefinition {
        r#type: Text, auth_types: Vec<Text>, ca_certificates: Vec<Text>, config: Map<Value>, endpoint: Option<Text>,
        host_cloud_region: Option<Text>, identity_endpoint: Option<Text>, is_controller_cloud: Option<bool>,
        region_config: Map<Map<Value>>, regions: Vec<CloudRegion>, skip_tls_verify: Option<bool>,
        storage_endpoint: Option<Text>,
    }
    /// A region, with the endpoints in which it differs from its cloud.
    struct CloudRegion {
        name: Text, endpoint: Option<Text>, identity_endpoint: Option<Text>, storage_endpoint: Option<Text>,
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
        users: Vec<CloudUserInfo>, r#type: Text, auth_types: Vec<Text>, endpoint: Text, identity_endpoint: Text,
        regions: Vec<CloudRegion>, storage_endpoint: Text,
    }
    /// A user's access to a cloud.
    struct CloudUserInfo { user: Text, display_name: Text, access: Access }
    /// Which of the user's credentials to read.
    struct CloudCredentialArgs { include_secrets: bool, credentials: Vec<CloudCredentialArg> }
    /// A credential, and the models that use it.
    struct ControllerCredentialInfo { content: CredentialContent, models: Vec<ModelAccess> }
    /// One of the user's credentials, by cloud and name.
    struct CloudCredentialArg { cloud_name: Text, credential_name: Text }
    /// A stored credential.
    struct CredentialContent {
        name: Text, cloud: Text, auth_type: Text, attrs: Secret<Map<Text>>,
        /// `None` if the controller does not say.
        valid: Option<bool>,
    }
    /// The access that a credential's owner has to a model.
    struct ModelAccess { access: Access, model: Text }
    /// A region, and what its instance types must offer.
    struct CloudInstanceTypesConstraint { cloud_tag: CloudTag, region: Text, constraints: Option<Constraints> }
    /// Whose clouds to list. `all` lets a superuser see every cloud.
    struct ListCloudsRequest { user_tag: UserTag, all: Option<bool> }
    /// A cloud, and one user's access to it.
    struct ListCloudInfo {
        user_access: Access, r#type: Text, auth_types: Vec<Text>, endpoint: Text, identity_endpoint: Text,
        regions: Vec<CloudRegion>, storage_endpoint: Text,
    }
    /// One key of model configuration.
    struct ModelConfigSchemaField {
        description: Text, documentation: Text, example: Value, immutable: bool, mandatory: bool, r#type: Text,
        values: Vec<Value>,
    }
    /// A change in a user's access to a cloud.
    struct ModifyCloudAccess { user_tag: UserTag, cloud_tag: CloudTag, action: AccessChange, access: Access }
    /// A credential to delete.
    struct RevokeCredentialArg { tag: CloudCredentialTag, force: bool }
    /// Credentials to store. `force` stores them even if they fail for some model.
    struct UpdateCredentialArgs { credentials: Vec<TaggedCredential>, force: bool }
    /// A user and a cloud.
    struct UserCloud { user_tag: UserTag, cloud_tag: CloudTag }
}
