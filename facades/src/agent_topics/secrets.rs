//! Secrets and the backends that hold them.

use crate::prelude::*;

facade! {
    struct SecretContentResult {
        content: SecretContentParams, backend_config: Option<SecretBackendConfigResult>, latest_revision: Option<i64>,
    }
    struct SecretBackendConfigResult {
        model_controller: Text, model_uuid: Text, model_name: Text, draining: bool, config: Option<SecretBackendConfig>,
    }
    struct SecretBackendConfig { r#type: Text, params: Secret<Map<Value>> }
    struct ChangeSecretBackendArg { uri: Text, revision: i64, content: Option<SecretContentParams> }
    struct GetSecretConsumerInfoArgs { consumer_tag: Tag, uris: Vec<Text> }
    struct SecretConsumerInfoResult { revision: i64, label: Text }
    struct SecretBackendConfigResults {
        model_controller: Text, model_uuid: Text, model_name: Text, active_id: Text, configs: Map<SecretBackendConfig>,
        results: Map<SecretBackendConfigResult>,
    }
    struct SecretBackendArgs { for_drain: bool, backend_ids: Vec<Text> }
    struct GetSecretContentArg { uri: Text, label: Option<Text>, peek: Option<bool>, refresh: Option<bool> }
    struct SecretRevisionArg { uri: Text, revisions: Vec<i64>, pending_delete: bool }
    struct SecretRevisionArgs { entity: Entity, secret_uris: Vec<Text> }
    struct SecretRevisionIdsResult { uri: Text, revisions: Vec<i64> }
    struct GrantRevokeSecretArg { uri: Text, scope_tag: Tag, subject_tags: Vec<Tag>, role: Text }
    struct SecretRotatedArg { uri: Text, original_revision: i64, skip: bool }
    struct UpdateSecretArg {
        uri: Text, content: SecretContentParams, description: Option<Text>, expire_time: Option<Timestamp>,
        label: Option<Text>, params: Map<Value>, rotate_policy: Option<RotatePolicy>,
    }
    struct SecretRevisionChange { uri: Text, revision: i64 }
}
