//! A small controller that records what it is asked, and whose answers a test can replace.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use futures_util::{StreamExt, stream};
use juju_api::transport::{HttpRequest, HttpResponse, async_trait};
use juju_api::types::{Secret, Text};
use juju_api::{Config, Connection, Credentials, facade};
use juju_api_testing::server::{Answer, Handler, Incoming, LogLines, Peer, Responder, Server, ServerBuilder};
use serde_json::{Value, json};

use crate::support::HANG_GUARD;

pub const PASSWORD: &str = "MARKER-password";
pub const MODEL: &str = "00000000-0000-4000-8000-00000000000a";
pub const CONTROLLER: &str = "00000000-0000-4000-8000-00000000000c";

facade! {
    pub Desk: any;

    v1 {
        read fn look(Note) -> Note;
        fn file(Note) -> Note;
        watch fn watch_notes() -> NoteWatcher;
    }
    v2: v1 {}

    struct Note { number: u64, text: Text, labels: Vec<Text>, secret: Secret<Text> }
}

facade! {
    pub watcher NoteWatcher: any;
    v1 { fn next() -> changes: Vec<Text>; fn stop(); }
}

pub fn note(number: u64) -> Note {
    Note::default().with_number(number)
}

type Hook<In, Out> = Mutex<Option<Box<dyn FnMut(&In) -> Out + Send>>>;

#[derive(Default)]
pub struct Script {
    calls: Mutex<Vec<(Peer, Incoming)>>,
    requests: Mutex<Vec<(HttpRequest, Vec<u8>)>>,
    login_fields: Mutex<serde_json::Map<String, Value>>,
    on_call: Hook<Incoming, Option<Answer>>,
    on_http: Hook<(HttpRequest, Vec<u8>), HttpResponse>,
    on_stream: Hook<HttpRequest, Vec<String>>,
    on_socket: Hook<HttpRequest, Option<HttpResponse>>,
}

impl Script {
    /// Sets one key of every login's reply from now on.
    pub fn say_at_login(&self, key: &str, value: Value) {
        self.login_fields.lock().unwrap().insert(key.into(), value);
    }

    /// Gets the first say on every call.
    pub fn on_call(&self, hook: impl FnMut(&Incoming) -> Option<Answer> + Send + 'static) {
        *self.on_call.lock().unwrap() = Some(Box::new(hook));
    }

    pub fn on_http(&self, mut hook: impl FnMut(&HttpRequest, &[u8]) -> HttpResponse + Send + 'static) {
        *self.on_http.lock().unwrap() = Some(Box::new(move |(request, body)| hook(request, body)));
    }

    pub fn on_stream(&self, hook: impl FnMut(&HttpRequest) -> Vec<String> + Send + 'static) {
        *self.on_stream.lock().unwrap() = Some(Box::new(hook));
    }

    /// May refuse any WebSocket.
    pub fn on_socket(&self, hook: impl FnMut(&HttpRequest) -> Option<HttpResponse> + Send + 'static) {
        *self.on_socket.lock().unwrap() = Some(Box::new(hook));
    }

    /// The calls of this method that were carried out, and where.
    pub fn visits(&self, method: &str) -> Vec<(Peer, Incoming)> {
        self.calls.lock().unwrap().iter().filter(|(_, call)| call.method == method).cloned().collect()
    }

    pub fn calls(&self, method: &str) -> Vec<Incoming> {
        self.visits(method).into_iter().map(|(_, call)| call).collect()
    }

    pub fn count(&self, method: &str) -> usize {
        self.visits(method).len()
    }

    /// The HTTP requests and streams so far, with their bodies.
    pub fn requests(&self) -> Vec<(HttpRequest, Vec<u8>)> {
        self.requests.lock().unwrap().clone()
    }
}

pub fn login_reply() -> Value {
    json!({
        "server-version": "3.6.11",
        "controller-tag": format!("controller-{CONTROLLER}"),
        "user-info": {"identity": "user-admin"},
        "facades": [
            {"name": "Desk", "versions": [1, 2, 9]},
            {"name": "NoteWatcher", "versions": [1]},
            {"name": "Pinger", "versions": [1]},
            {"name": "Unheard", "versions": [4]},
        ],
    })
}

struct Front(Arc<Script>);

