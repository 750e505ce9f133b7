//! Middleware that notes what passes through it.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::task::Poll;

use futures_util::{StreamExt, stream};
use juju_api::Result;
use juju_api::transport::managed::Provides;
use juju_api::transport::{
    Connector, Dialer, Download, HttpRequest, HttpResponse, MessageStream, Reply, Request, Socket, Target, Transport,
    TransportError, TransportErrorKind, async_trait,
};
use serde_json::Value;

use super::entry::{Asked, Entry, Failure, Kind};
use super::{file, scrub};
use crate::double::is_watcher_stop;
use crate::sync::lock;

/// Records calls, uploads and log streams without their secrets, for a [`Replay`](super::Replay).
///
/// Give a clone to [`Config::connector`](juju_api::Config::connector). Clones share one recording.
#[derive(Clone)]
pub struct Recorder {
    connector: Arc<dyn Connector>,
    log: Arc<Mutex<Log>>,
}

/// A write stands where it was sent, and anything else where its answer came. So an effect always follows its cause.
#[derive(Default)]
struct Log {
    /// `None` is a step of a login that a later one made needless.
    entries: Vec<Option<Entry>>,
    sockets: u32,
    hidden: Vec<String>,
}

impl Recorder {
    /// A recorder that dials real controllers.
    pub fn new() -> Self {
        Self::over(Dialer::new())
    }

    /// A recorder that reaches its controller through another connector.
    pub fn over(connector: impl Connector) -> Self {
        Self { connector: Arc::new(connector), log: Arc::default() }
    }

    /// Records the calls of one socket, for [`Config::middleware`](juju_api::Config::middleware).
    ///
    /// Middleware sees no upload or log stream, and cannot tell which model refused a login. To record those, use the
    /// recorder as the connector.
    pub fn wrap(&self, transport: Arc<dyn Transport>) -> impl Transport + use<> {
        self.tap(transport, OnceLock::new())
    }

    /// Also blanks every value that holds this text, for a secret in a place such as an annotation or a command.
    pub fn hide(&self, secret: impl Into<String>) -> &Self {
        lock(&self.log).hidden.extend(Some(secret.into()).filter(|secret| !secret.is_empty()));
        self
    }

    /// Writes what has been recorded so far, in place of any file that is there.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let log = lock(&self.log);
        let mut entries: Vec<_> = log.entries.iter().flatten().cloned().collect();
        entries.iter_mut().for_each(|entry| scrub::hide(entry, &log.hidden));
        file::write(path.as_ref(), &entries)
    }

    fn tap(&self, inner: Arc<dyn Transport>, model: OnceLock<Option<String>>) -> Tap {
        Tap { inner, recorder: self.clone(), socket: self.next_socket(), model, login: Mutex::default() }
    }

    fn next_socket(&self) -> u32 {
        let mut log = lock(&self.log);
        log.sockets += 1;
        log.sockets
    }

    fn push(&self, entry: Entry) -> usize {
        let entries = &mut lock(&self.log).entries;
        entries.push(Some(entry));
        entries.len() - 1
    }

    fn replace(&self, index: usize, entry: Option<Entry>) {
        lock(&self.log).entries[index] = entry;
    }

    /// Notes each message as its reader takes it.
    fn tap_stream(&self, mut messages: MessageStream, opening: Entry, index: usize) -> MessageStream {
        let (recorder, mut is_first, mut is_kept) = (self.clone(), true, true);
        Box::pin(stream::poll_fn(move |context| {
            let item = std::task::ready!(messages.poll_next_unpin(context));
            let mut event = Entry::new(Kind::Event, opening.socket, opening.request.clone());
            match &item {
                Some(Ok(refusal)) if is_first && scrub::asks_for_macaroon(refusal) => {
                    recorder.replace(index, None);
                    is_kept = false;
                }
                Some(Ok(verdict)) if is_first => event.message = Some(scrub::without_error_info(verdict).into()),
                Some(Ok(message)) => event.message = Some(message.into()),
                Some(Err(error)) => event.failure = Some(Failure::new(error)),
                None => event.ended = Some(true),
            }
            if is_kept {
                recorder.push(event);
            }
            is_first = false;
            Poll::Ready(item)
        }))
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}

