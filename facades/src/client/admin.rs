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
        auth_tag: Tag, credentials: Secret<Text>, nonce: Secret<Text>, macaroons: Vec<Vec<Macaroon>>,
        bakery_version: Option<i64>, cli_args: Option<Text>, client_version: Option<Text>,
        token: Option<Secret<Text>>, user_data: Text,
    }
    struct LoginResult {
        facades: Vec<FacadeVersions>, server_version: Version, controller_tag: ControllerTag, model_tag: ModelTag,
        servers: Vec<Vec<HostPort>>, public_dns_name: Text, user_info: Option<AuthUserInfo>,
        discharge_required: Option<Macaroon>, bakery_discharge_required: Option<Macaroon>, discharge_required_error: Text,
    }
    struct AuthUserInfo {
        identity: UserTag, display_name: Text, last_connection: Option<Timestamp>, credentials: Secret<Text>,
        controller_access: Text, model_access: Text,
    }
    struct FacadeVersions { name: Text, versions: Vec<i64> }
    struct RedirectInfoResult { servers: Vec<Vec<HostPort>>, ca_cert: Text }
}
