//! Finds where a declaration differs from a schema. Only keys and shapes count, never the names of types.

use std::collections::BTreeSet;

use super::form::{Form, Signature, Watchers};
use super::{Field, Scalar, Structs, Ty, names};

#[derive(Debug)]
pub struct Difference {
    pub kind: Kind,
    /// Such as ``params.cloud.type: declared as `i64`, but the schema has `Text` ``.
    pub message: String,
}

#[derive(Debug)]
pub enum Kind {
    /// A declared struct lacks a field, which can be added.
    Missing { owner: String, field: Field },
    /// A declared struct's field lacks a spelling of its key, which can be added.
    Spelling { owner: String, field: String, key: String },
    /// The method still works, but its unwrapped form has no place for a key.
    Unsayable,
    /// The JSON fits, but the Rust type says less than is known.
    Weak,
    /// The JSON does not fit.
    Conflict,
}

/// Compares the types of one schema with the declared ones.
pub struct Comparison<'a> {
    schema: &'a Structs,
    declared: &'a Structs,
    pub differences: Vec<Difference>,
    /// Each struct of the schema, with the declared struct that stands in its place.
    pub matched: BTreeSet<(String, String)>,
}

impl<'a> Comparison<'a> {
    pub fn new(schema: &'a Structs, declared: &'a Structs) -> Self {
        Self { schema, declared, differences: Vec::new(), matched: BTreeSet::new() }
    }

    pub fn method(mut self, expected: &Signature, form: &Form, watchers: &Watchers) -> Self {
        self.compare("params", &expected.params, &form.request());
        self.compare("reply", &expected.reply, &form.reply(watchers));
        match (expected.watcher.as_deref().map(names::pascal), &form.watcher) {
            (Some(wanted), None) => {
                self.report(Kind::Weak, "reply", format!("starts a {wanted}, but is no `watch fn`"))
            }
            (Some(wanted), Some(declared)) if wanted != *declared => {
                self.report(Kind::Conflict, "reply", format!("starts a {wanted}, not a {declared}"));
            }
            _ => {}
        }
        self
    }

    pub fn has_conflict(&self) -> bool {
        self.differences.iter().any(|difference| matches!(difference.kind, Kind::Conflict))
    }

    /// Whether adding to the declared structs is enough to say all that the schema does.
    pub fn can_grow_to_fit(&self) -> bool {
        !self.differences.iter().any(|difference| matches!(difference.kind, Kind::Conflict | Kind::Unsayable))
    }

    fn report(&mut self, kind: Kind, path: &str, what: String) {
        self.differences.push(Difference { kind, message: format!("{path}: {what}") });
    }

    pub fn compare(&mut self, path: &str, expected: &Ty, declared: &Ty) {
        if expected.is_secret() && !declared.is_secret() {
            self.report(Kind::Weak, path, format!("holds a secret, but `{declared}` is not a `Secret`"));
        }
        let kind = match (expected.bare(), declared.bare()) {
            (Ty::List(expected), Ty::List(declared)) => return self.compare(&format!("{path}[]"), expected, declared),
            (Ty::Map(expected, wanted_keys), Ty::Map(declared, keys)) => {
                self.compare(&format!("{path}[]"), expected, declared);
                (wanted_keys.is_some() && wanted_keys != keys).then_some(Kind::Weak)
            }
            // A type written by hand, outside `facade!`: only its compiled form can be judged.
            (_, Ty::Struct(name) | Ty::Unwrapped(_, Some(name))) if !self.declared.contains_key(name) => None,
            (expected, declared) if is_object(expected) && is_object(declared) => {
                return self.compare_objects(path, expected, declared);
            }
            (expected, declared) => compare_leaves(expected, declared),
        };
        if let Some(kind) = kind {
            self.report(kind, path, format!("declared as `{}`, but should be `{}`", declared.bare(), expected.bare()));
        }
    }

    fn compare_objects(&mut self, path: &str, expected: &Ty, declared: &Ty) {
        if let (Ty::Struct(theirs), Ty::Struct(ours)) = (expected, declared)
            && !self.matched.insert((theirs.clone(), ours.clone()))
        {
            return;
        }
        let wanted = Object::of(expected, self.schema).all();
        let object = Object::of(declared, self.declared);
        for field in object.unwrapped.iter().filter(|field| !field.is_error()) {
            if counterpart(field, &wanted).is_none() {
                self.report(Kind::Conflict, path, format!("the schema has no key `{}`", field.key));
            }
        }
        let content = || wanted.iter().filter(|field| !field.is_error());
        // Parameters that a version lacks altogether are a matter for guards.
        let expects_content = content().next().is_some() || path.starts_with("reply") && !object.unwrapped.is_empty();
        if let Some(owner) = object.owner
            && (expects_content || path == "reply")
            && object.named.iter().any(|field| !field.is_error())
            && !content().any(|field| counterpart(field, object.named).is_some())
        {
            self.report(Kind::Conflict, path, format!("`{owner}` has no key in common with the schema"));
        }
        for field in &wanted {
            self.compare_field(&format!("{path}.{}", field.key), field, &object);
        }
    }

