//! Downloads a charm's archive.

use std::path::Path;

use serde_json::{Value, json};
use sha2::Sha256;

use super::{Charmhub, http_failure, refusal, text};
use crate::Result;
use crate::checksum::{check_destination, save_verified};
use crate::error::{bad_reply, invalid};
use crate::names::charm_name;
use crate::options::StrOr;
use crate::transport::address::Address;
use crate::transport::{Body, HttpRequest};
use crate::types::{Base, Channel};

/// Stands for a base that is not known, to which Charmhub answers with those that it has.
const UNKNOWN: &str = "NA";

/// The options of [`Charmhub::download`]. A name alone is enough.
#[derive(Clone, Debug)]
#[must_use]
pub struct DownloadCharm {
    name: String,
    channel: Option<String>,
    base: Option<String>,
    architecture: Option<String>,
    revision: Option<u32>,
}

impl DownloadCharm {
    /// Fetches the stable revision of the charm or bundle with this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), channel: None, base: None, architecture: None, revision: None }
    }

    /// Fetches the revision in this channel.
    pub fn channel(self, channel: impl StrOr<Channel>) -> Self {
        Self { channel: Some(channel.to_string()), ..self }
    }

    /// Fetches the revision for this base. The default is the one that Charmhub prefers.
    pub fn base(self, base: impl StrOr<Base>) -> Self {
        Self { base: Some(base.to_string()), ..self }
    }

    /// Fetches the revision for this architecture. The default is `amd64`.
    pub fn architecture(self, architecture: impl Into<String>) -> Self {
        Self { architecture: Some(architecture.into()), ..self }
    }

    /// Fetches this revision, which leaves no channel, base or architecture to choose.
    pub fn revision(self, revision: u32) -> Self {
        Self { revision: Some(revision), ..self }
    }

    fn action(&self) -> Result<Value> {
        let mut action = json!({ "action": "install", "instance-key": "download", "name": charm_name(&self.name)? });
        if let Some(revision) = self.revision {
            if self.channel.is_some() || self.base.is_some() || self.architecture.is_some() {
                return Err(invalid("a `revision` has its own base and architecture, and needs no channel"));
            }
            action["revision"] = revision.into();
            return Ok(action);
        }
        let base: Option<Base> = self.base.as_deref().map(str::parse).transpose()?;
        let (name, track) = base.as_ref().map_or((UNKNOWN, UNKNOWN), |base| (&base.name, base.track()));
        let architecture = self.architecture.as_deref().unwrap_or("amd64");
        action["base"] = json!({ "name": name, "channel": track, "architecture": architecture });
        action["channel"] = self.channel.as_deref().unwrap_or("stable").parse::<Channel>()?.to_string().into();
        Ok(action)
    }
}

impl<T: Into<String>> From<T> for DownloadCharm {
    fn from(name: T) -> Self {
        Self::new(name)
    }
}

impl Charmhub {
    /// Streams an archive to a file, and returns its revision. The file appears only once it is complete and has the
    /// store's checksum.
    ///
    /// # Errors
    ///
    /// A charm, channel, base or revision that the store does not have is [not found](crate::Error::is_not_found). A
    /// wrong checksum is [`BadReply`](crate::ErrorKind::BadReply), and a path that cannot hold a file is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(hub: juju_api::charmhub::Charmhub) -> juju_api::Result<()> {
    /// let revision = hub.download("postgresql", "postgresql.charm").await?;
    /// # Ok(()) }
    /// ```
    pub async fn download(&self, options: impl Into<DownloadCharm>, path: impl AsRef<Path>) -> Result<u32> {
        let options = options.into();
        let mut action = options.action()?;
        check_destination(path.as_ref()).await?;
        let mut result = self.resolve(&action).await?;
        let preferred = &result["error"]["extra"]["default-bases"][0];
        if options.base.is_none() && preferred.is_object() {
            action["base"]["name"] = preferred["name"].clone();
            action["base"]["channel"] = preferred["channel"].clone();
            result = self.resolve(&action).await?;
        }
        if !result["error"].is_null() {
            return Err(refusal(&result["error"]));
        }
        let (revision, download) = (
            result["charm"]["revision"].as_u64().and_then(|number| number.try_into().ok()),
            &result["charm"]["download"],
        );
        let (url, checksum) = (Address::parse(&text(&download["url"])), from_hex(&text(&download["hash-sha-256"])));
        let (Some(revision), Ok(url), Some(checksum)) = (revision, url, checksum) else {
            return Err(bad_reply("Charmhub's answer lacks the revision, its URL or its checksum"));
        };
        let archive = self.send(url, HttpRequest::new("GET", "")).await?;
        if !archive.is_success() {
            return Err(http_failure(archive.status));
        }
        save_verified::<Sha256>(archive, checksum, path.as_ref()).await.map(|_| revision)
    }

    async fn resolve(&self, action: &Value) -> Result<Value> {
        let body = json!({ "context": [], "actions": [action], "fields": ["download", "revision"] });
        let request = HttpRequest::new("POST", "/v2/charms/refresh").with_header("Content-Type", "application/json");
        Ok(self.call(request.with_body(Body::bytes(body.to_string()))).await?["results"][0].clone())
    }
}

fn from_hex(text: &str) -> Option<Vec<u8>> {
    let byte = |pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
    text.as_bytes().chunks(2).map(byte).collect::<Option<Vec<_>>>().filter(|bytes| !bytes.is_empty())
}
