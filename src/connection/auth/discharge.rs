//! Discharges a macaroon's third-party caveats, using the bakery's HTTP protocol.

use std::collections::VecDeque;
use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use juju_api_transport::address::{Address, redact};
use juju_api_transport::{Body, Deadline, HttpRequest, Proxy, Target};
use serde_json::{Value, json};

use super::PERSON_TIMEOUT;
use super::identity::Identity;
use super::macaroon::{Caveat, Token, binary, decode_base64, to_cookie};
use crate::connection::{Cookie, Visit, errors};
use crate::{ErrorKind, Result};

/// Bounds the requests of one login, however a discharger chains its demands.
const MAX_REQUESTS: u32 = 32;
const MAX_RESPONSE_SIZE: usize = 1 << 20;

/// The work of answering one demand for discharges.
pub(super) struct Discharger<'a> {
    pub identity: &'a Identity,
    /// The controller, narrowed to the node that made the demand.
    pub controller: &'a Target,
    pub local_user: Option<&'a str>,
    pub cookies: &'a [Cookie],
    pub requests: u32,
}

/// The result of an interactive login.
enum InteractionResult {
    Token {
        kind: String,
        value: Vec<u8>,
    },
    /// Old servers hand over the discharge itself.
    Discharge(Value),
}

impl Discharger<'_> {
    /// Returns the cookie that satisfies whoever sent this macaroon.
    pub async fn satisfy(&mut self, demand: &Value) -> Result<Cookie> {
        let primary = token(demand)?;
        let mut caveats = VecDeque::from(primary.third_party_caveats());
        let mut discharges = Vec::new();
        while let Some(caveat) = caveats.pop_front() {
            let discharge = token(&self.discharge(&caveat).await?)?;
            caveats.extend(discharge.third_party_caveats());
            discharges.push(discharge);
        }
        Ok(Cookie::new("macaroon-authn", to_cookie(&primary.bind(discharges))))
    }

    async fn discharge(&mut self, caveat: &Caveat) -> Result<Value> {
        let location = Address::parse_url(&caveat.location).ok_or_else(|| {
            errors::protocol(format!(
                "a macaroon is to be discharged at {:?}, which is not an http or https URL",
                redact(&caveat.location)
            ))
        })?;
        let url = join(&location, &"discharge".into())?;
        let mut fields = vec![form_field("id", &caveat.id)];
        if let Some(sealed) = &caveat.sealed {
            fields.push(("caveat64".into(), BASE64_URL_SAFE_NO_PAD.encode(sealed)));
        }
        let mut has_interacted = false;
        loop {
            let form: Vec<_> = fields.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect();
            let refusal = match self.send(&url, HttpRequest::new("POST", "").with_form(&form)).await? {
                Ok(mut granted) => return Ok(take(&mut granted, "Macaroon")),
                Err(refusal) => refusal,
            };
            match refusal["Code"].as_str() {
                // The discharger wants a login of its own first.
                Some("macaroon discharge required") => {
                    let cookie = Box::pin(self.satisfy(&refusal["Info"]["Macaroon"])).await?;
                    self.identity.keep(cookie.for_host(&location.host));
                }
                Some("interaction required") if !has_interacted => {
                    has_interacted = true;
                    match self.interact(&location, &refusal["Info"]).await? {
                        InteractionResult::Discharge(discharge) => return Ok(discharge),
                        InteractionResult::Token { kind, value } => {
                            fields.extend([form_field("token", &value), ("token-kind".into(), kind)]);
                        }
                    }
                }
                _ => return Err(refused(&url, &refusal)),
            }
        }
    }

    async fn interact(&mut self, location: &Address, info: &Value) -> Result<InteractionResult> {
        let methods = &info["InteractionMethods"];
        let (form, browser) = (&methods["juju_userpass"], &methods["browser-window"]);
        if form.is_object() {
            let url = join(location, &form["url"])?;
            let (user, password) = self.password_for(&url).await?;
            let body = json!({"form": {"user": user, "password": password}});
            let request = HttpRequest::new("POST", "")
                .with_header("Content-Type", "application/json")
                .with_body(Body::bytes(body.to_string()));
            let token = take(&mut self.require(&url, request).await?, "token");
            return interaction_token(&token, token["value"].as_str().and_then(decode_base64));
        }
        if browser.is_object() {
            self.show(location, &browser["VisitURL"])?;
            let token = self.wait(location, &browser["WaitTokenURL"]).await?;
            return interaction_token(&token, token.as_object().and_then(|token| binary(token, "token")));
        }
        if self.local_user.is_some() && self.is_controller(location) {
            self.post_legacy_form(location, &info["VisitURL"]).await?;
        } else {
            self.show(location, &info["VisitURL"])?;
        }
        let mut granted = self.wait(location, &info["WaitURL"]).await?;
        Ok(InteractionResult::Discharge(take(&mut granted, "Macaroon")))
    }

    async fn post_legacy_form(&mut self, location: &Address, visit: &Value) -> Result<()> {
        let request = HttpRequest::new("GET", "").with_header("Accept", "application/json");
        let methods = self.require(&join(location, visit)?, request).await?;
        let url = join(location, &methods["juju_userpass"])?;
        let (user, password) = self.password_for(&url).await?;
        let request = HttpRequest::new("POST", "").with_form(&[("user", &user), ("password", &password)]);
        self.require(&url, request).await.map(drop)
    }

    async fn password_for(&self, url: &Address) -> Result<(String, String)> {
        if !self.is_controller(url) {
            let message = format!("{} asks for a password, which is only ever sent to the controller", url.authority);
            return Err(errors::protocol(message));
        }
        let (Some(user), Some(ask)) = (self.local_user, &self.identity.config.ask_password) else {
            return Err(errors::login_required(self.local_user, "ask_password"));
        };
        let password =
            ask(user.to_owned()).await.map_err(|error| errors::from_callback(ErrorKind::LoginRequired, error))?;
        Ok((user.to_owned(), password))
    }

    fn show(&self, location: &Address, visit: &Value) -> Result<()> {
        let show = self.identity.config.ask_to_visit.as_ref();
        let show = show.ok_or_else(|| errors::login_required(self.local_user, "ask_to_visit"))?;
        let url = join(location, visit)?.to_url();
        show(Visit { url, code: None });
        Ok(())
    }

    async fn wait(&mut self, location: &Address, reference: &Value) -> Result<Value> {
        let mut request = HttpRequest::new("GET", "");
        request.deadline = Deadline::After(PERSON_TIMEOUT);
        self.require(&join(location, reference)?, request).await
    }

    async fn require(&mut self, url: &Address, request: HttpRequest) -> Result<Value> {
        self.send(url, request).await?.map_err(|refusal| refused(url, &refusal))
    }

    /// Returns the JSON of a success, or of a refusal.
    async fn send(&mut self, url: &Address, mut request: HttpRequest) -> Result<Result<Value, Value>> {
        self.requests += 1;
        if self.requests > MAX_REQUESTS {
            let message =
                format!("{} still wants more after {MAX_REQUESTS} requests to discharge a macaroon", url.authority);
            return Err(errors::protocol(message));
        }
        request.path.clone_from(&url.path);
        request = request.with_header("Bakery-Protocol-Version", "3");
        if let Some(cookies) = self.identity.cookie_header(self.cookies, Some(&url.host)) {
            request = request.with_header("Cookie", cookies);
        }
        let target = self.target_for(url, self.identity.config.login_timeout);
        let response = self.identity.config.http_connector()?.http(&target, &request).await?;
        let body = serde_json::from_slice(&response.body).unwrap_or_default();
        match response.status {
            200..300 => Ok(Ok(body)),
            502..=504 => {
                Err(errors::unreachable(format!("{} is unavailable (HTTP {})", url.authority, response.status)))
            }
            _ if body["Message"].is_string() => Ok(Err(body)),
            status => Ok(Err(json!({"Message": format!("HTTP {status}")}))),
        }
    }

    fn is_controller(&self, url: &Address) -> bool {
        let is_node = |text: &String| Address::parse(text).is_ok_and(|node| node.is_same_server(url));
        url.scheme == "https" && self.controller.addresses.iter().any(is_node)
    }

    /// The controller's CA and Kubernetes tunnel are used only for the controller itself.
    fn target_for(&self, url: &Address, timeout: Duration) -> Target {
        let mut target = self.controller.clone();
        // Juju allows a provider without TLS if it has been given the provider's public key.
        target.is_plain_http = url.scheme == "http";
        target.addresses = vec![format!("{}{}", if target.is_plain_http { "http://" } else { "" }, url.authority)];
        target.call_timeout = timeout;
        target.max_message_size = MAX_RESPONSE_SIZE;
        if !self.is_controller(url) {
            target.ca_cert = None;
            target.public_hostname = None;
            if matches!(target.proxy, Proxy::Kubernetes(_)) {
                target.proxy = Proxy::default();
            }
        }
        target
    }
}

