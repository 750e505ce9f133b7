use crate::prelude::*;

facade! {
    /// Logging in, which a connection does by itself.
    pub Admin: any;

    v3 {
        /// Logs in with a password, macaroons or a token.
        fn login(LoginRequest) -> LoginResult;
        /// Where the model is, after a login was redirected.
        read fn redirect_info() -> RedirectInfoResult;
    }

    struct LoginRequest {
        auth_tag: Tag, credentials: Secret<Text>, nonce: Secret<Text>, macaroons: Vec<Vec<Macaroon>>, user_data: Text,
        bakery_version: Option<i64>, cli_args: Option<Text>, client_version: Option<Text>, token: Option<Secret<Text>>,
    }
    struct LoginResult {
        bakery_discharge_required: Option<Macaroon>, controller_tag: ControllerTag,
        discharge_required: Option<Macaroon>, discharge_required_error: Text, facades: Vec<FacadeVersions>,
        model_tag: ModelTag, public_dns_name: Text, server_version: Version, servers: Vec<Vec<HostPort>>,
        user_info: Option<AuthUserInfo>,
    }
    struct FacadeVersions { name: Text, versions: Vec<i64> }
    struct AuthUserInfo {
        display_name: Text, identity: UserTag, controller_access: Access, model_access: Access,
        credentials: Option<Secret<Text>>, last_connection: Option<Timestamp>,
    }
    struct RedirectInfoResult { servers: Vec<Vec<HostPort>>, ca_cert: Text }
}
