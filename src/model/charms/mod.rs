//! Getting a charm and its resources into a model, which deploying and refreshing share.

mod charmhub;
mod upload;

use std::ops::Deref;

use crate::Result;
use crate::charm::{Metadata, base_of};
use crate::compat::series_of;
use crate::model::{Application, Model};
use crate::types::{Base, Channel, CharmOrigin, Text};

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
    /// Whether anything was changed. It is false after a refresh that found the application up to date.
    pub changed: bool,
}

impl Deref for Deployed {
    type Target = Application;

    fn deref(&self) -> &Application {
        &self.application
    }
}

/// A charm that the model holds.
#[derive(Clone)]
pub(super) struct ModelCharm {
    pub url: Text,
    pub origin: CharmOrigin,
}

impl ModelCharm {
    fn revision(&self) -> u32 {
        self.url.rsplit('-').next().and_then(|revision| revision.parse().ok()).unwrap_or_default()
    }

    pub fn deployed_as(self, application: Application) -> Deployed {
        let origin = &self.origin;
        let parts = [&origin.track, &origin.risk, &origin.branch].into_iter().flatten().map(Text::as_str);
        let channel = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
        Deployed {
            application,
            revision: self.revision(),
            channel: channel.parse().ok().filter(|_| origin.source == CHARMHUB),
            base: base_of(origin).unwrap_or_default(),
            architecture: origin.architecture.clone().unwrap_or_default(),
            charm: self.url,
            changed: true,
        }
    }
}

impl Model {
    pub(super) async fn metadata_of(&self, charm: &ModelCharm) -> Result<Metadata> {
        let info = self.connection.charms()?.charm_info(&charm.url).await?;
        let (meta, manifest) = (info.meta.unwrap_or_default(), info.manifest.unwrap_or_default());
        Ok(Metadata {
            name: meta.name,
            subordinate: meta.subordinate,
            resources: meta.resources,
            bases: manifest.bases,
        })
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
