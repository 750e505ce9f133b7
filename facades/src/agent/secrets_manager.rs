use crate::prelude::*;

facade! {
    /// Secrets as charms use them.
    pub SecretsManager: model;

    v1 {
        /// Reserves URIs for secrets that a hook will create.
        #[wire = "CreateSecretURIs"]
        bulk fn create_secret_uris(count: i64) -> [result: Text];
        /// Creates secrets that a unit or its application owns, and returns their URIs.
        bulk fn create_secrets(args: [CreateSecretArg]) -> [result: Text];
        /// The latest revision of each secret that a consumer reads, with the consumer's label for it.
        read bulk fn get_consumer_secrets_revision_info(GetSecretConsumerInfoArgs) -> [SecretConsumerInfoResult];
        /// How the caller reaches the model's secret backends. `get_secret_backend_configs` replaced it.
        fn get_secret_backend_config() -> SecretBackendConfigResults;
        /// Each secret's content, or the backend and reference with which to fetch it.
        bulk fn get_secret_content_info(args: [GetSecretContentArg]) -> [SecretContentResult];
        /// The secrets that the caller owns, without their content.
        read fn get_secret_metadata() -> results: Vec<SecretDetails>;
        /// The content of some revisions of a secret, or the backend and reference for each.
        bulk fn get_secret_revision_content_info(SecretRevisionArg) -> [SecretContentResult];
        /// How the caller reaches the model's secret backend, as Juju 3.0's agents ask for it.
        fn get_secret_store_config() -> SecretBackendConfig;
        /// Deletes secrets, or some of their revisions.
        bulk fn remove_secrets(args: [DeleteSecretArg]) -> [()];
        /// Lets units or applications read secrets, for as long as a relation or another scope lasts.
        bulk fn secrets_grant(args: [GrantRevokeSecretArg]) -> [()];
        /// Stops units or applications from reading secrets.
        bulk fn secrets_revoke(args: [GrantRevokeSecretArg]) -> [()];
        /// Records that the rotation hook of each secret has run, which schedules the next.
        bulk fn secrets_rotated(args: [SecretRotatedArg]) -> [()];
        /// Changes secrets' content or metadata. New content makes a new revision.
        bulk fn update_secrets(args: [UpdateSecretArg]) -> [()];
        /// Follows the URIs of the secrets that each consumer reads, as they get new revisions.
        bulk watch fn watch_consumed_secrets_changes(entities: [Entity]) -> [StringsWatcher];
        /// Follows the owners' secrets that were deleted, and their revisions that nobody reads any more.
        watch fn watch_obsolete(entities: [Entity]) -> StringsWatcher;
        /// Follows when the revisions of the owners' secrets expire.
        watch fn watch_secret_revisions_expiry_changes(entities: [Entity]) -> SecretsTriggerWatcher;
        /// Follows when the owners' secrets are next due to be rotated.
        #[since = "3.1.2"]
        watch fn watch_secrets_rotation_changes(entities: [Entity]) -> SecretsTriggerWatcher;
        /// `watch_secrets_rotation_changes` on Juju 2.9, which starts a watcher for each owner.
        #[wire = "WatchSecretsRotationChanges", until = "2.9"]
        bulk watch fn watch_secrets_rotation_changes_per_owner(entities: [Entity]) -> [SecretsRotationWatcher];
    }
    v2: v1 {
        remove get_secret_backend_config, get_secret_store_config, watch_secrets_rotation_changes_per_owner;
        /// How the caller reaches each secret backend, with credentials limited to what it may use.
        fn get_secret_backend_configs(SecretBackendArgs) -> SecretBackendConfigResults;
        change remove_secrets { + label }
    }
    v3: v2 {}
    v4: v3 {
        /// The revision numbers of secrets that a unit or its application owns.
        read bulk fn owned_secret_revisions(SecretRevisionArgs) -> [SecretRevisionIdsResult];
        /// The URI and revision numbers of every secret that a unit owns.
        read bulk fn unit_owned_secrets_and_revisions(tag: Tag) -> [SecretRevisionIdsResult];
        /// Follows the owners' secrets and revisions as they are deleted.
        watch fn watch_deleted(entities: [Entity]) -> StringsWatcher;
        change create_secrets { + content.checksum }
        change update_secrets { + content.checksum }
    }
}
