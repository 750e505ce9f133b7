use std::fmt;

use crate::connection::auth::Scheme;
use crate::tags::{ParseError, Tag, UserTag};

/// Who logs in, and with what proof. `Debug` shows no secret.
#[derive(Clone)]
pub struct Credentials(pub(crate) Login, pub(in crate::connection) Scheme);

impl PartialEq for Credentials {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Credentials {}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Login {
    Password {
        /// A malformed name is refused when connecting.
        tag: Result<Tag, ParseError>,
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
    /// The browser sends it when it opens the socket.
    SessionCookie,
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
        Self::with_password(UserTag::new(user).map(Tag::from), password.into())
    }

    /// An agent's tag, such as `machine-0` or `unit-db-0`, and password.
    pub fn agent(tag: impl fmt::Display, password: impl Into<String>) -> Self {
        let tag = tag.to_string();
        let parsed = tag.strip_prefix("user-").map_or_else(|| tag.parse(), |user| UserTag::new(user).map(Tag::from));
        Self::with_password(parsed, password.into())
    }

    fn with_password(tag: Result<Tag, ParseError>, password: String) -> Self {
        Self(Login::Password { tag, password, old_password: None, nonce: None }, Scheme::SECRET)
    }

    /// Adds the nonce that a machine was provisioned with. Only a login by password may have one.
    #[must_use]
    pub fn with_nonce(mut self, value: impl Into<String>) -> Self {
        if let Login::Password { nonce, .. } = &mut self.0 {
            *nonce = Some(value.into()).filter(|value| !value.is_empty());
            return self;
        }
        Self(Login::Misused("with_nonce"), self.1)
    }

    /// Adds a password to try if the first is refused, as agents do while they change theirs.
    #[must_use]
    pub fn with_old_password(mut self, value: impl Into<String>) -> Self {
        if let Login::Password { old_password, .. } = &mut self.0 {
            *old_password = Some(value.into()).filter(|value| !value.is_empty());
            return self;
        }
        Self(Login::Misused("with_old_password"), self.1)
    }

    /// A user's name and the cookies that an earlier `juju login` left, if any.
    ///
    /// For a user of an external identity provider, the name may be empty.
    pub fn macaroons(user: impl AsRef<str>, cookies: impl IntoIterator<Item = Cookie>) -> Self {
        let user = user.as_ref();
        let user = user.strip_suffix("@local").unwrap_or(user);
        let login = Login::Macaroons {
            local_user: (!user.is_empty() && !user.contains('@')).then(|| user.to_owned()),
            cookies: cookies.into_iter().collect(),
        };
        Self(login, Scheme::MACAROONS)
    }

    /// A JSON Web Token in its compact form, for a controller with `login-token-refresh-url`.
    pub fn jwt(token: impl Into<String>) -> Self {
        Self(Login::Jwt(token.into()), Scheme::SECRET)
    }

    /// A JAAS service account.
    pub fn client_credentials(id: impl Into<String>, secret: impl Into<String>) -> Self {
        Self(Login::Client { id: id.into(), secret: secret.into() }, Scheme::JAAS)
    }

    /// A JAAS session token. Once it expires, [`Config::ask_to_visit`](crate::Config::ask_to_visit)
    /// allows getting another.
    pub fn session_token(token: impl Into<String>) -> Self {
        Self(Login::SessionToken(token.into()), Scheme::JAAS)
    }

    /// A JAAS login in a browser, which needs [`Config::ask_to_visit`](crate::Config::ask_to_visit).
    pub fn device_flow() -> Self {
        Self::session_token("")
    }

    /// The session of a person who has logged in to JAAS in this browser, at its `/auth/login`.
    pub fn session_cookie() -> Self {
        Self(Login::SessionCookie, Scheme::JAAS)
    }
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Login::Password { tag: Ok(tag), .. } => write!(f, "Credentials(password of {tag})"),
            Login::Password { .. } => f.write_str("Credentials(password of a malformed name)"),
            Login::Macaroons { local_user, .. } => {
                let user = local_user.as_deref().unwrap_or("an external user");
                write!(f, "Credentials(macaroons of {user})")
            }
            Login::Jwt(_) => f.write_str("Credentials(JWT)"),
            Login::Client { id, .. } => write!(f, "Credentials(client {id})"),
            Login::SessionToken(_) => f.write_str("Credentials(session token)"),
            Login::SessionCookie => f.write_str("Credentials(session cookie)"),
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
