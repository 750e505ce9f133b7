use std::path::{Path, PathBuf};

use crate::Result;
use crate::charm::{Blob, CharmOptions, Observer, charm_setters};
use crate::error::invalid;
use crate::options::StrOr;
use crate::types::{Base, Constraints, DeviceConstraints, Map, Placement};

/// What to deploy, and how. See [`Model::deploy`](crate::Model::deploy).
///
/// Setters take the CLI's syntax, or a typed value that prints in it.
///
/// ```
/// use juju_api::Deploy;
///
/// let deploy = Deploy::new("postgresql")
///     .name("db")
///     .channel("14/stable")
///     .units(3)
///     .constraints("mem=8G cores=2")
///     .config("profile", "production")
///     .storage("pgdata", "100G");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Deploy {
    pub(super) charm: Charm,
    pub(super) name: Option<String>,
    pub(super) base: Option<String>,
    pub(super) units: Option<u32>,
    pub(super) constraints: String,
    pub(super) placement: Vec<String>,
    pub(super) attach_storage: Vec<String>,
    pub(super) devices: Map<String>,
    pub(super) trust: bool,
    pub(super) is_dry_run: bool,
    pub(super) options: CharmOptions,
}

#[derive(Clone, Debug)]
pub(super) enum Charm {
    Charmhub(String),
    Local(Blob),
}

impl Charm {
    pub fn is_local(&self) -> bool {
        !matches!(self, Self::Charmhub(name) if !name.starts_with("local:"))
    }
}

impl Deploy {
    /// The charm with this name on Charmhub, from its stable channel.
    ///
    /// The URL of a local charm that the model already holds, such as `local:shop-3`, deploys that charm again.
    pub fn new(charm: impl Into<String>) -> Self {
        Self::of(Charm::Charmhub(charm.into()))
    }

    /// The charm in this `.charm` file, or in this directory, which is packed as `juju deploy` packs it.
    ///
    /// It may also be a [bundle](crate::bundle): a `.yaml` or `.bundle` file, or a directory with a `bundle.yaml`. That
    /// takes only [`trust`](Self::trust), [`force`](Self::force) and [`on_progress`](Self::on_progress).
    pub fn local(path: impl Into<PathBuf>) -> Self {
        Self::of(Charm::Local(Blob::Path(path.into())))
    }

    /// The charm whose `.charm` file has these bytes.
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model, bytes: Vec<u8>) -> juju_api::Result<()> {
    /// model.deploy(juju_api::Deploy::bytes(bytes).resource_bytes("motd", "Welcome")).await?;
    /// # Ok(()) }
    /// ```
    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::of(Charm::Local(Blob::bytes(bytes)))
    }

    fn of(charm: Charm) -> Self {
        Self {
            charm,
            name: None,
            base: None,
            units: None,
            constraints: String::new(),
            placement: Vec::new(),
            attach_storage: Vec::new(),
            devices: Map::new(),
            trust: false,
            is_dry_run: false,
            options: CharmOptions::default(),
        }
    }

    /// Sets the application's name. By default it is the charm's.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Sets the operating system, such as `ubuntu@24.04`.
    ///
    /// By default it is that of the machines in [`to`](Self::to), or else the model's default, or else the one
    /// that Juju prefers among the charm's.
    pub fn base(mut self, base: impl StrOr<Base>) -> Self {
        self.base = Some(base.to_string());
        self
    }

    /// Sets how many units. By default there is one, and a subordinate has none of its own.
    pub fn units(mut self, count: u32) -> Self {
        self.units = Some(count);
        self
    }

    /// Sets what its machines or pods need, such as `mem=8G cores=2`.
    pub fn constraints(mut self, constraints: impl StrOr<Constraints>) -> Self {
        self.constraints = constraints.to_string();
        self
    }

    /// Sets where the next unit goes: `3`, `lxd:3`, `lxd` or `zone=z1`. Call it again for more units, or
    /// separate their placements with commas.
    pub fn to(mut self, placement: impl StrOr<Placement>) -> Self {
        self.placement.push(placement.to_string());
        self
    }

    /// Lets the charm use the model's cloud credential.
    pub fn trust(mut self) -> Self {
        self.trust = true;
        self
    }

    /// Gives the unit storage that another has left, such as `data/0`. Call it again for more. It needs a single unit.
    pub fn attach_storage(mut self, id: impl Into<String>) -> Self {
        self.attach_storage.push(id.into());
        self
    }

    /// Sets what one of the charm's devices needs on Kubernetes: a count, a type and attributes, such as
    /// `2,nvidia.com/gpu,gpu=tesla`.
    pub fn device(mut self, name: impl AsRef<str>, device: impl StrOr<DeviceConstraints>) -> Self {
        self.devices.insert(name.as_ref(), device.to_string());
        self
    }

    /// Only chooses the revision, the base and the architecture, and changes nothing.
    ///
    /// What only the controller checks, such as the names of options, may still fail a real deployment.
    pub fn dry_run(mut self) -> Self {
        self.is_dry_run = true;
        self
    }

    charm_setters!();

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Charm::Local(Blob::Path(path)) = &self.charm { Some(path) } else { None }
    }

    /// Returns the options that apply to a bundle, and refuses any other.
    pub(crate) fn for_bundle(self) -> Result<BundleDeploy> {
        let Self {
            charm: _,
            name,
            base,
            units,
            constraints,
            placement,
            attach_storage,
            devices,
            trust,
            is_dry_run,
            options,
        } = self;
        let CharmOptions { channel, revision, config, config_file, storage, bindings, resources, force, observer } =
            options;
        let given = [
            ("name", name.is_some()),
            ("base", base.is_some()),
            ("units", units.is_some()),
            ("constraints", !constraints.is_empty()),
            ("to", !placement.is_empty()),
            ("attach_storage", !attach_storage.is_empty()),
            ("device", !devices.is_empty()),
            ("dry_run", is_dry_run),
            ("channel", channel.is_some()),
            ("revision", revision.is_some()),
            ("config", !config.is_empty() || config_file.is_some()),
            ("storage", !storage.is_empty()),
            ("bind", !bindings.is_empty()),
            ("resource", !resources.is_empty()),
        ];
        match given.into_iter().find(|(_, is_given)| *is_given) {
            Some((option, _)) => {
                Err(invalid(format!("a bundle takes no `{option}`; use an overlay, with `Model::plan`")))
            }
            None => Ok(BundleDeploy { trust, force, observer }),
        }
    }
}

/// The options of a [`Deploy`] that a bundle can honour.
pub(crate) struct BundleDeploy {
    pub trust: bool,
    pub force: bool,
    pub observer: Observer,
}

/// A name on Charmhub.
impl From<&str> for Deploy {
    fn from(charm: &str) -> Self {
        Self::new(charm)
    }
}

/// A name on Charmhub.
impl From<String> for Deploy {
    fn from(charm: String) -> Self {
        Self::new(charm)
    }
}

/// A name on Charmhub.
impl From<&String> for Deploy {
    fn from(charm: &String) -> Self {
        Self::new(charm)
    }
}

/// A `.charm` file.
impl From<&PathBuf> for Deploy {
    fn from(path: &PathBuf) -> Self {
        Self::local(path)
    }
}

/// A `.charm` file.
impl From<&Path> for Deploy {
    fn from(path: &Path) -> Self {
        Self::local(path)
    }
}

/// A `.charm` file.
impl From<PathBuf> for Deploy {
    fn from(path: PathBuf) -> Self {
        Self::local(path)
    }
}
