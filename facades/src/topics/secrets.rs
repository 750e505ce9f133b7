//! Secrets and the backends that hold them.

use crate::prelude::*;

facade! {
    /// How often a secret's owner is asked to replace it.
    enum RotatePolicy { Never, Hourly, Daily, Weekly, Monthly, Quarterly, Yearly }

    /// A secret backend, and how it is doing.
    struct SecretBackendResult {
        result: SecretBackend, id: Text, num_secrets: i64, status: Text, error: Option<ServerError>, message: Text,
    }
    /// A store for secrets.
    struct SecretBackend {
        name: Text, backend_type: Text, config: Secret<Map<Value>>, token_rotate_interval: Option<Duration>,
    }
    /// A new secret. A user's is owned by the model, and `label` is its name.
    struct CreateSecretArg {
        owner_tag: Tag, content: SecretContentParams, description: Option<Text>, expire_time: Option<Timestamp>,
        label: Option<Text>, params: Map<Value>, rotate_policy: Option<RotatePolicy>, uri: Option<Text>,
    }
    /// A secret's content, or where a backend keeps it.
    struct SecretContentParams {
        checksum: Option<Text>,
        /// Each value is in base64.
        data: Secret<Map<Text>>,
        value_ref: Option<SecretValueRef>,
    }
    /// Where a backend keeps a revision.
    struct SecretValueRef { backend_id: Text, revision_id: Text }
    /// A secret and its revisions. `value` is there only if it was asked for.
    struct SecretDetails {
        uri: Text, version: i64, owner_tag: Tag, latest_revision: i64, latest_revision_checksum: Text,
        create_time: Option<Timestamp>, update_time: Option<Timestamp>, revisions: Vec<SecretRevision>,
        access: Vec<AccessInfo>, description: Text, label: Text, latest_expire_time: Option<Timestamp>,
        next_rotate_time: Option<Timestamp>, rotate_policy: RotatePolicy, value: Option<SecretValueResult>,
    }
    /// One revision of a secret.
    struct SecretRevision {
        revision: i64, backend_name: Option<Text>, create_time: Option<Timestamp>, expire_time: Option<Timestamp>,
        update_time: Option<Timestamp>, value_ref: Option<SecretValueRef>,
    }
    /// Who may use a secret, and for as long as what exists.
    struct AccessInfo { target_tag: Tag, scope_tag: Tag, role: Text }
    /// A secret's content, or why it could not be read.
    struct SecretValueResult {
        /// Each value is in base64.
        data: Secret<Map<Text>>,
        error: Option<ServerError>,
    }
    /// A secret, by URI or by name (`label`). With no revision named, all of it goes.
    struct DeleteSecretArg { uri: Text, label: Text, revisions: Vec<i64> }
}
