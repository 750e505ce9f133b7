//! This library, through its public API with every default on. `RACE_RUNTIME` says where its calls are made.

mod beside;

use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures_util::future::try_join_all;
use juju_api::facades::AllWatcher;
use juju_api::types::{DeltaEntity, Status, StatusParams};
use juju_api::{Changes, Config, Connection, Credentials, LiveModel, Model, Wait, Watch};
use race::{IN_FLIGHT, Job, mark, payloads};
use tokio::runtime::Builder;

fn main() -> Result<()> {
    let choice = std::env::var("RACE_RUNTIME").unwrap_or_default();
    // The other is what `#[tokio::main]` builds.
    let mut runtime =
        if choice == "current-thread" { Builder::new_current_thread() } else { Builder::new_multi_thread() };
    let (runtime, work) = (runtime.enable_all().build()?, run(Job::from_args()?));
    // The thread of `main` is not one of the runtime's workers, so each call there crosses threads twice.
    if choice == "main" { runtime.block_on(work) } else { runtime.block_on(runtime.spawn(work))? }
}

async fn run(job: Job) -> Result<()> {
    let config = Config::new([&job.address])
        .ca_cert(&job.ca_cert)
        .model_uuid(&job.model)
        .credentials(Credentials::password("admin", "password"));
    let connection = Connection::connect(config.clone()).await?;
    mark(pings(connection.clone(), 1).await?)?;
    let mut runner = Runner { config, connection, watcher: None, changes: None, others: Vec::new() };
    for calls in [job.warm_up, job.calls] {
        mark(runner.work(&job.workload, calls).await?)?;
    }
    Ok(())
}

/// What lasts from the warm-up to the measured calls.
struct Runner {
    config: Config,
    connection: Connection,
    watcher: Option<AllWatcher>,
    changes: Option<Changes>,
    others: Vec<Connection>,
}

impl Runner {
    async fn work(&mut self, workload: &str, calls: u64) -> Result<u64> {
        let connection = &self.connection;
        match workload {
            "ping" => return pings(connection.clone(), calls).await,
            "pipeline" => {
                let callers = (0..IN_FLIGHT).map(|_| tokio::spawn(pings(connection.clone(), calls / IN_FLIGHT)));
                return try_join_all(callers).await?.into_iter().sum();
            }
            _ => {}
        }
        let mut total = 0;
        for _ in 0..calls {
            total += match workload {
                "status" => active_in_status(&self.connection).await?,
                "deltas" => self.active_in_deltas().await?,
                "live" => self.live().await?.snapshot().units().count() as u64,
                "follow" => self.follow_a_batch().await?,
                "wait" => self.wait_one_round().await?,
                "idle" => self.open_another().await.map(|_| 1)?,
                "used" => active_in_status(&self.open_another().await?).await?,
                "beside" => beside::slowest_ping(self.config.clone()).await?,
                other => bail!("unknown workload {other}"),
            };
        }
        Ok(total)
    }

    async fn active_in_deltas(&mut self) -> Result<u64> {
        let watcher = match &mut self.watcher {
            Some(watcher) => watcher,
            none => none.insert(self.connection.client()?.watch_all().await?),
        };
        let deltas = watcher.try_next().await?.unwrap_or_default();
        let active = deltas.iter().filter(
            |delta| matches!(&delta.entity, DeltaEntity::Unit(unit) if unit.workload_status.current == Status::Active),
        );
        Ok(active.count() as u64)
    }

    async fn live(&mut self) -> Result<LiveModel> {
        Ok(Model::new(self.connection.clone())?.watch(Watch::new()).await?)
    }

    /// Reads as many changes as one reply has deltas, which takes at least one reply.
    async fn follow_a_batch(&mut self) -> Result<u64> {
        let changes = match self.changes.take() {
            Some(changes) => changes,
            None => self.live().await?.changes(),
        };
        let changes = self.changes.insert(changes);
        for _ in 0..payloads::BATCH {
            changes.try_next().await?.context("the changes ended")?;
        }
        Ok(1)
    }

    async fn wait_one_round(&mut self) -> Result<u64> {
        let model = Model::new(self.connection.clone())?;
        Ok(model.wait(Wait::all_active().quiet_for(Duration::ZERO)).await?.units().count() as u64)
    }

    async fn open_another(&mut self) -> Result<Connection> {
        let Some(model) = self.connection.model_tag() else { bail!("not connected to a model") };
        let other = self.connection.open_model(model).await?;
        self.others.push(other.clone());
        Ok(other)
    }
}

async fn pings(connection: Connection, calls: u64) -> Result<u64> {
    let pinger = connection.pinger()?;
    for _ in 0..calls {
        pinger.ping().await?;
    }
    Ok(calls)
}

async fn active_in_status(connection: &Connection) -> Result<u64> {
    let status = connection.client()?.full_status(&StatusParams::default()).await?;
    let units = status.applications.values().flat_map(|application| application.units.values());
    Ok(units.filter(|unit| unit.workload_status.status == Status::Active).count() as u64)
}
