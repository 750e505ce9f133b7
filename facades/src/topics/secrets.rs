//! Secrets and the backends that hold them.

use crate::prelude::*;

facade! {
    /// How often a secret's owner is asked to replace it.
    enum RotatePolicy { Never, Hourly, Daily, Weekly, Monthly, Quarterly, Yearly }

    struct SecretBackendResult {
        result: SecretBackend, id: Text, num_secrets: i64, status: Text, error: Option<ServerError>, message: Text,
    }
    struct SecretBackend {
        name: Text, backend_type: Text, config: Secret<Map<Value>>, token_rotate_interval: Option<Duration>,
    }
    struct CreateSecretArg {
        owner_tag: Tag, content: SecretContentParams, description: Option<Text>, expire_time: Option<Timestamp>,
        label: Option<Text>, params: Map<Value>, rotate_policy: Option<RotatePolicy>, uri: Option<Text>,
    }
    struct SecretContentParams { checksum: Option<Text>, data: Secret<Map<Text>>, value_ref: Option<SecretValueRef> }
    struct SecretValueRef { backend_id: Text, revision_id: Text }
    struct SecretDetails {
        uri: Text, version: i64, owner_tag: Tag, latest_revision: i64, latest_revision_checksum: Text,
        create_time: Option<Timestamp>, update_time: Option<Timestamp>, revisions: Vec<SecretRevision>,
        access: Vec<AccessInfo>, description: Text, label: Text, latest_expire_time: Option<Timestamp>,
        next_rotate_time: Option<Timestamp>, rotate_policy: RotatePolicy, value: Option<SecretValueResult>,
    }
    struct SecretRevision {
        revision: i64, backend_name: Option<Text>, create_time: Option<Timestamp>, expire_time: Option<Timestamp>,
        update_time: Option<Timestamp>, value_ref: Option<SecretValueRef>,
    }
    struct AccessInfo { target_tag: Tag, scope_tag: Tag, role: Text }
    struct SecretValueResult { data: Secret<Map<Text>>, error: Option<ServerError> }
    struct DeleteSecretArg { uri: Text, label: Text, revisions: Vec<i64> }
}
