//! What the project declares, whether it was read from source or from the compiled crate.

use std::collections::{BTreeMap, BTreeSet};

use super::Structs;
use super::form::{Form, Watchers};
use super::request::Path;
use crate::release::Bounds;

#[derive(Clone, Debug, Default)]
pub struct Api {
    /// By wire name.
    pub facades: BTreeMap<String, Facade>,
    pub structs: Structs,
    pub watchers: Watchers,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facade {
    pub versions: BTreeSet<u32>,
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Method {
    /// The Rust name, without any `r#`.
    pub name: String,
    pub wire: String,
    pub form: Form,
    pub versions: BTreeSet<u32>,
    pub releases: Bounds,
    /// For each guarded field, the versions that have it and the releases on which they do.
    pub guards: BTreeMap<Path, BTreeMap<u32, Bounds>>,
}

impl Method {
    /// The releases on which a version may be sent a field, or `None` if it never may.
    pub fn allows(&self, path: &[String], version: u32) -> Option<Bounds> {
        self.guards.get(path).map_or(Some(Bounds::default()), |known_to| known_to.get(&version).cloned())
    }
}
