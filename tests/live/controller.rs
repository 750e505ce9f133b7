//! Every model of a controller.

use std::time::Duration;

use juju_api::tags::ModelTag;
use juju_api::{ErrorKind, LiveController, Watch};
use juju_api_testing::server::Answer;

use crate::stage::{Stage, uuid};
use crate::support::{drain, either_way, ending, pass, seconds};

either_way![
    models_join_change_and_leave,
    a_model_that_fails_goes_stale_alone,
    models_that_hang_do_not_starve_the_rest,
    logins_are_staggered_and_capped_also_after_a_restart,
    closing_the_controller_makes_every_model_stale,
    dropping_it_closes_every_models_socket,
    models_beyond_the_limit_on_connections_are_polled,
];

async fn watching(stage: &Stage, models: usize, watch: Watch) -> LiveController {
    (1..models).for_each(|number| stage.add_model(number));
    stage.controller().await.watch(watch).await.unwrap()
}

fn stale_models(live: &LiveController) -> Vec<String> {
    live.snapshot().models().filter(|(_, it)| it.is_stale()).map(|(model, _)| model.name.to_string()).collect()
}

async fn models_join_change_and_leave(stage: Stage) {
    let live = watching(&stage, 1, Watch::new()).await;
    assert_eq!(stale_models(&live), ["m0"]);
    let mut changes = live.changes();
    assert_eq!(drain(&mut changes).await, "+ann/m0 synced m0:available m0:+db m0:+db/0 m0:synced");

    stage.add_model(1);
    assert_eq!(drain(&mut changes).await, "+ann/m1 m1:available m1:+db m1:+db/0 m1:synced");
    stage.unit_in(1, "db/1", "active", "idle");
    assert_eq!(drain(&mut changes).await, "m1:+db/1");
    assert_eq!(live.snapshot().model(&ModelTag::new(uuid(1)).unwrap()).unwrap().units().count(), 2);

    stage.edit(|play| drop(play.models.remove(&uuid(0))));
    pass(60).await;
    assert_eq!(drain(&mut changes).await, "m0:-db/0 m0:-db -ann/m0");
    assert_eq!(stage.server.open_sockets(), 2);
}

async fn a_model_that_fails_goes_stale_alone(stage: Stage) {
    let live = watching(&stage, 3, Watch::new()).await;
    pass(60).await;
    stage.edit(|play| drop(play.broken.insert(uuid(1), Some(Answer::error("", "database is away")))));
    stage.unit_in(1, "db/1", "active", "idle");
    stage.unit_in(2, "db/1", "active", "idle");
    pass(60).await;
    assert_eq!(stale_models(&live), ["m1"]);
    let snapshot = live.snapshot();
    let models: Vec<_> = snapshot.models().map(|(_, model)| model).collect();
    assert!(models[1].error().unwrap().to_string().contains("database is away"));
    assert!(!snapshot.is_stale() && models[2].unit("db/1").is_some());

    stage.edit(|play| play.broken.clear());
    pass(60).await;
    assert!(stale_models(&live).is_empty());
}

async fn models_that_hang_do_not_starve_the_rest(stage: Stage) {
    stage.edit(|play| play.broken.extend([(uuid(0), None), (uuid(1), None)]));
    let live = watching(&stage, 5, Watch::new().concurrency(2)).await;
    pass(11).await;
    for _ in 0..100 {
        assert_eq!(stale_models(&live), ["m0", "m1"]);
        pass(5).await;
    }
}

async fn logins_are_staggered_and_capped_also_after_a_restart(stage: Stage) {
    stage.edit(|play| play.latency = Duration::from_millis(100));
    let live = watching(&stage, 60, Watch::new().concurrency(4)).await;
    for _ in 0..2 {
        pass(60).await;
        assert!(stale_models(&live).is_empty() && !live.snapshot().is_stale());
        let logins = stage.times("Login");
        assert_eq!(logins.len(), 60);
        assert!(logins.windows(2).all(|pair| pair[1] - pair[0] >= Duration::from_millis(5)));
        assert_eq!(stage.log(|log| log.most_busy), 4);

        stage.edit(|play| play.latency = Duration::ZERO);
        pass(1).await;
        stage.server.refuse();
        stage.edit(|play| play.latency = Duration::from_millis(100));
        stage.log(|log| log.calls.clear());
        pass(30).await;
        assert!(stale_models(&live).len() == 60 && live.snapshot().is_stale());
        stage.server.restore();
    }
}

#[tokio::test(start_paused = true)]
async fn polls_are_spread_over_the_interval() {
    let stage = Stage::new(false);
    let _live = watching(&stage, 200, Watch::new().poll_every(seconds(20))).await;
    pass(30).await;
    stage.log(|log| log.calls.clear());
    let start = tokio::time::Instant::now();
    pass(20).await;
    let mut quarters = [0; 5];
    stage.times("FullStatus").iter().for_each(|time| quarters[(*time - start).as_secs() as usize / 5] += 1);
    assert!(quarters[..4].iter().all(|polls| (10..100).contains(polls)), "{quarters:?}");
}

async fn closing_the_controller_makes_every_model_stale(stage: Stage) {
    let controller = stage.controller().await;
    let live = controller.watch(Watch::new()).await.unwrap();
    pass(60).await;
    controller.connection().close().await;
    assert_eq!(ending(&mut live.changes()).await.kind(), ErrorKind::Closed);
    pass(1).await;
    assert_eq!((stale_models(&live).len(), stage.server.open_sockets()), (1, 0));
}

async fn dropping_it_closes_every_models_socket(stage: Stage) {
    let live = watching(&stage, 5, Watch::new()).await;
    pass(60).await;
    assert_eq!(stage.server.open_sockets(), 6);
    drop(live);
    pass(60).await;
    assert_eq!(stage.server.open_sockets(), 0);
    assert_eq!(tokio::runtime::Handle::current().metrics().num_alive_tasks(), 0);
}

async fn models_beyond_the_limit_on_connections_are_polled(stage: Stage) {
    let live = watching(&stage, 20, Watch::new().max_connections(3)).await;
    pass(5).await;
    assert_eq!((stale_models(&live).len(), stage.server.open_sockets()), (0, 1 + 3));
    (0..20).for_each(|model| stage.unit_in(model, "db/1", "active", "idle"));
    pass(15).await;
    assert!(live.snapshot().models().all(|(_, model)| !model.is_stale() && model.units().count() == 2));
    let json = serde_json::to_value(live.snapshot()).unwrap();
    assert_eq!(json["models"][19]["snapshot"]["units"][1]["workload"]["status"], "active");
}
