//! Commands for contributors, run as `cargo xtask COMMAND`.

mod interop;

use std::process::ExitCode;

use clap::Parser;

/// Commands for contributors.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Runs the tests in tests/real against Juju's own API servers.
    Interop(interop::Args),
    #[command(hide = true)]
    InteropSupervisor(interop::Plan),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Interop(args) => interop::run(&args),
        Command::InteropSupervisor(plan) => interop::supervise(&plan),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
