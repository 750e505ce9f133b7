//! The watchers of one socket.

use std::sync::Mutex;

use juju_api::{WatchStart, Watcher};
use tokio::sync::{SetOnce, watch};

use super::prelude::*;
use super::state::Shared;
use crate::server::Incoming;
use crate::sync::lock;

/// The part of the state that a watcher follows.
pub(super) trait Feed: Send + 'static {
    /// The response to `Next`, if there is news.
    fn poll(&mut self, state: &State) -> Result<Option<String>>;
}

#[derive(Default)]
pub(super) struct Watchers(Mutex<Table>);

#[derive(Default)]
struct Table {
    started: u64,
    running: BTreeMap<String, Arc<Running>>,
}

struct Running {
    facade: &'static str,
    /// The UUID of the model whose changes wake it, or `None` for any model's.
    model: Option<Text>,
    feed: Mutex<Box<dyn Feed>>,
    stopped: SetOnce<()>,
}

impl Watchers {
    pub fn start<W: Watcher>(&self, model: Option<&ModelTag>, first_event: W::Event, feed: impl Feed) -> WatchStart<W> {
        let mut table = lock(&self.0);
        table.started += 1;
        let id = table.started.to_string();
        let running = Running {
            facade: W::WATCHER.next.facade.name,
            model: model.map(|tag| tag.id().into()),
            feed: Mutex::new(Box::new(feed)),
            stopped: SetOnce::new(),
        };
        table.running.insert(id.clone(), Arc::new(running));
        WatchStart::new(id, first_event)
    }

    pub async fn serve(&self, shared: &Shared, call: &Incoming) -> Result<String> {
        let id = call.watcher.as_deref().unwrap_or_default();
        let running = lock(&self.0).running.get(id).filter(|running| running.facade == call.facade).cloned();
        let running = running.ok_or_else(|| refusal(ErrorCode::NotFound, "unknown watcher id"))?;
        match call.method.as_str() {
            "Next" => tokio::select! {
                biased;
                _ = running.stopped.wait() => Err(running.stop_error()),
                news = running.next(shared) => news,
            },
            "Stop" => {
                lock(&self.0).running.remove(id);
                let _ = running.stopped.set(());
                Ok("{}".to_owned())
            }
            _ => Err(unmodelled(format_args!("{call:?}"))),
        }
    }
}

impl Running {
    async fn next(&self, shared: &Shared) -> Result<String> {
        match &self.model {
            Some(uuid) => {
                let changes = shared.lock().model(uuid).map(|model| model.revision.subscribe());
                // A model that has gone still has its removal to report.
                self.wait(shared, changes.unwrap_or_else(|_| watch::channel(0).1)).await
            }
            None => {
                let changes = shared.lock().changed.subscribe();
                self.wait(shared, changes).await
            }
        }
    }

    async fn wait<T>(&self, shared: &Shared, mut changes: watch::Receiver<T>) -> Result<String> {
        let mut is_open = true;
        loop {
            if let Some(news) = self.poll(shared)? {
                return Ok(news);
            }
            ensure(is_open, || self.stop_error())?;
            is_open = changes.changed().await.is_ok();
        }
    }

    fn poll(&self, shared: &Shared) -> Result<Option<String>> {
        lock(&self.feed).poll(&shared.lock())
    }

    fn stop_error(&self) -> Error {
        match self.facade {
            "AllWatcher" | "AllModelWatcher" => failure("watcher was stopped"),
            _ => refusal(ErrorCode::Stopped, "watcher has been stopped"),
        }
    }
}
