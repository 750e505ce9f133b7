//! Having the controller fetch a charm from Charmhub.

use std::time::Duration;

use super::{CHARMHUB, ModelCharm};
use crate::Result;
use crate::charm::{CheckedOptions, base_of, choose_base, same_base};
use crate::compat::base_of_series;
use crate::error::invalid;
use crate::model::Model;
use crate::types::{
    AddCharmWithOrigin, Base, Channel, CharmOrigin, ResolveCharmWithChannel, ResolveCharmWithChannelResult,
    ResolveCharmsWithChannel, Text,
};

/// Juju 2 downloads the whole charm before it answers.
const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(15 * 60);

impl Model {
    /// Finds the revision to use. The result is not in the model until it is [added](Self::add_from_charmhub).
    pub(crate) async fn find_on_charmhub(
        &self,
        name: &str,
        architecture: &str,
        wanted: Option<&Base>,
        options: &CheckedOptions,
    ) -> Result<ModelCharm> {
        let mut found = self.resolve(name, architecture, wanted, options).await?;
        if found.charm_origin.r#type == "bundle" {
            return Err(invalid(format!("{name:?} is a bundle, not a charm; use `fetch_bundle`")));
        }
        let by_series = found.supported_series.iter().filter_map(|series| base_of_series(series));
        let supported: Vec<_> = found.supported_bases.iter().cloned().chain(by_series).collect();
        let base = choose_base(wanted, &supported, options.force_base, &self.connection.release())?;
        if !base_of(&found.charm_origin).is_some_and(|resolved| same_base(&resolved, &base)) {
            // Each base may have a revision of its own.
            found = self.resolve(name, architecture, Some(&base), options).await?;
        }
        // Juju 2 answers with another base if the channel has nothing for this one.
        if let Some(other) = base_of(&found.charm_origin).filter(|resolved| !same_base(resolved, &base)) {
            return Err(invalid(format!(
                "the channel has {name} for {other}, not for {base}; to force one, name its `revision`"
            )));
        }
        Ok(ModelCharm { url: found.url, origin: found.charm_origin })
    }

    pub(crate) async fn add_from_charmhub(&self, found: ModelCharm, force: bool) -> Result<ModelCharm> {
        let mut args = AddCharmWithOrigin::default().with_url(&found.url).with_force(force);
        args.series = found.origin.series.clone();
        args.charm_origin = found.origin;
        let origin = self.connection.charms()?.with_timeout(DOWNLOAD_TIMEOUT).add_charm(&args).await?;
        Ok(ModelCharm { url: found.url, origin })
    }

    pub(crate) async fn resolve(
        &self,
        name: &str,
        architecture: &str,
        base: Option<&Base>,
        options: &CheckedOptions,
    ) -> Result<ResolveCharmWithChannelResult> {
        let channel = options.channel.clone().unwrap_or_default();
        let mut origin = in_channel(self.origin(CHARMHUB, architecture, base)?, &channel);
        origin.revision = options.revision.map(i64::from);
        let reference = match options.revision {
            Some(revision) => format!("ch:{name}-{revision}"),
            None => format!("ch:{name}"),
        };
        let item = ResolveCharmWithChannel::default().with_reference(reference).with_charm_origin(origin);
        self.connection.charms()?.resolve_charms(&ResolveCharmsWithChannel::default().with_resolve([item])).one().await
    }
}

fn in_channel(mut origin: CharmOrigin, channel: &Channel) -> CharmOrigin {
    origin.track = channel.track().map(Text::from);
    origin.branch = channel.branch().map(Text::from);
    origin.with_risk(channel.risk().as_str())
}
