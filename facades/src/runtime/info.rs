//! The constants that an expansion consists of.

use std::fmt;

use juju_api_transport::Description;
use serde_json::Value;

use super::{ExtensionInfo, Method, Output};
use crate::secrets::{Sent, UNDECLARED, blank, hidden_values, redact, redact_errors};
use crate::values::Version;
use crate::wire::{Shape, Wire, from_json};

/// The kind of connection that serves a facade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Controller,
    Model,
    Any,
}

#[derive(Debug)]
pub struct FacadeInfo {
    pub name: &'static str,
    pub scope: Scope,
    /// Ascending, like every list of versions here.
    pub versions: &'static [u32],
    pub extends: Option<&'static ExtensionInfo>,
}

#[derive(Debug)]
pub struct MethodInfo {
    pub facade: &'static FacadeInfo,
    pub name: &'static str,
    pub rust_name: &'static str,
    pub versions: &'static [u32],
    pub releases: Releases,
    pub read_only: bool,
    pub no_deadline: bool,
    pub guards: &'static [Guard],
    /// The key that the parameter is sent under. `None` if it is the whole request.
    pub params_key: Option<&'static str>,
    pub params: fn() -> Shape,
    pub form: Form,
    /// What the caller gets from the reply, or from one item of it. For a watcher, its event.
    pub payload: fn() -> Shape,
    /// The watcher that this method starts.
    pub watcher: Option<&'static WatcherInfo>,
}

/// Where the payload and the errors are in a reply.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The key of a bulk reply's list. The other keys then describe each item.
    pub list_key: Option<&'static str>,
    /// The payload's key. `None` if its fields stand directly in the object.
    pub key: Option<&'static str>,
    /// `None` if the reply is the payload and nothing else.
    pub error_key: Option<&'static str>,
    pub error_form: ErrorForm,
    pub pairs: Pairs,
}

/// How a controller writes the error. Every form is read wherever an error may be.
#[derive(Clone, Copy, Debug)]
pub enum ErrorForm {
    Object,
    Message,
    /// The object, inside a second `error`.
    Wrapped,
}

/// Which inputs a bulk reply's items answer, one for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairs {
    No,
    WithList,
    WithField(&'static str),
}

/// A request field that some version would ignore.
#[derive(Debug)]
pub struct Guard {
    /// Rust names of fields, from the parameter or its items.
    pub path: &'static [&'static str],
    pub known_to: &'static [(u32, Releases)],
}

/// Inclusive bounds on the server's release. `3.6` stands for that whole line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Releases {
    pub since: Option<&'static str>,
    pub until: Option<&'static str>,
}

#[derive(Debug)]
pub struct WatcherInfo {
    pub id_key: &'static str,
    pub first_event_at_start: bool,
    pub next: &'static MethodInfo,
    pub stop: &'static MethodInfo,
}

/// A client or a watcher that `facade!` declared.
pub trait Declared {
    const INFO: &'static FacadeInfo;

    /// Shows the facade, and then each of its methods.
    fn visit(visitor: &mut impl Visitor);
}

/// Sees declarations with their types, which a table of them could not hold.
pub trait Visitor {
    fn facade(&mut self, _info: &'static FacadeInfo) {}

    fn method<P: Wire + Default, R: Output>(&mut self, method: Method<P, R>);
}

impl Releases {
    /// A server that does not say its release is inside no bound.
    pub fn admit(&self, server: Option<&Version>) -> bool {
        let compare = |bound: &str| {
            let mut server = server?.clone();
            server.build = 0;
            Some(match bound.parse::<Version>() {
                Ok(release) => server.cmp(&release),
                Err(_) => {
                    let (major, minor) = bound.split_once('.')?;
                    (server.major, server.minor).cmp(&(major.parse().ok()?, minor.parse().ok()?))
                }
            })
        };
        self.since.is_none_or(|since| compare(since).is_some_and(|order| order.is_ge()))
            && self.until.is_none_or(|until| compare(until).is_some_and(|order| order.is_le()))
    }
}

impl fmt::Display for Releases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.since, self.until) {
            (None, None) => Ok(()),
            (Some(since), None) => write!(f, " on Juju {since} or later"),
            (None, Some(until)) => write!(f, " on Juju {until} or earlier"),
            (Some(since), Some(until)) => write!(f, " on Juju {since} to {until}"),
        }
    }
}

impl Guard {
    pub fn admits(&self, version: u32, server: Option<&Version>) -> bool {
        self.known_to.iter().any(|(known, releases)| *known == version && releases.admit(server))
    }
}

impl fmt::Display for MethodInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.facade.name, self.name)
    }
}

impl MethodInfo {
    /// Returns the form of one outcome. A watcher's first event comes as its `Next` would return it.
    pub fn item_form(&self) -> Form {
        Form { key: self.watcher.map_or(self.form.key, |watcher| watcher.next.form.key), ..self.form }
    }

    /// Returns which values of a request are secret.
    pub(super) fn sent_in(&self, params: Option<&str>) -> Sent {
        let params: Value = params.and_then(|params| from_json(params).ok()).unwrap_or_default();
        let mut redacted = params.clone();
        self.redact_params(&mut redacted);
        hidden_values(&params, &redacted)
    }

    fn redact_item(&self, item: &mut Value) {
        let form = self.item_form();
        let (Some(error_key), Some(object)) = (form.error_key, item.as_object_mut()) else {
            return redact(item, (self.payload)());
        };
        let mut take = |own: &str| {
            let key = object.keys().find(|key| key.eq_ignore_ascii_case(own))?.clone();
            object.remove_entry(&key)
        };
        let mut error = take(error_key);
        let id = self.watcher.and_then(|watcher| take(watcher.id_key));
        if let Some((_, error)) = &mut error {
            redact(error, Shape::Error);
        }
        under_key(item, form.key, |payload| redact(payload, (self.payload)()));
        if let Some(object) = item.as_object_mut() {
            object.extend(error.into_iter().chain(id));
        }
    }
}

/// Applies `visit` to what is under `key`, or to the whole if there is no key. Of the rest, only an error is kept.
fn under_key(json: &mut Value, key: Option<&str>, mut visit: impl FnMut(&mut Value)) {
    match (key, json) {
        (None, json) => visit(json),
        (Some(key), Value::Object(object)) => {
            for (found, value) in object {
                match found.as_str() {
                    _ if found.eq_ignore_ascii_case(key) => visit(value),
                    "error" | "Error" => redact(value, Shape::Error),
                    _ => *value = UNDECLARED.into(),
                }
            }
        }
        (Some(_), json) => blank(json),
    }
}

impl Description for MethodInfo {
    fn is_read_only(&self) -> bool {
        self.read_only
    }

    fn redact_params(&self, params: &mut Value) {
        under_key(params, self.params_key, |params| redact(params, (self.params)()));
    }

    fn redact_response(&self, response: &mut Value) {
        under_key(response, self.form.list_key, |outcomes| match (self.form.list_key, outcomes) {
            (Some(_), Value::Array(items)) => items.iter_mut().for_each(|item| self.redact_item(item)),
            (_, item) => self.redact_item(item),
        });
    }

    fn redact_errors(&self, params: Option<&str>, frame: &mut Value) {
        redact_errors(frame, &self.sent_in(params));
    }
}
