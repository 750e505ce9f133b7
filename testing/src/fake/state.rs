//! All that the controller knows, behind one lock.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};

use tokio::sync::watch;

use super::Release;
use super::charm::Charmhub;
use super::prelude::*;
use super::timeline::Timeline;
use super::topics::clouds::{self, Cloud};
use super::topics::users::{self, ADMIN, User};
use crate::sync::lock;

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub release: Release,
    pub step: Duration,
    pub plays_agents: bool,
    pub on_kubernetes: bool,
    pub is_jaas: bool,
    /// Where Charmhub is served on loopback, or 0 if the fake has no sockets.
    pub charmhub_port: u16,
}

pub(super) struct State {
    pub settings: Settings,
    pub timeline: Timeline,
    pub tag: ControllerTag,
    pub controller_model: Text,
    /// The cloud that the controller is on.
    pub home: CloudTag,
    pub users: BTreeMap<UserTag, User>,
    pub clouds: BTreeMap<CloudTag, Cloud>,
    pub credentials: BTreeMap<CloudCredentialTag, CloudCredential>,
    /// By UUID, which is also the order of their making.
    pub models: BTreeMap<Text, Model>,
    pub charmhub: Charmhub,
    /// Wakes those who watch every model.
    pub changed: watch::Sender<()>,
}

impl State {
    fn new(settings: Settings, timeline: Timeline) -> Result<Self> {
        let (home, cloud) = clouds::initial(settings.on_kubernetes)?;
        let mut state = Self {
            settings,
            tag: ControllerTag::new(new_uuid())?,
            controller_model: Text::default(),
            users: users::initial(timeline.now())?,
            clouds: [(home.clone(), cloud)].into(),
            home,
            credentials: BTreeMap::new(),
            models: BTreeMap::new(),
            charmhub: Charmhub::stocked()?,
            changed: watch::Sender::default(),
            timeline,
        };
        state.controller_model = state.add_admin_model("controller")?.id().into();
        Ok(state)
    }

    pub fn model(&self, uuid: &str) -> Result<&Model> {
        self.models.get(uuid).ok_or_else(|| not_found("model", uuid))
    }

    /// The only way to change a model, since it wakes the watchers.
    pub fn model_mut(&mut self, uuid: &str) -> Result<&mut Model> {
        let model = self.models.get_mut(uuid).ok_or_else(|| not_found("model", uuid))?;
        model.revision.send_modify(|revision| *revision += 1);
        self.changed.send_replace(());
        Ok(model)
    }

    /// By UUID or `[owner/]name`.
    pub fn find_model(&self, reference: &str) -> Result<&Model> {
        let (owner, name) = reference.split_once('/').unwrap_or((ADMIN, reference));
        let by_name = || self.models.values().find(|model| model.name == name && model.owner.id() == owner);
        self.models.get(reference).or_else(by_name).ok_or_else(|| not_found("model", reference))
    }
}

/// Unique in this process, and ascending.
pub(super) fn new_uuid() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(1);
    format!("{:08x}-fa4e-4000-8000-{:012x}", COUNT.fetch_add(1, Ordering::Relaxed), std::process::id())
}

#[derive(Clone)]
pub(super) struct Shared {
    state: Arc<Mutex<State>>,
    timeline: Timeline,
}

impl Shared {
    pub fn new(settings: Settings, manual_clock: bool) -> Self {
        let timeline = Timeline::new(manual_clock);
        let state = State::new(settings, timeline.clone()).expect("the built-in names are valid");
        Self { state: Arc::new(Mutex::new(state)), timeline }
    }

    /// Returns the state as of now: whatever was due has happened.
    pub fn lock(&self) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        while let Some(event) = self.timeline.take_due() {
            event(&mut state);
        }
        state
    }

    pub fn advance(&self, time: Duration) {
        self.timeline.skip(time);
        drop(self.lock());
    }

    /// Runs events on time for the sake of watchers, who make no call that would.
    pub async fn keep_time(self) {
        loop {
            self.timeline.wait().await;
            drop(self.lock());
        }
    }
}