#[async_trait]
impl Handler for Front {
    fn open(&self, peer: Peer) -> Box<dyn Responder> {
        Box::new(Socket { script: self.0.clone(), peer, is_logged_in: false.into(), watchers: 0.into() })
    }

    fn refuse_socket(&self, request: &HttpRequest) -> Option<HttpResponse> {
        self.0.on_socket.lock().unwrap().as_mut()?(request)
    }

    async fn http(&self, _: Peer, request: HttpRequest, body: Vec<u8>) -> HttpResponse {
        let exchange = (request, body);
        self.0.requests.lock().unwrap().push(exchange.clone());
        let mut hook = self.0.on_http.lock().unwrap();
        hook.as_mut().map_or_else(|| HttpResponse::new(200, "{}"), |hook| hook(&exchange))
    }

    async fn stream(&self, _: Peer, request: HttpRequest) -> Option<LogLines> {
        self.0.requests.lock().unwrap().push((request.clone(), Vec::new()));
        let messages = self.0.on_stream.lock().unwrap().as_mut()?(&request);
        let messages = stream::iter(messages);
        let stays_open = request.query().iter().any(|(key, _)| key == "follow");
        Some(if stays_open { messages.chain(stream::pending()).boxed() } else { messages.boxed() })
    }
}

struct Socket {
    script: Arc<Script>,
    peer: Peer,
    is_logged_in: AtomicBool,
    watchers: AtomicU32,
}

#[async_trait]
impl Responder for Socket {
    async fn answer(&self, call: Incoming) -> Answer {
        self.script.calls.lock().unwrap().push((self.peer.clone(), call.clone()));
        if let Some(answer) = self.script.on_call.lock().unwrap().as_mut().and_then(|hook| hook(&call)) {
            self.is_logged_in.fetch_or(call.facade == "Admin", Ordering::Relaxed);
            return answer;
        }
        match call.method.as_str() {
            "Login" if call.params["credentials"] == PASSWORD => {
                self.is_logged_in.store(true, Ordering::Relaxed);
                let mut reply = login_reply();
                reply["servers"] = self.peer.servers();
                reply.as_object_mut().unwrap().extend(self.script.login_fields.lock().unwrap().clone());
                Answer::response(reply)
            }
            "Login" => Answer::error("unauthorized access", "invalid entity name or password"),
            _ if call.facade == "Admin" => Answer::error("not supported", "login from old clients is unsupported"),
            _ if !self.is_logged_in.load(Ordering::Relaxed) => Answer::not_implemented(&call),
            "WatchNotes" => {
                let id = self.watchers.fetch_add(1, Ordering::Relaxed) + 1;
                Answer::response(json!({"watcher-id": id.to_string(), "changes": ["first"]}))
            }
            "Next" => std::future::pending().await,
            _ => Answer::response(call.params),
        }
    }
}

/// A script and the server that it is behind.
pub struct Stage {
    pub script: Arc<Script>,
    pub server: Server,
}

impl Stage {
    pub async fn on_loopback() -> Self {
        Self::start(Server::builder()).await
    }

    pub async fn start(builder: ServerBuilder) -> Self {
        let script = Arc::new(Script::default());
        Self { server: builder.start(Front(script.clone())).await.unwrap(), script }
    }

    pub fn in_memory(nodes: usize) -> Self {
        let script = Arc::new(Script::default());
        Self { server: Server::builder().nodes(nodes).in_memory(Front(script.clone())), script }
    }

    /// One of each, for what must hold of both.
    pub async fn both() -> [Self; 2] {
        [Self::on_loopback().await, Self::in_memory(1)]
    }

    pub fn config(&self) -> Config {
        patient(self.server.config())
    }

    pub async fn connect(&self) -> (Connection, Desk) {
        connect(self.config()).await
    }
}

/// Logs in as `admin`, with deadlines that a busy machine cannot reach.
pub fn patient(config: Config) -> Config {
    config.credentials(Credentials::password("admin", PASSWORD)).dial_timeout(HANG_GUARD).login_timeout(HANG_GUARD)
}

pub async fn connect(config: Config) -> (Connection, Desk) {
    let connection = Connection::connect(config).await.unwrap();
    let desk = connection.facade().unwrap();
    (connection, desk)
}

pub async fn refusal(config: Config) -> juju_api::Error {
    Connection::connect(config).await.unwrap_err()
}
