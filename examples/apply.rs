//! Makes a model match a bundle: prints the plan, and applies it.
//!
//! ```console
//! $ cargo run --example apply -- --demo examples/bundle.yaml
//! $ cargo run --example apply -- -m shop --dry-run bundle.yaml --overlay production.yaml
//! $ cargo run --example apply -- -m cos ch:cos-lite --trust
//! ```

mod support;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use juju_api::bundle::{ApplyProgress, Bundle, FetchBundle, PlanOptions, Stage};

/// Prints what a bundle would change in a model, and changes that.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    target: support::Target,
    /// A bundle's file or directory, or ch:NAME for one on Charmhub.
    bundle: PathBuf,
    /// Merges this file into the bundle. It may be repeated.
    #[arg(long, value_name = "FILE")]
    overlay: Vec<PathBuf>,
    /// The channel of a bundle on Charmhub.
    #[arg(long)]
    channel: Option<String>,
    /// Prints the plan, and changes nothing.
    #[arg(long)]
    dry_run: bool,
    /// Prints the plan as JSON.
    #[arg(long)]
    json: bool,
    /// Prints every option's value, passwords included.
    #[arg(long, conflicts_with = "json")]
    show_values: bool,
    /// Also removes what the model has beyond the bundle.
    #[arg(long)]
    prune: bool,
    /// Destroys the storage of what is pruned.
    #[arg(long, requires = "prune")]
    destroy_storage: bool,
    /// Uses machines of the model: `existing` for those with the same ids, or BUNDLE_ID=MODEL_ID.
    #[arg(long, value_name = "MAPPING", value_delimiter = ',')]
    map_machines: Vec<String>,
    /// Lets a bundle from Charmhub give the cloud's credential to its applications.
    #[arg(long)]
    trust: bool,
    /// Deploys charms even on bases that they do not support.
    #[arg(long)]
    force: bool,
}

fn main() -> ExitCode {
    support::run(run(Args::parse()))
}

async fn run(args: Args) -> support::Outcome {
    let published = args.bundle.to_str().filter(|name| name.starts_with("ch:"));
    if published.is_none() && args.channel.is_some() {
        return Err("--channel is only for a bundle on Charmhub, which is named ch:NAME".into());
    }
    // A file's faults are reported without a controller.
    let local = published.is_none().then(|| Bundle::read_with_overlays(&args.bundle, &args.overlay)).transpose()?;
    let session = args.target.open().await?;
    let model = session.model().await?;
    let bundle = match local {
        Some(bundle) => bundle,
        None => {
            let fetch = args.channel.iter().fold(FetchBundle::new(published.unwrap_or_default()), FetchBundle::channel);
            model.fetch_bundle(fetch).await?.overlays(&args.overlay)?
        }
    };

    let plan = model.plan(options(&bundle, &args)?).await?;
    let text = match (args.json, args.show_values) {
        (true, _) => serde_json::to_string_pretty(&plan)?,
        (_, true) => plan.with_values().to_string(),
        _ => plan.to_string(),
    };
    // A reader that stops early, such as `head`, must not pass for an apply that has finished.
    writeln!(io::stdout(), "{text}")
        .map_err(|error| format!("cannot print the plan, so nothing is applied: {error}"))?;
    if args.dry_run || plan.is_empty() {
        return Ok(());
    }
    let changes = plan.steps().len();
    let outcome = plan.on_progress(show).apply().await;
    if io::stderr().is_terminal() {
        eprint!("\r\x1b[K");
    }
    outcome?;
    eprintln!("applied {changes} change{}", if changes == 1 { "" } else { "s" });
    Ok(())
}

fn options(bundle: &Bundle, args: &Args) -> support::Outcome<PlanOptions> {
    let mut options = PlanOptions::new(bundle);
    for mapping in &args.map_machines {
        options = match mapping.split_once('=') {
            Some((in_bundle, in_model)) => options.map_machine(in_bundle, in_model),
            None if mapping == "existing" => options.existing_machines(),
            None => return Err(format!("{mapping:?} is neither `existing` nor a pair of ids such as 0=4").into()),
        };
    }
    let flags = [args.prune, args.destroy_storage, args.trust, args.force];
    let setters = [PlanOptions::prune, PlanOptions::destroy_storage, PlanOptions::trust, PlanOptions::force];
    Ok(setters.into_iter().zip(flags).fold(options, |options, (set, is_on)| if is_on { set(options) } else { options }))
}

/// Draws a bar on a terminal, and elsewhere prints a line for each step.
fn show(ApplyProgress { step, stage, done, total, .. }: &ApplyProgress<'_>) {
    if io::stderr().is_terminal() {
        eprint!("\r\x1b[K[{:20}] {done}/{total} {step:.45}", "#".repeat(done * 20 / total));
    } else if *stage == Stage::Done {
        eprintln!("[{done}/{total}] {step}");
    }
}
