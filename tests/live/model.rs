//! What a healthy model's live state says.

use std::time::Duration;

use futures_util::FutureExt;
use juju_api::types::{Life, Status};
use juju_api::{Change, Changes, Diff, ErrorKind, Watch};
use serde_json::json;

use crate::stage::Stage;
use crate::support::{assert_error, drain, either_way, pass};

either_way![
    the_stream_begins_with_everything_and_then_follows,
    a_unit_has_the_same_values,
    an_application_shows_its_worst_unit_unless_it_has_a_status,
    a_snapshot_that_is_held_does_not_change,
    a_slow_reader_gets_net_changes_and_stalls_nothing,
    watching_is_opt_in_and_ends_with_the_last_handle,
];

async fn the_stream_begins_with_everything_and_then_follows(stage: Stage) {
    let live = stage.model().await.watch(Watch::new()).await.unwrap();
    assert_eq!((live.snapshot().name(), live.snapshot().is_stale()), ("m0", false));
    let mut changes = live.changes();
    assert_eq!(drain(&mut changes).await, "available +db +db/0 synced");

    stage.set("model", "", json!({"status": {"current": "available", "since": "2026-02-02T00:00:00Z"}}));
    stage.set("machine", "1", json!({}));
    stage.set("machine", "1/lxd/0", json!({}));
    stage.unit("web/0", "waiting", "allocating");
    stage.set("relation", "web:db db:sql", json!({"id": 4}));
    assert_eq!(drain(&mut changes).await, "+1 +1/lxd/0 +web +web/0 +web:db db:sql");
    let snapshot = live.snapshot();
    assert_eq!(snapshot.machine("1/lxd/0").unwrap().instance_id, None);
    assert!(snapshot.relations().flat_map(|it| it.endpoints()).eq([("web", "db"), ("db", "sql")]));

    stage.set("unit", "web/0", json!({"life": "dying"}));
    let Some(Change::Unit(Diff::Changed(before, after))) = changes.try_next().await.unwrap() else { panic!() };
    assert_eq!((&before.life, &after.life), (&Life::Alive, &Life::Dying));

    stage.remove("relation", "web:db db:sql");
    stage.remove("unit", "web/0");
    stage.remove("application", "web");
    assert_eq!(drain(&mut changes).await, "-web:db db:sql -web/0 -web");
    assert_eq!(drain(&mut live.changes()).await, "available +1 +1/lxd/0 +db +db/0 synced");
}

async fn a_unit_has_the_same_values(stage: Stage) {
    let range = |from: i64, to: i64, protocol| json!({"from-port": from, "to-port": to, "protocol": protocol});
    let fields = json!({
        "machine-id": "3", "public-address": "192.0.2.7",
        "port-ranges": [range(-1, -1, "icmp"), range(80, 80, "tcp"), range(10, 20, "udp")],
        "status-only": {"opened-ports": ["icmp", "80/tcp", "10-20/udp"]},
    });
    stage.set("unit", "db/0", fields);
    stage.unit("audit/0", "active", "idle");
    stage.set("unit", "audit/0", json!({"principal": "db/0", "charm-url": "ch:audit-1"}));
    let live = stage.model().await.watch(Watch::new()).await.unwrap();

    let snapshot = live.snapshot();
    let (db, audit) = (snapshot.unit("db/0").unwrap(), snapshot.unit("audit/0").unwrap());
    assert_eq!(db.ports, ["10-20/udp", "80/tcp", "icmp"]);
    assert_eq!((db.address.as_deref(), db.principal.as_deref()), (Some("192.0.2.7"), None));
    assert_eq!((db.charm.as_str(), db.workload.message.as_str()), ("ch:db-1", "db/0 says active"));
    assert_eq!((audit.machine.as_deref(), audit.principal.as_deref()), (Some("3"), Some("db/0")));
    assert!(snapshot.units_of("audit").eq([audit]) && snapshot.units_of("d").next().is_none());

    stage.set("application", "db", json!({"charm-url": "ch:db-2"}));
    stage.set("application", "audit", json!({"charm-url": "ch:audit-2"}));
    pass(5).await;
    let charms: Vec<_> = live.snapshot().units().map(|unit| unit.charm.clone()).collect();
    assert_eq!(charms, ["ch:audit-1", "ch:db-2"]);
}

async fn an_application_shows_its_worst_unit_unless_it_has_a_status(stage: Stage) {
    let live = stage.model().await.watch(Watch::new()).await.unwrap();
    let shown = async || {
        pass(5).await;
        live.snapshot().application("db").unwrap().status.clone()
    };
    stage.unit("db/1", "blocked", "idle");
    stage.unit("db/2", "blocked", "idle");
    stage.unit("db/3", "waiting", "idle");
    assert_eq!(shown().await.message, "db/1 says blocked");
    stage.unit("db/1", "active", "idle");
    stage.remove("unit", "db/2");
    assert_eq!(shown().await.message, "db/3 says waiting");

    stage.set("application", "db", json!({"status": {"current": "active", "message": "by the leader"}}));
    assert_eq!(shown().await.message, "by the leader");

    stage.set("application", "db", json!({"status": {"current": "unset"}}));
    ["db/0", "db/1", "db/3"].into_iter().for_each(|unit| stage.remove("unit", unit));
    assert_eq!(shown().await.status, Status::Unknown);
}

