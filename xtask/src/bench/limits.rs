//! What this library must hold to by itself: growth with size, growth with time, idle cost and fairness.

use anyhow::{Result, ensure};

use super::programs::{Client, Programs};
use super::run::{Job, Marks, Model, Server};
use super::{KIB, median};

const SIZES: [u64; 3] = [1_000, 10_000, 100_000];
const MAX_SPREAD: f64 = 1.5;
const IDLE_CONNECTIONS: u64 = 1_000;
const MAX_CONNECTION_SIZE: f64 = 100.0 * KIB;
/// What counts as flat: a byte kept per call or delta would go over it.
const MAX_GROWTH: f64 = 512.0 * KIB;

/// One limit, and how the library stands to it.
#[derive(Debug)]
pub struct Finding {
    pub title: String,
    pub measured: String,
    pub target: String,
    pub is_met: bool,
}

#[derive(Debug)]
pub struct Limits<'a> {
    pub server: &'a Server,
    pub programs: &'a Programs,
    pub rounds: usize,
}

impl Limits<'_> {
    pub fn measure(&self) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for (title, workload) in [("Status", "status"), ("Live state", "live"), ("A round of a wait", "wait")] {
            findings.extend(self.scaling(title, workload)?);
        }
        findings.extend([
            self.per_connection("An idle model connection, of 1,000", "idle", 0, IDLE_CONNECTIONS)?,
            self.per_connection("A connection after a status of 1,000 units", "used", 1_000, 200)?,
            self.flatness("a million calls", "pipeline", Model::Quiet(0), 1_000_000)?,
            self.flatness("a million deltas", "deltas", Model::Changes, 2_000)?,
            self.flatness("a million deltas into live state", "follow", Model::Busy(1_000), 2_000)?,
            self.fairness()?,
        ]);
        Ok(findings)
    }

    fn run(&self, client: Client, job: Job) -> Result<Vec<Marks>> {
        (0..self.rounds).map(|_| self.server.run(self.programs.command(client)?, job)).collect()
    }

    /// Each size gets a fresh process and no warm-up, so that each pays alike for the memory that it takes.
    fn scaling(&self, title: &str, workload: &'static str) -> Result<[Finding; 2]> {
        let (mut cpu, mut memory) = (Vec::new(), Vec::new());
        for units in SIZES {
            let runs = self.run(Client::Ours, Job { workload, model: Model::Quiet(units), warm_up: 0, calls: 1 })?;
            ensure!(runs.iter().all(|run| run.done.result == units), "{title} did not count {units} units");
            cpu.push(median(runs.iter().map(|run| run.done.cpu - run.warm.cpu)) * 1e6 / units as f64);
            memory.push(median(runs.iter().map(|run| run.done.peak_memory - run.warm.memory)) / KIB / units as f64);
        }
        Ok([(cpu, "CPU", "µs"), (memory, "peak memory", "KiB")].map(|(figures, what, unit)| {
            let spread = figures.iter().copied().fold(0.0, f64::max) / figures.iter().copied().fold(f64::MAX, f64::min);
            let figures: Vec<_> = figures.iter().map(|figure| format!("{figure:.1}")).collect();
            Finding {
                title: format!("{title}: {what} per unit at 1,000, 10,000 and 100,000 units"),
                measured: format!("{} {unit} ({spread:.2}×)", figures.join(", ")),
                target: format!("within {MAX_SPREAD}×"),
                is_met: spread <= MAX_SPREAD,
            }
        }))
    }

    fn per_connection(&self, title: &str, workload: &'static str, units: u64, calls: u64) -> Result<Finding> {
        let runs = self.run(Client::Ours, Job { workload, model: Model::Quiet(units), warm_up: 5, calls })?;
        let size = growth(&runs) / calls as f64;
        Ok(Finding {
            title: title.to_owned(),
            measured: format!("{:.0} KiB", size / KIB),
            target: format!("at most {} KiB", MAX_CONNECTION_SIZE / KIB),
            is_met: size <= MAX_CONNECTION_SIZE,
        })
    }

    fn flatness(&self, what: &str, workload: &'static str, model: Model, calls: u64) -> Result<Finding> {
        let runs = self.run(Client::Ours, Job { workload, model, warm_up: calls / 10, calls })?;
        // Memory in use swings with the reply at hand, so it is the peak that must stand still.
        let growth = median(runs.iter().map(|run| run.done.peak_memory - run.warm.peak_memory));
        Ok(Finding {
            title: format!("Growth of peak memory over {what}"),
            measured: format!("{:.0} KiB", growth / KIB),
            target: format!("at most {} KiB", MAX_GROWTH / KIB),
            is_met: growth <= MAX_GROWTH,
        })
    }

    /// The client gives the longest that a ping waited, in thousandths of the time that decoding took.
    fn fairness(&self) -> Result<Finding> {
        let job = Job { workload: "beside", model: Model::Quiet(100_000), warm_up: 0, calls: 1 };
        let share = median(self.run(Client::Ours, job)?.iter().map(|run| run.done.result as f64 / 10.0));
        Ok(Finding {
            title: "The slowest ping while a status of 100,000 units is decoded".to_owned(),
            measured: format!("{share:.1}% of the decoding time"),
            target: "at most 10%".to_owned(),
            is_met: share <= 10.0,
        })
    }
}

fn growth(runs: &[Marks]) -> f64 {
    median(runs.iter().map(|run| run.done.memory - run.warm.memory))
}
