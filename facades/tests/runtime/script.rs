//! A transport that answers from a queue and notes what it was asked.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use juju_api_facades::__private::{Attempt, Extensions, FacadeInfo, Handle, Scope, Session, Sessions};
use juju_api_facades::Result;
use juju_api_transport::{Deadline, Reply, Request, Transport, TransportError, async_trait};
use serde_json::{Value, json};
use tokio::sync::Notify;

use crate::shop::Shop;

#[derive(Default)]
pub struct Script {
    replies: Mutex<VecDeque<Result<String, TransportError>>>,
    queued: Notify,
    sent: Mutex<Vec<String>>,
    pub deadlines: Mutex<Vec<Deadline>>,
}

impl Script {
    pub fn frame(&self, frame: Result<&str, TransportError>) {
        self.replies.lock().unwrap().push_back(frame.map(str::to_owned));
        self.queued.notify_one();
    }

    pub fn respond(&self, response: Value) {
        self.frame(Ok(&json!({ "response": response }).to_string()));
    }

    /// The requests since the last look, as `Facade(version)#id.Method params`.
    pub fn sent(&self) -> Vec<String> {
        std::mem::take(&mut self.sent.lock().unwrap())
    }
}

#[async_trait]
impl Transport for Script {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        self.send(request);
        loop {
            if let Some(reply) = self.replies.lock().unwrap().pop_front() {
                return reply.map(Reply::from_frame);
            }
            self.queued.notified().await;
        }
    }

    fn send(&self, request: Request<'_>) {
        let Request { facade, version, method, .. } = request;
        let id = request.id.map(|id| format!("#{id}")).unwrap_or_default();
        let params = request.params.map(|params| format!(" {params}")).unwrap_or_default();
        self.sent.lock().unwrap().push(format!("{facade}({version}){id}.{method}{params}"));
        self.deadlines.lock().unwrap().push(request.deadline);
    }
}

/// A connection that would try every failed call twice, if the runtime let it.
pub struct Eager(Arc<Session>, Extensions);

#[async_trait]
impl Sessions for Eager {
    fn latest(&self) -> Arc<Session> {
        self.0.clone()
    }

    fn extensions(&self) -> Extensions {
        self.1.clone()
    }

    async fn retry(&self, attempt: Attempt<'_>) -> bool {
        attempt.number == 1 && attempt.error.server_error().is_none()
    }
}

pub fn connect(versions: &[u32], release: &str) -> (Arc<Script>, Arc<Eager>) {
    let served = [("Shop", versions), ("NamesWatcher", &[1]), ("EverythingWatcher", &[1])];
    connect_with(&served, release, Extensions::default())
}

pub fn connect_extended(served: &[(&str, &[u32])], extension: &'static FacadeInfo) -> (Arc<Script>, Arc<Eager>) {
    let mut extensions = Extensions::default();
    extensions.add(extension);
    connect_with(served, "3.6.0", extensions)
}

fn connect_with(served: &[(&str, &[u32])], release: &str, extensions: Extensions) -> (Arc<Script>, Arc<Eager>) {
    let script = Arc::new(Script::default());
    let facades = served.iter().copied().collect();
    let session =
        Session { transport: script.clone(), facades, server_version: release.parse().ok(), scope: Scope::Model };
    (script, Arc::new(Eager(Arc::new(session), extensions)))
}

pub fn shop(versions: &[u32], release: &str) -> (Arc<Script>, Shop) {
    let (script, connection) = connect(versions, release);
    (script, Handle::client(connection).unwrap())
}
