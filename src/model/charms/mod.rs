//! Getting a charm and its resources into a model, which deploying and refreshing share.

mod charmhub;
mod compare;
mod upload;

use std::ops::Deref;

use crate::Result;
use crate::charm::{CheckedOptions, Metadata, base_of};
use crate::compat::series_of;
use crate::error::invalid;
use crate::model::{Application, Model};
use crate::types::{Base, Channel, CharmOrigin, Resource, Text};

pub(super) const CHARMHUB: &str = "charm-hub";
const LOCAL: &str = "local";

/// An application that has been deployed or refreshed, and what was chosen for it.
///
/// It dereferences to the [`Application`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Deployed {
    /// The application.
    pub application: Application,
    /// The charm's URL, as a status gives it.
    pub charm: Text,
    /// The charm's revision. The controller numbers local charms itself.
    pub revision: u32,
    /// The channel that later refreshes follow. A local charm has none.
    pub channel: Option<Channel>,
    /// The operating system.
    pub base: Base,
    /// The processor's architecture, such as `amd64`.
    pub architecture: Text,
    /// Whether anything was changed. It is false after a dry run, or a refresh that found the application up to date.
    pub changed: bool,
    /// If a bundle was deployed, this is its first application by name, and these are the others.
    pub others: Vec<Deployed>,
}

impl Deref for Deployed {
    type Target = Application;

    fn deref(&self) -> &Application {
        &self.application
    }
}

/// A charm that the model holds.
#[derive(Clone, Debug)]
pub(crate) struct ModelCharm {
    pub url: Text,
    pub origin: CharmOrigin,
}

impl ModelCharm {
    pub fn name(&self) -> &str {
        name_in(&self.url).unwrap_or_default()
    }

    fn revision(&self) -> i64 {
        self.url.rsplit('-').next().and_then(|revision| revision.parse().ok()).unwrap_or_default()
    }

    /// Returns the revision as the public types hold it.
    pub fn number(&self) -> u32 {
        self.revision().try_into().unwrap_or(u32::MAX)
    }

    /// A local charm has none.
    pub fn channel(&self) -> Option<Channel> {
        let origin = &self.origin;
        let parts = [&origin.track, &origin.risk, &origin.branch].into_iter().flatten().map(Text::as_str);
        let channel = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
        channel.parse().ok().filter(|_| origin.source == CHARMHUB)
    }

    /// Returns this charm in the channel of `other`.
    pub fn in_channel_of(&self, other: Self) -> Self {
        let (mut charm, found) = (self.clone(), other.origin);
        (charm.origin.track, charm.origin.risk, charm.origin.branch) = (found.track, found.risk, found.branch);
        charm
    }

    pub fn deployed_as(self, application: Application) -> Deployed {
        let origin = &self.origin;
        Deployed {
            application,
            revision: self.number(),
            channel: self.channel(),
            base: base_of(origin).unwrap_or_default(),
            architecture: origin.architecture.clone().unwrap_or_default(),
            charm: self.url,
            changed: true,
            others: Vec::new(),
        }
    }
}

/// The `db` of `ch:db-7` or `local:jammy/db-7`.
pub(super) fn name_in(url: &str) -> Option<&str> {
    Some(url.rsplit([':', '/']).next()?.rsplit_once('-')?.0)
}

impl Model {
    pub(super) async fn metadata_of(&self, charm: &ModelCharm) -> Result<Metadata> {
        self.connection.charms()?.charm_info(&charm.url).await.map(Metadata::from)
    }

    /// A local charm has no store to fall back on, and its pods cannot start without their images.
    pub(super) async fn check_images(
        &self,
        declared: &Metadata,
        options: &CheckedOptions,
        current: &[Resource],
    ) -> Result<()> {
        match declared.missing_image(options, current) {
            Some(name) if self.is_on_kubernetes().await? => {
                Err(invalid(format!("a local charm needs a `resource_image` for {name:?}")))
            }
            _ => Ok(()),
        }
    }

    /// Describes a local charm that has this URL.
    pub(crate) fn local_charm(&self, url: &str, architecture: &str, base: &Base) -> Result<ModelCharm> {
        let mut charm = ModelCharm { url: url.into(), origin: self.origin(LOCAL, architecture, Some(base))? };
        charm.origin.revision = Some(charm.revision());
        Ok(charm)
    }

    /// Returns the names of a charm's options of the type `float`.
    pub(super) async fn float_options(&self, charm: &ModelCharm) -> Result<Vec<Text>> {
        let options = self.connection.charms()?.charm_info(&charm.url).await?.config;
        Ok(options.into_iter().filter(|(_, option)| option.r#type == "float").map(|(name, _)| name).collect())
    }

    /// An origin for this platform, in the form that the controller's release uses.
    fn origin(&self, source: &str, architecture: &str, base: Option<&Base>) -> Result<CharmOrigin> {
        let origin = CharmOrigin::default().with_source(source).with_type("charm").with_architecture(architecture);
        Ok(match base {
            None => origin,
            Some(base) if self.release().uses_series() => origin.with_os(&base.name).with_series(series_of(base)?),
            Some(base) => origin.with_base(base.clone()),
        })
    }
}
