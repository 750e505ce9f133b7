//! Commands for contributors, run as `cargo xtask COMMAND`.

mod api;
mod conform;

#[cfg(target_os = "linux")]
mod bench;
mod import;
mod interop;
#[cfg(target_os = "linux")]
mod lab;
mod release;
mod schema;
mod served;
mod shape;
mod source;
mod table;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

/// Commands for contributors.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Adds what schema files have and the declarations lack.
    Import(import::Args),
    /// Compares the compiled declarations with schema files.
    Conform(conform::Args),
    /// Rewrites the table of facades, versions and releases in docs/.
    Table(table::Args),
    /// Adds new public items to the listing of signatures, and fails if one was lost.
    Api(api::Args),
    /// Measures this library beside Juju's other clients.
    #[cfg(target_os = "linux")]
    Bench(bench::Args),
    /// Runs the tests in tests/real against Juju's own API servers.
    Interop(interop::Args),
    /// Runs the tests in tests/lab, or a command, against whole Juju with machines and charms.
    #[cfg(target_os = "linux")]
    Lab(lab::Args),
    /// Lints the Python, JavaScript and Go programs in tests/interop.
    LintPeers(interop::peers::LintArgs),
    #[command(hide = true)]
    InteropSupervisor(interop::Plan),
    #[cfg(target_os = "linux")]
    #[command(hide = true)]
    LabSupervisor(lab::Plan),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Import(args) => import::run(&args),
        Command::Conform(args) => conform::run(&args),
        Command::Table(args) => table::run(&args),
        Command::Api(args) => api::run(&args),
        #[cfg(target_os = "linux")]
        Command::Bench(args) => bench::run(&args),
        Command::Interop(args) => interop::run(&args),
        #[cfg(target_os = "linux")]
        Command::Lab(args) => lab::run(&args),
        #[cfg(target_os = "linux")]
        Command::LabSupervisor(plan) => lab::supervise(&plan),
        Command::LintPeers(args) => interop::peers::lint(&args),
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

fn workspace() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
