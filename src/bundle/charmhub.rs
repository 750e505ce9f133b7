//! Fetches a bundle from Charmhub.

use sha2::{Digest, Sha256};

use super::Bundle;
use super::format::Input;
use crate::Result;
use crate::charm::{Blob, CharmOptions};
use crate::checksum::hex;
use crate::error::{bad_reply, invalid};
use crate::model::Model;
use crate::names::charm_name;
use crate::options::StrOr;
use crate::types::{Channel, CharmUrlAndOrigin};

/// A bundle's archive has its YAML, a README and perhaps pictures.
const MAX_ARCHIVE_SIZE: usize = 64 << 20;

/// Which bundle to get from Charmhub. See [`Model::fetch_bundle`].
#[derive(Clone, Debug)]
#[must_use]
pub struct FetchBundle {
    name: String,
    channel: Option<String>,
    revision: Option<u32>,
}

impl FetchBundle {
    /// The bundle with this name, from its stable channel.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), channel: None, revision: None }
    }

    /// Sets the channel, such as `1.9/stable`.
    pub fn channel(mut self, channel: impl StrOr<Channel>) -> Self {
        self.channel = Some(channel.to_string());
        self
    }

    /// Takes this revision, instead of a channel's newest.
    pub fn revision(mut self, revision: u32) -> Self {
        self.revision = Some(revision);
        self
    }
}

impl From<&str> for FetchBundle {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<String> for FetchBundle {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}

impl Model {
    /// Downloads a bundle from the model's Charmhub. It changes nothing.
    ///
    /// The controller says where the bundle is, and this program downloads it, as the CLI does.
    ///
    /// # Errors
    ///
    /// Juju refuses an unknown name. A charm's name is [`InvalidInput`](crate::ErrorKind::InvalidInput), and so is a bundle that
    /// has faults or names a local file.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// use juju_api::bundle::{FetchBundle, PlanOptions};
    ///
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let bundle = model.fetch_bundle(FetchBundle::new("cos-lite").channel("edge")).await?.overlay("offers.yaml")?;
    /// model.plan(PlanOptions::new(&bundle).trust()).await?.apply().await?;
    /// # Ok(()) }
    /// ```
    pub async fn fetch_bundle(&self, bundle: impl Into<FetchBundle>) -> Result<Bundle> {
        let FetchBundle { name, channel, revision } = bundle.into();
        let name = charm_name(name.strip_prefix("ch:").unwrap_or(&name))?;
        if channel.is_some() && revision.is_some() {
            return Err(invalid("a bundle does not follow a channel, so give either a `channel` or a `revision`"));
        }
        let options = CharmOptions { channel, revision, ..CharmOptions::default() }.check(false).await?;
        let architecture = self.platform(None, None, &[]).await?.default_architecture;
        let found = self.resolve(&name, &architecture, None, &options).await?;
        if found.charm_origin.r#type != "bundle" {
            return Err(invalid(format!("{name:?} is a charm, not a bundle; use `deploy`")));
        }
        let query = CharmUrlAndOrigin::default().with_charm_url(&found.url).with_charm_origin(found.charm_origin);
        let download = self.connection().charms()?.get_download_infos([query]).await?.pop();
        let download =
            download.ok_or_else(|| bad_reply("the controller did not say where the bundle is").with_applied(false))?;
        let archive = self.connection().fetch_public(&download.url, MAX_ARCHIVE_SIZE).await;
        let archive =
            archive.map_err(|error| error.context(format_args!("cannot download {name}")).with_applied(false))?;
        if download.charm_origin.hash.is_some_and(|hash| !hash.is_empty() && hash != hex(&Sha256::digest(&archive))) {
            return Err(bad_reply(format!("the download of {name} is not what Charmhub published")).with_applied(false));
        }
        Bundle::new(Input::downloaded(&found.url, &Blob::bytes(archive)), Vec::new())
    }
}
