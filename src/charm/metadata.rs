//! What a charm says about itself.

use crate::types::{Base, CharmBase, CharmResourceMeta, Map, Text};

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
        self.bases.iter().map(|base| Base::default().with_name(&base.name).with_channel(&base.channel)).collect()
    }
}
