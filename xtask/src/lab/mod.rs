//! `cargo xtask lab`: whole Juju, with a controller, machines and running charms.
//!
//! Everything is built first, with the network. Then a supervisor starts the machines on a bridge that leads nowhere,
//! bootstraps a controller and runs the tests. Every process and mount of the lab ends with the supervisor.

mod image;
mod kubernetes;
mod machines;
pub mod programs;
mod supervisor;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

pub use self::supervisor::{Plan, supervise};
use crate::interop::{Cache, Release, sandbox, test_binary, tools};
use crate::workspace;

/// The host's id of a machine's root. A machine's other users and groups follow it.
const MACHINE_ROOT: u32 = 100_000;

/// What to run.
#[derive(Debug, Default, clap::Args)]
pub struct Args {
    /// A release of Juju to run; may be repeated. The default is all of them, in turn.
    #[arg(long = "release", value_name = "RELEASE")]
    releases: Vec<Release>,
    /// Shows what passing tests print.
    #[arg(long)]
    nocapture: bool,
    /// Runs only the measurement of waits, with this many rounds.
    #[arg(long, value_name = "COUNT", conflicts_with = "filters")]
    rounds: Option<u32>,
    /// Builds what the lab needs, runs `go vet` on its Go code, and starts nothing.
    #[arg(long, conflicts_with_all = ["filters", "rounds", "command"])]
    prepare: bool,
    /// Runs only the tests whose names contain one of these.
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// A command to run in the lab, in place of the tests.
    #[arg(last = true, conflicts_with_all = ["filters", "nocapture", "rounds"])]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<()> {
    let failed = run_each(args)?;
    ensure!(failed.is_empty(), "failed on {}", failed.join(", "));
    Ok(())
}

/// Runs one command in a lab, and returns whether it succeeded.
pub fn run_command(release: Release, command: Vec<OsString>) -> Result<bool> {
    Ok(run_each(&Args { releases: vec![release], command, ..Args::default() })?.is_empty())
}

/// Returns the runs that failed.
fn run_each(args: &Args) -> Result<Vec<String>> {
    let releases = match args.releases.as_slice() {
        [] => Release::value_variants(),
        chosen => chosen,
    };
    check_host()?;
    let cache = Cache::open()?;
    let image = image::install(&cache)?;
    if args.prepare {
        for &release in releases {
            programs::build(&cache, release)?;
            programs::vet_cloud(&cache, release)?;
        }
        return tools::vet(&source("kubelet")).map(|()| Vec::new());
    }
    let tests = args.command.is_empty().then(|| test_binary::build("lab")).transpose()?;
    let filters = if args.rounds.is_some() { &["rounds::".to_owned()] } else { args.filters.as_slice() };

    let mut failed = Vec::new();
    let mut ran_any = false;
    for &release in releases {
        let commands = match &tests {
            Some(tests) => tests.commands(release, filters, args.nocapture || args.rounds.is_some())?,
            None => vec![args.command.clone()],
        };
        for (start, command) in commands.into_iter().enumerate() {
            let programs = programs::build(&cache, release)?;
            let mentions = |marker| command.iter().any(|word| word.to_string_lossy().contains(marker));
            let mut variables = if mentions("kubernetes") { kubernetes::programs(&cache)? } else { Vec::new() };
            if mentions("browser") {
                tools::run(Command::new("chromedriver").arg("--version"), "install Chromium and its ChromeDriver")?;
                variables.push(("JUJU_LAB_PAGE_SERVER", test_binary::page_server()?));
            }
            let plan = Plan {
                release,
                image: image.clone(),
                agent: programs.agent,
                jujuc: programs.jujuc,
                cli: programs.cli,
                mongod: programs.mongod,
                scratch: cache.directory("scratch")?,
                logs: workspace().join(format!("target/lab/juju-{release}-{start}")),
                rounds: args.rounds,
                command,
            };
            eprintln!("== Juju {release}");
            ran_any = true;
            if !sandbox::run_supervisor(["lab-supervisor".into()].into_iter().chain(plan.arguments()), variables)? {
                failed.push(format!("Juju {release} (the machines' logs are in {})", plan.logs.display()));
            }
        }
    }
    ensure!(ran_any, "no test for these releases matches {filters:?}");
    Ok(failed)
}

/// Fails before anything is built on a machine that cannot host the lab.
fn check_host() -> Result<()> {
    ensure!(sandbox::is_root(), "the lab needs root, to give its machines disks and users of their own");
    let probe = "ip link add name lab type bridge && ip link add name near type veth peer name far \
                 && unshare --user true && mount -t tmpfs probe \"$1\" && cd \"$1\" && mkdir a b c \
                 && mount -t overlay -o lowerdir=a:b probe c";
    let mut unshare = Command::new("unshare");
    unshare.args(["--net", "--mount", "sh", "-c", probe, "sh"]).arg(env::temp_dir());
    tools::run(&mut unshare, "install util-linux").context(
        "this machine cannot host the lab, which needs `ip` (iproute2), namespaces, bridges, veth and overlayfs",
    )
}

/// A file or directory of tests/lab.
fn source(path: &str) -> PathBuf {
    workspace().join("tests/lab").join(path)
}