    fn holds_errors(&self, ty: &Ty) -> bool {
        *ty.leaf() == Ty::Scalar(Scalar::Error) || fields_of(ty.leaf(), self.schema).iter().any(Field::is_error)
    }

    fn compare_field(&mut self, path: &str, wanted: &Field, object: &Object<'_>) {
        let found = counterpart(wanted, &object.unwrapped)
            .map(|field| (field, None))
            .or_else(|| counterpart(wanted, object.named).map(|field| (field, object.owner)));
        let Some((field, owner)) = found else {
            let kind = match object.owner {
                Some(owner) => Kind::Missing { owner: owner.to_owned(), field: wanted.clone() },
                // A list of outcomes that nobody reads would hide every failure in it.
                None if path.starts_with("reply") && self.holds_errors(&wanted.ty) => Kind::Conflict,
                None => Kind::Unsayable,
            };
            return self.report(kind, path, "the schema has this key, but it is not declared".to_owned());
        };
        if let Some(key) = wanted.keys().find(|key| !field.keys().any(|declared| declared == *key)) {
            let kind = match owner.filter(|_| field.also.is_none()) {
                Some(owner) => {
                    Kind::Spelling { owner: owner.to_owned(), field: field.name.clone(), key: key.to_owned() }
                }
                None => Kind::Weak,
            };
            self.report(kind, path, format!("declared as `{}`, but the schema has the key `{key}`", field.key));
        }
        if owner.is_some() && matches!(wanted.ty, Ty::Optional(_)) && !matches!(field.ty, Ty::Optional(_)) {
            self.report(Kind::Weak, path, format!("absent differs from zero, but `{}` is not an `Option`", field.ty));
        }
        self.compare(path, &wanted.ty, &field.ty);
    }
}

fn compare_leaves(expected: &Ty, declared: &Ty) -> Option<Kind> {
    use Scalar::{Any, BinaryVersion, Duration, Int, Seconds, Text, Timestamp, Unsigned, Version};
    let is_string =
        |ty: &Ty| matches!(ty, Ty::Tag(_) | Ty::Enum(_) | Ty::Scalar(Text | Timestamp | Version | BinaryVersion));
    let is_integer = |ty: &Ty| matches!(ty, Ty::Scalar(Int | Unsigned | Duration | Seconds));
    match (expected, declared) {
        _ if expected == declared => None,
        // A schema cannot tell these from any other string, so a declaration may know better.
        (Ty::Scalar(Text), Ty::Tag(_) | Ty::Enum(_) | Ty::Scalar(Version)) => None,
        (Ty::Tag(kind), Ty::Tag(_)) if kind.is_empty() => None,
        (_, Ty::Scalar(Any)) => Some(Kind::Weak),
        _ if is_string(expected) && is_string(declared) || is_integer(expected) && is_integer(declared) => {
            Some(Kind::Weak)
        }
        _ => Some(Kind::Conflict),
    }
}

fn is_object(ty: &Ty) -> bool {
    matches!(ty, Ty::Struct(_) | Ty::Entity(_) | Ty::Unwrapped(..))
}

/// The keys of a JSON object: those that a method's line spells out, and those of a named struct.
struct Object<'a> {
    unwrapped: Vec<Field>,
    owner: Option<&'a str>,
    named: &'a [Field],
}

impl<'a> Object<'a> {
    fn of(ty: &'a Ty, structs: &'a Structs) -> Self {
        let (unwrapped, owner) = match ty {
            Ty::Struct(name) => (Vec::new(), Some(name.as_str())),
            Ty::Unwrapped(fields, name) => (fields.clone(), name.as_deref()),
            Ty::Entity(kind) => (vec![Field::new("tag", Ty::Tag(kind.clone()))], None),
            _ => (Vec::new(), None),
        };
        let named = owner.and_then(|name| structs.get(name)).map_or(&[][..], Vec::as_slice);
        Self { unwrapped, owner, named }
    }

    fn all(mut self) -> Vec<Field> {
        self.unwrapped.extend_from_slice(self.named);
        self.unwrapped
    }
}

/// The fields of an object, whichever way its type is written. Other types have none.
pub fn fields_of(ty: &Ty, structs: &Structs) -> Vec<Field> {
    Object::of(ty, structs).all()
}

/// The field that Go would take for this one: an exact key first, then one that differs in case.
pub fn counterpart<'a>(field: &Field, others: &'a [Field]) -> Option<&'a Field> {
    let find = |same: fn(&str, &str) -> bool| {
        others.iter().find(|other| other.keys().any(|one| field.keys().any(|key| same(one, key))))
    };
    find(|one, other| one == other).or_else(|| find(str::eq_ignore_ascii_case))
}
