//! The fields that a caller can set in a request, which are what guards name.

use std::collections::BTreeMap;

use super::compare::{counterpart, fields_of};
use super::form::Form;
use super::{Field, Structs, Ty};

/// Rust names of fields, from the parameter or its items inwards.
pub type Path = Vec<String>;

/// Every field of a declared request, however deep.
pub fn paths(form: &Form, declared: &Structs) -> Vec<Path> {
    known_paths(form, declared, &Ty::EMPTY, &Structs::new()).into_keys().collect()
}

/// Whether a schema's parameters have each field: `None` for one inside a field that they lack.
pub fn known_paths(form: &Form, declared: &Structs, params: &Ty, schema: &Structs) -> BTreeMap<Path, Option<bool>> {
    let mut walk = Walk { declared, schema, found: BTreeMap::new(), owners: Vec::new() };
    let unwrapped = form.params_key.as_ref().map(|key| {
        counterpart(&Field::new(key, Ty::EMPTY), &fields_of(params, schema)).map_or(Ty::EMPTY, |field| field.ty.clone())
    });
    if let Some(ours) = &form.params {
        walk.visit(&[], ours, Some(unwrapped.as_ref().unwrap_or(params)));
    }
    walk.found
}

struct Walk<'a> {
    declared: &'a Structs,
    schema: &'a Structs,
    found: BTreeMap<Path, Option<bool>>,
    /// The structs on the way here, so that one that holds itself is entered once.
    owners: Vec<&'a str>,
}

impl Walk<'_> {
    fn visit(&mut self, path: &[String], ours: &Ty, theirs: Option<&Ty>) {
        let entry = ours.struct_name().and_then(|name| self.declared.get_key_value(name));
        let Some((owner, fields)) = entry.filter(|(owner, _)| !self.owners.contains(&owner.as_str())) else { return };
        let wanted = theirs.map(|ty| fields_of(ty.leaf(), self.schema));
        self.owners.push(owner);
        for field in fields {
            let path = [path, std::slice::from_ref(&field.name)].concat();
            let found = wanted.as_ref().map(|wanted| counterpart(field, wanted));
            self.visit(&path, &field.ty, found.flatten().map(|field| &field.ty));
            self.found.insert(path, found.map(|field| field.is_some()));
        }
        self.owners.pop();
    }
}
