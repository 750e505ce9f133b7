//! Deploys a charm, with a progress bar for each upload and one for the units.
//!
//! ```console
//! $ cargo run --example deploy -- --demo ubuntu -n 3
//! $ cargo run --example deploy -- -m shop ./shop.charm --resource theme=theme.zip --config port=8080
//! ```

mod support;

use std::process::ExitCode;

use clap::Parser;
use juju_api::{Deploy, Wait};

/// Deploys a charm, and waits until its units are active.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    target: support::Target,
    /// A name on Charmhub, or a .charm file.
    charm: String,
    /// The application's name, if not the charm's.
    name: Option<String>,
    /// Such as 14/stable.
    #[arg(long)]
    channel: Option<String>,
    /// Such as ubuntu@24.04.
    #[arg(long)]
    base: Option<String>,
    /// How many units.
    #[arg(short = 'n', long)]
    num_units: Option<u32>,
    /// Sets one of the charm's options.
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    config: Vec<(String, String)>,
    /// Uploads one of the charm's resources.
    #[arg(long, value_name = "NAME=FILE", value_parser = pair)]
    resource: Vec<(String, String)>,
}

fn main() -> ExitCode {
    support::run(run(Args::parse()))
}

async fn run(args: Args) -> support::Outcome {
    let mut deploy = if args.charm.ends_with(".charm") { Deploy::local(args.charm) } else { Deploy::new(args.charm) };
    deploy = args.name.into_iter().fold(deploy, Deploy::name);
    deploy = args.channel.into_iter().fold(deploy, Deploy::channel);
    deploy = args.base.into_iter().fold(deploy, Deploy::base);
    deploy = args.num_units.into_iter().fold(deploy, Deploy::units);
    deploy = args.config.into_iter().fold(deploy, |deploy, (key, value)| deploy.config(key, value));
    deploy = args.resource.into_iter().fold(deploy, |deploy, (name, file)| deploy.resource_file(name, file));
    deploy = deploy.on_progress(|upload| {
        bar(upload.resource.as_deref().unwrap_or("charm"), upload.sent, upload.total, "bytes");
    });

    let session = args.target.open().await?;
    let model = session.model().await?;
    let app = model.deploy(deploy).await?;
    println!("{}: revision {} on {}", app.name(), app.revision, app.base);

    // A subordinate has none until it is integrated.
    let units = app.units().await?.len() as u64;
    if units == 0 {
        return Ok(());
    }
    let wait = Wait::active([app.name()]).fail_on_error().on_progress(move |progress| {
        // The bar is full only when the units have stayed ready for a while.
        bar("units", (progress.ready_units as u64).min(units - 1), units, "active");
    });
    model.wait(wait).await?;
    bar("units", units, units, "active");
    println!("{} is active", app.name());
    Ok(())
}

/// Draws over the last line, and moves on to the next when the bar is full.
fn bar(label: &str, done: u64, total: u64, unit: &str) {
    let filled = "#".repeat((done * 30).checked_div(total).unwrap_or(30) as usize);
    let end = if done == total { "\n" } else { "" };
    eprint!("\r{label:12} [{filled:30}] {done}/{total} {unit}{end}");
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("it needs an =")?;
    Ok((key.to_owned(), value.to_owned()))
}
