//! Secrets and the backends that hold them.

use crate::prelude::*;

facade! {
    /// How often a secret's owner is asked to replace it.
    enum RotatePolicy { Never, Hourly, Daily, Weekly, Monthly, Quarterly, Yearly }

    /// A secret backend, and how it is doing.
    struct SecretBackendResult {
        result: SecretBackend, id: Text, num_secrets: i64,
        /// `active`, or `error` with the reason in `message`.
        status: Text,
        error: Option<ServerError>, message: Text,
    }
    /// A store for secrets.
    struct SecretBackend {
        name: Text,
        /// Such as `vault` or `kubernetes`.
        backend_type: Text,
        config: Secret<Map<Value>>,
        /// How often the controller replaces the backend's access token.
        token_rotate_interval: Option<Duration>,
    }
    /// A new secret. A user's is owned by the model, and `label` is its name.
    struct CreateSecretArg {
        owner_tag: Tag, content: SecretContentParams, description: Option<Text>, expire_time: Option<Timestamp>,
        /// The owner's name for it.
        label: Option<Text>,
        params: Map<Value>, rotate_policy: Option<RotatePolicy>,
        /// `None` lets the controller choose one.
        uri: Option<Text>,
    }
    /// A secret's content, or where a backend keeps it.
    struct SecretContentParams {
        /// A hash of the content, by which the controller sees that an update changes nothing.
        checksum: Option<Text>,
        /// Each value is in base64.
        data: Secret<Map<Text>>,
        /// Set if an external backend holds the content.
        value_ref: Option<SecretValueRef>,
    }
    /// Where a backend keeps a revision.
    struct SecretValueRef { backend_id: Text, revision_id: Text }
    /// A secret and its revisions.
    struct SecretDetails {
        /// Such as `secret:` followed by 20 letters and digits.
        uri: Text,
        /// The version of the record's format, not of the content.
        version: i64,
        /// A unit, an application, or for a user's secret the model.
        owner_tag: Tag,
        latest_revision: i64, latest_revision_checksum: Text, create_time: Option<Timestamp>,
        update_time: Option<Timestamp>, revisions: Vec<SecretRevision>, access: Vec<AccessInfo>, description: Text,
        label: Text, latest_expire_time: Option<Timestamp>, next_rotate_time: Option<Timestamp>,
        rotate_policy: RotatePolicy,
        /// Set only if it was asked for.
        value: Option<SecretValueResult>,
    }
    /// One revision of a secret.
    struct SecretRevision {
        revision: i64, backend_name: Option<Text>, create_time: Option<Timestamp>, expire_time: Option<Timestamp>,
        update_time: Option<Timestamp>,
        /// Set if an external backend holds the content.
        value_ref: Option<SecretValueRef>,
    }
    /// Who may use a secret, and for as long as what exists.
    struct AccessInfo {
        /// Who may use it.
        target_tag: Tag,
        /// The access ends when this entity, such as a relation, is removed.
        scope_tag: Tag,
        /// `view` or `manage`.
        role: Text,
    }
    /// A secret's content, or why it could not be read.
    struct SecretValueResult {
        /// Each value is in base64.
        data: Secret<Map<Text>>,
        error: Option<ServerError>,
    }
    /// A secret, by URI or by name (`label`). With no revision named, all of it goes.
    struct DeleteSecretArg {
        uri: Text,
        /// The secret's name. Set either this or `uri`.
        label: Text,
        /// If empty, the whole secret is deleted.
        revisions: Vec<i64>,
    }
}
