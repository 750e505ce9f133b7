//! Whole jobs in the lab, beside the CLI, jubilant and python-libjuju. It fails unless this library is first in each.
//!
//! `jobs PYTHON` prints the table. `jobs JOB CHARM MODEL...` is this library's own turn.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../../../tests/operations/shared/support/charm.rs"]
mod charm;
mod clients;
mod proxy;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use juju_api::model::history::History;
use juju_api::types::Status;
use juju_api::{Controller, Model, Wait};

use self::charm::TestCharm;
use self::clients::{CLIENTS, Clients, UNITS};
use self::proxy::Proxy;

const MODELS: usize = 50;
const LEAD_OVER_THE_CLI: f64 = 10.0;
/// A client that takes longer over one job is stopped.
const LIMIT: Duration = Duration::from_secs(60);
const DISPATCH: &str = "#!/bin/sh\n[ \"$JUJU_HOOK_NAME\" != start ] || status-set active\n";
const STATUS: &str = "The status of 50 models";

/// Each client's seconds and round trips, by job and by the link's round trip in milliseconds.
type Table = BTreeMap<(&'static str, u64), Vec<(f64, Option<u64>)>>;

#[tokio::main]
async fn main() -> Result<()> {
    match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [python] => report(&measure(python.into()).await?),
        [job, charm, models @ ..] => clients::ours(job, charm.as_ref(), models).await,
        [] => bail!("run this with `cargo xtask bench jobs`"),
    }
}

async fn measure(python: PathBuf) -> Result<Table> {
    let clients = Clients { python, charm: env::temp_dir().join("job.charm") };
    fs::write(&clients.charm, TestCharm::new("job").file("dispatch", DISPATCH).bytes())?;
    let (controller, mut table) = (Controller::connect_current().await?, Table::new());
    let links = [(0, Proxy::start(Duration::ZERO).await?), (50, Proxy::start(Duration::from_millis(50)).await?)];
    let turns = || links.iter().flat_map(|(delay, proxy)| CLIENTS.map(|client| (*delay, proxy, client)));
    let time = async |client, job, models: &[String], proxy: &Proxy| {
        eprintln!("measuring: {job} with {client}");
        let start = Instant::now();
        let outcome = tokio::time::timeout(LIMIT, clients.run(client, job, models, &proxy.url)).await;
        let round_trips = Some(proxy.take_round_trips());
        outcome.map_or(Ok((f64::INFINITY, None)), |done| done.map(|()| (start.elapsed().as_secs_f64(), round_trips)))
    };

    let mut names = Vec::new();
    for (delay, proxy, client) in turns() {
        let name = [format!("job{}", names.len())];
        let model = add_model(&controller, &name[0]).await?;
        table
            .entry(("Deploy three units, and wait", delay))
            .or_default()
            .push(time(client, "deploy", &name, proxy).await?);
        table
            .entry(("From the last unit turning active to the wait's end", delay))
            .or_default()
            .push((lag(&model).await?, None));
        model.wait(Wait::all_active().quiet_for(Duration::from_secs(1))).await?;
        table
            .entry(("20 actions, one after another", delay))
            .or_default()
            .push(time(client, "actions", &name, proxy).await?);
        power_off(&model)?;
        names.extend(name);
    }
    while names.len() < MODELS {
        names.push(format!("empty{}", names.len()));
        add_model(&controller, &names[names.len() - 1]).await?;
    }
    // The controller is still starting each new model's workers.
    tokio::time::sleep(Duration::from_secs(20)).await;
    // Otherwise the first client would pay for filling the controller's caches.
    time(CLIENTS[0], "status", &names, &links[0].1).await?;
    for (delay, proxy, client) in turns() {
        table.entry((STATUS, delay)).or_default().push(time(client, "status", &names, proxy).await?);
    }
    Ok(table)
}

/// Adds a model that the store lists too, as `juju add-model` would.
async fn add_model(controller: &Controller, name: &str) -> Result<Model> {
    let mut juju = tokio::process::Command::new(env::var_os("JUJU_INTEROP_CLI").context("this needs the lab")?);
    let output = juju.args(["add-model", "--no-switch", name]).output().await?;
    ensure!(output.status.success(), "cannot add a model: {}", String::from_utf8_lossy(&output.stderr));
    Ok(controller.open_model(name).await?)
}

/// Returns the seconds since the last unit first turned active. The lab's machines share this one's clock.
async fn lag(model: &Model) -> Result<f64> {
    let (now, mut last) = (SystemTime::now(), SystemTime::UNIX_EPOCH);
    for number in 0..UNITS {
        let history = model.unit(format!("job/{number}"))?.status_history(History::last(100)).await?;
        let active =
            history.iter().filter(|entry| entry.status == Status::Active).filter_map(|entry| entry.since).min();
        last = last.max(active.context("the wait ended before every unit was active")?.into());
    }
    Ok(now.duration_since(last)?.as_secs_f64())
}

/// Stops a model's machines, so that they leave the CPU to the next client.
fn power_off(model: &Model) -> Result<()> {
    let lab = PathBuf::from(env::var_os("JUJU_LAB").context("this needs the lab")?);
    for instance in fs::read_dir(lab.join("cloud/instances"))? {
        let instance = instance?.path();
        if fs::read_to_string(instance.join("model")).is_ok_and(|uuid| uuid == model.tag().id()) {
            fs::remove_file(instance.join("running"))?;
        }
    }
    Ok(())
}

fn report(table: &Table) -> Result<()> {
    println!("| Seconds (round trips) | Link | {} |\n|---|--:|--:|--:|--:|--:|", CLIENTS.join(" | "));
    let mut misses = Vec::new();
    for ((job, delay), row) in table {
        let cell = |(seconds, trips): &(f64, Option<u64>)| {
            if seconds.is_infinite() {
                return format!("over {}", LIMIT.as_secs());
            }
            format!("{seconds:.2}{}", trips.map(|trips| format!(" ({trips})")).unwrap_or_default())
        };
        println!("| {job} | {delay} ms | {} |", row.iter().map(cell).collect::<Vec<_>>().join(" | "));
        let (ours, cli) = (row[0].0, row[1].0);
        if row.iter().any(|(other, _)| *other < ours) || (*job == STATUS && cli / ours < LEAD_OVER_THE_CLI) {
            misses.push(format!("{job} ({delay} ms)"));
        }
    }
    println!();
    ensure!(misses.is_empty(), "missed the goal for: {}", misses.join("; "));
    Ok(())
}
