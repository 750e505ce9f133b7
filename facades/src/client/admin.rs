use crate::prelude::*;

facade! {
    /// Logging in, which a connection does by itself.
    pub Admin: any;

    v3 {
        /// Logs in with a password, macaroons or a token. Any client may call it, before it has logged in.
        fn login(LoginRequest) -> LoginResult;
        /// Where the model is, after a login was redirected. Any client may call it, before it has logged in.
        read fn redirect_info() -> RedirectInfoResult;
    }

    /// Who is logging in, and the proof.
    struct LoginRequest {
        /// The user or agent. It is empty when macaroons or a token say who it is.
        auth_tag: Tag,
        /// The password.
        credentials: Secret<Text>,
        /// For a machine's agent, the value that it was provisioned with.
        nonce: Secret<Text>,
        /// Each inner list is a macaroon followed by its discharges.
        macaroons: Vec<Vec<Macaroon>>,
        user_data: Text,
        /// The newest format of macaroon that the client can read.
        bakery_version: Option<i64>,
        /// The command line, for the controller's audit log.
        cli_args: Option<Text>,
        /// The release that the client claims to be. A controller refuses one that is too far from its own.
        client_version: Option<Text>,
        /// A JSON Web Token, for a controller that trusts an issuer such as JAAS.
        token: Option<Secret<Text>>,
    }
    /// What a controller says of itself after a login, or the macaroon to discharge before one.
    struct LoginResult {
        /// If set, the login has not succeeded: discharge this and log in again.
        bakery_discharge_required: Option<Macaroon>,
        controller_tag: ControllerTag,
        /// The same macaroon in the older format.
        discharge_required: Option<Macaroon>,
        /// Why a discharge is needed.
        discharge_required_error: Text,
        facades: Vec<FacadeVersions>,
        /// Empty after a login to the controller alone.
        model_tag: ModelTag,
        /// The name on the controller's publicly signed certificate. Empty if it has none.
        public_dns_name: Text,
        server_version: Version,
        /// The addresses of each node of the controller.
        servers: Vec<Vec<HostPort>>,
        /// `None` for an agent.
        user_info: Option<AuthUserInfo>,
    }
    /// The versions of one facade that a connection serves.
    struct FacadeVersions { name: Text, versions: Vec<i64> }
    /// The user who logged in.
    struct AuthUserInfo {
        display_name: Text, identity: UserTag, controller_access: Access,
        /// Unset after a login to the controller alone.
        model_access: Access,
        credentials: Option<Secret<Text>>,
        /// `None` if the user has never connected.
        last_connection: Option<Timestamp>,
    }
    /// The controller that hosts a model.
    struct RedirectInfoResult {
        /// The addresses of each node of the controller.
        servers: Vec<Vec<HostPort>>,
        /// In PEM.
        ca_cert: Text,
    }
}
