//! Controllers, and migrations between them.

use crate::prelude::*;

facade! {
    /// How to reach another controller.
    struct ExternalControllerInfo {
        controller_tag: ControllerTag,
        /// The name by which users know it.
        controller_alias: Text,
        /// Each as `host:port`.
        addrs: Vec<Text>,
        /// In PEM.
        ca_cert: Text,
    }
    /// How to reach a controller.
    struct ControllerApiInfoResult {
        /// Each as `host:port`.
        addresses: Vec<Text>,
        /// In PEM.
        #[wire = "cacert"] ca_cert: Text,
    }
    /// A model, and where it is to go.
    struct MigrationSpec { model_tag: ModelTag, target_info: MigrationTargetInfo }
    /// The controller that a model moves to, and how to log in to it.
    struct MigrationTargetInfo {
        controller_tag: ControllerTag,
        /// Each as `host:port`.
        addrs: Vec<Text>,
        /// In PEM.
        ca_cert: Text,
        /// The user to log in as, who must be a superuser there.
        auth_tag: UserTag,
        /// The name by which users know it.
        controller_alias: Option<Text>,
        /// JSON of the macaroons to log in with, in place of a password.
        macaroons: Option<Secret<Text>>,
        password: Option<Secret<Text>>,
        /// Migrates even if some of the model's users do not exist on the target.
        skip_user_checks: Option<bool>,
        /// A JSON Web Token to log in with, in place of a password.
        token: Option<Secret<Text>>,
    }
}
