//! Turns a registration token into an account.

use crypto_secretbox::XSalsa20Poly1305;
use crypto_secretbox::aead::{Aead, AeadCore, KeyInit, OsRng};
use serde_json::{Value, json};

use super::token::Token;
use super::{CURRENT_CONTROLLER, checked_name, controller_entry};
use crate::error::{bad_reply, invalid, unsupported};
use crate::store::Store;
use crate::tags::UserTag;
use crate::transport::{Body, Dialer, HttpRequest, Target};
use crate::types::{Bytes, ErrorCode, Secret, Text};
use crate::{Error, ErrorKind, Result};

const MAX_REPLY_SIZE: usize = 1 << 20;

/// The options of [`Store::register`]. `Debug` shows neither the token nor the password.
#[derive(Clone, Debug)]
#[must_use]
pub struct Register {
    token: Secret<Text>,
    password: Secret<Text>,
    name: Option<String>,
}

impl Register {
    /// Uses the token from `juju add-user` or [`invite_user`](crate::Controller::invite_user) to set the user's
    /// password.
    pub fn new(token: impl Into<Secret<Text>>, password: impl Into<Secret<Text>>) -> Self {
        Self { token: token.into(), password: password.into(), name: None }
    }

    /// Sets the controller's name in the store. The default is the one in the token.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

impl Store {
    /// Sets an invited user's password, adds their controller to the store, logs in and makes it current. Returns the
    /// controller's name. It needs the feature `register`.
    ///
    /// A token has no CA certificate, so this one request is not verified by TLS. It and its answer are sealed with the
    /// token's key instead, and the answer brings the certificate.
    ///
    /// # Errors
    ///
    /// A malformed token is [`InvalidInput`](crate::ErrorKind::InvalidInput), one that has been used is
    /// [unauthorized](crate::Error::is_unauthorized), and a name that is taken
    /// [already exists](crate::Error::is_already_exists). The token of a controller inside Kubernetes is
    /// [unsupported](crate::Error::is_unsupported).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::store::Register;
    /// # async fn example(store: juju_api::Store, token: &str, password: &str) -> juju_api::Result<()> {
    /// let name = store.register(Register::new(token, password)).await?;
    /// # Ok(()) }
    /// ```
    pub async fn register(&self, options: Register) -> Result<String> {
        let token = Token::parse(options.token.expose());
        let token = token.ok_or_else(|| invalid("this is not a whole registration token; copy it again"))?;
        let name = checked_name(options.name.as_ref().unwrap_or(&token.controller))?;
        if options.password.expose().is_empty() {
            return Err(invalid("the password is empty"));
        }
        if !token.proxy.is_empty() {
            return Err(unsupported("this controller is reached through Kubernetes; use `juju register`"));
        }
        // The token works only once, so whatever can fail beforehand should.
        let wanted = name.clone();
        self.edit(move |files| files.check_is_new(&wanted, None)).await?;

        let reply = redeem(&token, &options.password).await?;
        let [uuid, ca_cert] = ["controller-uuid", "ca-cert"].map(|key| reply[key].as_str().unwrap_or_default());
        let (entry, added) = (controller_entry(uuid, &token.addresses, ca_cert), name.clone());
        let finish = async {
            self.edit(move |files| {
                files.controllers.set(&[CURRENT_CONTROLLER], &*added);
                files.add_controller(&added, entry)
            })
            .await?;
            self.login(&name, &token.user, options.password).await
        };
        finish
            .await
            .map_err(|error| error.context("the password is set, but the login is not stored").with_applied(true))?;
        Ok(name)
    }
}

/// Sends the password, and returns the controller's description of itself.
async fn redeem(token: &Token, password: &Secret<Text>) -> Result<Value> {
    let (cipher, nonce) = (XSalsa20Poly1305::new(&token.key.into()), XSalsa20Poly1305::generate_nonce(&mut OsRng));
    let sealed = cipher.encrypt(&nonce, json!({ "password": password }).to_string().as_bytes());
    let sealed = Bytes::from(sealed.map_err(|_| invalid("the password is too long"))?);
    let body = json!({ "user": UserTag::new(&token.user)?, "nonce": Bytes::from(&nonce[..]), "cipher-text": sealed });
    let request = HttpRequest::new("POST", "/register").with_header("Content-Type", "application/json");
    let mut target = Target::new(&token.addresses);
    target.max_message_size = MAX_REPLY_SIZE;
    let response = Dialer::new().send_sealed(&target, &request.with_body(Body::bytes(body.to_string()))).await?;
    if !response.is_success() {
        let message = format!("the token is used up or has expired (HTTP {}); ask for a new one", response.status);
        return Err(Error::msg(ErrorKind::Refused, message).with_code(ErrorCode::Unauthorized));
    }
    let open = || {
        let reply: Value = serde_json::from_slice(&response.body).ok()?;
        let bytes = |key: &str| serde_json::from_value::<Bytes>(reply[key].clone()).ok();
        let nonce: [u8; 24] = bytes("nonce")?[..].try_into().ok()?;
        let opened = cipher.decrypt(&nonce.into(), &bytes("cipher-text")?[..]).ok()?;
        // Somebody in between could send the request back, which is sealed with the same key.
        serde_json::from_slice::<Value>(&opened).ok().filter(|reply| reply["controller-uuid"].is_string())
    };
    open().ok_or_else(|| bad_reply("whatever answered does not hold the token's key, so it is not the controller"))
}
