//! Controllers, and migrations between them.

use crate::prelude::*;

facade! {
    /// How to reach another controller.
    struct ExternalControllerInfo {
        controller_tag: ControllerTag, controller_alias: Text, addrs: Vec<Text>, ca_cert: Text,
    }
    /// How to reach a controller.
    struct ControllerApiInfoResult { addresses: Vec<Text>, #[wire = "cacert"] ca_cert: Text }
    /// A model, and where it is to go.
    struct MigrationSpec { model_tag: ModelTag, target_info: MigrationTargetInfo }
    /// The controller that a model moves to, and how to log in to it.
    struct MigrationTargetInfo {
        controller_tag: ControllerTag, addrs: Vec<Text>, ca_cert: Text, auth_tag: UserTag,
        controller_alias: Option<Text>, macaroons: Option<Secret<Text>>, password: Option<Secret<Text>>,
        skip_user_checks: Option<bool>, token: Option<Secret<Text>>,
    }
}
