//! The waits that CI checks: each kind of round once, in two models at a time.

use juju_api::Wait;

use crate::cause::{Lane, Round};
use crate::lab::{HANG_GUARD, TestModel};
use crate::probe::{self, fact};

async fn play(is_chosen: impl Fn(Round) -> bool) {
    let mut lane = Lane::new().await;
    for round in Round::CYCLE.into_iter().filter(|round| is_chosen(*round)) {
        let time = lane.play(round).await.unwrap_or_else(|fault| panic!("the wait after {round:?} {fault}"));
        println!("{round:?}: {time:.1?}");
    }
}

#[tokio::test]
async fn a_wait_follows_a_change_to_one_application() {
    play(|round| round < Round::Integrate).await;
}

#[tokio::test]
async fn a_wait_follows_a_change_through_relations() {
    play(|round| round >= Round::Integrate).await;
}

/// Shows that the rounds can tell an early end: they are not passed by quiet alone.
#[tokio::test]
async fn a_wait_that_knows_of_no_change_ends_while_the_lock_is_held() {
    let lane = Lane::new().await;
    lane.hold_machine_lock(60).await;
    lane.solo.set_config([("note", "new")]).await.unwrap();
    let status = lane.model.without_change_tracking().wait(Wait::active(["solo"]).timeout(HANG_GUARD)).await.unwrap();
    assert_eq!(fact(&status, "solo/0", "note"), Some("none"));
    assert_eq!(fact(&probe::active(&lane.model, &["solo"]).await, "solo/0", "note"), Some("new"));
}

#[tokio::test]
async fn juju_runs_the_hooks_that_the_fake_runs() {
    let model = TestModel::new("hooks").await;
    crate::hooks::each_change_runs_its_hooks(&model).await;
}
