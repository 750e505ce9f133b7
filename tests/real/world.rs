//! A real server, as the tests in `tests/operations/shared` see it.

use juju_api::model::storage::Pool;
use juju_api::{Config, Model};

pub use crate::agent::Agent;
use crate::server::{Release, server};
use crate::support::admin_config;

/// Makes a test of each `async fn(&World)`. `cargo xtask interop` runs it on each server.
macro_rules! in_every_world {
    ($($test:ident),* $(,)?) => {
        mod on_juju {
            $(#[tokio::test] async fn $test() { super::$test(&crate::world::World).await })*
        }
    };
}

pub struct World;

impl World {
    /// Logs in to the controller as the superuser `admin`.
    pub fn config(&self) -> Config {
        admin_config()
    }

    pub fn admin_password(&self) -> &str {
        &server().admin_password
    }

    /// Makes a configuration from elsewhere reach this controller.
    pub fn dialling(&self, config: Config) -> Config {
        config
    }

    /// 2, 3 or 4.
    pub fn major(&self) -> u32 {
        match server().release {
            Release::Juju2 => 2,
            Release::Juju3 => 3,
            Release::Juju4 => 4,
        }
    }

    /// Starts a unit's machine, and gives what plays the unit's agent.
    pub async fn agent(&self, model: &Model, unit: &str) -> Agent {
        Agent::start(model, unit).await
    }

    /// A provider of storage that outlives machines.
    pub fn storage_provider(&self) -> &'static str {
        "modelscoped"
    }

    /// Adds a pool of storage that outlives machines, and gives its name.
    pub async fn add_pool(&self, model: &Model) -> &'static str {
        model.add_storage_pool(Pool::new("cloud", self.storage_provider())).await.unwrap();
        "cloud"
    }

    /// Adds a record to a model's debug-log. `entity` is a tag, and `level` is such as `INFO`.
    pub fn log(&self, model: &Model, entity: &str, module: &str, level: &str, message: &str) {
        server().log(model.tag().id(), entity, module, level, message);
    }
}
