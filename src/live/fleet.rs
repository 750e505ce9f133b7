//! Lists a controller's models, and runs a feed for each.
//!
//! Every model has a connection of its own. The watcher of all models is for superusers only, and Juju 4 lacks it.

use std::collections::HashMap;
use std::convert::Infallible;
use std::future::ready;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use futures_util::StreamExt;
use juju_api_transport::rt::{AbortOnDrop, Instant, sleep};
use tokio::sync::{Semaphore, watch};

use super::controller::Member;
use super::feed::{Feed, loss_of, unless_overdue};
use super::rate_limiter::RateLimiter;
use super::stream::{Publisher, Subscription};
use super::{ControllerSnapshot, LiveController, ModelSnapshot, Watch, WatchedModel};
use crate::connection::Connection;
use crate::controller::Controller;
use crate::error::invalid;
use crate::names::owner_of;
use crate::retry::{Breaks, Poll, poll_after, retry_listing};
use crate::tags::ModelTag;
use crate::{Error, ErrorKind, Result};

const DEFAULT_POLL: Duration = Duration::from_secs(10);
const DEFAULT_CONCURRENCY: usize = 8;

impl Controller {
    /// Follows every model that the user can see, in the background. It needs no special access.
    ///
    /// This returns once the models are listed. Each model is stale until it has been read for the first time.
    ///
    /// # Errors
    ///
    /// Fails if the models cannot be listed. Later failures mark a snapshot as stale.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Watch;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let live = controller.watch(Watch::new()).await?;
    /// for (name, snapshot) in live.snapshot().models() {
    ///     println!("{name}: {} units", snapshot.units().count());
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn watch(&self, watch: Watch) -> Result<LiveController> {
        watch.check()?;
        let mut fleet = Fleet {
            controller: self.connection().clone(),
            poll: watch.poll.unwrap_or(DEFAULT_POLL),
            always_polls: watch.always_polls,
            limiter: Arc::new(RateLimiter::new(watch.concurrency.unwrap_or(DEFAULT_CONCURRENCY))),
            sockets: watch.max_connections.map_or_else(shared_sockets, sockets),
            breaks: Breaks::default(),
            feeds: HashMap::new(),
            publisher: Publisher::new(ControllerSnapshot::default()),
        };
        fleet.admit(retry_listing(|| list(self.connection())).await?);
        Ok(LiveController(Subscription::new(fleet.publisher.0.subscribe(), async move {
            let error = fleet.run().await;
            fleet.publisher.end(error);
        })))
    }
}

struct Fleet {
    controller: Connection,
    poll: Duration,
    always_polls: bool,
    limiter: Arc<RateLimiter>,
    /// A permit for each model that may keep its connection open.
    sockets: Arc<Semaphore>,
    breaks: Breaks,
    /// Each model's task, which ends when it is dropped.
    feeds: HashMap<Arc<WatchedModel>, AbortOnDrop>,
    publisher: Publisher<ControllerSnapshot>,
}

impl Fleet {
    /// Lists the models repeatedly until that cannot succeed, and returns the reason.
    async fn run(&mut self) -> Error {
        let controller = self.controller.clone();
        loop {
            let synced = Instant::now();
            let Err(error) = tokio::select! {
                error = loss_of(&controller) => Err(error),
                ended = self.keep_up() => ended,
            };
            self.breaks.worked_since(synced);
            match poll_after(error, &controller, self).await {
                Ok(listed) => self.admit(listed),
                Err(error) => return error,
            }
        }
    }

    async fn keep_up(&mut self) -> Result<Infallible> {
        loop {
            sleep(self.poll).await;
            self.admit(self.list().await?);
        }
    }

    async fn list(&self) -> Result<Vec<WatchedModel>> {
        unless_overdue(list(&self.controller), |error| self.fail(error)).await
    }

    fn fail(&self, error: Error) {
        self.publisher.0.send_modify(|state| state.health.fail(error));
    }

