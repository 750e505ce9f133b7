//! What a charm declares, and whether a bundle keeps to it.

use super::fault::{Faults, Place, hint};
use super::scalar::Scalar;
use super::spec::{ALL_ENDPOINTS, ApplicationSpec, At, Charm, Resource, Spec, TRUST};
use super::state::State;
use crate::charm::{Archive, zip_text};
use crate::text_file::FileError;
use crate::types::{CharmInfo, CharmResourceMeta, Map, RelationEnd, RemoteEndpoint, Text, Value};
use crate::yaml::Document;

/// Every charm provides this endpoint and interface unasked.
const JUJU_INFO: &str = "juju-info";
const ROLES: [(&str, &str); 3] = [("provides", "provider"), ("requires", "requirer"), ("peers", "peer")];

#[derive(Default)]
pub struct Outline {
    pub is_subordinate: bool,
    pub resources: Map<CharmResourceMeta>,
    endpoints: Vec<RemoteEndpoint>,
    extra_bindings: Vec<Text>,
    storage: Vec<Text>,
    /// The type of each option.
    options: Map<Text>,
}

fn endpoint(name: &str, role: &str, interface: &str) -> RemoteEndpoint {
    RemoteEndpoint::default().with_name(name).with_role(role).with_interface(interface)
}

impl Outline {
    pub fn of_info(info: &CharmInfo) -> Self {
        let meta = info.meta.clone().unwrap_or_default();
        let sections = [&meta.provides, &meta.requires, &meta.peers].into_iter().zip(ROLES);
        let endpoints = sections
            .flat_map(|(section, (_, role))| section.iter().map(move |(name, it)| endpoint(name, role, &it.interface)));
        Self {
            is_subordinate: meta.subordinate,
            endpoints: endpoints.collect(),
            extra_bindings: meta.extra_bindings.keys().cloned().collect(),
            storage: meta.storage.keys().cloned().collect(),
            options: info.config.iter().map(|(name, option)| (name, option.r#type.clone())).collect(),
            resources: meta.resources,
        }
        .with_juju_info()
    }

    pub fn of_archive(archive: &Archive) -> Result<Self, FileError> {
        let document = |name: &str| {
            Document::<FileError>::parse(name.into(), zip_text(&archive.zip, name).map_err(FileError::new)?.as_deref())
        };
        let (metadata, config) = (document("metadata.yaml")?, document("config.yaml")?);
        let (metadata, options) = (metadata.root(), config.root().get("options")?);
        let names = |key| Ok::<_, FileError>(metadata.get(key)?.keys()?.into_iter().map(Text::from).collect());
        let mut outline = Self {
            is_subordinate: archive.declared.subordinate,
            resources: archive.declared.resources.clone(),
            extra_bindings: names("extra-bindings")?,
            storage: names("storage")?,
            ..Self::default()
        };
        for (key, role) in ROLES {
            let section = metadata.get(key)?;
            for name in section.keys()? {
                // The short form is the interface alone.
                let entry = section.get(name)?;
                let interface = entry.get("interface").unwrap_or(entry);
                outline.endpoints.push(endpoint(name, role, interface.required_text()?));
            }
        }
        for name in options.keys()? {
            outline.options.insert(name, options.get(name)?.get("type")?.text()?.unwrap_or("string").into());
        }
        Ok(outline.with_juju_info())
    }

    fn with_juju_info(mut self) -> Self {
        if !self.endpoints.iter().any(|it| it.name == JUJU_INFO && it.role == "provider") {
            self.endpoints.push(endpoint(JUJU_INFO, "provider", JUJU_INFO));
        }
        self
    }

    /// Returns the value for an option, or `None` if it is not of the option's type.
    pub fn value(&self, key: &str, scalar: &Scalar) -> Option<Value> {
        match self.options.get(key) {
            _ if key == TRUST => scalar.as_type("boolean"),
            Some(kind) => scalar.as_type(kind),
            None => Some(scalar.as_written()),
        }
    }

    fn check(&self, name: &str, wanted: &At<ApplicationSpec>, state: &State, faults: &mut Faults) {
        let mut known = |place: &Place, what: &str, word: &str, names: &[&Text]| {
            let is_known = names.iter().any(|name| *name == word);
            if !is_known {
                faults.add(place, format!("the charm of {name} has no {what} {word:?}; {}", hint(word, names)));
            }
        };
        let options: Vec<_> = self.options.keys().collect();
        let is_jujus = |key: &str| {
            key == TRUST || (state.is_kubernetes() && (key.starts_with("juju-") || key.starts_with("kubernetes-")))
        };
        for (key, at) in wanted.options.iter().filter(|(key, _)| !is_jujus(key) && !self.options.contains_key(key)) {
            known(&at.place, "option", key, &options);
        }
        let (storage, resources) = (Vec::from_iter(&self.storage), Vec::from_iter(self.resources.keys()));
        wanted.storage.iter().for_each(|(key, at)| known(&at.place, "storage", key, &storage));
        wanted.resources.iter().for_each(|(key, at)| known(&at.place, "resource", key, &resources));
        let endpoints: Vec<_> = self.endpoints.iter().map(|it| &it.name).chain(&self.extra_bindings).collect();
        let bound = wanted.bindings.iter().map(|(key, at)| (key, &at.place));
        let exposed = wanted.exposure.iter().flatten().map(|(key, at)| (key, &at.place));
        let offered = wanted.offers.values().flat_map(|at| at.endpoints.iter().map(|key| (key, &at.place)));
        for (key, place) in bound.chain(exposed).chain(offered).filter(|(key, _)| *key != ALL_ENDPOINTS) {
            known(place, "endpoint", key, &endpoints);
        }

        for (key, at) in &wanted.options {
            if at.value.as_ref().is_some_and(|scalar| self.value(key, scalar).is_none()) {
                let kind = self.options.get(key).map_or("boolean", Text::as_str);
                faults.add(&at.place, format!("the option {key:?} of {name} must be of the type {kind}"));
            }
        }
        let constraints = wanted.constraints.as_ref().filter(|it| !it.to_string().is_empty());
        if self.is_subordinate && (wanted.units > 0 || constraints.is_some()) {
            faults.add(&wanted.place, format!("{name} is a subordinate, so it takes no `num_units` or `constraints`"));
        }
        self.check_resources(name, wanted, state, faults);
    }

    fn check_resources(&self, name: &str, wanted: &At<ApplicationSpec>, state: &State, faults: &mut Faults) {
        let is_local = !matches!(wanted.charm.value, Charm::Charmhub(_));
        let is_new = !state.applications.contains_key(name);
        for (key, meta) in &self.resources {
            let given = wanted.resources.get(key.as_str());
            let cause = match (given.map(|at| &at.value), meta.r#type == "oci-image") {
                (Some(Resource::Image(_)), false) => {
                    format!("the resource {key:?} is a file, and there is no such file")
                }
                (Some(Resource::Revision(_)), _) if is_local && is_new => {
                    format!("a local charm has no revisions of resources; give {key:?} a file or an image")
                }
                (None, true) if is_local && is_new && state.is_kubernetes() => {
                    format!("a local charm needs an image in `resources` for {key:?}")
                }
                _ => continue,
            };
            faults.add(given.map_or(&wanted.place, |at| &at.place), cause);
        }
    }
}

/// The outlines that are known so far. That of a charm on Charmhub is known only once the model has the charm.
pub struct Outlines<'a> {
    pub of: &'a (dyn Fn(&str) -> Option<&'a Outline> + Sync),
    pub state: &'a State,
}

