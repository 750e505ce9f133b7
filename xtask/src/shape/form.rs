//! A method's line, as the objects that it stands for on the wire.

use std::collections::BTreeMap;

use super::{Field, Scalar, Ty};

/// A method as a schema has it.
#[derive(Clone, Debug)]
pub struct Signature {
    pub params: Ty,
    pub reply: Ty,
    /// The watcher facade that the method starts, where the corrections say.
    pub watcher: Option<String>,
}

/// How a declared method unwraps its parameters and its reply.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Form {
    /// The sole key under which the parameters are sent.
    pub params_key: Option<String>,
    pub params: Option<Ty>,
    /// The key of a bulk reply's list.
    pub list_key: Option<String>,
    /// The key of the payload, in the reply or in each of its items.
    pub key: Option<String>,
    pub error_key: Option<String>,
    pub payload: Option<Ty>,
    /// The Rust name of the watcher facade that the method starts.
    pub watcher: Option<String>,
}

/// How a watcher facade is started.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub id_key: String,
    /// The form of `Next`, if the reply that starts the watcher holds its first event.
    pub first_event: Option<Form>,
}

/// Every watcher facade, by Rust name.
pub type Watchers = BTreeMap<String, Start>;

impl Form {
    pub fn request(&self) -> Ty {
        match (&self.params_key, &self.params) {
            (Some(key), Some(ty)) => Ty::Unwrapped(vec![Field::new(key, ty.clone())], None),
            (None, Some(ty)) => ty.clone(),
            (_, None) => Ty::EMPTY,
        }
    }

    pub fn reply(&self, watchers: &Watchers) -> Ty {
        let mut fields: Vec<_> = self.error_key.iter().map(|key| Field::new(key, Ty::Scalar(Scalar::Error))).collect();
        let mut content = Some(self);
        if let Some(start) = self.watcher.as_ref().and_then(|name| watchers.get(name)) {
            fields.push(Field::new(&start.id_key, Ty::Scalar(Scalar::Text)));
            content = start.first_event.as_ref();
        }
        let item = match content.and_then(|form| Some((&form.key, form.payload.as_ref()?))) {
            None => Ty::Unwrapped(fields, None),
            Some((Some(key), payload)) => {
                fields.push(Field::new(key, payload.clone()));
                Ty::Unwrapped(fields, None)
            }
            Some((None, Ty::Struct(name))) => Ty::Unwrapped(fields, Some(name.clone())),
            Some((None, payload)) => payload.clone(),
        };
        match &self.list_key {
            Some(key) => {
                let error = Field::new("error", Ty::Scalar(Scalar::Error));
                Ty::Unwrapped(vec![Field::new(key, Ty::List(Box::new(item))), error], None)
            }
            None => item,
        }
    }
}
