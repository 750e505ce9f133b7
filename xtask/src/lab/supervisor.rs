//! The first process of the lab's namespaces.
//!
//! It lays out the directory that `JUJU_LAB` names, in a private tmpfs:
//!
//! | Path | Holds |
//! |---|---|
//! | `opt` | programs and scripts, which machines see at `/opt/lab` |
//! | `cloud` | the instances and the CLI's store, which machines share at `/cloud` |
//! | `image`, `disks` | the machines' common image, and each one's changes |
//! | `logs` | each machine's `/var/log`, which outlasts the lab |

use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::fs::{chown, symlink};
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::machines::Machines;
use super::programs::agent_name;
use super::{MACHINE_ROOT, source};
use crate::interop::{Release, sandbox, tools};
use crate::workspace;

/// The machine that runs `juju bootstrap`, so that SSH keeps its files there and not in the user's home.
const CLIENT: &str = "2";
/// A guard against hangs, far above what a loaded machine needs.
const BOOTSTRAP_LIMIT: Duration = Duration::from_secs(10 * 60);
/// The tests spend most of their time waiting, so more of them run at once than there may be cores.
const TEST_THREADS: &str = "4";

/// What runs in a lab.
#[derive(Debug, clap::Args)]
pub struct Plan {
    pub(super) release: Release,
    pub(super) image: PathBuf,
    pub(super) agent: PathBuf,
    pub(super) jujuc: PathBuf,
    pub(super) cli: PathBuf,
    pub(super) scratch: PathBuf,
    pub(super) logs: PathBuf,
    #[arg(long)]
    pub(super) mongod: Option<PathBuf>,
    #[arg(long)]
    pub(super) rounds: Option<u32>,
    #[arg(last = true, required = true)]
    pub(super) command: Vec<OsString>,
}

impl Plan {
    /// The command line that parses to this plan.
    pub(super) fn arguments(&self) -> Vec<OsString> {
        let mut arguments = vec![self.release.to_string().into()];
        arguments.extend([&self.image, &self.agent, &self.jujuc, &self.cli, &self.scratch, &self.logs].map(Into::into));
        arguments.extend(self.mongod.iter().flat_map(|mongod| ["--mongod".into(), mongod.into()]));
        arguments.extend(self.rounds.map(|rounds| format!("--rounds={rounds}").into()));
        arguments.push("--".into());
        arguments.extend(self.command.iter().cloned());
        arguments
    }
}

pub fn supervise(plan: &Plan) -> Result<()> {
    sandbox::enter("lab", &plan.scratch)?;
    for step in ["link add name lab type bridge", "address add 10.77.0.1/24 dev lab", "link set dev lab up"] {
        tools::run(Command::new("ip").args(step.split(' ')), "install iproute2")?;
    }
    let lab = &plan.scratch;
    lay_out(plan)?;
    create_user_namespace(&lab.join("user-namespace"))?;
    let mut machines = Machines::new(lab);
    bootstrap(plan, &mut machines)?;

    let [program, args @ ..] = plan.command.as_slice() else {
        bail!("there is no command to run");
    };
    let mut command = Command::new(program);
    command.args(args).current_dir(workspace()).stdin(Stdio::null());
    command.env("JUJU_LAB", lab).env("JUJU_DATA", lab.join("cloud/juju-data")).env("TMPDIR", lab.join("tmp"));
    command.env("JUJU_INTEROP_CLI", lab.join("opt/bin/juju"));
    for name in ["JUJU_CONTROLLER", "JUJU_MODEL"] {
        command.env_remove(name);
    }
    command.envs(plan.rounds.map(|rounds| ("JUJU_LAB_ROUNDS", rounds.to_string())));
    command.env("RUST_TEST_THREADS", std::env::var_os("RUST_TEST_THREADS").unwrap_or(TEST_THREADS.into()));
    let mut command = command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
    let status: ExitStatus = serve_until(&mut machines, Duration::MAX, || Ok(command.try_wait()?))?;
    process::exit(i32::from(!status.success()));
}

