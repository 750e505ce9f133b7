//! Follows a model's log, as `juju debug-log` does.
//!
//! `cargo run --example logs -- [-m MODEL] [--level LEVEL] [--include ENTITY]...`

mod support;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use juju_api::DebugLog;

/// Follows a model's log.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    target: support::Target,
    /// The least level to show: trace, debug, info, warning or error.
    #[arg(short, long)]
    level: Option<String>,
    /// Shows only this unit, application or machine. It may be repeated.
    #[arg(short, long, value_name = "ENTITY")]
    include: Vec<String>,
    /// Begins this many lines back.
    #[arg(short = 'n', long, default_value_t = 10)]
    lines: u32,
    /// Stops after the lines that exist now.
    #[arg(long)]
    no_tail: bool,
}

fn main() -> ExitCode {
    support::run(run(Args::parse()))
}

async fn run(args: Args) -> support::Outcome {
    let mut options = args.include.iter().fold(DebugLog::new().lines(args.lines), DebugLog::include);
    if let Some(level) = args.level.as_deref() {
        options = options.level(level);
    }
    if args.no_tail {
        options = options.no_tail();
    }

    let session = args.target.open().await?;
    let mut log = session.model().await?.debug_log(options).await?;
    while let Some(record) = log.try_next().await? {
        // A charm's message may hold terminal escapes.
        let line = record.to_string().replace(|letter: char| letter.is_control() && letter != '\n', " ");
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}
