use crate::prelude::*;

facade! {
    /// A model's secrets: reading all of them, and managing those that users own.
    pub Secrets: model;

    v1 {
        /// Creates secrets that the model owns, and returns their URIs. Needs `write` on the model.
        bulk fn create_secrets(args: [CreateSecretArg]) -> [result: Text];
        /// Lets applications read a secret. Needs `write` on the model.
        #[pairs = applications]
        bulk fn grant_secret(GrantRevokeUserSecretArg) -> [()];
        /// The secrets that match a filter, with their values if `show_secrets` is set. Needs `read` on the model, and
        /// `admin` for the values.
        read fn list_secrets(ListSecretsArgs) -> results: Vec<SecretDetails>;
        /// Deletes secrets, or some of their revisions. Needs `write` on the model.
        bulk fn remove_secrets(args: [DeleteSecretArg]) -> [()];
        /// Stops applications from reading a secret. Needs `write` on the model.
        #[pairs = applications]
        bulk fn revoke_secret(GrantRevokeUserSecretArg) -> [()];
        /// Changes secrets. New content makes a new revision. Needs `write` on the model.
        bulk fn update_secrets(args: [UpdateUserSecretArg]) -> [()];
    }
    v2: v1 {
        change create_secrets { content.checksum since "3.6.11" }
        change list_secrets { + filter.label }
        change update_secrets { content.checksum since "3.6.11" }
    }

    /// A secret, by URI or by name (`label`), and the applications concerned.
    struct GrantRevokeUserSecretArg {
        uri: Text,
        /// The secret's name. Set either this or `uri`.
        label: Text,
        applications: Vec<Text>,
    }
    /// Which secrets to list, and whether with their values.
    struct ListSecretsArgs { show_secrets: bool, filter: SecretsFilter }
    /// What a secret must match. What is not set matches anything.
    struct SecretsFilter {
        /// The name that the secret's owner gave it.
        label: Option<Text>,
        owner_tag: Option<Tag>, revision: Option<i64>, uri: Option<Text>,
    }
    /// Changes to a secret, which is named by `uri` or `existing_label`. What is not set stays as it is.
    struct UpdateUserSecretArg {
        uri: Text,
        /// The secret's name. Set either this or `uri`.
        existing_label: Text,
        /// Whether revisions that nobody reads any more are deleted.
        auto_prune: Option<bool>,
        content: SecretContentParams, description: Option<Text>, expire_time: Option<Timestamp>,
        /// A new name.
        label: Option<Text>,
        params: Map<Value>, rotate_policy: Option<RotatePolicy>,
    }
}