    /// Stops the feeds of the models that have left, and starts those of the ones that have joined.
    fn admit(&mut self, listed: Vec<WatchedModel>) {
        let mut leavers = std::mem::take(&mut self.feeds);
        let mut joiners = Vec::new();
        for model in listed {
            match leavers.remove_entry(&model) {
                Some((model, feed)) => drop(self.feeds.insert(model, feed)),
                None if self.feeds.contains_key(&model) => {}
                None => joiners.push(Arc::new(model)),
            }
        }
        self.publisher.0.send_modify(|state| {
            for model in leavers.keys() {
                state.members.remove(model.tag.id());
            }
            for model in &joiners {
                let member = Member { model: model.clone(), snapshot: ModelSnapshot::default() };
                state.members.insert(model.tag.id().into(), member);
            }
            state.health.is_fresh = true;
        });
        for model in joiners {
            let (states, member) = (self.publisher.0.clone(), model.clone());
            let feed = Feed {
                snapshot: ModelSnapshot::default(),
                publish: Box::new(move |snapshot| publish(&states, &member, snapshot)),
                poll: self.poll,
                always_polls: self.always_polls,
                limiter: Some(self.limiter.clone()),
                handover: Default::default(),
            };
            let task =
                run_model(feed, self.controller.clone(), model.tag.clone(), self.limiter.clone(), self.sockets.clone());
            self.feeds.insert(model, AbortOnDrop::spawn(task));
        }
    }
}

impl Poll for Fleet {
    type Output = Vec<WatchedModel>;

    async fn read(&mut self) -> Result<Option<Vec<WatchedModel>>> {
        self.list().await.map(Some)
    }

    fn failed(&mut self, error: Error) {
        self.fail(error);
    }

    fn pause(&mut self, _reads: u32) -> Duration {
        self.breaks.next_pause()
    }
}

async fn list(controller: &Connection) -> Result<Vec<WatchedModel>> {
    let user = controller.user().ok_or_else(|| invalid("only a user can list models, and this login is an agent's"))?;
    let listed = controller.model_manager()?.list_models(user).await?;
    let watched = listed.into_iter().map(|item| item.model).filter_map(|model| {
        let owner = owner_of(&model.qualifier, &model.owner_tag).into();
        Some(WatchedModel { tag: ModelTag::new(&model.uuid).ok()?, owner, name: model.name })
    });
    Ok(watched.collect())
}

/// A feed that is being stopped may publish once more, which must not bring its model back.
fn publish(states: &watch::Sender<ControllerSnapshot>, model: &Arc<WatchedModel>, snapshot: &ModelSnapshot) {
    states.send_if_modified(|state| {
        let is_member = state.members.get(model.tag.id()).is_some_and(|member| Arc::ptr_eq(&member.model, model));
        let is_wanted = is_member && !state.health.has_ended;
        if is_wanted {
            state.members.insert(model.tag.id().into(), Member { model: model.clone(), snapshot: snapshot.clone() });
        }
        is_wanted
    });
}

/// Follows one model until it leaves. Its connections never reconnect by themselves, so each login is rate limited.
async fn run_model(
    mut feed: Feed,
    controller: Connection,
    tag: ModelTag,
    limiter: Arc<RateLimiter>,
    sockets: Arc<Semaphore>,
) {
    let (mut breaks, always_polls) = (Breaks::default(), feed.always_polls);
    let mut socket = None;
    loop {
        // While the controller is away, its own connection is the only one to dial.
        controller.states().filter(|state| ready(state.is_connected())).next().await;
        if socket.is_none() {
            socket = sockets.try_acquire().ok();
            // A watcher is of no use to a model that may not keep its connection.
            feed.always_polls = always_polls || socket.is_none();
        }
        let open = async {
            let connection = controller.open_model_once(&tag).await?;
            let source = feed.sync(&connection).await?;
            if socket.is_none() {
                connection.close().await;
            }
            Ok::<_, Error>((connection, source))
        };
        // Boxed, or an idle feed would hold the memory for a whole login.
        match Box::pin(limiter.run(open)).await {
            Ok(_) if socket.is_none() => {
                breaks = Breaks::default();
                sleep(feed.poll).await;
                continue;
            }
            Ok((connection, source)) => {
                let synced = Instant::now();
                let error = feed.follow(&connection, source).await;
                breaks.worked_since(synced);
                feed.fail(error);
            }
            // Another attempt would only download as much again.
            Err(error) if error.kind() == ErrorKind::TooLarge => return feed.fail(error),
            Err(error) => feed.fail(error),
        }
        sleep(breaks.next_pause()).await;
    }
}

/// The connections that all watches together may keep open: 40% of the process's limit on open files.
fn shared_sockets() -> Arc<Semaphore> {
    static SOCKETS: LazyLock<Arc<Semaphore>> = LazyLock::new(|| sockets(open_file_limit() / 5 * 2));
    SOCKETS.clone()
}

fn sockets(count: usize) -> Arc<Semaphore> {
    Arc::new(Semaphore::new(count.min(Semaphore::MAX_PERMITS)))
}

fn open_file_limit() -> usize {
    #[cfg(unix)]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::Nofile).current {
        return limit.try_into().unwrap_or(usize::MAX);
    }
    usize::MAX
}
