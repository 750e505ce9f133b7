//! `cargo xtask interop`: Juju's own API servers as the judge.
//!
//! Everything is built first, with the network. Then each server runs with the tests in a sandbox
//! that has only loopback, and that takes every process and scratch file with it when it ends.

mod cache;
pub mod peers;
mod release;
pub mod sandbox;
pub mod test_binary;
pub mod tools;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::workspace;
pub use cache::{Cache, fingerprint};
pub use release::Release;
pub use sandbox::{Plan, supervise};

/// The tests with this in their path need python-libjuju, js-libjuju and `fake-juju`.
const OUTSIDE_CLIENTS: &str = "outside_clients";
/// The tests with this in their path need the `juju` command of every release.
const DIFFERENTIAL: &str = "differential";

/// What to run.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A server to test against; may be repeated. The default is all of them.
    #[arg(long = "server", value_name = "RELEASE")]
    servers: Vec<Release>,
    /// Shows what passing tests print.
    #[arg(long)]
    nocapture: bool,
    /// Runs only the tests whose names contain one of these.
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// A command to run beside each server, in place of the tests.
    #[arg(last = true, conflicts_with_all = ["filters", "nocapture"])]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<()> {
    let releases = match args.servers.as_slice() {
        [] => Release::value_variants(),
        chosen => chosen,
    };
    sandbox::check()?;
    let cache = Cache::open()?;
    let tests = args.command.is_empty().then(|| test_binary::build("real")).transpose()?;

    let mut failed = Vec::new();
    let mut ran_any = false;
    for &release in releases {
        let commands = match &tests {
            Some(tests) => tests.commands(release, &args.filters, args.nocapture)?,
            None => vec![args.command.clone()],
        };
        for (start, command) in commands.into_iter().enumerate() {
            let plan = Plan {
                server: tools::server(&cache, release)?,
                mongod: release.needs_mongodb().then(|| tools::mongod(&cache)).transpose()?,
                programs: programs(&cache, release, &command)?,
                scratch: cache.directory("scratch")?,
                log: log_path(release, start)?,
                command,
            };
            eprintln!("== Juju {release}");
            ran_any = true;
            if !sandbox::run(&plan)? {
                failed.push(format!("Juju {release} (its log is {})", plan.log.display()));
            }
        }
    }
    ensure!(ran_any, "no test for these servers matches {:?}", args.filters);
    ensure!(failed.is_empty(), "failed against {}", failed.join(", "));
    Ok(())
}

/// The programs that a command may run, by the variable that names each.
fn programs(cache: &Cache, release: Release, command: &[OsString]) -> Result<Vec<(&'static str, PathBuf)>> {
    let mut programs = Vec::new();
    let mentions = |marker| command.iter().any(|word| word.to_string_lossy().contains(marker));
    if release == tools::CLI_RELEASE || mentions(DIFFERENTIAL) {
        programs.push(("JUJU_INTEROP_CLI", crate::lab::programs::cli(cache, release)?));
    }
    if mentions(OUTSIDE_CLIENTS) {
        peers::node_modules(cache)?;
        programs.push(("JUJU_INTEROP_PYTHON", peers::python(cache)?));
        programs.push(("JUJU_INTEROP_FAKE", test_binary::fake_juju()?));
    }
    Ok(programs)
}

fn log_path(release: Release, start: usize) -> Result<PathBuf> {
    let directory = workspace().join("target/interop");
    std::fs::create_dir_all(&directory)?;
    Ok(directory.join(format!("juju-{release}-{start}.log")))
}
