use crate::prelude::*;

facade! {
    /// Secrets as charms use them.
    pub SecretsManager: model;

    v1 {
        #[wire = "CreateSecretURIs"]
        bulk fn create_secret_uris(count: i64) -> [result: Text];
        bulk fn create_secrets(args: [CreateSecretArg]) -> [result: Text];
        read bulk fn get_consumer_secrets_revision_info(GetSecretConsumerInfoArgs) -> [SecretConsumerInfoResult];
        fn get_secret_backend_config() -> SecretBackendConfigResults;
        bulk fn get_secret_content_info(args: [GetSecretContentArg]) -> [SecretContentResult];
        read fn get_secret_metadata() -> results: Vec<SecretDetails>;
        bulk fn get_secret_revision_content_info(SecretRevisionArg) -> [SecretContentResult];
        fn get_secret_store_config() -> SecretBackendConfig;
        bulk fn remove_secrets(args: [DeleteSecretArg]) -> [()];
        bulk fn secrets_grant(args: [GrantRevokeSecretArg]) -> [()];
        bulk fn secrets_revoke(args: [GrantRevokeSecretArg]) -> [()];
        bulk fn secrets_rotated(args: [SecretRotatedArg]) -> [()];
        bulk fn update_secrets(args: [UpdateSecretArg]) -> [()];
        bulk watch fn watch_consumed_secrets_changes(entities: [Entity]) -> [StringsWatcher];
        watch fn watch_obsolete(entities: [Entity]) -> StringsWatcher;
        watch fn watch_secret_revisions_expiry_changes(entities: [Entity]) -> SecretsTriggerWatcher;
        #[since = "3.1.2"]
        watch fn watch_secrets_rotation_changes(entities: [Entity]) -> SecretsTriggerWatcher;
        /// `watch_secrets_rotation_changes` on Juju 2.9, which starts a watcher for each owner.
        #[wire = "WatchSecretsRotationChanges", until = "2.9"]
        bulk watch fn watch_secrets_rotation_changes_per_owner(entities: [Entity]) -> [SecretsRotationWatcher];
    }
    v2: v1 {
        remove get_secret_backend_config, get_secret_store_config, watch_secrets_rotation_changes_per_owner;
        fn get_secret_backend_configs(SecretBackendArgs) -> SecretBackendConfigResults;
        change remove_secrets { + label }
    }
    v3: v2 {}
    v4: v3 {
        read bulk fn owned_secret_revisions(SecretRevisionArgs) -> [SecretRevisionIdsResult];
        read bulk fn unit_owned_secrets_and_revisions(tag: Tag) -> [SecretRevisionIdsResult];
        watch fn watch_deleted(entities: [Entity]) -> StringsWatcher;
        change create_secrets { + content.checksum }
        change update_secrets { + content.checksum }
    }
}
