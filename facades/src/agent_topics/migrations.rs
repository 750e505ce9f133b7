//! A model on its way from one controller to another.

use crate::prelude::*;

facade! {
    struct SerializedModel {
        bytes: Secret<Bytes>, charms: Vec<Text>, tools: Vec<SerializedModelTools>,
        resources: Vec<SerializedModelResource>, payload_version: Version, payload: Secret<Bytes>,
        model_info: SerializedModelInfo, model_namespace: ModelNamespace, authorized_keys: Vec<ModelAuthorizedKey>,
        cloud_image_metadata: Vec<ModelCloudImageMetadata>, external_controllers: Vec<ExternalControllerRef>,
        leases: Vec<Lease>, model_credential: Option<ModelCloudCredential>, permissions: Vec<ModelPermission>,
        secret_backend: Option<ModelSecretBackend>, secret_backend_refs: Vec<SecretBackendReference>,
        users: Vec<ModelUser>,
    }
    struct SerializedModelTools { version: Text, uri: Text, #[wire = "SHA256"] sha256: Text }
    struct SerializedModelResource {
        application: Text, name: Text, application_revision: SerializedModelResourceRevision,
        charmstore_revision: SerializedModelResourceRevision, unit_revisions: Map<SerializedModelResourceRevision>,
        revision: i64, r#type: Text, origin: Text, fingerprint: Text, size: i64, timestamp: Option<Timestamp>,
        username: Option<Text>,
    }
    struct SerializedModelResourceRevision {
        revision: i64, r#type: Text, path: Text, description: Text, origin: Text, fingerprint: Text, size: i64,
        timestamp: Option<Timestamp>, username: Option<Text>,
    }
    struct MigrationModelInfo {
        uuid: Text, name: Text, qualifier: Text, agent_version: Version, controller_agent_version: Version,
        facade_versions: Map<Vec<i64>>, model_description: Secret<Bytes>, owner_tag: UserTag,
    }
    struct SerializedModelInfo {
        uuid: Text, name: Text, qualifier: Text, r#type: Text, cloud: Text, life: Life, source_migration_uuid: Text,
        cloud_region: Option<Text>, credential_name: Option<Text>, credential_owner: Option<Text>,
    }
    struct ModelNamespace { model_uuid: Text, namespace: Text }
    struct ModelAuthorizedKey { username: Text, public_key: Text }
    struct ModelCloudImageMetadata {
        region: Text, version: Text, arch: Text, source: Text, priority: i64, image_id: Text,
        created_at: Option<Timestamp>, root_storage_size: Option<u64>, root_storage_type: Option<Text>,
        stream: Option<Text>, virt_type: Option<Text>,
    }
    struct ExternalControllerRef {
        uuid: Text, ca_cert: Text, addresses: Vec<Text>, alias: Option<Text>, consumed_models: Vec<Text>,
    }
    struct Lease { r#type: Text, name: Text, holder: Text, start: Option<Timestamp>, expiry: Option<Timestamp> }
    struct ModelCloudCredential {
        cloud: Text, owner: Text, name: Text, auth_type: Text, attributes: Secret<Map<Text>>, invalid: Option<bool>,
        invalid_reason: Option<Text>, revoked: Option<bool>,
    }
    struct ModelPermission { object_type: Text, grant_on: Text, subject_name: Text, access: Access }
    struct ModelSecretBackend { name: Text, backend_type: Option<Text> }
    struct SecretBackendReference { backend_name: Text, secret_revision_uuid: Text, secret_id: Text }
    struct ModelUser {
        name: Text, created_at: Option<Timestamp>, created_by: Option<Text>, display_name: Option<Text>,
        external: Option<bool>, last_login: Option<Timestamp>, removed: Option<bool>,
    }
}