async fn a_snapshot_that_is_held_does_not_change(stage: Stage) {
    let live = stage.model().await.watch(Watch::new()).await.unwrap();
    let held = live.snapshot();
    stage.remove("unit", "db/0");
    pass(5).await;
    assert_eq!((held.units().count(), live.snapshot().units().count()), (1, 0));
}

async fn a_slow_reader_gets_net_changes_and_stalls_nothing(stage: Stage) {
    let model = stage.model().await;
    let live = model.watch(Watch::new()).await.unwrap();
    let mut slow = live.changes();
    drain(&mut slow).await;
    for number in 2..300 {
        let name = format!("db/{number}");
        stage.unit(&name, "waiting", "executing");
        stage.unit("db/0", "active", "executing");
        pass(3).await;
        assert!(live.snapshot().unit(&name).is_some());
        stage.remove("unit", &name);
    }
    stage.unit("db/1", "active", "idle");
    pass(3).await;
    assert_eq!(model.status().await.unwrap().units().count(), 2);
    assert_eq!(drain(&mut slow).await, "~db ~db/0 +db/1");
}

async fn watching_is_opt_in_and_ends_with_the_last_handle(stage: Stage) {
    let model = stage.model().await;
    pass(60).await;
    assert!(stage.log(|log| log.calls.iter().map(|call| &call.1).eq(["Login"])));

    let mut changes = model.watch(Watch::new()).await.unwrap().changes();
    drain(&mut changes).await;
    stage.remove("unit", "db/0");
    assert_eq!(drain(&mut changes).await, "~db -db/0");

    drop(changes);
    pass(1).await;
    assert_eq!(stage.times("Stop").len(), stage.times("WatchAll").len());
    stage.log(|log| log.calls.clear());
    stage.unit("db/0", "active", "idle");
    pass(60).await;
    assert!(stage.log(|log| log.calls.is_empty()));
}

#[tokio::test(start_paused = true)]
async fn the_watcher_is_used_unless_polling_is_asked_for() {
    let stage = Stage::new(true);
    let model = stage.model().await;
    let _watched = model.watch(Watch::new()).await.unwrap();
    pass(60).await;
    assert_eq!((stage.times("WatchAll").len(), stage.times("FullStatus").len()), (1, 0));

    let _polled = model.watch(Watch::new().always_poll().poll_every(Duration::from_secs(7))).await.unwrap();
    pass(60).await;
    assert_eq!((stage.times("WatchAll").len(), stage.times("FullStatus").len()), (1, 9));
}

#[tokio::test(start_paused = true)]
async fn the_stand_in_for_an_offers_consumer_is_hidden_as_a_status_hides_it() {
    let stage = Stage::new(true);
    let proxy = format!("remote-{}", "0a".repeat(16));
    stage.set("remoteApplication", &proxy, json!({}));
    stage.set("remoteApplication", "remote-db", json!({}));
    stage.set("relation", &format!("{proxy}:db db:sql"), json!({}));
    let snapshot = stage.model().await.watch(Watch::new()).await.unwrap().snapshot();
    assert!(snapshot.remote_applications().map(|it| &it.name).eq(["remote-db"].iter()));
    assert_eq!(snapshot.relations().count(), 0);
}

#[tokio::test(start_paused = true)]
async fn settings_that_cannot_work_are_refused() {
    let stage = Stage::new(true);
    let error = stage.model().await.watch(Watch::new().poll_every(Duration::ZERO)).await.unwrap_err();
    assert_error(&error, ErrorKind::InvalidInput, &["poll_every"]);
    let error = stage.controller().await.watch(Watch::new().concurrency(0)).await.unwrap_err();
    assert_error(&error, ErrorKind::InvalidInput, &["concurrency"]);
}

#[tokio::test(start_paused = true)]
async fn watching_and_polling_agree_on_any_history() {
    let (stage, mut random) = (Stage::new(true), fastrand::Rng::with_seed(4));
    let model = stage.model().await;
    let watched = model.watch(Watch::new()).await.unwrap();
    let polled = model.watch(Watch::new().always_poll()).await.unwrap();
    let (mut told_by_watcher, mut told_by_polling) = (watched.changes(), polled.changes());
    let due = |changes: &mut Changes| {
        std::iter::from_fn(|| changes.try_next().now_or_never()).map(|it| format!("{it:?}")).collect::<Vec<_>>()
    };
    for _ in 0..100 {
        for _ in 0..random.usize(..6) {
            let application = random.choice(["db", "db-a", "web"]).unwrap();
            let unit = format!("{application}/{}", random.u32(..12));
            let workload = random.choice(["active", "waiting", "maintenance", "blocked", "error"]).unwrap();
            stage.unit(&unit, workload, "idle");
            let charm = json!({"charm-url": format!("ch:{application}-{}", random.u32(..3))});
            match random.u32(..5) {
                0 => stage.set("application", application, charm),
                1 => stage.set("unit", &unit, charm),
                2 | 3 => stage.remove("unit", &unit),
                _ => {}
            }
        }
        pass(3).await;
        let (watched, polled) = (watched.snapshot(), polled.snapshot());
        assert!(watched.units().eq(polled.units()) && watched.applications().eq(polled.applications()));
        assert_eq!(due(&mut told_by_watcher), due(&mut told_by_polling));
    }
}
