//! One request and its answer, as version 1 of the file holds them.
//!
//! Recordings are kept for years, so a key may be added here but never renamed or given another meaning.

use std::fmt;

use juju_api::facade;
use juju_api::transport::{HttpRequest, Request, TransportError, TransportErrorKind};
use juju_api::types::{Map, Text};
use serde_json::Value;

use crate::double::redacted_params;

facade! {
    struct Entry {
        kind: Kind,
        /// Counts the sockets and streams from 1. A watcher's id means something only on its own socket.
        socket: u32,
        request: Asked,
        /// At most one of these is set. With none, no answer had come or it could not be kept.
        reply: Option<Value>,
        http: Option<Http>,
        message: Option<Text>,
        ended: Option<bool>,
        failure: Option<Failure>,
    }
    enum Kind { Login, Read, Write, Event }
    struct Asked {
        model: Option<Text>,
        facade: Option<Text>,
        version: Option<u32>,
        method: Text,
        path: Option<Text>,
        watcher: Option<Text>,
        params: Option<Value>,
    }
    struct Http { status: u32, headers: Map<Text>, body: Option<Text> }
    struct Failure { kind: Text, message: Text, sent: bool }
}

impl Entry {
    pub(super) fn new(kind: Kind, socket: u32, request: Asked) -> Self {
        Self { kind, socket, request, ..Self::default() }
    }
}

impl Kind {
    pub(super) fn of(request: &Request<'_>) -> Self {
        match request.description {
            _ if request.facade == "Admin" => Self::Login,
            _ if request.id.is_some() => Self::Event,
            Some(description) if description.is_read_only() => Self::Read,
            _ => Self::Write,
        }
    }
}

impl Asked {
    pub(super) fn call(model: Option<&str>, request: &Request<'_>) -> Self {
        Self {
            model: model.map(Text::from),
            facade: Some(request.facade.into()),
            version: Some(request.version),
            method: request.method.into(),
            path: None,
            watcher: request.id.map(Text::from),
            params: redacted_params(request),
        }
    }

    /// An upload or a stream. Its headers hold the credentials, and its body may be a secret resource.
    pub(super) fn http(request: &HttpRequest) -> Self {
        let mut query = serde_json::Map::new();
        for (key, value) in request.query() {
            if let Value::Array(values) = query.entry(key).or_insert(Value::Array(Vec::new())) {
                values.push(value.into());
            }
        }
        let (method, path) = (request.method.as_str().into(), Some(request.route().into()));
        Self { method, path, params: Some(query.into()), ..Self::default() }
    }

    pub(super) fn has_method_of(&self, other: &Self) -> bool {
        (&self.facade, &self.method) == (&other.facade, &other.method)
    }
}

impl fmt::Display for Asked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.facade, &self.path) {
            (Some(facade), _) => write!(f, "{facade}({}).{}", self.version.unwrap_or_default(), self.method),
            (None, path) => write!(f, "{} {}", self.method, path.as_deref().unwrap_or_default()),
        }
    }
}

const FAILURES: [(&str, TransportErrorKind); 8] = [
    ("protocol", TransportErrorKind::Protocol),
    ("invalid-config", TransportErrorKind::InvalidConfig),
    ("unreachable", TransportErrorKind::Unreachable),
    ("certificate", TransportErrorKind::Certificate),
    ("disconnected", TransportErrorKind::Disconnected),
    ("closed", TransportErrorKind::Closed),
    ("timeout", TransportErrorKind::Timeout),
    ("too-large", TransportErrorKind::TooLarge),
];

impl Failure {
    pub(super) fn new(error: &TransportError) -> Self {
        let (word, _) = FAILURES.into_iter().find(|(_, kind)| *kind == error.kind()).unwrap_or(FAILURES[0]);
        Self { kind: word.into(), message: error.to_string().into(), sent: error.may_have_been_sent() }
    }

    pub(super) fn to_error(&self) -> TransportError {
        let (_, kind) = FAILURES.into_iter().find(|(word, _)| self.kind == *word).unwrap_or(FAILURES[0]);
        let error = TransportError::new(kind, self.message.as_str());
        if self.sent { error } else { error.never_sent() }
    }
}
