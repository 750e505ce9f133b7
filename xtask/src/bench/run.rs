//! Runs one client once, and reads its clocks from outside, so that every language meets the same ruler.
//!
//! A client is started with `ADDRESS CA_FILE MODEL WORKLOAD WARM_UP CALLS`. It prints a number after each of three
//! stages (its first reply, the warm-up calls, the measured calls), and then waits for a line on its input.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nix::time::ClockId;
use nix::unistd::Pid;

/// What a client is to do.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    pub workload: &'static str,
    pub model: Model,
    pub warm_up: u64,
    pub calls: u64,
}

/// The canned model to log in to.
#[derive(Clone, Copy, Debug)]
pub enum Model {
    /// This many units, which never change.
    Quiet(u64),
    /// A watcher gets changes without end.
    Changes,
    /// This many units, and then changes without end.
    Busy(u64),
}

impl Model {
    fn uuid(self) -> String {
        let (kind, units) = match self {
            Self::Quiet(units) => (0, units),
            Self::Changes => (1, 0),
            Self::Busy(units) => (2, units),
        };
        format!("{kind}0000000-0000-4000-8000-{units:012}")
    }
}

/// A client at the end of a stage. Times are in seconds since its start, and memory is in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub result: u64,
    pub cpu: f64,
    pub wall: f64,
    pub memory: f64,
    pub peak_memory: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Marks {
    pub started: Mark,
    pub warm: Mark,
    pub done: Mark,
}

/// A process that ends with this value.
#[derive(Debug)]
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        child.map(Self).with_context(|| format!("cannot run {command:?}"))
    }

    fn lines(&mut self) -> Result<impl Iterator<Item = std::io::Result<String>> + use<>> {
        Ok(BufReader::new(self.0.stdout.take().context("its output is taken")?).lines())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(Debug)]
pub struct Server {
    address: String,
    ca_file: PathBuf,
    _process: Running,
}

impl Server {
    pub fn start(mut command: Command, ca_file: PathBuf) -> Result<Self> {
        let mut process = Running::start(command.arg(&ca_file))?;
        let address = process.lines()?.next().context("the canned server did not start")??;
        Ok(Self { address, ca_file, _process: process })
    }

    pub fn run(&self, mut client: Command, job: Job) -> Result<Marks> {
        client.arg(&self.address).arg(&self.ca_file).args([&job.model.uuid(), job.workload]);
        client.args([job.warm_up, job.calls].map(|calls| calls.to_string()));
        for name in ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"] {
            client.env_remove(name);
        }
        let start = Instant::now();
        let mut process = Running::start(&mut client)?;
        let mut lines = process.lines()?;
        let mut next_mark = || -> Result<Mark> {
            let line = lines.next().with_context(|| format!("{client:?} ended early"))??;
            let mark = read_mark(process.0.id(), &line, start)?;
            process.0.stdin.as_mut().context("its input is closed")?.write_all(b"\n")?;
            Ok(mark)
        };
        let marks = Marks { started: next_mark()?, warm: next_mark()?, done: next_mark()? };
        ensure!(process.0.wait()?.success(), "{client:?} failed");
        Ok(marks)
    }
}

fn read_mark(pid: u32, line: &str, start: Instant) -> Result<Mark> {
    let wall = start.elapsed().as_secs_f64();
    let cpu = std::time::Duration::from(ClockId::pid_cpu_clock_id(Pid::from_raw(pid.try_into()?))?.now()?);
    let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
    let bytes = |key: &str| {
        let kibibytes = status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next());
        Ok::<_, anyhow::Error>(kibibytes.with_context(|| format!("no {key} for the client"))?.parse::<f64>()? * 1024.0)
    };
    let result = line.parse().with_context(|| format!("expected a number from the client, got {line:?}"))?;
    Ok(Mark { result, cpu: cpu.as_secs_f64(), wall, memory: bytes("VmRSS:")?, peak_memory: bytes("VmHWM:")? })
}
