//! What live state does when its source fails.

use juju_api::facades::Client;
use juju_api::{Change, Changes, ErrorKind, LiveModel, Model, Reconnect, Watch};
use juju_api_testing::server::{Answer, Fault};
use serde_json::json;

use crate::stage::{Stage, uuid};
use crate::support::{assert_error, drain, either_way, ending, pass, seconds};

either_way![
    what_vanished_during_an_outage_is_reported,
    a_slow_reader_still_hears_of_an_outage,
    a_silent_link_makes_the_state_stale,
    an_outage_longer_than_the_connections_patience_is_survived,
    a_closed_connection_ends_the_stream,
    a_connection_that_may_not_reconnect_ends_the_stream,
    a_removed_model_ends_the_stream,
    lost_access_ends_the_stream,
    a_failure_at_the_start_is_the_callers,
];

async fn watching(model: &Model) -> (LiveModel, Changes) {
    let live = model.watch(Watch::new()).await.unwrap();
    let mut changes = live.changes();
    drain(&mut changes).await;
    (live, changes)
}

async fn what_vanished_during_an_outage_is_reported(stage: Stage) {
    stage.unit("db/1", "active", "idle");
    let (live, mut changes) = watching(&stage.model().await).await;
    let cut = tokio::time::Instant::now();
    stage.server.refuse();
    assert!(matches!(changes.try_next().await, Ok(Some(Change::Stale(_)))));
    assert!(cut.elapsed() < seconds(1));
    let stale = live.snapshot();
    assert!(stale.is_stale() && stale.error().is_some() && stale.unit("db/1").is_some());

    stage.remove("unit", "db/1");
    stage.unit("db/2", "active", "idle");
    pass(20).await;
    stage.server.restore();
    assert_eq!(drain(&mut changes).await, "+db/2 -db/1 synced");
    let fresh = live.snapshot();
    assert!(!fresh.is_stale() && fresh.error().is_none() && fresh.unit("db/1").is_none());
}

async fn a_slow_reader_still_hears_of_an_outage(stage: Stage) {
    let (_, mut changes) = watching(&stage.model().await).await;
    stage.server.refuse();
    pass(5).await;
    stage.server.restore();
    pass(60).await;
    assert_eq!(drain(&mut changes).await, "stale synced");
}

async fn a_silent_link_makes_the_state_stale(stage: Stage) {
    let (live, _) = watching(&stage.model().await).await;
    stage.server.stall();
    pass(120).await;
    assert!(live.snapshot().is_stale());
    stage.server.restore();
    pass(180).await;
    assert!(!live.snapshot().is_stale());
}

async fn an_outage_longer_than_the_connections_patience_is_survived(stage: Stage) {
    let (live, _) = watching(&stage.model().await).await;
    stage.server.refuse();
    pass(3600).await;
    stage.server.restore();
    pass(60).await;
    assert!(!live.snapshot().is_stale());
}

async fn a_closed_connection_ends_the_stream(stage: Stage) {
    let model = stage.model().await;
    let (live, mut changes) = watching(&model).await;
    model.connection().close().await;
    assert_eq!(ending(&mut changes).await.kind(), ErrorKind::Closed);
    assert!(live.snapshot().is_stale());
    assert_eq!(ending(&mut live.changes()).await.kind(), ErrorKind::Closed);
}

async fn a_connection_that_may_not_reconnect_ends_the_stream(stage: Stage) {
    let model = Model::connect(stage.config().model_uuid(uuid(0)).reconnect(Reconnect::never())).await.unwrap();
    let (_, mut changes) = watching(&model).await;
    stage.server.cut();
    assert_eq!(ending(&mut changes).await.kind(), ErrorKind::Disconnected);
}

async fn a_removed_model_ends_the_stream(stage: Stage) {
    let (_, mut changes) = watching(&stage.model().await).await;
    stage.edit(|play| play.models.clear());
    assert!(ending(&mut changes).await.is_not_found());
}

async fn lost_access_ends_the_stream(stage: Stage) {
    let (_, mut changes) = watching(&stage.model().await).await;
    stage.edit(|play| drop(play.broken.insert(uuid(0), Some(Answer::error("unauthorized access", "no")))));
    stage.server.cut();
    assert!(ending(&mut changes).await.is_unauthorized());
}

async fn a_failure_at_the_start_is_the_callers(stage: Stage) {
    let model = stage.model().await;
    stage.edit(|play| drop(play.broken.insert(uuid(0), Some(Answer::error("", "database is away")))));
    assert_error(&model.watch(Watch::new()).await.unwrap_err(), ErrorKind::Refused, &["database is away"]);
}

#[tokio::test(start_paused = true)]
async fn a_stopped_watcher_reaches_the_reader_and_is_replaced() {
    let stage = Stage::new(true);
    let (_, mut changes) = watching(&stage.model().await).await;
    stage.edit(|play| play.stopped_watchers += 1);
    stage.remove("unit", "db/0");
    let Ok(Some(Change::Stale(error))) = changes.try_next().await else { panic!() };
    assert_error(&error, ErrorKind::Refused, &["watcher was stopped"]);
    assert_eq!(drain(&mut changes).await, "~db -db/0 synced");
}

#[tokio::test(start_paused = true)]
async fn a_watcher_that_keeps_dying_is_not_hammered() {
    let stage = Stage::new(true);
    let _live = watching(&stage.model().await).await;
    stage.server.fail_when(|call| call.is("AllWatcher", "Next").then(|| Fault::refuse("stopped")));
    stage.unit("db/0", "blocked", "idle");
    pass(300).await;
    assert!((10..30).contains(&stage.times("WatchAll").len()));
}

#[tokio::test(start_paused = true)]
async fn an_upgrade_to_juju_4_switches_to_polling() {
    let stage = Stage::new(true);
    let (_, mut changes) = watching(&stage.model().await).await;
    stage.edit(|play| play.has_watcher = false);
    stage.server.cut();
    assert_eq!(drain(&mut changes).await, "stale synced");
    stage.unit("db/1", "active", "idle");
    assert_eq!(drain(&mut changes).await, "+db/1");
}

#[tokio::test(start_paused = true)]
async fn a_watcher_that_is_listed_but_not_implemented_gives_way_to_polling() {
    let stage = Stage::new(true);
    stage.server.fail_next(Client::WATCH_ALL, Fault::refuse("not implemented"));
    let (live, _) = watching(&stage.model().await).await;
    assert!(live.snapshot().unit("db/0").is_some() && stage.times("FullStatus").len() > 1);
}

#[tokio::test(start_paused = true)]
async fn an_unreadable_delta_gives_way_to_polling_and_an_unknown_kind_is_skipped() {
    let stage = Stage::new(true);
    let (_, mut changes) = watching(&stage.model().await).await;
    stage.set("novelty", "x", json!({}));
    assert_eq!(drain(&mut changes).await, "");
    stage.unit("db/1", "active", "idle");
    stage.set("unit", "db/1", json!({"port-ranges": "not a list"}));
    assert_eq!(drain(&mut changes).await, "stale +db/1 synced");
}

#[tokio::test(start_paused = true)]
async fn a_poll_that_is_overdue_or_trips_makes_the_state_stale_for_a_while() {
    let stage = Stage::new(false);
    let (_, mut changes) = watching(&stage.model().await).await;
    for fault in [Fault::Delay(seconds(40)), Fault::refuse("not found")] {
        stage.server.fail_next(Client::FULL_STATUS, fault);
        assert_eq!(drain(&mut changes).await, "stale synced");
    }
}