fn lay_out(plan: &Plan) -> Result<()> {
    let path = |relative: &str| plan.scratch.join(relative);
    for directory in ["opt/bin", "opt/libexec", "opt/metadata/tools", "opt/mongodb", "image", "tmp"] {
        fs::create_dir_all(path(directory))?;
    }
    for directory in ["cloud", "cloud/instances", &format!("cloud/instances/{CLIENT}")] {
        fs::create_dir(path(directory))?;
        chown(path(directory), Some(MACHINE_ROOT), Some(MACHINE_ROOT))?;
    }
    File::create(path(&format!("cloud/instances/{CLIENT}/running")))?;

    let mut copy = Command::new("cp");
    tools::run(copy.arg("-r").args([source("machine"), source("charms"), path("opt")]), "install coreutils")?;
    // The CLI uploads the agent and jujuc that it finds beside itself.
    fs::copy(&plan.cli, path("opt/bin/juju"))?;
    fs::copy(source("machine/agent"), path("opt/bin").join(agent_name(plan.release)))?;
    fs::copy(source("machine/jujuc"), path("opt/bin/jujuc"))?;
    fs::copy(&plan.agent, path("opt/libexec/agent"))?;
    fs::copy(&plan.jujuc, path("opt/libexec/jujuc"))?;
    tools::run(Command::new("chmod").args(["-R", "a+rX"]).arg(path("opt")), "install coreutils")?;

    bind_read_only(&plan.image, &path("image"))?;
    if let Some(prefix) = plan.mongod.as_ref().and_then(|mongod| mongod.parent()?.parent()) {
        bind_read_only(prefix, &path("opt/mongodb"))?;
    }
    if plan.logs.exists() {
        fs::remove_dir_all(&plan.logs)?;
    }
    fs::create_dir_all(&plan.logs)?;
    Ok(symlink(&plan.logs, path("logs"))?)
}

fn bind_read_only(source: &Path, target: &Path) -> Result<()> {
    tools::run(Command::new("mount").args(["--bind", "-o", "ro"]).args([source, target]), "install util-linux")
}

/// Creates the user namespace that all machines share, and keeps it open at `path`.
fn create_user_namespace(path: &Path) -> Result<()> {
    let mut holder = Command::new("unshare");
    holder.args(["--user", "sh", "-c", "echo; read line"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut holder = holder.spawn()?;
    // It prints once it is in the new namespace.
    std::io::Read::read_exact(holder.stdout.as_mut().context("no pipe")?, &mut [0])?;
    let process = PathBuf::from(format!("/proc/{}", holder.id()));
    for map in ["uid_map", "gid_map"] {
        fs::write(process.join(map), format!("0 {MACHINE_ROOT} 65536\n"))?;
    }
    File::create(path)?;
    tools::run(Command::new("mount").arg("--bind").arg(process.join("ns/user")).arg(path), "install util-linux")?;
    holder.wait()?;
    Ok(())
}

fn bootstrap(plan: &Plan, machines: &mut Machines) -> Result<()> {
    let (lab, started) = (&plan.scratch, Instant::now());
    let booted = lab.join(format!("cloud/instances/{CLIENT}/booted"));
    serve_until(machines, BOOTSTRAP_LIMIT, || Ok(booted.exists().then_some(())))?;

    let log_path = plan.logs.join("bootstrap.log");
    let log = File::create(&log_path)?;
    let mut bootstrap = Command::new(lab.join("opt/machine/on"));
    bootstrap.args([CLIENT, "bootstrap", "lab"]).env("JUJU_LAB", lab);
    let mut bootstrap = bootstrap.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).spawn()?;
    let status = serve_until(machines, BOOTSTRAP_LIMIT, || Ok(bootstrap.try_wait()?))
        .with_context(|| format!("cannot bootstrap; see {}", log_path.display()))?;
    ensure!(status.success(), "`juju bootstrap` failed:\n{}", fs::read_to_string(&log_path)?);
    eprintln!("bootstrapped in {} s", started.elapsed().as_secs());
    Ok(())
}

/// Starts and stops machines until `poll` returns something.
fn serve_until<T>(machines: &mut Machines, limit: Duration, mut poll: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let started = Instant::now();
    while started.elapsed() < limit {
        machines.reconcile()?;
        if let Some(outcome) = poll()? {
            return Ok(outcome);
        }
        thread::sleep(Duration::from_millis(100));
    }
    bail!("gave up after {} minutes", limit.as_secs() / 60)
}
