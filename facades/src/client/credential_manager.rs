use crate::prelude::*;

facade! {
    /// Reporting that a model's cloud credential has stopped working.
    pub CredentialManager: model;

    v1 {
        /// Marks the model's credential as not working, which suspends the models that use it. Any user of the model
        /// may call it. Juju 4.1 lists it but refuses it.
        fn invalidate_model_credential(reason: Text);
    }
}
