use std::fmt;

/// Who logs in, and with what proof. `Debug` shows no secret.
#[derive(Clone, PartialEq, Eq)]
pub struct Credentials(pub(crate) Login);

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Login {
    Password {
        tag: String,
        password: String,
        old_password: Option<String>,
        nonce: Option<String>,
    },
    Macaroons {
        /// `None` lets the identity provider say who the user is.
        local_user: Option<String>,
        cookies: Vec<Cookie>,
    },
    Jwt(String),
    Client {
        id: String,
        secret: String,
    },
    /// Empty when the device flow has yet to give one.
    SessionToken(String),
    /// A setter of this name was called on credentials that cannot use it. Connecting fails.
    Misused(&'static str),
}

impl Login {
    /// Returns the same login with the password to fall back on, if there is one.
    pub fn with_old_password(&self) -> Option<Self> {
        let Self::Password { tag, old_password, nonce, .. } = self else { return None };
        Some(Self::Password {
            tag: tag.clone(),
            password: old_password.clone()?,
            old_password: None,
            nonce: nonce.clone(),
        })
    }
}

impl Credentials {
    /// A user's name, such as `admin`, and password.
    pub fn password(user: impl AsRef<str>, password: impl Into<String>) -> Self {
        Self::agent(format!("user-{}", user.as_ref()), password)
    }

    /// An agent's tag, such as `machine-0` or `unit-db-0`, and password.
    pub fn agent(tag: impl fmt::Display, password: impl Into<String>) -> Self {
        Self(Login::Password { tag: tag.to_string(), password: password.into(), old_password: None, nonce: None })
    }

    /// Adds the nonce that a machine was provisioned with. Only a login by password may have one.
    #[must_use]
    pub fn with_nonce(mut self, value: impl Into<String>) -> Self {
        if let Login::Password { nonce, .. } = &mut self.0 {
            *nonce = Some(value.into()).filter(|value| !value.is_empty());
            return self;
        }
        Self(Login::Misused("with_nonce"))
    }

    /// Adds a password to try if the first is refused, as agents do while they change theirs.
    #[must_use]
    pub fn with_old_password(mut self, value: impl Into<String>) -> Self {
        if let Login::Password { old_password, .. } = &mut self.0 {
            *old_password = Some(value.into()).filter(|value| !value.is_empty());
            return self;
        }
        Self(Login::Misused("with_old_password"))
    }

    /// A user's name and the cookies that an earlier `juju login` left, if any.
    ///
    /// For a user of an external identity provider, the name may be empty.
    pub fn macaroons(user: impl AsRef<str>, cookies: impl IntoIterator<Item = Cookie>) -> Self {
        let user = user.as_ref();
        let user = user.strip_suffix("@local").unwrap_or(user);
        Self(Login::Macaroons {
            local_user: (!user.is_empty() && !user.contains('@')).then(|| user.to_owned()),
            cookies: cookies.into_iter().collect(),
        })
    }

    /// A JSON Web Token in its compact form, for a controller with `login-token-refresh-url`.
    pub fn jwt(token: impl Into<String>) -> Self {
        Self(Login::Jwt(token.into()))
    }

    /// A JAAS service account.
    pub fn client_credentials(id: impl Into<String>, secret: impl Into<String>) -> Self {
        Self(Login::Client { id: id.into(), secret: secret.into() })
    }

    /// A JAAS session token. Once it expires, [`Config::ask_to_visit`](crate::Config::ask_to_visit)
    /// allows getting another.
    pub fn session_token(token: impl Into<String>) -> Self {
        Self(Login::SessionToken(token.into()))
    }

    /// A JAAS login in a browser, which needs [`Config::ask_to_visit`](crate::Config::ask_to_visit).
    pub fn device_flow() -> Self {
        Self::session_token("")
    }
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Login::Password { tag, .. } => write!(f, "Credentials(password of {tag})"),
            Login::Macaroons { local_user, .. } => {
                let user = local_user.as_deref().unwrap_or("an external user");
                write!(f, "Credentials(macaroons of {user})")
            }
            Login::Jwt(_) => f.write_str("Credentials(JWT)"),
            Login::Client { id, .. } => write!(f, "Credentials(client {id})"),
            Login::SessionToken(_) => f.write_str("Credentials(session token)"),
            Login::Misused(setter) => write!(f, "Credentials(misused `{setter}`)"),
        }
    }
}

/// A cookie that proves an earlier login. `Debug` shows neither its name nor its value.
#[derive(Clone, PartialEq, Eq)]
pub struct Cookie {
    /// `None` for the controller.
    pub(crate) host: Option<String>,
    pub(crate) name: String,
    pub(crate) value: String,
}

impl Cookie {
    /// A cookie for the controller: `macaroon-…`, holding the base64 of a JSON list of macaroons.
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { host: None, name: name.into(), value: value.into() }
    }

    /// Makes it a cookie for the identity provider at this host. The controller never sees it.
    #[must_use]
    pub fn for_host(mut self, host: impl Into<String>) -> Self {
        self.host = Some(host.into());
        self
    }
}

impl fmt::Debug for Cookie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cookie").field("host", &self.host).finish_non_exhaustive()
    }
}
