//! Finds or makes a declared struct for each of a schema's, and adds the fields that it lacks.

use std::collections::{BTreeMap, BTreeSet};

use super::Decisions;
use crate::schema::corrections::{family, rust_name};
use crate::schema::{Schema, Sighting};
use crate::shape::api::Api;
use crate::shape::compare::{Comparison, Kind, counterpart};
use crate::shape::form::Form;
use crate::shape::{Field, Scalar, Ty, names, reachable};
use crate::source::{self, Source};

/// Each new struct, in the order of its making, with the facade that first needed it.
pub type Homes = Vec<(String, String)>;

pub struct Types<'a> {
    pub source: &'a Source,
    pub api: Api,
    pub homes: Homes,
    /// The Go types that agents (`true`) or clients send.
    sent: BTreeSet<(bool, &'a str)>,
    /// The declared structs that have stood in the place of each Go type.
    places: BTreeMap<String, BTreeSet<String>>,
    /// The choices made for the method in hand, whose structs may still be empty.
    chosen: BTreeMap<String, String>,
}

impl<'a> Types<'a> {
    pub fn new(source: &'a Source, schemas: &'a [Schema]) -> Self {
        let mut sent = BTreeSet::new();
        for seen in schemas.iter().flat_map(Schema::sightings) {
            let by_agents = source::is_agent(&source.facades[&seen.facade.name].file);
            let inside = reachable(&seen.signature.params, &seen.facade.structs);
            sent.extend(inside.into_iter().map(|name| (by_agents, family(name))));
        }
        Self {
            source,
            api: source.api.clone(),
            homes: Homes::new(),
            sent,
            places: BTreeMap::new(),
            chosen: BTreeMap::new(),
        }
    }

    /// Adds fields, and the structs that those need, until the method says all that the schema does.
    pub fn grow_to_fit(&mut self, form: &Form, seen: Sighting<'_>, decisions: &mut Decisions) {
        loop {
            let Comparison { differences, matched, .. } = seen.compare(&self.api, form);
            for (theirs, ours) in &matched {
                self.places.entry(theirs.clone()).or_default().insert(ours.clone());
                self.chosen.entry(theirs.clone()).or_insert_with(|| ours.clone());
            }
            let mut has_grown = false;
            for difference in differences {
                match difference.kind {
                    Kind::Missing { owner, field } if counterpart(&field, &self.api.structs[&owner]).is_none() => {
                        let by_agents = source::is_agent(&self.source.facades[&seen.facade.name].file);
                        let is_sent = |theirs: &String| self.sent.contains(&(by_agents, family(theirs)));
                        let is_sent = matched.iter().any(|(theirs, ours)| *ours == owner && is_sent(theirs));
                        if field.is_error() && self.source.types.contains_key(&owner) {
                            decisions.insert(format!("`{owner}` gained an error, which its callers must now check"));
                        }
                        self.add_field(&owner, field, is_sent, seen);
                        has_grown = true;
                    }
                    Kind::Spelling { owner, field, key } => {
                        let fields = self.api.structs.entry(owner).or_default();
                        fields
                            .iter_mut()
                            .filter(|other| other.name == field)
                            .for_each(|it| it.also = Some(key.clone()));
                    }
                    _ => {}
                }
            }
            if !has_grown {
                return self.chosen.clear();
            }
        }
    }

    fn add_field(&mut self, owner: &str, field: Field, is_sent: bool, seen: Sighting<'_>) {
        let ty = self.adopt(&field.ty, None, seen);
        let is_optional = match ty.bare() {
            Ty::Scalar(Scalar::Error | Scalar::Timestamp) => true,
            Ty::Struct(_) | Ty::Entity(_) | Ty::Scalar(Scalar::Macaroon) => field.omitted,
            Ty::List(_) | Ty::Map(..) | Ty::Enum(_) | Ty::Scalar(Scalar::Any | Scalar::Bytes) => false,
            // It may be a pointer in Go, and then a caller must be able to send zero.
            _ => field.omitted && is_sent,
        };
        let ty = if is_optional && !matches!(ty, Ty::Optional(_)) { Ty::Optional(Box::new(ty)) } else { ty };
        let fields = self.api.structs.entry(owner.to_owned()).or_default();
        let name = names::first_free(&[field.name], |name| fields.iter().any(|other| other.name == name));
        fields.push(Field { name, ty, omitted: false, ..field });
    }

    /// The type of a value that a method's line names.
    pub fn unwrapped(&mut self, ty: &Ty, seen: Sighting<'_>) -> Ty {
        match self.adopt(ty, None, seen) {
            time @ Ty::Scalar(Scalar::Timestamp) => Ty::Optional(Box::new(time)),
            ty => ty,
        }
    }

    /// A schema's type in terms of declared structs. `error` is a field that the method's line takes out of it.
    pub fn adopt(&mut self, ty: &Ty, error: Option<&Field>, seen: Sighting<'_>) -> Ty {
        let mut ty = ty.clone();
        if let Ty::Struct(name) = ty.leaf_mut() {
            let ours = self.chosen.get(name).cloned().unwrap_or_else(|| self.struct_for(name, error, seen));
            self.chosen.insert(std::mem::replace(name, ours.clone()), ours);
        }
        ty
    }

    fn struct_for(&mut self, theirs: &str, error: Option<&Field>, seen: Sighting<'_>) -> String {
        let preferred = rust_name(theirs);
        let is_clash = !self.api.structs.contains_key(&preferred) && self.source.has_name(&preferred);
        let preferred = if is_clash { format!("{preferred}Info") } else { preferred };
        let candidates = [preferred.clone(), format!("{preferred}V{}", seen.facade.version)];
        let fits = |name: &&String| {
            let is_unfilled =
                |fields: &Vec<Field>| fields.is_empty() && self.chosen.values().any(|other| other == *name);
            if self.api.structs.get(*name).is_none_or(is_unfilled) {
                return false;
            }
            let ours = Ty::Unwrapped(error.into_iter().cloned().collect(), Some((*name).clone()));
            let mut comparison = Comparison::new(&seen.facade.structs, &self.api.structs);
            comparison.compare("", &Ty::Struct(theirs.to_owned()), &ours);
            comparison.can_grow_to_fit()
        };
        if let Some(name) = candidates.iter().chain(self.places.get(theirs).into_iter().flatten()).find(fits) {
            return name.clone();
        }
        let name =
            names::first_free(&candidates, |name| self.api.structs.contains_key(name) || self.source.has_name(name));
        self.api.structs.insert(name.clone(), Vec::new());
        self.homes.push((name.clone(), seen.facade.name.clone()));
        name
    }
}