fn token(value: &Value) -> Result<Token> {
    Token::parse(value).ok_or_else(|| errors::protocol("a macaroon needed for the login cannot be read"))
}

fn interaction_token(token: &Value, value: Option<Vec<u8>>) -> Result<InteractionResult> {
    let (kind, value) =
        token["kind"].as_str().zip(value).ok_or_else(|| errors::protocol("the discharger's token cannot be read"))?;
    Ok(InteractionResult::Token { kind: kind.to_owned(), value })
}

fn join(base: &Address, reference: &Value) -> Result<Address> {
    let url = reference.as_str().and_then(|reference| base.join(reference));
    url.ok_or_else(|| {
        errors::protocol(format!("{} offers no way to log in over https that this client knows", base.authority))
    })
}

fn take(object: &mut Value, key: &str) -> Value {
    object.get_mut(key).map(Value::take).unwrap_or_default()
}

/// Sends printable text without base64, because old servers read nothing else.
fn form_field(name: &str, value: &[u8]) -> (String, String) {
    match str::from_utf8(value) {
        Ok(text) if !text.contains(char::is_control) => (name.to_owned(), text.to_owned()),
        _ => (format!("{name}64"), BASE64_URL_SAFE_NO_PAD.encode(value)),
    }
}

fn refused(url: &Address, refusal: &Value) -> crate::Error {
    let reason = refusal["Message"].as_str().unwrap_or_default();
    errors::unauthorized(format!("{} refused the login: {reason}", url.authority))
}
