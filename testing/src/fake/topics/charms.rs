//! The charms of a model, and how they come from Charmhub.

use crate::fake::charm::{Charmhub, with_risk};
use crate::fake::prelude::*;

pub const ARCHITECTURE: &str = "amd64";

/// A revision on Charmhub that suits a request.
pub struct Resolved {
    pub charm: Arc<FakeCharm>,
    pub url: Text,
    pub origin: CharmOrigin,
}

impl Model {
    pub fn charm(&self, url: &str) -> Result<&Arc<FakeCharm>> {
        self.charms.get(url).ok_or_else(|| not_found("charm", url))
    }

    /// Gives its URL, with a revision that no earlier upload has.
    pub fn add_local_charm(&mut self, mut charm: FakeCharm, wanted: Option<u32>) -> String {
        let earlier =
            self.charms.iter().filter(|(url, it)| url.starts_with("local:") && it.meta.name == charm.meta.name);
        let next = earlier.filter_map(|(_, it)| it.revision).max().map_or(0, |last| last.saturating_add(1));
        let revision = wanted.unwrap_or_default().max(next);
        charm.revision = Some(revision);
        let url = format!("local:{}-{revision}", charm.meta.name);
        self.charms.insert(url.as_str().into(), Arc::new(charm));
        url
    }

    /// `reference` is a name or a URL, and the origin has whatever else is asked for.
    pub fn resolve(&self, hub: &Charmhub, reference: &str, mut origin: CharmOrigin, force: bool) -> Result<Resolved> {
        let last = reference.trim_start_matches("ch:").rsplit('/').next().unwrap_or_default();
        let numbered = last.rsplit_once('-').and_then(|(name, revision)| Some((name, revision.parse().ok()?)));
        let (name, revision) = numbered.map_or((last, None), |(name, revision)| (name, Some(revision)));
        // Once an origin has an id, its revision says what is deployed and not what is wanted.
        let revision = origin.revision.filter(|it| *it >= 0).or(revision).filter(|_| origin.id.is_empty());
        let channel = channel_of(&origin)?;
        let charm = hub.find(name, &channel, revision)?;
        origin.base = self.choose_base(&charm, &origin.base, force)?;
        let architecture = origin.architecture.clone().filter(|it| !it.is_empty()).unwrap_or(ARCHITECTURE.into());
        let revision = charm.revision.unwrap_or_default();
        let url = format!("ch:{architecture}/{name}-{revision}").into();
        let origin = origin.with_source("charm-hub").with_type("charm").with_architecture(architecture);
        Ok(Resolved { charm, url, origin: origin.with_revision(revision.into()).with_risk(channel.risk().as_str()) })
    }

    fn choose_base(&self, charm: &FakeCharm, wanted: &Base, force: bool) -> Result<Base> {
        if wanted.name.is_empty() {
            let base =
                self.default_base().filter(|base| charm.runs_on(base)).or(charm.supported_bases().first().cloned());
            return Ok(with_risk(&base.unwrap_or_default()));
        }
        let (name, base) = (&charm.meta.name, wanted);
        ensure(force || charm.runs_on(base), || not_supported(format_args!("base \"{base}\" of charm {name:?}")))?;
        Ok(with_risk(base))
    }

    /// Keeps a resolved charm, and gives its final origin.
    pub fn add_resolved(&mut self, Resolved { charm, url, origin }: Resolved) -> CharmOrigin {
        let origin = origin.with_id(format!("id-of-{}", charm.meta.name)).with_hash(format!("hash-of-{url}"));
        self.charms.insert(url, charm);
        origin
    }
}

pub fn channel_of(origin: &CharmOrigin) -> Result<Channel> {
    let part = |part: &Option<Text>| part.clone().filter(|part| !part.is_empty()).map(String::from);
    let parts = [part(&origin.track), part(&origin.risk).or(Some("stable".into())), part(&origin.branch)];
    Ok(parts.into_iter().flatten().collect::<Vec<_>>().join("/").parse()?)
}

/// Empty for a local charm.
pub fn channel_text(origin: &CharmOrigin) -> String {
    channel_of(origin).ok().filter(|_| origin.source != "local").map(|it| it.to_string()).unwrap_or_default()
}

pub fn route(routes: &mut Routes) {
    use api::Charms;
    routes.read(Charms::CHARM_INFO, "", |model, url| Ok(info(model.charm(&url)?).with_url(url)));
    routes.read(Charms::LIST, "", |model, names| {
        let listed = model.charms.iter().filter(|(_, charm)| names.is_empty() || names.contains(&charm.meta.name));
        Ok(listed.map(|(url, _)| url.clone()).collect())
    });
    routes.read(Charms::IS_METERED, "", |model, url| model.charm(&url).map(|_| false));
    routes.on(Charms::RESOLVE_CHARMS, "resolve", |call, request| {
        let model = call.model(Access::Read)?;
        each(request.resolve, |it| {
            let Resolved { charm, url, origin } =
                model.resolve(&call.state.charmhub, &it.reference, it.charm_origin, false)?;
            let result = ResolveCharmWithChannelResult::default().with_url(url).with_charm_origin(origin);
            Ok(result.with_supported_bases(charm.supported_bases()))
        })
    });
    routes.on(Charms::ADD_CHARM, "url charm_origin force", |call, request| {
        let hub = call.state.charmhub.clone();
        let model = call.model_mut(Access::Write)?;
        let resolved = model.resolve(&hub, &request.url, request.charm_origin.with_id(""), request.force)?;
        Ok(model.add_resolved(resolved))
    });
}

fn info(charm: &FakeCharm) -> CharmInfo {
    let base = |base: Base| {
        CharmBase::default().with_name(base.name).with_channel(base.channel).with_architectures([ARCHITECTURE])
    };
    CharmInfo::default()
        .with_revision(charm.revision.unwrap_or_default().into())
        // Go clients cannot read an empty version.
        .with_meta(charm.meta.clone().with_min_juju_version("0.0.0"))
        .with_config(charm.options.clone())
        .with_actions(CharmActions::default().with_specs(charm.actions.clone()))
        .with_manifest(CharmManifest::default().with_bases(charm.supported_bases().into_iter().map(base)))
}
