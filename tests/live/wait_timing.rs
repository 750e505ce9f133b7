//! When a wait ends.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use juju_api::facades::Client;
use juju_api::{ErrorKind, Goal, Wait, Watch};
use juju_api_testing::server::{Answer, Fault};
use tokio::time::{Instant, sleep};

use crate::stage::{Stage, uuid};
use crate::support::{assert_error, pass, seconds};

/// How many whole seconds a wait with a quiet period of 10 takes, beside events that begin between two reads.
async fn duration(stage: &Stage, wait: Wait, events: impl Future<Output = ()>) -> u64 {
    let model = stage.model().await;
    let began = Instant::now();
    let wait = async { model.wait(wait.quiet_for(seconds(10))).await.map(|_| began.elapsed().as_secs()) };
    let events = async {
        sleep(Duration::from_millis(3500)).await;
        events.await;
    };
    tokio::join!(wait, events).0.unwrap()
}

#[tokio::test(start_paused = true)]
async fn only_state_read_after_the_wait_began_counts() {
    let stage = Stage::new(true);
    let model = stage.model().await;
    let _live = model.watch(Watch::new()).await.unwrap();
    pass(3600).await;
    let began = Instant::now();
    let status = model.wait(Wait::active(["db"]).timeout(Duration::MAX)).await.unwrap();
    assert_eq!((began.elapsed(), status.units().count()), (seconds(5), 1));
}

#[tokio::test(start_paused = true)]
async fn a_short_timeout_shortens_the_default_quiet_period_and_gone_has_none() {
    let stage = Stage::new(false);
    let (model, began) = (stage.model().await, Instant::now());
    model.wait(Wait::gone(["web"])).await.unwrap();
    model.wait(Wait::active(["db"]).timeout(seconds(3))).await.unwrap();
    assert_eq!(began.elapsed(), Duration::from_millis(1500));
}

#[tokio::test(start_paused = true)]
async fn a_lapse_restarts_the_quiet_period() {
    let stage = Stage::new(false);
    let has_one = Wait::until("one unit", |status| status.units().count() == 1);
    let lapse = async {
        stage.unit("db/1", "active", "idle");
        pass(2).await;
        stage.remove("unit", "db/1");
    };
    assert_eq!(duration(&stage, has_one, lapse).await, 16);
}

#[tokio::test(start_paused = true)]
async fn a_hook_that_ran_between_two_reads_restarts_the_quiet_period() {
    let stage = Stage::new(false);
    assert_eq!(duration(&stage, Wait::active(["db"]), async { stage.unit("db/0", "active", "idle") }).await, 14);
}

#[tokio::test(start_paused = true)]
async fn a_restless_unit_that_is_not_needed_delays_nothing() {
    let stage = Stage::new(false);
    stage.unit("db/1", "active", "idle");
    let fidget = async |unit| {
        for _ in 0..20 {
            stage.unit(unit, "active", "idle");
            pass(1).await;
        }
    };
    assert_eq!(duration(&stage, Wait::active(["db"]), fidget("web/0")).await, 10);
    assert_eq!(duration(&stage, Wait::goals([Goal::new("db").at_least(1)]), fidget("db/0")).await, 10);
    assert_eq!(duration(&stage, Wait::goals([Goal::new("db").at_least(2)]), fidget("db/0")).await, 33);
}

#[tokio::test(start_paused = true)]
async fn a_failed_read_or_a_new_socket_restarts_the_quiet_period() {
    let stage = Stage::new(false);
    let refuse = async { stage.server.fail_next(Client::FULL_STATUS, Fault::refuse("not found")) };
    assert_eq!(duration(&stage, Wait::active(["db"]), refuse).await, 15);
    assert_eq!(duration(&stage, Wait::active(["db"]), async { stage.server.cut() }).await, 14);
}

#[tokio::test(start_paused = true)]
async fn a_late_reply_vouches_only_for_the_time_of_its_request() {
    let stage = Stage::new(false);
    let late = async {
        stage.server.fail_next(Client::FULL_STATUS, Fault::Delay(seconds(20)));
        pass(1).await;
        stage.unit("db/0", "active", "idle");
    };
    assert_eq!(duration(&stage, Wait::active(["db"]), late).await, 35);
}

#[tokio::test(start_paused = true)]
async fn no_wait_succeeds_on_stale_state_and_the_timeout_says_why() {
    let stage = Stage::new(false);
    let model = stage.model().await;
    let outage = async {
        pass(2).await;
        stage.server.refuse();
    };
    let (outcome, ()) = tokio::join!(model.wait(Wait::active(["db"]).timeout(seconds(30))), outage);
    assert_error(&outcome.unwrap_err(), ErrorKind::Timeout, &["cannot read the status: "]);

    stage.server.restore();
    model.wait(Wait::active(["db"])).await.unwrap();
    stage.edit(|play| drop(play.broken.insert(uuid(0), None)));
    let error = model.wait(Wait::gone(["web"]).timeout(seconds(5))).await.unwrap_err();
    assert_error(&error, ErrorKind::Timeout, &["the controller has not answered"]);
}

#[tokio::test(start_paused = true)]
async fn a_failure_that_will_not_pass_ends_the_wait() {
    let stage = Stage::new(false);
    let model = stage.model().await;
    stage.edit(|play| drop(play.broken.insert(uuid(0), Some(Answer::error("unauthorized access", "no")))));
    assert!(model.wait(Wait::active(["db"])).await.unwrap_err().is_unauthorized());
    stage.edit(|play| (play.broken, play.models) = Default::default());
    assert!(model.wait(Wait::active(["db"])).await.unwrap_err().is_not_found());
    model.connection().close().await;
    assert_eq!(model.wait(Wait::active(["db"])).await.unwrap_err().kind(), ErrorKind::Closed);
}

#[tokio::test(start_paused = true)]
async fn a_round_is_one_read_however_many_applications_are_named() {
    let stage = Stage::new(false);
    let names: Vec<_> = (0..50).map(|number| format!("app{number}")).collect();
    names.iter().for_each(|name| stage.unit(&format!("{name}/0"), "active", "idle"));
    let model = stage.model().await;
    stage.log(|log| log.calls.clear());
    tokio::spawn(async move { model.wait(Wait::active(names)).await }).await.unwrap().unwrap();
    assert!(stage.log(|log| log.calls.iter().map(|call| &call.1).eq(["FullStatus"; 6])));
}

#[tokio::test(start_paused = true)]
async fn progress_is_reported_each_round() {
    let stage = Stage::new(false);
    stage.unit("db/0", "waiting", "idle");
    stage.server.fail_next(Client::FULL_STATUS, Fault::refuse("try again"));
    let lines = Arc::new(Mutex::new(Vec::new()));
    let sink = lines.clone();
    let wait = Wait::active(["db"]).poll_every(seconds(3)).on_progress(move |progress| {
        sink.lock().unwrap().push(format!("{:?} {progress}", progress.elapsed));
    });
    duration(&stage, wait, async { stage.unit("db/0", "active", "idle") }).await;
    let lines = lines.lock().unwrap();
    assert!(lines[0].starts_with("0ns cannot read the status: ") && lines[0].contains("try again"));
    assert!(lines[1].starts_with("3s db/0 is not active"));
    assert_eq!(lines[2], "6s ready, but must stay unchanged for 10.0s more");
    assert_eq!(lines.last().unwrap(), "16s ready");
}
