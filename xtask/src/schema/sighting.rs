//! Where a schema's method meets a declared one.

use std::collections::BTreeMap;
use std::fmt;

use super::{Facade, Schema};
use crate::shape::api::Api;
use crate::shape::compare::Comparison;
use crate::shape::form::{Form, Signature};
use crate::shape::request::{self, Path};

/// One method of one facade version, as one schema shows it.
#[derive(Clone, Copy, Debug)]
pub struct Sighting<'a> {
    pub schema: &'a Schema,
    pub facade: &'a Facade,
    pub method: &'a str,
    pub signature: &'a Signature,
}

impl fmt::Display for Sighting<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} v{} {}", self.facade.name, self.facade.version, self.method)
    }
}

impl<'a> Sighting<'a> {
    pub fn compare(self, api: &'a Api, form: &Form) -> Comparison<'a> {
        Comparison::new(&self.facade.structs, &api.structs).method(self.signature, form, &api.watchers)
    }

    /// Whether the schema has each field of the declared request.
    pub fn known_paths(self, api: &Api, form: &Form) -> BTreeMap<Path, Option<bool>> {
        request::known_paths(form, &api.structs, &self.signature.params, &self.facade.structs)
    }
}
