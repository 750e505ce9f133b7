//! Runs a command on a unit, and passes on its output and its exit code.
//!
//! `cargo run --example exec -- [-m MODEL] UNIT COMMAND`

mod support;

use std::io::{self, Write};
use std::process::{self, ExitCode};
use std::time::Duration;

use clap::Parser;
use juju_api::Exec;

/// Runs a command on a unit, and passes on its output and its exit code.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    target: support::Target,
    /// How long the command may take.
    #[arg(long, value_name = "SECS", default_value_t = 300)]
    timeout: u64,
    /// Such as `postgresql/0` or `postgresql/leader`.
    unit: String,
    /// For the unit's shell. Several words are joined with spaces.
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

fn main() -> ExitCode {
    support::run(run(Args::parse()))
}

async fn run(args: Args) -> support::Outcome {
    let session = args.target.open().await?;
    let unit = session.model().await?.unit(&args.unit)?;
    let command = Exec::new(args.command.join(" ")).timeout(Duration::from_secs(args.timeout));
    let outcome = unit.exec(command.allow_failure()).await?;

    io::stdout().write_all(outcome.stdout_bytes())?;
    io::stdout().flush()?;
    io::stderr().write_all(outcome.stderr_bytes())?;
    match outcome.exit_code() {
        _ if outcome.is_success() => Ok(()),
        Some(code @ 1..=255) => process::exit(code),
        // It was killed or cancelled.
        _ => Err(outcome.into()),
    }
}
