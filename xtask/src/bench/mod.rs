//! `cargo xtask bench`: this library beside the other clients, against one canned server and in the lab.

mod limits;
mod programs;
mod race;
mod report;
mod run;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use self::limits::Limits;
use self::programs::Programs;
use self::race::{Standing, WORKLOADS};

const KIB: f64 = 1024.0;
const MIB: f64 = KIB * KIB;

/// What to measure.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Fails if a target is missed.
    #[arg(long, conflicts_with_all = ["alone", "filter"])]
    check: bool,
    /// How often each client runs each workload.
    #[arg(long, default_value = "5")]
    rounds: NonZeroUsize,
    /// Leaves out the peers, which need Go, Node.js and Python, and the whole jobs, which need the lab.
    #[arg(long)]
    alone: bool,
    /// Draws the chart into this SVG file.
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Runs only the workloads whose titles contain this, or only the `limits` or the whole `jobs`.
    filter: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let is_wanted = |title: &str| args.filter.as_ref().is_none_or(|filter| title.contains(filter.as_str()));
    let workloads: Vec<_> = WORKLOADS.iter().filter(|workload| is_wanted(workload.title)).collect();
    let titles = WORKLOADS.iter().map(|workload| workload.title);
    let is_known = is_wanted("limits") || is_wanted("jobs") || !workloads.is_empty();
    ensure!(is_known, "no such workload; there are {:?}", Vec::from_iter(titles));
    let programs = Programs::build(!args.alone && !workloads.is_empty())?;
    let server = programs.start_server()?;
    let rounds = args.rounds.get();

    let mut standings = Vec::new();
    for workload in workloads {
        eprintln!("measuring: {}", workload.title);
        standings.push(workload.race(&server, &programs, rounds)?);
    }
    print!("{}", report::standings(&standings));
    if let Some(path) = &args.chart {
        fs::write(path, report::chart(&standings)).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let mut misses: Vec<_> = standings.iter().flat_map(Standing::misses).collect();
    if is_wanted("limits") {
        eprintln!("measuring: limits");
        let findings = Limits { server: &server, programs: &programs, rounds }.measure()?;
        print!("{}", report::findings(&findings));
        let missed = findings.iter().filter(|finding| !finding.is_met);
        misses.extend(missed.map(|finding| format!("{}: {}, not {}", finding.title, finding.measured, finding.target)));
    }
    if is_wanted("jobs") && !args.alone && !programs.run_jobs()? {
        misses.push("The whole jobs: see above".to_owned());
    }
    misses.iter().for_each(|miss| println!("Missed. {miss}"));
    ensure!(!args.check || misses.is_empty(), "missed {} of the targets", misses.len());
    Ok(())
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
