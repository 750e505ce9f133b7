//! A connector that answers from a recording.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use juju_api::transport::managed::Provides;
use juju_api::transport::{
    Connector, HttpRequest, HttpResponse, MessageStream, Reply, Request, Socket, Target, Transport, TransportError,
    TransportErrorKind, async_trait,
};
use juju_api::{Config, Error, ErrorKind, Result};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use super::entry::{Asked, Entry, Kind};
use super::file;
use super::tape::{self, Choice, Tape};
use crate::double::{self, Closing};
use crate::sync::lock;

/// How long an early read waits for another task to make the write that came before it.
const PATIENCE: Duration = Duration::from_secs(10);

/// Stands in for a controller by answering from a file that a [`Recorder`](super::Recorder) saved.
///
/// It opens no socket and takes any credentials. Clones share their place in the recording.
#[derive(Clone)]
pub struct Replay(Arc<Player>);

struct Player {
    name: String,
    tape: Mutex<Tape>,
    moved: Notify,
}

impl Replay {
    /// Reads a recording, of this or any earlier version of the format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let tape = Mutex::new(Tape::new(file::read(path.as_ref())?));
        Ok(Self(Arc::new(Player { name: path.as_ref().display().to_string(), tape, moved: Notify::new() })))
    }

    /// Lets the parameters differ under this wire key, at any depth. This suits a random name or a time.
    pub fn ignore(&self, key: impl Into<String>) -> &Self {
        lock(&self.0.tape).ignored.push(key.into());
        self
    }

    /// A configuration that reaches this replay. If the recorded program began at a model, choose that model on it.
    pub fn config(&self) -> Config {
        double::config(self.clone())
    }

    /// Fails if the program diverged, even where it ignored the error, or left out a call that was recorded.
    pub fn verify(&self) -> Result<()> {
        let tape = lock(&self.0.tape);
        let fault = tape.divergence.clone().or_else(|| {
            let left_out = tape.left_out();
            (!left_out.is_empty()).then(|| format!("these calls were never made:{}", tape::list(left_out)))
        });
        fault.map_or(Ok(()), |fault| Err(Error::new(ErrorKind::Other, self.0.describe(&fault))))
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Replay").field(&self.0.name).finish()
    }
}

impl Player {
    async fn play(&self, kind: Kind, asked: &Asked, sockets: &BTreeSet<u32>) -> Result<Entry, TransportError> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let moved = self.moved.notified();
            let choice = {
                let mut tape = lock(&self.tape);
                match tape.choose(&kind, asked, sockets) {
                    Choice::Entry(index) => Ok(tape.take(index)),
                    other => Err(other),
                }
            };
            match choice {
                Ok(entry) => {
                    self.moved.notify_waiters();
                    return entry.failure.as_ref().map(|failure| failure.to_error()).map_or(Ok(entry), Err);
                }
                Err(Choice::Diverged(fault)) => return Err(self.diverge(fault)),
                Err(Choice::Later(fault)) => timeout_at(deadline, moved).await.map_err(|_| self.diverge(fault))?,
                Err(_) => moved.await,
            }
        }
    }

    /// Also ends the waits of watchers, which would otherwise hide the fault behind a hang.
    fn diverge(&self, fault: String) -> TransportError {
        let error = double::mistake(self.describe(&fault));
        lock(&self.tape).divergence.get_or_insert(fault);
        self.moved.notify_waiters();
        error
    }

    /// A client opens a quiet log again to see whether it is alive, and a replay may stay quiet for longer.
    fn is_reopening_of_quiet_log(&self, request: &HttpRequest, asked: &Asked) -> bool {
        let tape = lock(&self.tape);
        request.query().iter().any(|(key, _)| key == "replay")
            && tape.divergence.is_none()
            && tape.has_quiet_stream(asked)
            && matches!(tape.choose(&Kind::Write, asked, &BTreeSet::new()), Choice::Diverged(_))
    }

    fn unanswered(&self, asked: &Asked) -> TransportError {
        self.diverge(format!(
            "{asked} has no recorded answer: it was cancelled, or was a raw call or a download, which may hold secrets"
        ))
    }

    fn describe(&self, fault: &str) -> String {
        format!("the replay of {} diverged: {fault}", self.name)
    }
}

#[async_trait]
impl Connector for Replay {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        let (player, model) = (self.0.clone(), model.map(str::to_owned));
        Ok(double::socket(
            ReplaySocket { player, model, recorded: Mutex::default(), closing: Closing::default() },
            target,
        ))
    }

    async fn http(&self, _: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        // Reading the body reports progress, and fails if its file is missing, as sending it would.
        request.body.to_vec().await?;
        let asked = Asked::http(request);
        let http = self.0.play(Kind::Write, &asked, &BTreeSet::new()).await?.http;
        let response = http.and_then(|http| {
            let response = HttpResponse::new(http.status.try_into().ok()?, http.body?.as_str());
            Some(
                http.headers.iter().fold(response, |all, (name, value)| all.with_header(name.as_str(), value.as_str())),
            )
        });
        response.ok_or_else(|| self.0.unanswered(&asked))
    }

    async fn stream(&self, _: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        let asked = Asked::http(request);
        if self.0.is_reopening_of_quiet_log(request, &asked) {
            return Ok(Box::pin(stream::iter([Ok("{}".to_owned())]).chain(stream::pending())));
        }
        let socket = self.0.play(Kind::Write, &asked, &BTreeSet::new()).await?.socket;
        Ok(Box::pin(stream::unfold(Some((self.0.clone(), asked)), move |state| async move {
            let (player, asked) = state?;
            match player.play(Kind::Event, &asked, &[socket].into()).await {
                Ok(entry) => Some((Ok(entry.message?.to_string()), Some((player, asked)))),
                // Only the one message is lost.
                Err(error) if error.kind() == TransportErrorKind::TooLarge => Some((Err(error), Some((player, asked)))),
                Err(error) => Some((Err(error), None)),
            }
        })))
    }

    fn provides(&self) -> Provides {
        Provides::TimeoutsAndKeepalive
    }
}

struct ReplaySocket {
    player: Arc<Player>,
    model: Option<String>,
    /// The recorded sockets that this one has stood for.
    recorded: Mutex<BTreeSet<u32>>,
    closing: Closing,
}

impl ReplaySocket {
    async fn answer(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        if request.is_keepalive || double::is_watcher_stop(&request) {
            return Ok(double::empty_reply());
        }
        let asked = Asked::call(self.model.as_deref(), &request);
        let sockets = lock(&self.recorded).clone();
        let is_recorded =
            || matches!(lock(&self.player.tape).choose(&Kind::of(&request), &asked, &sockets), Choice::Entry(_));
        if request.is_optional && !is_recorded() {
            return Ok(double::not_implemented());
        }
        let entry = self.player.play(Kind::of(&request), &asked, &sockets).await?;
        if entry.kind == Kind::Write {
            lock(&self.recorded).insert(entry.socket);
        }
        let reply = entry.reply.ok_or_else(|| self.player.unanswered(&asked))?;
        Ok(Reply::from_frame(reply.to_string()))
    }
}

#[async_trait]
impl Transport for ReplaySocket {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        self.closing.guard(self.answer(request)).await
    }

    async fn close(&self) {
        self.closing.close();
    }

    async fn closed(&self) -> TransportError {
        self.closing.closed().await
    }

    fn provides(&self) -> Provides {
        Provides::TimeoutsAndKeepalive
    }
}
