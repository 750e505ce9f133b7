//! A controller that keeps state.
//!
//! `session` logs sockets in and hands their calls to `routes`. Each module in `topics` holds one
//! part of the state and the methods that serve it. `agents` plays what Juju's agents would do,
//! on the `timeline`.

mod agents;
mod charm;
mod controls;
mod fields;
mod http;
mod jaas;
mod model;
mod refusal;
mod release;
mod routes;
mod session;
mod state;
mod store;
mod timeline;
mod topics;
mod watchers;
mod yaml;

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;
use std::{fmt, io};

use juju_api::charmhub::Charmhub;
use juju_api::{Config, Credentials, Result};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use self::charm::Catalog;
pub use self::charm::FakeCharm;
pub use self::controls::FakeModel;
pub use self::release::Release;
use self::state::{Settings, Shared};
pub use self::topics::logs::LogLine;
pub use self::topics::scripts::ActionScript;
use self::topics::users::{ADMIN, ADMIN_PASSWORD};
use crate::server::{Server, ServerBuilder};

/// What the modules here need.
mod prelude {
    pub(super) use std::collections::BTreeMap;
    pub(super) use std::sync::Arc;
    pub(super) use std::time::Duration;

    pub(super) use juju_api::tags::*;
    pub(super) use juju_api::types::*;
    pub(super) use juju_api::{Error, Result, facades as api};
    pub(super) use serde_json::json;

    pub(super) use super::FakeCharm;
    pub(super) use super::model::Model;
    pub(super) use super::refusal::*;
    pub(super) use super::routes::{Call, Routes, each};
    pub(super) use super::state::State;

    /// Collects into a [`Map`] whose type the compiler can tell.
    pub(super) fn map<V>(entries: impl IntoIterator<Item = (impl Into<Text>, V)>) -> Map<V> {
        entries.into_iter().collect()
    }
}

/// A Juju controller for tests, with users, clouds, models and units that go through their statuses.
///
/// It starts with the superuser `admin`, the cloud `localhost`, the model `controller`
/// and a few charms on its own Charmhub. What it does not model is refused as
/// `not implemented`. Dropping it stops it.
pub struct FakeController {
    shared: Shared,
    server: Server,
    tasks: JoinSet<()>,
}

impl FakeController {
    /// The password of the user `admin`, for a client that logs in by itself.
    pub const PASSWORD: &str = ADMIN_PASSWORD;

    /// A Juju 3.6 with no socket, which also suits tokio's paused clock.
    ///
    /// # Panics
    /// Outside a tokio runtime.
    pub fn in_memory() -> Self {
        Self::builder().in_memory()
    }

    /// A Juju 3.6 that serves TLS and WebSocket on a free loopback port.
    pub async fn start() -> io::Result<Self> {
        Self::builder().start().await
    }

    /// Starts describing a controller with other settings.
    pub fn builder() -> FakeControllerBuilder {
        let settings = Settings {
            release: Release::Juju3_6,
            step: Duration::from_millis(100),
            plays_agents: true,
            on_kubernetes: false,
            is_jaas: false,
            charmhub_port: 0,
        };
        FakeControllerBuilder { settings, server: Server::builder(), manual_clock: false }
    }

    /// A configuration that logs in to the controller as `admin`.
    pub fn config(&self) -> Config {
        self.server.config().credentials(match self.shared.lock().settings.is_jaas {
            true => Credentials::client_credentials(ADMIN, ADMIN_PASSWORD),
            false => Credentials::password(ADMIN, ADMIN_PASSWORD),
        })
    }

    /// Returns the server, which has the addresses, the nodes and the faults.
    pub fn server(&self) -> &Server {
        &self.server
    }

    /// Adds a model that `admin` owns, on the controller's own cloud.
    pub fn add_model(&self, name: &str) -> Result<FakeModel> {
        let tag = self.shared.lock().add_admin_model(name)?;
        Ok(FakeModel::new(self.shared.clone(), tag, self.config()))
    }

    /// Returns the controls of the model with this UUID or `[owner/]name`. The owner defaults to `admin`.
    pub fn model(&self, model: &str) -> Result<FakeModel> {
        let tag = self.shared.lock().find_model(model)?.tag.clone();
        Ok(FakeModel::new(self.shared.clone(), tag, self.config()))
    }

    /// Puts a charm on this controller's Charmhub, as the newest revision in its channels.
    pub fn publish(&self, charm: FakeCharm) -> Result<()> {
        self.shared.lock().charmhub.publish(charm)
    }

