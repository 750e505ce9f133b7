//! The measurement of waits: `cargo xtask lab --rounds 200`.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;

use crate::cause::{Fault, Lane, Round};

/// How many models play rounds at once.
const LANES: usize = 8;

#[tokio::test]
async fn no_wait_ends_early_or_fails_falsely() {
    let count = std::env::var("JUJU_LAB_ROUNDS").map_or(Round::CYCLE.len(), |count| count.parse().unwrap());
    let cycles = count.div_ceil(Round::CYCLE.len());
    let lanes = (0..LANES.min(cycles)).map(|lane| play((lane..cycles).step_by(LANES).count()));
    let outcomes: Vec<_> = join_all(lanes).await.into_iter().flatten().collect();

    let mut times = BTreeMap::<Round, Vec<Duration>>::new();
    let (mut early, mut failed) = (0, 0);
    for (round, outcome) in &outcomes {
        match outcome {
            Ok(time) => times.entry(*round).or_default().push(*time),
            Err(Fault::Early(_)) => early += 1,
            Err(Fault::Failed(_)) => failed += 1,
        }
    }
    for (round, mut times) in times {
        times.sort();
        let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("{round:?}: {} waits, median {median:.1?}, longest {longest:.1?}", times.len());
    }
    println!("{} rounds: {early} ended early, {failed} failed", outcomes.len());
    assert_eq!((early, failed), (0, 0));
}

async fn play(cycles: usize) -> Vec<(Round, Result<Duration, Fault>)> {
    let mut lane = Lane::new().await;
    let mut outcomes = Vec::new();
    for cycle in 0..cycles {
        // Juju 4.1's units may never join a relation that was removed and added again.
        if cycle > 0 && lane.model.is_juju_4() {
            lane = Lane::new().await;
        }
        for round in Round::CYCLE {
            let outcome = lane.play(round).await;
            match &outcome {
                Ok(time) => println!("{}: {round:?} took {time:.1?}", lane.model.name),
                Err(fault) => println!("{}: {round:?} {fault}", lane.model.name),
            }
            outcomes.push((round, outcome));
        }
    }
    outcomes
}
