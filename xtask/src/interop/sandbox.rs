//! Runs a server and its client in Linux namespaces of their own.
//!
//! The network has only loopback. The supervisor is process 1, so the kernel ends every other
//! process when it ends, and it ends when xtask does. Scratch files live in a private tmpfs.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use anyhow::{Context, Result, bail};

use super::{tools, workspace};

/// Hang guards, far above what a loaded machine needs.
const START_LIMIT: Duration = Duration::from_secs(5 * 60);
const RUN_LIMIT: Duration = Duration::from_secs(30 * 60);

const PROXY_VARIABLES: [&str; 4] = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"];

/// What runs in a sandbox.
#[derive(Debug, clap::Args)]
pub struct Plan {
    #[arg(long)]
    pub(super) server: PathBuf,
    #[arg(long)]
    pub(super) mongod: Option<PathBuf>,
    /// Variables that name other programs. They reach the command through the environment.
    #[arg(skip)]
    pub(super) programs: Vec<(&'static str, PathBuf)>,
    #[arg(long)]
    pub(super) scratch: PathBuf,
    #[arg(long)]
    pub(super) log: PathBuf,
    #[arg(last = true, required = true)]
    pub(super) command: Vec<OsString>,
}

fn unshare() -> Command {
    let mut unshare = Command::new("unshare");
    unshare.args(["--net", "--pid", "--mount-proc", "--fork", "--kill-child"]);
    if !is_root() {
        unshare.arg("--map-root-user");
    }
    unshare
}

pub fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

/// Fails early, before anything is built, on a machine that cannot make a sandbox.
pub fn check() -> Result<()> {
    tools::run(unshare().args(["ip", "link", "set", "lo", "up"]), "install util-linux")
        .context("cannot make a loopback-only sandbox, which needs Linux, `ip` (iproute2), and root or user namespaces")
}

/// Runs a plan in a new sandbox, and says whether its command succeeded.
pub fn run(plan: &Plan) -> Result<bool> {
    let mut arguments: Vec<OsString> = vec!["interop-supervisor".into()];
    let paths = [
        ("--server", Some(&plan.server)),
        ("--mongod", plan.mongod.as_ref()),
        ("--scratch", Some(&plan.scratch)),
        ("--log", Some(&plan.log)),
    ];
    for (flag, path) in paths {
        if let Some(path) = path {
            arguments.extend([flag.into(), path.into()]);
        }
    }
    arguments.push("--".into());
    run_supervisor(arguments.into_iter().chain(plan.command.iter().cloned()), plan.programs.iter().cloned())
}

/// Runs this program again as the first process of a new sandbox, and says whether it succeeded.
pub fn run_supervisor(
    arguments: impl IntoIterator<Item = OsString>,
    variables: impl IntoIterator<Item = (&'static str, PathBuf)>,
) -> Result<bool> {
    let mut unshare = unshare();
    unshare.arg(env::current_exe()?).args(arguments).envs(variables);
    for name in PROXY_VARIABLES {
        unshare.env_remove(name).env_remove(name.to_lowercase());
    }
    let mut supervisor = unshare.stdin(Stdio::piped()).spawn()?;
    // However this process ends, the pipe closes, and the supervisor takes that as its cue.
    let _lifeline = supervisor.stdin.take();
    Ok(supervisor.wait()?.success())
}

/// What the supervisor of `cargo xtask COMMAND` does first: ties itself to xtask, and sets up loopback and `scratch`.
pub fn enter(command: &str, scratch: &Path) -> Result<()> {
    if process::id() != 1 {
        bail!("this command is a part of `cargo xtask {command}`; run that");
    }
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(1);
    });
    tools::run(Command::new("ip").args(["link", "set", "lo", "up"]), "install iproute2")?;
    tools::run(Command::new("mount").args(["-t", "tmpfs", "scratch"]).arg(scratch), "install util-linux")
}

/// The first process of a sandbox.
pub fn supervise(plan: &Plan) -> Result<()> {
    enter("interop", &plan.scratch)?;
    let description = plan.scratch.join("server.json");
    let mut server = start_server(plan, &description)?;
    let [program, args @ ..] = plan.command.as_slice() else {
        bail!("there is no command to run");
    };
    let mut client = Command::new(program);
    client.args(args).current_dir(workspace()).stdin(Stdio::null());
    client.env("JUJU_INTEROP_SERVER", &description).env("TMPDIR", &plan.scratch);
    client.env("JUJU_DATA", plan.scratch.join("juju-data"));
    let mut client = client.spawn().with_context(|| format!("cannot run {}", program.display()))?;

    let status: ExitStatus = wait_for("the tests to end", RUN_LIMIT, &mut server, plan, || client.try_wait())?;
    process::exit(i32::from(!status.success()));
}

fn start_server(plan: &Plan, description: &Path) -> Result<Child> {
    let log = File::create(&plan.log)?;
    let mut server = Command::new(&plan.server)
        .arg("-test.timeout=0")
        .current_dir(&plan.scratch)
        .env("JUJU_INTEROP_SERVER", description)
        .env("TMPDIR", &plan.scratch)
        .envs(plan.mongod.iter().map(|mongod| ("JUJU_MONGOD", mongod)))
        .stdin(Stdio::piped())
        .stdout(log.try_clone()?)
        .stderr(log)
        .spawn()
        .context("cannot start the server")?;
    wait_for("the server to start", START_LIMIT, &mut server, plan, || Ok(description.exists().then_some(())))?;
    Ok(server)
}

/// Polls until there is an outcome, the server dies or the time is up.
fn wait_for<T>(
    what: &str,
    limit: Duration,
    server: &mut Child,
    plan: &Plan,
    mut poll: impl FnMut() -> io::Result<Option<T>>,
) -> Result<T> {
    let deadline = Instant::now() + limit;
    while Instant::now() < deadline {
        if let Some(outcome) = poll()? {
            return Ok(outcome);
        }
        if let Some(status) = server.try_wait()? {
            let log = String::from_utf8_lossy(&fs::read(&plan.log)?).into_owned();
            let lines: Vec<_> = log.lines().collect();
            let tail = lines[lines.len().saturating_sub(30)..].join("\n");
            bail!("the server ended ({status}) while waiting for {what}. Its last words:\n{tail}");
        }
        thread::sleep(Duration::from_millis(50));
    }
    bail!("gave up after {} minutes of waiting for {what}", limit.as_secs() / 60)
}