    /// Returns a client of this controller's Charmhub. It finds and describes charms, and has no archives to download.
    pub fn charmhub(&self) -> Charmhub {
        Charmhub::at("https://localhost").connector(Catalog(self.shared.clone()))
    }

    /// Moves the controller's clock forward, and does all that falls due meanwhile.
    pub fn advance(&self, time: Duration) {
        self.shared.advance(time);
    }

    /// Drops every socket and refuses new ones for this long, on tokio's clock. The state survives.
    ///
    /// Afterwards, or when this is cancelled, every node is [restored](Server::restore).
    pub async fn restart(&self, downtime: Duration) {
        struct Down<'a>(&'a Server);
        impl Drop for Down<'_> {
            fn drop(&mut self) {
                self.0.restore();
            }
        }
        self.server.refuse();
        let _down = Down(&self.server);
        tokio::time::sleep(downtime).await;
    }

    /// Writes the files by which Juju's CLI and other clients find this controller, under the name `fake`.
    ///
    /// The newest model becomes the current one. A store that this function did not write, or that has
    /// gained another controller since, is left alone with [`io::ErrorKind::AlreadyExists`].
    /// A controller in memory has no address to write, and gives [`io::ErrorKind::InvalidInput`].
    /// So does one that poses as JAAS.
    pub fn write_store(&self, directory: impl AsRef<Path>) -> io::Result<()> {
        if self.shared.lock().settings.is_jaas {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "a store cannot hold JAAS's service account"));
        }
        store::write(directory.as_ref(), &self.shared.lock(), &self.server)
    }
}

impl fmt::Debug for FakeController {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FakeController").field("server", &self.server).finish_non_exhaustive()
    }
}

/// The settings of a [`FakeController`].
#[derive(Clone, Debug)]
#[must_use]
pub struct FakeControllerBuilder {
    settings: Settings,
    server: ServerBuilder,
    manual_clock: bool,
}

impl FakeControllerBuilder {
    /// Behaves as this release. The default is Juju 3.6.
    pub fn release(mut self, release: Release) -> Self {
        self.settings.release = release;
        self
    }

    /// Its cloud is the Kubernetes cluster `microk8s`, and not the machines of `localhost`.
    pub fn kubernetes(mut self) -> Self {
        self.settings.on_kubernetes = true;
        self
    }

    /// Poses as JAAS, whose models are on a controller of the chosen [`release`](Self::release) and whose oldest
    /// controller is a Juju 3.6.
    ///
    /// Only the service account `admin` can log in, and users cannot be managed.
    pub fn jaas(mut self) -> Self {
        self.settings.is_jaas = true;
        self
    }

    /// Serves on this many nodes, which share the state and can fail alone.
    pub fn nodes(mut self, count: usize) -> Self {
        self.server = self.server.nodes(count);
        self
    }

    /// Has the first node listen at this loopback address.
    pub fn listen(mut self, address: SocketAddr) -> Self {
        self.server = self.server.listen(address);
        self
    }

    /// Sets how long a machine takes to start, a hook to run or a removal to finish. The default is 100 ms.
    pub fn step(mut self, step: Duration) -> Self {
        self.settings.step = step;
        self
    }

    /// Time passes only in [`FakeController::advance`]. By default it also follows tokio's clock.
    pub fn manual_clock(mut self) -> Self {
        self.manual_clock = true;
        self
    }

    /// No machine starts and no hook runs: the test plays the agents through [`FakeModel`].
    ///
    /// Removals still finish, and scripted actions still run.
    pub fn manual_agents(mut self) -> Self {
        self.settings.plays_agents = false;
        self
    }

    /// Serves with no socket.
    ///
    /// # Panics
    /// Outside a tokio runtime.
    pub fn in_memory(self) -> FakeController {
        let shared = Shared::new(self.settings, self.manual_clock);
        running(self.server.in_memory(shared.clone()), shared)
    }

    /// Serves TLS and WebSocket on loopback.
    pub async fn start(mut self) -> io::Result<FakeController> {
        let charmhub = TcpListener::bind("127.0.0.1:0").await?;
        self.settings.charmhub_port = charmhub.local_addr()?.port();
        let shared = Shared::new(self.settings, self.manual_clock);
        let mut fake = running(self.server.start(shared.clone()).await?, shared.clone());
        fake.tasks.spawn(Catalog(shared).serve(charmhub));
        Ok(fake)
    }
}

fn running(server: Server, shared: Shared) -> FakeController {
    FakeController { tasks: JoinSet::from_iter([shared.clone().keep_time()]), shared, server }
}
