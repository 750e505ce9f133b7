//! Finds and describes charms.

use serde_json::Value;

use super::{Charmhub, items, text};
use crate::Result;
use crate::names::charm_name;
use crate::transport::HttpRequest;
use crate::types::{Base, Text, Timestamp};

const LISTING_FIELDS: &str = "result.publisher.display-name,result.summary,result.store-url";
const DETAILS_FIELDS: &str = "result.description,default-release.revision.metadata-yaml,\
    default-release.revision.config-yaml,channel-map.channel.track,channel-map.channel.risk,\
    channel-map.channel.released-at,channel-map.channel.base.name,channel-map.channel.base.channel,\
    channel-map.channel.base.architecture,channel-map.revision.revision,channel-map.revision.version,\
    channel-map.revision.download.size";

/// The options of [`Charmhub::find`]. The words alone are enough.
#[derive(Clone, Debug)]
#[must_use]
pub struct Find(Vec<(&'static str, String)>);

impl Find {
    /// Searches for these words. With none, it lists what the other options match.
    pub fn new(words: impl Into<String>) -> Self {
        Self(vec![("q", words.into())])
    }

    /// Finds only what is in this category, such as `databases`.
    pub fn category(self, category: impl Into<String>) -> Self {
        self.with("category", category.into())
    }

    /// Finds only what this account has published.
    pub fn publisher(self, publisher: impl Into<String>) -> Self {
        self.with("publisher", publisher.into())
    }

    /// Finds only one kind: `charm` or `bundle`.
    pub fn kind(self, kind: impl Into<String>) -> Self {
        self.with("type", kind.into())
    }

    fn with(mut self, key: &'static str, value: String) -> Self {
        self.0.retain(|(own, _)| *own != key);
        self.0.push((key, value));
        self
    }
}

impl<T: Into<String>> From<T> for Find {
    fn from(words: T) -> Self {
        Self::new(words)
    }
}

/// A charm or a bundle on Charmhub.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// The name to deploy it by.
    pub name: Text,
    /// `charm` or `bundle`.
    pub kind: Text,
    /// Its publisher's full name.
    pub publisher: Text,
    /// What it is, in a line.
    pub summary: Text,
    /// Its page on the web.
    pub url: Text,
}

/// What `juju info` shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// Its name, publisher and summary.
    pub listing: Listing,
    /// What it is, at length.
    pub description: Text,
    /// What each channel holds, for each base and architecture.
    pub releases: Vec<Published>,
    /// The `metadata.yaml` of its default release.
    pub metadata_yaml: Text,
    /// The `config.yaml` of its default release.
    pub config_yaml: Text,
}

/// The revision that a channel holds for one base and architecture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Published {
    /// Such as `14/stable`.
    pub channel: Text,
    /// Its number.
    pub revision: u64,
    /// The publisher's own name for the revision.
    pub version: Text,
    /// The system that it runs on. It is empty for a bundle.
    pub base: Base,
    /// Such as `amd64` or `all`.
    pub architecture: Text,
    /// The size of its archive in bytes.
    pub size: u64,
    /// When it entered the channel.
    pub released: Option<Timestamp>,
}

impl Charmhub {
    /// Searches for charms and bundles.
    ///
    /// # Errors
    ///
    /// Fails with [`Unreachable`](crate::ErrorKind::Unreachable) if the store does not answer, and with
    /// [`Refused`](crate::ErrorKind::Refused) if it rejects the search.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(hub: juju_api::charmhub::Charmhub) -> juju_api::Result<()> {
    /// for found in hub.find("postgres").await? {
    ///     println!("{}: {}", found.name, found.summary);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn find(&self, options: impl Into<Find>) -> Result<Vec<Listing>> {
        let request = HttpRequest::new("GET", "/v2/charms/find").with_query("fields", LISTING_FIELDS);
        let request = options.into().0.iter().fold(request, |request, (key, value)| request.with_query(key, value));
        Ok(items(&self.call(request).await?["results"]).map(listing).collect())
    }

    /// Describes a charm or a bundle, with what each of its channels holds.
    ///
    /// # Errors
    ///
    /// A malformed name is [`InvalidInput`](crate::ErrorKind::InvalidInput), and one that the store does not have is
    /// [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(hub: juju_api::charmhub::Charmhub) -> juju_api::Result<()> {
    /// println!("{}", hub.info("postgresql").await?.description);
    /// # Ok(()) }
    /// ```
    pub async fn info(&self, name: impl AsRef<str>) -> Result<Details> {
        let request = HttpRequest::new("GET", "/v2/charms/info").with_segment(&charm_name(name.as_ref())?);
        let reply = self.call(request.with_query("fields", &format!("{LISTING_FIELDS},{DETAILS_FIELDS}"))).await?;
        let default = &reply["default-release"]["revision"];
        Ok(Details {
            listing: listing(&reply),
            description: text(&reply["result"]["description"]),
            releases: items(&reply["channel-map"]).map(published).collect(),
            metadata_yaml: text(&default["metadata-yaml"]),
            config_yaml: text(&default["config-yaml"]),
        })
    }
}

fn listing(found: &Value) -> Listing {
    let result = &found["result"];
    Listing {
        name: text(&found["name"]),
        kind: text(&found["type"]),
        publisher: text(&result["publisher"]["display-name"]),
        summary: text(&result["summary"]),
        url: text(&result["store-url"]),
    }
}

fn published(entry: &Value) -> Published {
    let (channel, revision, base) = (&entry["channel"], &entry["revision"], &entry["channel"]["base"]);
    Published {
        channel: format!("{}/{}", text(&channel["track"]), text(&channel["risk"])).into(),
        revision: revision["revision"].as_u64().unwrap_or_default(),
        version: text(&revision["version"]),
        base: Base::default().with_name(text(&base["name"])).with_channel(text(&base["channel"])),
        architecture: text(&base["architecture"]),
        size: revision["download"]["size"].as_u64().unwrap_or_default(),
        released: text(&channel["released-at"]).parse().ok(),
    }
}
