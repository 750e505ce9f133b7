//! The workloads that every client runs, and their targets.

use anyhow::{Result, ensure};

use super::programs::{Client, Programs};
use super::run::{Job, Mark, Model, Server};
use super::{MIB, median};

#[derive(Debug)]
pub struct Workload {
    pub title: &'static str,
    /// With no calls, what is measured is the start.
    job: Job,
    /// What one call must count: replies, or active units.
    count_per_call: u64,
    /// The least that the best peer's CPU divided by ours may be.
    pub lead: f64,
    /// The most that our CPU divided by the bare loop's may be.
    pub overhead: f64,
}

const fn job(workload: &'static str, model: Model, warm_up: u64, calls: u64) -> Job {
    Job { workload, model, warm_up, calls }
}

/// Our peak memory in any workload, of which the status of 10,000 units takes most.
const MAX_MEMORY: f64 = 35.0 * MIB;

#[rustfmt::skip]
pub const WORKLOADS: [Workload; 6] = [
    Workload { title: "10,000 pings, sequential", job: job("ping", Model::Quiet(0), 2_000, 10_000), count_per_call: 1, lead: 3.5, overhead: 1.25 },
    Workload { title: "32,000 pings, 64 in flight", job: job("pipeline", Model::Quiet(0), 6_400, 32_000), count_per_call: 1, lead: 10.0, overhead: 2.5 },
    Workload { title: "20 statuses of 1,000 units", job: job("status", Model::Quiet(1_000), 3, 20), count_per_call: 1_000, lead: 10.0, overhead: 4.0 },
    Workload { title: "3 statuses of 10,000 units", job: job("status", Model::Quiet(10_000), 1, 3), count_per_call: 10_000, lead: 10.0, overhead: 4.0 },
    Workload { title: "100,000 deltas, 500 a reply", job: job("deltas", Model::Changes, 20, 200), count_per_call: 400, lead: 10.0, overhead: 5.0 },
    Workload { title: "Process start to first reply", job: job("ping", Model::Quiet(0), 0, 0), count_per_call: 1, lead: 3.0, overhead: 1.5 },
];

/// Seconds and bytes.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub cpu: f64,
    pub wall: f64,
    pub peak_memory: f64,
}

/// Each client's median cost of one workload.
#[derive(Debug)]
pub struct Standing {
    pub workload: &'static Workload,
    pub costs: Vec<(Client, Cost)>,
}

impl Workload {
    /// Runs the clients in turn, round after round, so that a slow spell of the machine falls on them all.
    pub fn race(&'static self, server: &Server, programs: &Programs, rounds: usize) -> Result<Standing> {
        let mut samples = vec![Vec::new(); programs.clients().count()];
        // A start takes milliseconds, so it needs more rounds for a steady median.
        for _ in 0..if self.job.calls == 0 { rounds * 3 } else { rounds } {
            for (client, samples) in programs.clients().zip(&mut samples) {
                samples.push(self.measure(server, programs, client)?);
            }
        }
        let middle = |samples: &Vec<Cost>| Cost {
            cpu: median(samples.iter().map(|cost| cost.cpu)),
            wall: median(samples.iter().map(|cost| cost.wall)),
            peak_memory: median(samples.iter().map(|cost| cost.peak_memory)),
        };
        Ok(Standing { workload: self, costs: programs.clients().zip(samples.iter().map(middle)).collect() })
    }

    fn measure(&self, server: &Server, programs: &Programs, client: Client) -> Result<Cost> {
        let marks = server.run(programs.command(client)?, self.job)?;
        let expected = self.job.calls * if client == Client::Bare { 1 } else { self.count_per_call };
        let counted = marks.done.result;
        ensure!(counted == expected, "{client} counted {counted} in {}, not {expected}", self.title);
        let (from, to) = if self.job.calls == 0 { (Mark::default(), marks.started) } else { (marks.warm, marks.done) };
        Ok(Cost { cpu: to.cpu - from.cpu, wall: to.wall - from.wall, peak_memory: to.peak_memory })
    }
}

impl Standing {
    pub fn cost(&self, client: Client) -> Option<Cost> {
        self.costs.iter().find(|(other, _)| *other == client).map(|(_, cost)| *cost)
    }

    /// The peer that is lowest by this measure, and that measure divided by the one of `ours`.
    fn best_peer(&self, ours: Client, measure: fn(&Cost) -> f64) -> Option<(Client, f64)> {
        let peers = self.costs.iter().filter(|(client, _)| client.is_peer());
        let (peer, cost) = peers.min_by(|(_, one), (_, other)| measure(one).total_cmp(&measure(other)))?;
        Some((*peer, measure(cost) / measure(&self.cost(ours)?)))
    }

    pub fn lead(&self, ours: Client) -> Option<(Client, f64)> {
        self.best_peer(ours, |cost| cost.cpu)
    }

    pub fn misses(&self) -> Vec<String> {
        [Client::Ours, Client::OursOnOneThread].into_iter().flat_map(|ours| self.misses_of(ours)).flatten().collect()
    }

    fn misses_of(&self, ours: Client) -> [Option<String>; 4] {
        let Workload { title, lead, overhead, .. } = self.workload;
        let behind = self.lead(ours).filter(|(_, ratio)| ratio < lead);
        let heavy = self.cost(ours).zip(self.cost(Client::Bare)).map(|(own, bare)| own.cpu / bare.cpu);
        let larger = self.best_peer(ours, |cost| cost.peak_memory).filter(|(_, ratio)| *ratio <= 1.0);
        let memory = self.cost(ours).map(|cost| cost.peak_memory).filter(|memory| *memory > MAX_MEMORY);
        let misses = [
            behind.map(|(peer, ratio)| format!("{peer} takes {ratio:.2} times our CPU, not {lead} or more")),
            (heavy.filter(|ratio| ratio > overhead))
                .map(|ratio| format!("we take {ratio:.2} times the bare loop's CPU, not {overhead} or less")),
            larger.map(|(peer, _)| format!("{peer} needs less memory")),
            memory.map(|memory| format!("we take {:.0} MiB, not {} or less", memory / MIB, MAX_MEMORY / MIB)),
        ];
        misses.map(|miss| Some(format!("{title} ({ours}): {}", miss?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sequential(ours: f64, bare: f64, go: f64, go_memory: f64) -> Vec<String> {
        let cost = |cpu, peak_memory| Cost { cpu, wall: cpu, peak_memory };
        let costs = vec![
            (Client::Ours, cost(ours, 5.0)),
            (Client::Bare, cost(bare, 1.0)),
            (Client::Go, cost(go, go_memory)),
            (Client::Python, cost(100.0, 100.0)),
        ];
        Standing { workload: &WORKLOADS[0], costs }.misses()
    }

    #[test]
    fn each_kind_of_miss_is_named() {
        assert_eq!(sequential(1.25, 1.0, 4.4, 6.0), [""; 0]);
        assert!(sequential(1.0, 1.0, 2.4, 6.0).concat().contains("Go takes 2.40 times"));
        assert!(sequential(1.3, 1.0, 4.0, 6.0).concat().contains("1.30 times the bare"));
        assert!(sequential(1.0, 1.0, 4.0, 5.0).concat().contains("Go needs less memory"));
    }
}
