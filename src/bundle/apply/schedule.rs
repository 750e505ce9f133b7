//! Runs tasks at the same time, as far as their needs allow.

use std::collections::{BTreeSet, HashSet};

use futures_util::stream::{FuturesUnordered, StreamExt};

use super::Stage;
use crate::bundle::Step;
use crate::bundle::diff::Task;
use crate::bundle::state::CONCURRENCY;
use crate::{Error, ErrorKind, Result};

/// Juju 2 and 3 list a model's machines and storage in one record. A unit that loses a race for it stays unplaced.
const MACHINES: &str = "the machines";

/// Returns the result of each task that ran. After a failure, those in flight finish and no more start.
///
/// `report` is also given how many are done.
pub async fn run<'a, F: Future<Output = Result<()>>>(
    tasks: &'a [Task],
    perform: impl Fn(&'a Step) -> F,
    report: impl Fn(&Step, Stage, usize),
) -> Vec<Result<Step>> {
    let (mut followers, mut waiting) = (vec![Vec::new(); tasks.len()], Vec::new());
    for (index, task) in tasks.iter().enumerate() {
        task.needs.iter().for_each(|need| followers[*need].push(index));
        waiting.push(task.needs.len());
    }
    let mut ready: BTreeSet<_> = (0..tasks.len()).filter(|index| waiting[*index] == 0).collect();
    let (mut running, mut locked) = (FuturesUnordered::new(), HashSet::new());
    let (mut results, mut done) = (Vec::new(), 0);
    loop {
        while running.len() < CONCURRENCY && done == results.len() {
            let is_free = |index: &usize| locks(&tasks[*index].step).iter().all(|lock| !locked.contains(lock));
            let Some(index) = ready.iter().copied().find(is_free) else { break };
            let step = &tasks[index].step;
            ready.remove(&index);
            locked.extend(locks(step));
            report(step, Stage::Started, done);
            running.push(numbered(index, perform(step)));
        }
        let Some((index, result)) = running.next().await else { break };
        let step = &tasks[index].step;
        for lock in locks(step) {
            locked.remove(lock);
        }
        done += usize::from(result.is_ok());
        report(step, if result.is_ok() { Stage::Done } else { Stage::Failed }, done);
        results.push(result.map(|()| step.clone()).map_err(|error| error.context(format_args!("`{step}`"))));
        for &follower in &followers[index] {
            waiting[follower] -= 1;
            if waiting[follower] == 0 {
                ready.insert(follower);
            }
        }
    }
    if done == results.len() && done < tasks.len() {
        results.push(Err(Error::msg(ErrorKind::Other, "the plan's remaining steps wait for each other")));
    }
    results
}

async fn numbered<F: Future>(index: usize, future: F) -> (usize, F::Output) {
    (index, future.await)
}

/// Returns what no other step may be changing. Juju 2 and 3 give up on a change after
/// three collisions with others.
fn locks(step: &Step) -> Vec<&str> {
    match step {
        Step::Annotate { .. } => Vec::new(),
        Step::AddMachine { .. } => vec![MACHINES],
        Step::AddUnit { application, .. } => vec![application, MACHINES],
        _ => step.applications(),
    }
}
