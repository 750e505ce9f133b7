//! What a bundle asks for, once it has been merged with its overlays and checked.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::path::PathBuf;

use super::fault::Place;
use super::scalar::Scalar;
use crate::types::{Base, Channel, Constraints, OfferUrl, RelationEnd, StorageDirective};

/// The option by which Juju lets a charm use the cloud's credential.
pub const TRUST: &str = "trust";
/// The endpoint that stands for all others, in bindings and exposure.
pub const ALL_ENDPOINTS: &str = "";
/// The levels of access to an offer, lowest first.
pub const OFFER_ACCESS: [&str; 3] = ["read", "consume", "admin"];
pub const EVERY_ADDRESS: [&str; 2] = ["0.0.0.0/0", "::/0"];

/// A value, and where it is written.
pub struct At<T> {
    pub place: Place,
    pub value: T,
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

pub type Entries<T> = BTreeMap<String, At<T>>;
pub type Annotations = BTreeMap<String, String>;

#[derive(Default)]
pub struct Spec {
    /// Where it says that it is for Kubernetes.
    pub kubernetes: Option<Place>,
    pub applications: Entries<ApplicationSpec>,
    pub machines: BTreeMap<u32, At<MachineSpec>>,
    pub relations: Vec<At<[RelationEnd; 2]>>,
    pub saas: Entries<OfferUrl>,
}

pub struct ApplicationSpec {
    pub charm: At<Charm>,
    pub channel: Option<Channel>,
    pub revision: Option<u32>,
    /// Its own, or else the bundle's.
    pub base: Option<Base>,
    pub units: u32,
    pub to: Vec<At<Target>>,
    /// `None` asks for the default. `trust` is among them.
    pub options: Entries<Option<Scalar>>,
    pub constraints: Option<At<Constraints>>,
    pub storage: Entries<StorageDirective>,
    pub devices: Entries<String>,
    pub bindings: Entries<String>,
    pub resources: Entries<Resource>,
    pub annotations: Annotations,
    /// By endpoint. It is `None` if the bundle does not say, and empty for `expose: false`.
    pub exposure: Option<Entries<Audience>>,
    pub offers: Entries<OfferSpec>,
}

pub enum Charm {
    Charmhub(String),
    Path(PathBuf),
    /// The URL of a local charm that the model has, as an exported bundle gives it.
    Uploaded(String),
}

pub enum Resource {
    Revision(u32),
    File(PathBuf),
    Image(String),
}

/// Who may reach an endpoint.
#[derive(PartialEq)]
pub struct Audience {
    pub cidrs: BTreeSet<String>,
    pub spaces: BTreeSet<String>,
}

impl Audience {
    /// For Juju, a rule that names nobody allows everybody.
    pub fn new(mut cidrs: BTreeSet<String>, spaces: BTreeSet<String>) -> Self {
        if cidrs.is_empty() && spaces.is_empty() {
            cidrs.extend(EVERY_ADDRESS.map(String::from));
        }
        Self { cidrs, spaces }
    }

    pub fn everyone() -> Self {
        Self::new(BTreeSet::new(), BTreeSet::new())
    }
}

pub struct OfferSpec {
    pub endpoints: BTreeSet<String>,
    /// The level of each user.
    pub access: BTreeMap<String, String>,
}

pub struct MachineSpec {
    pub base: Option<Base>,
    pub constraints: Constraints,
    pub annotations: Annotations,
}

/// One entry of `to`.
pub struct Target {
    /// The kind of container to make on the host, if any.
    pub container: Option<&'static str>,
    pub host: Host,
}

pub enum Host {
    New,
    Machine(u32),
    Unit(String, u32),
    /// The next unit of this application.
    Application(String),
}

impl Host {
    pub fn application(&self) -> Option<&str> {
        match self {
            Self::Unit(name, _) | Self::Application(name) => Some(name),
            Self::New | Self::Machine(_) => None,
        }
    }
}

impl ApplicationSpec {
    /// Returns the target of each unit. The last one repeats if it is `new` or an application.
    pub fn targets(&self) -> impl Iterator<Item = Option<&At<Target>>> {
        let rest = self.to.last().filter(|last| matches!(last.host, Host::New | Host::Application(_)));
        self.to.iter().map(Some).chain(std::iter::repeat(rest)).take(self.units as usize)
    }

    /// Returns where it asks for the cloud's credential, if it does.
    pub fn trust(&self) -> Option<&Place> {
        let trust = self.options.get(TRUST)?;
        trust.value.as_ref()?.as_bool()?.then_some(&trust.place)
    }
}

impl Spec {
    /// Returns the applications, each after those that it is placed beside. Those that wait on a cycle are left out.
    pub fn placement_order(&self) -> Vec<&str> {
        let (mut waiting, mut followers) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for (name, application) in &self.applications {
            let hosts = application.to.iter().filter_map(|target| target.host.application());
            let hosts: BTreeSet<_> = hosts.filter(|host| self.applications.contains_key(*host)).collect();
            waiting.insert(name.as_str(), hosts.len());
            hosts.into_iter().for_each(|host| followers.entry(host).or_default().push(name.as_str()));
        }
        let mut ready: BTreeSet<_> = waiting.iter().filter(|(_, count)| **count == 0).map(|(name, _)| *name).collect();
        let mut order = Vec::new();
        while let Some(name) = ready.pop_first() {
            order.push(name);
            for follower in followers.remove(name).unwrap_or_default() {
                if *waiting.entry(follower).and_modify(|count| *count -= 1).or_default() == 0 {
                    ready.insert(follower);
                }
            }
        }
        order
    }
}
