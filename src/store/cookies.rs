//! The cookie jar in which `juju login` leaves its macaroons.

use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use jiff::Timestamp;
use juju_api_transport::rt;
use serde_json::Value;

use super::StoreError;
use crate::connection::Cookie;
use crate::{Result, text_file};

/// The CLI empties the jar and then writes it again, so an empty or broken one is read again.
const REREADS: u32 = 8;
const REREAD_AFTER: Duration = Duration::from_millis(50);

pub(super) struct Jar {
    path: PathBuf,
    cookies: Vec<Value>,
}

impl Jar {
    pub async fn read(path: PathBuf) -> Result<Self> {
        let look = || {
            let path = path.clone();
            text_file::off_thread(move || Ok(read_once(&path)?))
        };
        let mut outcome = look().await;
        for _ in 0..REREADS {
            if let Ok(Some(_)) = outcome {
                break;
            }
            rt::sleep(REREAD_AFTER).await;
            outcome = look().await;
        }
        Ok(Self { cookies: outcome?.unwrap_or_default(), path })
    }

    /// Returns the live cookies: the controller's, and those of identity providers marked with their hosts.
    ///
    /// The CLI files the controller's under one of its `names`. Old ones used the host that they
    /// `dialled`, which an identity provider may share, so that comes second.
    pub fn cookies(&self, names: &[String], dialled: &[String]) -> Result<Vec<Cookie>, StoreError> {
        let macaroons = || self.cookies.iter().map(Stored).filter(|cookie| cookie.is_macaroon());
        let by_name = macaroons().any(|cookie| cookie.is_for(names) && cookie.is_live() == Ok(true));
        let hosts = if by_name { names } else { &[names, dialled].concat() };

        let (mut own, mut others, mut damaged) = (Vec::new(), Vec::new(), None);
        for stored in self.cookies.iter().map(Stored) {
            let cookie = Cookie::new(stored.field("Name"), stored.field("Value"));
            if stored.is_macaroon() && stored.is_for(hosts) {
                match stored.holds_live_macaroons() {
                    Ok(live) => own.extend(live.then_some(cookie)),
                    Err(cause) => damaged = Some((stored.field("Name"), cause)),
                }
            } else if stored.is_live() == Ok(true) {
                others.push(cookie.for_host(canonical(stored.field("Domain"))));
            }
        }
        if let (Some((name, cause)), []) = (damaged, &own[..]) {
            let error = StoreError::new(format!("{cause}; run `juju login` again"));
            return Err(error.in_file(&self.path).at(name));
        }
        own.append(&mut others);
        Ok(own)
    }
}

/// `None` if the file is there but empty.
fn read_once(path: &Path) -> Result<Option<Vec<Value>>, StoreError> {
    let Some(text) = text_file::read(path)? else {
        return Ok(Some(Vec::new()));
    };
    if text.trim().is_empty() {
        return Ok(None);
    }
    let fault = |cause: &str| StoreError::new(format!("{cause}; delete it and run `juju login` again")).in_file(path);
    match serde_json::from_str(&text) {
        Ok(Value::Array(cookies)) => Ok(Some(cookies)),
        Ok(Value::Null) => Ok(Some(Vec::new())),
        Ok(_) => Err(fault("the cookie jar is not a list")),
        // An error from reading untyped JSON gives a position, never the text there.
        Err(error) => Err(fault(&format!("the cookie jar is not valid JSON ({error})"))),
    }
}

/// One entry of the jar.
#[derive(Clone, Copy)]
struct Stored<'a>(&'a Value);

impl<'a> Stored<'a> {
    /// Go matches keys whatever their case.
    fn get(self, key: &str) -> Option<&'a Value> {
        let mut fields = self.0.as_object()?.iter();
        fields.find_map(|(name, value)| name.eq_ignore_ascii_case(key).then_some(value))
    }

    fn field(self, key: &str) -> &'a str {
        self.get(key).and_then(Value::as_str).unwrap_or_default().trim()
    }

    fn is_macaroon(self) -> bool {
        self.field("Name").starts_with("macaroon-")
    }

    fn is_for(self, hosts: &[String]) -> bool {
        let domain = canonical(self.field("Domain"));
        let covers_subdomains = self.get("HostOnly") == Some(&Value::Bool(false));
        let covers = |host: String| host == domain || covers_subdomains && host.ends_with(&format!(".{domain}"));
        matches!(self.field("Path"), "/" | "") && hosts.iter().any(|host| covers(canonical(host)))
    }

    fn is_live(self) -> Result<bool, &'static str> {
        match self.field("Expires") {
            // Go's "never" is the last second of 9999, a day past the times that jiff can hold.
            never if never.starts_with("9999-") => Ok(true),
            time => match time.parse::<Timestamp>() {
                Ok(time) => Ok(time > Timestamp::now()),
                Err(_) => Err("the cookie's `Expires` is not an RFC 3339 time"),
            },
        }
    }

    fn holds_live_macaroons(self) -> Result<bool, &'static str> {
        if !self.is_live()? {
            return Ok(false);
        }
        let value = self.field("Value").trim_end_matches('=');
        let json = STANDARD_NO_PAD.decode(value.replace('-', "+").replace('_', "/"));
        match serde_json::from_slice(&json.unwrap_or_default()) {
            Ok(Value::Array(slice)) if !slice.is_empty() => Ok(true),
            _ => Err("the cookie's value is not a list of macaroons in base64"),
        }
    }
}

fn canonical(host: &str) -> String {
    host.trim_matches(['[', ']', '.']).to_ascii_lowercase()
}