#[async_trait]
impl Connector for Recorder {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        let mut socket = self.connector.connect(target, model).await?;
        socket.transport = Arc::new(self.tap(socket.transport, model.map(str::to_owned).into()));
        Ok(socket)
    }

    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        if !scrub::is_for_a_model(request) {
            return self.connector.http(target, request).await;
        }
        let mut entry = Entry::new(Kind::Write, self.next_socket(), Asked::http(request));
        let index = self.push(entry.clone());
        let outcome = self.connector.http(target, request).await;
        match &outcome {
            Ok(response) => entry.http = Some(scrub::response(request, response)),
            Err(error) => entry.failure = Some(Failure::new(error)),
        }
        let refusal = outcome.as_ref().ok().filter(|response| !response.is_success());
        let is_kept = !refusal.is_some_and(|refusal| scrub::asks_for_macaroon(&String::from_utf8_lossy(&refusal.body)));
        self.replace(index, is_kept.then_some(entry));
        outcome
    }

    async fn stream(&self, target: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        let mut entry = Entry::new(Kind::Write, self.next_socket(), Asked::http(request));
        let outcome = self.connector.stream(target, request).await;
        entry.failure = outcome.as_ref().err().map(Failure::new);
        let index = self.push(entry.clone());
        Ok(self.tap_stream(outcome?, entry, index))
    }

    /// Records the request but not the response, which may hold secrets.
    async fn download(&self, target: &Target, request: &HttpRequest) -> Result<Download, TransportError> {
        let outcome = self.connector.download(target, request).await;
        if scrub::is_for_a_model(request) {
            let mut entry = Entry::new(Kind::Write, self.next_socket(), Asked::http(request));
            entry.failure = outcome.as_ref().err().map(Failure::new);
            self.push(entry);
        }
        outcome
    }

    fn provides(&self) -> Provides {
        self.connector.provides()
    }
}

/// The middleware on one socket.
struct Tap {
    inner: Arc<dyn Transport>,
    recorder: Recorder,
    socket: u32,
    /// Known from the dial, or else from the login.
    model: OnceLock<Option<String>>,
    /// Where this socket's login is in the log.
    login: Mutex<Option<usize>>,
}

impl Tap {
    /// Keeps how the login ended, and none of the steps that led there: a replay takes any credentials.
    fn note_login(&self, mut entry: Entry) {
        let Some(reply) = &entry.reply else { return };
        let response = &reply["response"];
        let is_step = !entry.request.method.starts_with("Login")
            || entry.request.method == "LoginDevice"
            || reply["error-code"] == "redirection required"
            || ["discharge-required", "bakery-discharge-required"].iter().any(|key| !response[key].is_null());
        // As middleware, nothing tells which model refused.
        let is_unplaced = self.model.get().is_none() && !reply["error"].is_null();
        if is_step || is_unplaced {
            return;
        }
        if let Some(uuid) = response["model-tag"].as_str().and_then(|tag| tag.strip_prefix("model-")) {
            entry.request.model = self.model.get_or_init(|| Some(uuid.to_owned())).as_deref().map(Into::into);
        }
        if let Some(Value::Object(params)) = &mut entry.request.params {
            params.retain(|key, _| key == "auth-tag");
        }
        if let Some(earlier) = lock(&self.login).replace(self.recorder.push(entry)) {
            self.recorder.replace(earlier, None);
        }
    }
}

#[async_trait]
impl Transport for Tap {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        if request.is_keepalive || is_watcher_stop(&request) {
            return self.inner.call(request).await;
        }
        let model = self.model.get().and_then(Option::as_deref);
        let mut entry = Entry::new(Kind::of(&request), self.socket, Asked::call(model, &request));
        let place = (entry.kind == Kind::Write).then(|| self.recorder.push(entry.clone()));
        let outcome = self.inner.call(request).await;
        match &outcome {
            Ok(reply) => {
                entry.reply =
                    request.description.and_then(|description| scrub::frame(reply, description, request.params))
            }
            // The program's own doing, which it will do again in the replay.
            Err(error) if error.kind() == TransportErrorKind::Closed => return outcome,
            Err(error) => entry.failure = Some(Failure::new(error)),
        }
        match place {
            Some(index) => self.recorder.replace(index, Some(entry)),
            None if entry.kind == Kind::Login => self.note_login(entry),
            None => drop(self.recorder.push(entry)),
        }
        outcome
    }

    fn send(&self, request: Request<'_>) {
        self.inner.send(request);
    }

    async fn close(&self) {
        self.inner.close().await;
    }

    async fn closed(&self) -> TransportError {
        self.inner.closed().await
    }

    fn provides(&self) -> Provides {
        self.inner.provides()
    }
}
