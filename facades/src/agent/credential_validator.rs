use crate::prelude::*;

facade! {
    /// Following whether a model's cloud credential works.
    pub CredentialValidator: model;

    v1 {
        fn invalidate_model_credential(reason: Text);
        read fn model_credential() -> ModelCredential;
        watch fn watch_credential(tag: Tag) -> NotifyWatcher;
    }
    v2: v1 {
        watch fn watch_model_credential() -> NotifyWatcher;
    }
    v3: v2 { remove invalidate_model_credential, watch_credential; }

    struct ModelCredential { model_tag: ModelTag, credential_tag: CloudCredentialTag, exists: bool, valid: bool }
}
