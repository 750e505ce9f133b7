//! Models whose replies are large. These use real sockets, where the limit on a message applies.

use futures_util::FutureExt;
use juju_api::{Controller, ErrorKind, Model, Wait, Watch};
use juju_api_testing::server::Server;
use serde_json::json;

use crate::stage::{Stage, uuid};
use crate::support::{assert_error, ending, seconds};

fn on_loopback(has_watcher: bool) -> Stage {
    Stage::served_by(has_watcher, |handler| Server::start(handler).now_or_never().unwrap().unwrap())
}

fn swell(stage: &Stage, bytes: usize) {
    stage.set("application", "db", json!({"status": {"current": "active", "message": "x".repeat(bytes)}}));
}

#[tokio::test]
async fn a_first_batch_or_status_of_several_mebibytes_is_taken() {
    for has_watcher in [true, false] {
        let stage = on_loopback(has_watcher);
        swell(&stage, 5 << 20);
        let config = stage.config().model_uuid(uuid(0)).call_timeout(seconds(600)).keepalive(seconds(600));
        let live = Model::connect(config).await.unwrap().watch(Watch::new()).await.unwrap();
        assert_eq!(live.snapshot().application("db").unwrap().status.message.len(), 5 << 20);
    }
}

#[tokio::test]
async fn a_model_that_outgrows_the_limit_ends_its_stream_and_its_wait() {
    for has_watcher in [true, false] {
        let stage = on_loopback(has_watcher);
        let model = Model::connect(stage.config().model_uuid(uuid(0)).max_message_size(10_000)).await.unwrap();
        let mut changes = model.watch(Watch::new()).await.unwrap().changes();
        swell(&stage, 20_000);
        assert_error(&ending(&mut changes).await, ErrorKind::TooLarge, &["max_message_size"]);
        assert_error(&model.wait(Wait::active(["db"])).await.unwrap_err(), ErrorKind::TooLarge, &["10000"]);
        assert!(stage.times("Login").len() <= 4);
    }
}

#[tokio::test]
async fn a_controller_gives_up_on_a_model_that_is_over_the_limit() {
    let stage = on_loopback(true);
    swell(&stage, 20_000);
    let controller = Controller::connect(stage.config().max_message_size(10_000)).await.unwrap();
    let live = controller.watch(Watch::new()).await.unwrap();
    let mut changes = live.changes();
    while live.snapshot().models().all(|(_, model)| model.error().is_none()) {
        changes.try_next().await.unwrap();
    }
    tokio::time::pause();
    crate::support::pass(5).await;
    let snapshot = live.snapshot();
    assert_error(snapshot.models().next().unwrap().1.error().unwrap(), ErrorKind::TooLarge, &["max_message_size"]);
    assert_eq!(stage.times("Login").len(), 1);
}
