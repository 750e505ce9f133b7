//! Ten thousand calls through every fault at once.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use juju_api::{Config, Reconnect, Result};
use juju_api_testing::server::{Fault, Server};

use crate::script::{Note, Stage, connect, note};

const CALLS: u64 = 10_000;
const IN_FLIGHT: usize = 32;

fn is_write(number: u64) -> bool {
    number.is_multiple_of(2)
}

/// Makes the calls, checks what must always hold, and gives how many succeeded.
async fn weather(stage: Stage, config: Config, seed: u64, beat: Duration) -> usize {
    let config = config.keepalive(beat * 20).reconnect(Reconnect::forever().backoff(beat / 10, beat));
    let (_connection, desk) = connect(config).await;
    let (mut rng, nodes) = (fastrand::Rng::with_seed(seed), stage.server.nodes().to_vec());
    stage.server.fail_when(move |call| {
        // Logins are few, so each meets worse odds.
        match rng.u32(..if call.facade == "Admin" { 200 } else { 2000 }) {
            0..3 => Some(Fault::CutBefore),
            3..6 => Some(Fault::CutAfter),
            6..9 => Some(Fault::CutDuring),
            9 => Some(Fault::Stall),
            10..12 => Some(Fault::Garbage),
            12..16 => Some(Fault::Trickle(beat)),
            16..26 => Some(Fault::Corrupt),
            26..36 => Some(Fault::refuse("try again")),
            36..136 => Some(Fault::Delay(beat.mul_f64(rng.f64()))),
            136..142 => {
                nodes.iter().for_each(|node| node.restore());
                let node = rng.choice(&nodes).unwrap();
                if rng.u8(..4) == 0 {
                    node.stall()
                } else {
                    node.refuse()
                }
                None
            }
            _ => None,
        }
    });
    let calls = stream::iter(1..=CALLS).map(|number| {
        let call = if is_write(number) { desk.file(&note(number)) } else { desk.look(&note(number)) };
        async move { (number, call.await) }
    });
    let outcomes: Vec<(u64, Result<Note>)> = calls.buffer_unordered(IN_FLIGHT).collect().await;

    let mut applied = HashMap::new();
    for call in stage.script.calls("File") {
        *applied.entry(call.params["number"].as_u64().unwrap()).or_insert(0) += 1;
    }
    let mut uncertain = 0;
    for (number, outcome) in &outcomes {
        let times = applied.get(number).copied().unwrap_or(0);
        match outcome {
            Ok(reply) => assert_eq!((reply.number, times), (*number, u32::from(is_write(*number))), "seed {seed}"),
            Err(error) if error.may_have_been_applied() => {
                uncertain += times;
                assert!(times <= 1, "seed {seed}: write {number} was applied {times} times");
            }
            Err(error) => assert_eq!(times, 0, "seed {seed}: write {number} was applied, but said: {error}"),
        }
    }
    assert_eq!(outcomes.len() as u64, CALLS);
    assert!(uncertain > 0 && stage.script.count("Login") > 30, "seed {seed}: the weather was too mild");
    for node in 0..3 {
        assert!(
            stage.script.visits("File").iter().any(|(peer, _)| peer.node == node),
            "seed {seed}: node {node} idled"
        );
    }
    outcomes.iter().filter(|(_, outcome)| outcome.is_ok()).count()
}

#[tokio::test(start_paused = true)]
async fn in_memory() {
    for seed in [1, 2] {
        let stage = Stage::in_memory(3);
        let config = stage.config();
        let succeeded = weather(stage, config, seed, Duration::from_secs(1)).await;
        assert!(succeeded > 8000, "seed {seed}: only {succeeded} calls succeeded");
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn over_tls() {
    let stage = Stage::start(Server::builder().nodes(3)).await;
    let config = stage.config();
    assert!(weather(stage, config, 3, Duration::from_millis(10)).await > 0);
}
