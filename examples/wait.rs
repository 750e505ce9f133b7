//! Waits until applications are active and idle, and says what it is waiting for.
//!
//! `cargo run --example wait -- [-m MODEL] [--timeout SECS] APP...`

mod support;

use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use clap::Parser;
use juju_api::{Wait, WaitProgress};

/// Waits until applications are active and idle.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    target: support::Target,
    /// Gives up after this many seconds.
    #[arg(long, value_name = "SECS", default_value_t = 600, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    /// Gives up as soon as a unit or its machine is in error.
    #[arg(long)]
    fail_on_error: bool,
    /// The applications.
    #[arg(value_name = "APP", required = true)]
    applications: Vec<String>,
}

fn main() -> ExitCode {
    support::run(run(Args::parse()))
}

async fn run(args: Args) -> support::Outcome {
    let session = args.target.open().await?;
    let model = session.model().await?;

    let last_line = Mutex::new(String::new());
    let show_news = move |progress: &WaitProgress| {
        let line = if progress.quiet_left.is_some() { "settling".to_owned() } else { progress.to_string() };
        if last_line.lock().is_ok_and(|mut last| std::mem::replace(&mut *last, line.clone()) != line) {
            eprintln!("{:>4}s  {line}", progress.elapsed.as_secs());
        }
    };
    let wait = Wait::active(&args.applications).timeout(Duration::from_secs(args.timeout)).on_progress(show_news);
    model.wait(if args.fail_on_error { wait.fail_on_error() } else { wait }).await?;
    println!("active and idle: {}", args.applications.join(", "));
    Ok(())
}
