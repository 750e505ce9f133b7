//! A tour of the library, on a fake controller that it starts for itself.
//!
//! `cargo run --example tour`
//!
//! To take it on a real controller, name one that Juju's CLI knows: `cargo run --example tour -- CONTROLLER`.
//! It then starts two machines in a model of its own, and destroys that model at the end.

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use juju_api::tags::CloudTag;
use juju_api::{Change, Changes, Config, Controller, Deploy, Model, Remove, Store, Wait, Watch};
use juju_api_testing::FakeController;

const USAGE: &str = "usage: tour [CONTROLLER]";
/// A real cloud can take this long to start machines.
const PATIENCE: Duration = Duration::from_secs(20 * 60);

type Outcome = Result<(), Box<dyn Error>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn run() -> Outcome {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    match arguments.as_slice() {
        [] => {
            let fake = FakeController::start().await?;
            println!("Started a fake controller, with real TLS, at {}.", fake.server().addresses()[0]);
            tour(fake.config(), Duration::from_millis(300)).await
        }
        [help] if help == "--help" || help == "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        [name] if !name.is_empty() && !name.starts_with('-') => {
            tour(Store::from_env()?.controller(name)?, Duration::from_secs(15)).await
        }
        _ => Err(USAGE.into()),
    }
}

async fn tour(config: Config, quiet: Duration) -> Outcome {
    println!("\n1. Log in");
    let controller = Controller::connect(config).await?;
    let connection = controller.connection();
    let (user, version) = (connection.user().unwrap_or_default(), connection.server_version().unwrap_or_default());
    println!("   {} on Juju {version}, which serves {} facades here", user.id(), connection.served_facades().len());

    println!("\n2. List the clouds");
    let clouds = controller.clouds().await?;
    for (name, cloud) in &clouds {
        println!("   {name} ({})", cloud.r#type);
    }

    println!("\n3. Make a bulk call on a facade: each item has its own outcome");
    let names = clouds.keys().map(|name| name.as_str()).take(1).chain(["atlantis"]);
    let tags = names.map(CloudTag::new).collect::<Result<Vec<_>, _>>()?;
    for (tag, outcome) in tags.iter().zip(connection.cloud()?.cloud(&tags).await?) {
        match outcome {
            Ok(cloud) => println!("   {}: {} region(s)", tag.id(), cloud.regions.len()),
            Err(error) => println!("   {}: failed alone, as it should: {error}", tag.id()),
        }
    }

    println!("\n4. Create a model");
    let name = format!("tour-{}", std::process::id());
    let model = controller.add_model(&name).await?;
    println!("   {name} ({})", model.tag().id());

    let outcome = deploy_and_watch(&model, quiet).await;

    println!("\n7. Destroy the model");
    controller.destroy_model(&name, Remove::new().wait(PATIENCE)).await?;
    println!("   {name} is gone");
    outcome
}

async fn deploy_and_watch(model: &Model, quiet: Duration) -> Outcome {
    let live = model.watch(Watch::new()).await?;

    println!("\n5. Deploy two charms and integrate them");
    for deploy in [Deploy::new("ubuntu").units(2), Deploy::new("ntp")] {
        let deployed = model.deploy(deploy.base("ubuntu@22.04")).await?;
        println!("   {}, revision {}", deployed.name(), deployed.revision);
    }
    model.integrate("ubuntu", "ntp").await?;

    println!("\n6. Wait until they are active, and follow the live deltas meanwhile");
    let wait = Wait::active(["ubuntu", "ntp"]).poll_every(quiet / 3).quiet_for(quiet).timeout(PATIENCE);
    let status = tokio::select! {
        status = model.wait(wait) => status?,
        error = print_changes(live.changes()) => return Err(error),
    };
    println!("   all {} units are active and idle", status.units().count());
    Ok(())
}

/// Ends only if the watch does.
async fn print_changes(mut changes: Changes) -> Box<dyn Error> {
    loop {
        match changes.try_next().await {
            Ok(Some(Change::Unit(diff))) => {
                let unit = diff.latest();
                if diff
                    .before()
                    .is_some_and(|before| (&before.workload, &before.agent) == (&unit.workload, &unit.agent))
                {
                    continue;
                }
                let (workload, agent) = (&unit.workload, &unit.agent);
                let line =
                    format!("{:<9} {:<12} {:<11} {}", unit.name, workload.status, agent.status, workload.message);
                println!("   {}", line.trim_end());
            }
            Ok(Some(_)) => {}
            Ok(None) => return "the watch ended early".into(),
            Err(error) => return error.into(),
        }
    }
}
