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

    /// Who is logging in, and the proof.
    struct LoginRequest {
        auth_tag: Tag, credentials: Secret<Text>, nonce: Secret<Text>, macaroons: Vec<Vec<Macaroon>>, user_data: Text,
        bakery_version: Option<i64>, cli_args: Option<Text>, client_version: Option<Text>, token: Option<Secret<Text>>,
    }
    /// What a controller says of itself after a login, or the macaroon to discharge before one.
    struct LoginResult {
        bakery_discharge_required: Option<Macaroon>, controller_tag: ControllerTag,
        discharge_required: Option<Macaroon>, discharge_required_error: Text, facades: Vec<FacadeVersions>,
        model_tag: ModelTag, public_dns_name: Text, server_version: Version, servers: Vec<Vec<HostPort>>,
        user_info: Option<AuthUserInfo>,
    }
    /// The versions of one facade that a connection serves.
    struct FacadeVersions { name: Text, versions: Vec<i64> }
    /// The user who logged in.
    struct AuthUserInfo {
        display_name: Text, identity: UserTag, controller_access: Access, model_access: Access,
        credentials: Option<Secret<Text>>, last_connection: Option<Timestamp>,
    }
    /// The controller that hosts a model.
    struct RedirectInfoResult { servers: Vec<Vec<HostPort>>, ca_cert: Text }
}
