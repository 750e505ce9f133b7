//! Searches Charmhub and downloads from it, with no controller.
//!
//! ```no_run
//! use juju_api::charmhub::{Charmhub, DownloadCharm};
//!
//! # async fn example() -> juju_api::Result<()> {
//! let hub = Charmhub::new();
//! for release in hub.info("postgresql").await?.releases {
//!     println!("{} has revision {} for {}", release.channel, release.revision, release.base);
//! }
//! hub.download(DownloadCharm::new("postgresql").channel("14/stable"), "postgresql.charm").await?;
//! # Ok(()) }
//! ```

mod catalog;
mod download;

use std::fmt;

use serde_json::Value;

pub use self::catalog::{Details, Find, Listing, Published};
pub use self::download::DownloadCharm;
use crate::connection::Config;
use crate::error::bad_reply;
use crate::transport::address::{Address, redact};
use crate::transport::{Connector, Download, HttpRequest, Proxy};
use crate::types::{ErrorCode, ServerError, Text};
use crate::{Error, Result};

const PUBLIC_URL: &str = "https://api.charmhub.io";
/// The largest charms' descriptions have a few megabytes.
const MAX_REPLY_SIZE: usize = 64 << 20;
const MAX_REDIRECTS: u32 = 5;

/// A client of Charmhub, or of a store that has its API.
#[derive(Clone)]
#[must_use]
pub struct Charmhub {
    url: String,
    /// Only its connector, its proxy and its timeouts are used.
    config: Config,
}

impl Default for Charmhub {
    fn default() -> Self {
        Self::new()
    }
}

impl Charmhub {
    /// Returns a client of the public Charmhub.
    pub fn new() -> Self {
        Self::at(PUBLIC_URL)
    }

    /// Returns a client of the store at this URL, such as a model's `charmhub-url`.
    pub fn at(url: impl Into<String>) -> Self {
        Self { url: url.into(), config: Config::new([""; 0]) }
    }

    /// Sets the proxy. The default is the environment's.
    #[cfg(not(target_family = "wasm"))]
    pub fn proxy(self, proxy: impl Into<Proxy>) -> Self {
        Self { config: self.config.proxy(proxy), ..self }
    }

    /// Makes the requests with this connector, such as a fake controller's.
    pub fn connector(self, connector: impl Connector) -> Self {
        Self { config: self.config.connector(connector), ..self }
    }

    /// Calls a route under the store's URL, and returns the JSON of a success.
    async fn call(&self, mut request: HttpRequest) -> Result<Value> {
        let mut url = Address::parse(&self.url).map_err(|error| Error::from(error).context("Charmhub's URL"))?;
        url.path = format!("{}{}", url.path.trim_end_matches('/'), request.path);
        request = request.with_header("Accept", "application/json");
        let response = self.send(url, request).await?.into_response(MAX_REPLY_SIZE).await?;
        let reply: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        match &reply["error-list"][0] {
            Value::Null if !response.is_success() => Err(http_failure(response.status)),
            Value::Null if reply.is_object() => Ok(reply),
            Value::Null => Err(bad_reply("Charmhub's answer is not JSON; check its URL").with_applied(false)),
            error => Err(refusal(error)),
        }
    }

    /// Follows redirects, since archives are served by another host.
    async fn send(&self, mut url: Address, mut request: HttpRequest) -> Result<Download> {
        let connector = self.config.http_connector()?;
        let mut target = self.config.target.clone();
        for _ in 0..=MAX_REDIRECTS {
            target.addresses = vec![format!("{}://{}", url.scheme, url.authority)];
            target.is_plain_http = url.scheme == "http" && self.url.starts_with("http://");
            request.path.clone_from(&url.path);
            // Nothing that this client asks for changes anything.
            let sent = connector.download(&target, &request).await;
            let response = sent.map_err(|error| Error::from(error).with_applied(false))?;
            let Some(next) = response.header("Location").filter(|_| (300..400).contains(&response.status)) else {
                return Ok(response);
            };
            url = url.join(next).ok_or_else(|| bad_reply("Charmhub redirects to a URL that is not https"))?;
        }
        Err(bad_reply(format!("Charmhub still redirects after {MAX_REDIRECTS} hops")))
    }
}

impl fmt::Debug for Charmhub {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Charmhub").field(&redact(&self.url)).finish()
    }
}

fn text(value: &Value) -> Text {
    value.as_str().unwrap_or_default().into()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn refusal(error: &Value) -> Error {
    let code = if text(&error["code"]).ends_with("not-found") { ErrorCode::NotFound } else { ErrorCode::Unset };
    Error::from(ServerError::new(code, text(&error["message"]))).context("Charmhub")
}

fn http_failure(status: u16) -> Error {
    let code = match status {
        404 => ErrorCode::NotFound,
        429 | 500.. => ErrorCode::TryAgain,
        _ => ErrorCode::Unset,
    };
    Error::from(ServerError::new(code, format!("HTTP {status}"))).context("Charmhub")
}
