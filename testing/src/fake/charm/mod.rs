//! Charms as the fake sees them: what they declare, and which status they settle in.

mod archive;
mod catalog;
mod hub;

pub(super) use self::catalog::Catalog;
pub(super) use self::hub::Charmhub;
use super::prelude::*;

/// A charm for [`FakeController::publish`](super::FakeController::publish).
///
/// Unless told otherwise it is in every channel, runs on Ubuntu 24.04 and 22.04, and settles as active.
#[derive(Clone, Debug)]
#[must_use]
pub struct FakeCharm {
    pub(super) meta: CharmMeta,
    pub(super) options: Map<CharmOption>,
    pub(super) actions: Map<CharmActionSpec>,
    pub(super) bases: Vec<Text>,
    pub(super) revision: Option<u32>,
    pub(super) needs: Vec<Text>,
    pub(super) settles: (Status, Text),
    channels: Vec<Text>,
    /// The file that it was uploaded as.
    pub(super) archive: Option<Upload>,
}

#[derive(Clone)]
pub(super) struct Upload {
    pub bytes: Arc<[u8]>,
    pub sha256: Text,
}

impl std::fmt::Debug for Upload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Upload({} bytes)", self.bytes.len())
    }
}

impl FakeCharm {
    /// A charm with no endpoints, options or actions.
    pub fn new(name: &str) -> Self {
        Self {
            meta: CharmMeta::default().with_name(name),
            options: Map::new(),
            actions: Map::new(),
            bases: Vec::new(),
            revision: None,
            needs: Vec::new(),
            settles: (Status::Active, Text::default()),
            channels: Vec::new(),
            archive: None,
        }
    }

    /// Reads what the bytes of a `.charm` file declare. None of its code is ever run.
    pub fn from_archive(archive: &[u8]) -> Result<Self> {
        let invalid = |why| Error::new(juju_api::ErrorKind::InvalidInput, format!("invalid charm archive: {why}"));
        archive::read(archive).map_err(invalid)
    }

    /// Gives it this revision. The default is the one after the last that was published.
    pub fn revision(mut self, revision: u32) -> Self {
        self.revision = Some(revision);
        self
    }

    /// Adds a channel that it is released to, such as `14/stable`.
    pub fn channel(mut self, channel: &str) -> Self {
        self.channels.push(channel.into());
        self
    }

    /// Adds a base that it runs on, such as `ubuntu@22.04`.
    pub fn base(mut self, base: &str) -> Self {
        self.bases.push(base.into());
        self
    }

    /// Makes it a subordinate, which joins its principals through this endpoint.
    pub fn subordinate(mut self, endpoint: &str, interface: &str) -> Self {
        self.meta.subordinate = true;
        self.meta.requires.insert(endpoint, relation(endpoint, "requirer", interface).with_scope("container"));
        self
    }

    /// Adds an endpoint that provides an interface.
    pub fn provides(mut self, endpoint: &str, interface: &str) -> Self {
        self.meta.provides.insert(endpoint, relation(endpoint, "provider", interface));
        self
    }

    /// Adds an endpoint that requires an interface.
    pub fn requires(mut self, endpoint: &str, interface: &str) -> Self {
        self.meta.requires.insert(endpoint, relation(endpoint, "requirer", interface));
        self
    }

    /// Adds an endpoint among its own units.
    pub fn peer(mut self, endpoint: &str, interface: &str) -> Self {
        self.meta.peers.insert(endpoint, relation(endpoint, "peer", interface));
        self
    }

    /// Adds an option, whose type is that of its default.
    pub fn option(mut self, name: &str, default: impl Into<Value>) -> Self {
        let default = default.into();
        let kind = match &default {
            Value::Bool(_) => "boolean",
            Value::Number(number) if number.is_f64() => "float",
            Value::Number(_) => "int",
            _ => "string",
        };
        self.options.insert(name, CharmOption::default().with_type(kind).with_default(default));
        self
    }

    /// Adds an action, which takes any parameters.
    pub fn action(mut self, name: &str) -> Self {
        self.actions.insert(name, CharmActionSpec::default().with_params([("type", "object"), ("title", name)]));
        self
    }

    /// Adds a resource that is a file at this path.
    pub fn resource(mut self, name: &str, path: &str) -> Self {
        self.meta
            .resources
            .insert(name, CharmResourceMeta::default().with_name(name).with_type("file").with_path(path));
        self
    }

    /// Adds a filesystem that each unit has one of.
    pub fn storage(mut self, name: &str) -> Self {
        let storage = CharmStorage::default().with_name(name).with_type("filesystem");
        self.meta.storage.insert(name, storage.with_count_min(1).with_count_max(1));
        self
    }

    /// Keeps its units blocked for as long as this endpoint has no relation.
    pub fn blocked_without(mut self, endpoint: &str) -> Self {
        self.needs.push(endpoint.into());
        self
    }

    /// Makes its units settle in this status, instead of `active`.
    pub fn settles_as(mut self, status: Status, message: &str) -> Self {
        self.settles = (status, message.into());
        self
    }

    pub(super) fn defaults(&self) -> Map<Value> {
        let with_default = self.options.iter().filter(|(_, option)| !option.default.is_null());
        map(with_default.map(|(name, option)| (name, option.default.clone())))
    }

    /// With `juju-info`, which every charm provides unasked.
    pub(super) fn endpoints(&self) -> Vec<CharmRelation> {
        let declared = [&self.meta.provides, &self.meta.requires, &self.meta.peers].into_iter().flat_map(Map::values);
        declared.cloned().chain([relation("juju-info", "provider", "juju-info")]).collect()
    }

    pub(super) fn supported_bases(&self) -> Vec<Base> {
        let defaults = ["ubuntu@24.04".into(), "ubuntu@22.04".into()];
        let bases = if self.bases.is_empty() { &defaults[..] } else { &self.bases };
        bases.iter().filter_map(|base| base.parse().ok()).map(|base| with_risk(&base)).collect()
    }

    pub(super) fn runs_on(&self, base: &Base) -> bool {
        self.supported_bases().contains(&with_risk(base))
    }
}

/// As Juju stores a base: `22.04/stable` for `22.04`.
pub(super) fn with_risk(base: &Base) -> Base {
    let risk = if base.channel.contains('/') { "" } else { "/stable" };
    base.clone().with_channel(format!("{}{risk}", base.channel))
}

fn relation(name: &str, role: &str, interface: &str) -> CharmRelation {
    CharmRelation::default().with_name(name).with_role(role).with_interface(interface).with_scope("global")
}
