//! What a charm says about itself.

use super::same_base;
use crate::Result;
use crate::compat::base_of_series;
use crate::error::invalid;
use crate::types::{Base, CharmBase, CharmInfo, CharmResourceMeta, Map, Text};

/// What we need of a charm's own metadata.
#[derive(Default)]
pub struct Metadata {
    pub name: Text,
    pub subordinate: bool,
    pub resources: Map<CharmResourceMeta>,
    pub bases: Vec<CharmBase>,
}

impl Metadata {
    pub fn bases(&self) -> Vec<Base> {
        self.bases.iter().map(without_architectures).collect()
    }

    /// A charm from before `manifest.yaml` lists series.
    pub fn set_series<'a>(&mut self, series: impl Iterator<Item = &'a str>) {
        let bases = series.filter_map(base_of_series);
        self.bases = bases.map(|base| CharmBase::default().with_name(base.name).with_channel(base.channel)).collect();
    }

    /// Returns the architectures that the charm was built for on this base, or none if it runs on any.
    pub fn architectures(&self, base: &Base) -> Vec<&str> {
        let is_on_base = |each: &CharmBase| same_base(&without_architectures(each), base);
        let has_base = self.bases.iter().any(is_on_base);
        let builds = || self.bases.iter().filter(|each| !has_base || is_on_base(each));
        if builds().any(|each| each.architectures.is_empty() || each.architectures.iter().any(|name| name == "all")) {
            return Vec::new();
        }
        builds().flat_map(|each| &each.architectures).map(|name| jujus_name_for(name)).collect()
    }

    /// Juju would deploy the charm all the same, and its hooks would fail.
    pub fn check_architecture(&self, architecture: &str, base: &Base, force: bool) -> Result<()> {
        let built_for = self.architectures(base);
        if force || built_for.is_empty() || built_for.contains(&architecture) {
            return Ok(());
        }
        Err(invalid(format!(
            "{} was built for {}, not for {architecture}; take another build or `arch` constraint, or `force` it",
            self.name,
            built_for.join(", "),
        )))
    }
}

impl From<CharmInfo> for Metadata {
    fn from(info: CharmInfo) -> Self {
        let (meta, bases) = (info.meta.unwrap_or_default(), info.manifest.unwrap_or_default().bases);
        let mut metadata = Self { name: meta.name, subordinate: meta.subordinate, resources: meta.resources, bases };
        if metadata.bases.is_empty() {
            metadata.set_series(meta.series.iter().map(Text::as_str));
        }
        metadata
    }
}

fn without_architectures(base: &CharmBase) -> Base {
    Base::default().with_name(&base.name).with_channel(&base.channel)
}

/// Early releases of `charmcraft` wrote the kernel's names.
fn jujus_name_for(architecture: &str) -> &str {
    match architecture {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "ppc64" | "ppc64le" => "ppc64el",
        other => other,
    }
}