impl Outlines<'_> {
    pub fn check(&self, spec: &Spec, faults: &mut Faults) {
        for (name, wanted) in &spec.applications {
            if let Some(outline) = (self.of)(name) {
                outline.check(name, wanted, self.state, faults);
            }
        }
        for relation in &spec.relations {
            faults.check(&relation.place, self.complete(relation));
        }
    }

    /// Returns both ends as `application:endpoint`, as Juju would choose them, if both charms are known.
    pub fn complete(&self, ends: &[RelationEnd; 2]) -> Result<Option<[String; 2]>, String> {
        let (Some(ours), Some(theirs)) = (self.candidates(&ends[0])?, self.candidates(&ends[1])?) else {
            return Ok(None);
        };
        let fits = |(one, other): &(&RemoteEndpoint, &RemoteEndpoint)| {
            one.interface == other.interface && one.role != other.role && one.role != "peer" && other.role != "peer"
        };
        let mut pairs: Vec<_> =
            ours.iter().flat_map(|one| theirs.iter().map(move |other| (*one, *other))).filter(fits).collect();
        let is_implicit = |it: &RemoteEndpoint| it.name == JUJU_INFO && it.role == "provider";
        if pairs.iter().any(|(one, other)| !is_implicit(one) && !is_implicit(other)) {
            pairs.retain(|(one, other)| !is_implicit(one) && !is_implicit(other));
        }
        let [one, other] = ends;
        match pairs[..] {
            [] => Err(format!(
                "{one} and {other} cannot be related: one must provide an interface that the other requires"
            )),
            [(own, far)] => Ok(Some([
                format!("{}:{}", one.application(), own.name),
                format!("{}:{}", other.application(), far.name),
            ])),
            // Juju may still rule some out by their scope.
            _ if pairs.iter().any(|(own, _)| own.interface == JUJU_INFO) => Ok(None),
            _ => Err(format!("{one} and {other} can be related in {} ways; name the endpoints", pairs.len())),
        }
    }

    fn candidates(&self, end: &RelationEnd) -> Result<Option<Vec<&RemoteEndpoint>>, String> {
        let name = end.application();
        let remote =
            || self.state.status.remote_applications.get(name).map(|it| &it.endpoints).filter(|it| !it.is_empty());
        let Some(endpoints) = (self.of)(name).map(|outline| &outline.endpoints).or_else(remote) else {
            return Ok(None);
        };
        let named: Vec<_> = endpoints.iter().filter(|it| end.endpoint().is_none_or(|name| it.name == name)).collect();
        match end.endpoint().filter(|_| named.is_empty()) {
            Some(word) => {
                Err(format!("{name} has no endpoint {word:?}; {}", hint(word, endpoints.iter().map(|it| &it.name))))
            }
            None => Ok(Some(named)),
        }
    }
}
