//! Controllers, and migrations between them.

use crate::prelude::*;

facade! {
    struct ExternalControllerInfo {
        controller_tag: ControllerTag, controller_alias: Text, addrs: Vec<Text>, ca_cert: Text,
    }
    struct ControllerApiInfoResult { addresses: Vec<Text>, #[wire = "cacert"] ca_cert: Text }
    struct MigrationSpec { model_tag: ModelTag, target_info: MigrationTargetInfo }
    struct MigrationTargetInfo {
        controller_tag: ControllerTag, addrs: Vec<Text>, ca_cert: Text, auth_tag: UserTag,
        controller_alias: Option<Text>, macaroons: Option<Secret<Text>>, password: Option<Secret<Text>>,
        skip_user_checks: Option<bool>, token: Option<Secret<Text>>,
    }
}
