use crate::prelude::*;

facade! {
    /// Following whether a model's cloud credential works.
    pub CredentialValidator: model;

    v1 {
        /// Marks the model's credential as not working, which suspends the models that use it.
        fn invalidate_model_credential(reason: Text);
        /// Which cloud credential the model uses, and whether it still works.
        read fn model_credential() -> ModelCredential;
        /// Signals when a cloud credential changes.
        watch fn watch_credential(tag: Tag) -> NotifyWatcher;
    }
    v2: v1 {
        /// Signals when the model is given another cloud credential.
        watch fn watch_model_credential() -> NotifyWatcher;
    }
    v3: v2 { remove invalidate_model_credential, watch_credential; }

    struct ModelCredential { model_tag: ModelTag, credential_tag: CloudCredentialTag, exists: bool, valid: bool }
}
