//! Prints what is in a model, and then each change.
//!
//! `cargo run --example watch -- [-m MODEL]`

mod support;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use juju_api::{Change, Diff, StatusSnapshot, Watch};

/// Prints what is in a model, and then each change.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    target: support::Target,
    /// Stops after printing what is there now.
    #[arg(long)]
    once: bool,
}

fn main() -> ExitCode {
    support::run(run(Args::parse()))
}

async fn run(args: Args) -> support::Outcome {
    let session = args.target.open().await?;
    let mut changes = session.model().await?.watch(Watch::new()).await?.changes();
    while let Some(change) = changes.try_next().await? {
        let line = match change {
            Change::ModelStatus(status) => format!("= model {}", said(&status)),
            Change::Machine(diff) => line(&diff, |it| format!("machine {} {}", it.id, said(&it.agent))),
            Change::Application(diff) => line(&diff, |it| format!("application {} {}", it.name, said(&it.status))),
            Change::Unit(diff) => {
                line(&diff, |it| format!("unit {} {}, {}", it.name, said(&it.workload), said(&it.agent)))
            }
            Change::Relation(diff) => line(&diff, |it| format!("relation {}", it.key)),
            Change::Offer(diff) => line(&diff, |it| format!("offer {}", it.name)),
            Change::RemoteApplication(diff) => line(&diff, |it| format!("saas {} {}", it.name, said(&it.status))),
            Change::Stale(error) => format!("! out of touch: {error}"),
            Change::Synced if args.once => break,
            Change::Synced => "= up to date".to_owned(),
            _ => continue,
        };
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}

fn line<T>(diff: &Diff<T>, describe: impl Fn(&T) -> String) -> String {
    match diff {
        Diff::Added(it) => format!("+ {}", describe(it)),
        Diff::Changed(_, it) => format!("~ {}", describe(it)),
        Diff::Removed(it) => format!("- {}", describe(it)),
    }
}

/// The message is quoted, since a charm may put line breaks and terminal escapes in it.
fn said(it: &StatusSnapshot) -> String {
    if it.message.is_empty() { it.status.to_string() } else { format!("{} {:?}", it.status, it.message) }
}
