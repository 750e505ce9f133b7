//! Reads the tables that `facade!` expanded to, which are what calls really go by.

use juju_api_facades::__private::{FacadeInfo, Guard, MethodInfo, RecordInfo, Releases, Shape, Visitor};
use juju_api_facades::{Output, Wire};

use crate::release::Bounds;
use crate::shape::api::{Api, Method};
use crate::shape::form::{Form, Start};
use crate::shape::{Field, Scalar, Ty, names};

#[derive(Default)]
pub struct Reflection {
    pub api: Api,
}

impl Visitor for Reflection {
    fn facade(&mut self, info: &'static FacadeInfo) {
        self.api.facades.entry(info.name.to_owned()).or_default().versions.extend(info.versions);
    }

    fn method<P: Wire + Default, R: Output>(&mut self, method: juju_api_facades::Method<P, R>) {
        self.add(method.info());
    }
}

impl Reflection {
    fn add(&mut self, info: &MethodInfo) {
        let guard = |guard: &Guard| {
            let known_to = guard.known_to.iter().map(|(version, releases)| (*version, bounds(releases)));
            (guard.path.iter().map(ToString::to_string).collect(), known_to.collect())
        };
        let method = Method {
            name: info.rust_name.to_owned(),
            wire: info.name.to_owned(),
            form: self.form(info),
            versions: info.versions.iter().copied().collect(),
            releases: bounds(&info.releases),
            guards: info.guards.iter().map(guard).collect(),
        };
        self.api.facades.entry(info.facade.name.to_owned()).or_default().methods.push(method);
    }

    fn form(&mut self, info: &MethodInfo) -> Form {
        let watcher = info.watcher.map(|watcher| {
            let first_event = watcher.first_event_at_start.then(|| self.form(watcher.next));
            let name = names::pascal(watcher.next.facade.name);
            self.api.watchers.insert(name.clone(), Start { id_key: watcher.id_key.to_owned(), first_event });
            name
        });
        let mut unless_empty = |shape| Some(self.ty(shape)).filter(|ty| *ty != Ty::EMPTY);
        Form {
            params_key: info.params_key.map(str::to_owned),
            params: unless_empty((info.params)()),
            list_key: info.form.list_key.map(str::to_owned),
            key: info.form.key.map(str::to_owned),
            error_key: info.form.error_key.map(str::to_owned),
            payload: unless_empty((info.payload)()).filter(|_| watcher.is_none()),
            watcher,
        }
    }

    fn ty(&mut self, shape: Shape) -> Ty {
        Ty::Scalar(match shape {
            Shape::Bool => Scalar::Bool,
            Shape::Signed => Scalar::Int,
            Shape::Unsigned => Scalar::Unsigned,
            Shape::Float => Scalar::Float,
            Shape::Text => Scalar::Text,
            Shape::Time => Scalar::Timestamp,
            Shape::Nanoseconds => Scalar::Duration,
            Shape::Seconds => Scalar::Seconds,
            Shape::Version => Scalar::Version,
            Shape::BinaryVersion => Scalar::BinaryVersion,
            Shape::Bytes => Scalar::Bytes,
            Shape::Macaroon => Scalar::Macaroon,
            Shape::Error => Scalar::Error,
            Shape::Delta(_) => Scalar::Delta,
            Shape::Any | Shape::Public => Scalar::Any,
            Shape::Enum(name) => return Ty::Enum(name.to_owned()),
            Shape::Tag(prefix) => return Ty::Tag(kind(prefix)),
            Shape::Optional(inner) => return Ty::Optional(Box::new(self.ty(inner()))),
            Shape::Secret(inner) => return Ty::Secret(Box::new(self.ty(inner()))),
            Shape::List(item) => return Ty::List(Box::new(self.ty(item()))),
            Shape::Map { key, value } => {
                let keys = if let Shape::Tag(prefix) = key() { Some(kind(prefix)) } else { None };
                return Ty::Map(Box::new(self.ty(value())), keys);
            }
            Shape::Record(record) => return self.record(record),
        })
    }

    fn record(&mut self, record: &RecordInfo) -> Ty {
        match (record.name, record.fields) {
            ("()", []) => return Ty::EMPTY,
            ("Entity", [tag]) if let Shape::Tag(prefix) = (tag.shape)() => return Ty::Entity(kind(prefix)),
            _ => {}
        }
        if !self.api.structs.contains_key(record.name) {
            // Entered before its fields are read, since it may hold itself.
            self.api.structs.insert(record.name.to_owned(), Vec::new());
            let fields = record.fields.iter().map(|field| Field {
                also: field.also.map(str::to_owned),
                name: field.name.to_owned(),
                ..Field::new(field.key, self.ty((field.shape)()))
            });
            let fields = fields.collect();
            self.api.structs.insert(record.name.to_owned(), fields);
        }
        Ty::Struct(record.name.to_owned())
    }
}

/// A tag's kind as its Rust type spells it.
fn kind(prefix: Option<&str>) -> String {
    match prefix {
        None => String::new(),
        Some("applicationoffer") => "ApplicationOffer".to_owned(),
        Some("cloudcred") => "CloudCredential".to_owned(),
        Some(prefix) => names::pascal(prefix),
    }
}

fn bounds(releases: &Releases) -> Bounds {
    let release = |bound: Option<&str>| bound?.parse().ok();
    Bounds { since: release(releases.since), until: release(releases.until) }
}
