//! Agents and controllers that restart, die or hand a model over, while a client waits and watches.

use std::time::Duration;

use futures_util::future::join;
use juju_api::types::{ControllersSpec, FullStatus, InitiateMigrationArgs, MigrationSpec, MigrationTargetInfo, Status};
use juju_api::{Change, ConnectionState, Controller, Diff, ErrorKind, LiveModel, Migration, Model, Store, Watch};
use serde_json::Value;
use tokio::time::{sleep, timeout};

use crate::lab::{self, HANG_GUARD, Host, TestModel, eventually};
use crate::probe::{self, active, fact};

async fn model_with_a_unit(stem: &str) -> TestModel {
    let model = TestModel::new(stem).await;
    probe::deploy(&model, "db", |it| it).await;
    active(&model, &["db"]).await;
    model
}

/// Changes the charm's note, and checks that a wait and a watch both see it arrive.
async fn assert_follows(model: &Model, live: &LiveModel, note: &str, meanwhile: impl Future<Output = ()>) {
    model.application("db").unwrap().set_config([("note", note)]).await.unwrap();
    let (status, ()) = join(active(model, &["db"]), meanwhile).await;
    assert_eq!(fact(&status, "db/0", "note"), Some(note));
    let has_note = || live.snapshot().unit("db/0").is_some_and(|unit| unit.workload.message.contains(note));
    eventually("the watch to catch up", async || (has_note() && !live.snapshot().is_stale()).then_some(())).await;
}

fn connected_host(model: &Model) -> Host {
    match model.connection().state() {
        ConnectionState::Connected { address, .. } => Host::at(&address),
        other => panic!("not connected: {other:?}"),
    }
}

#[tokio::test]
async fn a_wait_outlasts_an_agent_that_is_down() {
    let model = model_with_a_unit("agent").await;
    let (host, live) = (model.host("0").await, model.watch(Watch::new()).await.unwrap());
    host.stop_agent().await;
    let restart = async {
        sleep(Duration::from_secs(20)).await;
        host.start_agent().await;
    };
    assert_follows(&model, &live, "restarted", restart).await;
}

#[tokio::test]
async fn a_wait_outlasts_a_restart_of_its_own_server() {
    let model = model_with_a_unit("restart").await;
    let (controller, live) = (connected_host(&model), model.watch(Watch::new()).await.unwrap());
    let host = model.host("0").await;
    // With the agent down, the change is still pending when the controller comes back.
    host.stop_agent().await;
    let restart = async {
        controller.stop_agent().await;
        sleep(Duration::from_secs(5)).await;
        controller.start_agent().await;
        sleep(Duration::from_secs(20)).await;
        host.start_agent().await;
    };
    assert_follows(&model, &live, "restarted", restart).await;
}

/// Later releases run on SQLite here, in place of Dqlite, and so have one node.
#[tokio::test]
async fn a_client_moves_on_when_a_node_of_its_own_server_dies_only_2_9() {
    let nodes = lab::controller().await.open_model("controller").await.unwrap();
    let three = ControllersSpec::default().with_num_controllers(3);
    nodes.connection().high_availability().unwrap().enable_ha([three]).one().await.unwrap();
    let is_voter =
        |machine: &juju_api::types::MachineStatus| machine.has_vote && machine.agent_status.status == Status::Started;
    let has_three_voters = |status: FullStatus| status.machines.values().filter(|it| is_voter(it)).count() == 3;
    eventually("three voters", async || has_three_voters(nodes.status().await.ok()?).then_some(())).await;
    eventually("three addresses", async || {
        let controller = Controller::connect(lab::config()).await.ok()?;
        (controller.connection().addresses().len() >= 3).then_some(())
    })
    .await;

    let model = model_with_a_unit("nodes").await;
    let (first, live) = (connected_host(&model), model.watch(Watch::new()).await.unwrap());
    let slow = [("slow-hook", "config-changed"), ("delay", "10")];
    model.application("db").unwrap().set_config(slow).await.unwrap();
    assert_follows(&model, &live, "survived", async { first.power_off() }).await;
    assert_ne!(connected_host(&model), first);
}

/// Juju 4.1 aborts the migration here: the target tells the model's agents that it has no such model.
#[tokio::test]
async fn a_watch_follows_a_model_that_leaves_its_own_server_only_3_6() {
    let model = model_with_a_unit("migrant").await;
    let (following, live) = migrate_while_watched(&model).await;
    assert_follows(&following, &live, "migrated", async {}).await;
}

/// The model is empty, since Juju 2.9's agents do not always move to the new controller here.
#[tokio::test]
async fn a_watch_follows_an_empty_model_that_leaves_its_own_server_only_2_9() {
    let (_, live) = migrate_while_watched(&TestModel::new("migrant").await).await;
    eventually("the watch to resume", async || (!live.snapshot().is_stale()).then_some(())).await;
}

/// Checks that one watch ends and names the new controller. Returns a connection that has followed, and its watch.
async fn migrate_while_watched(model: &TestModel) -> (Model, LiveModel) {
    Host::CLIENT.run("bootstrap target --no-switch >&2").await;
    let following = lab::config().model_uuid(model.tag().id()).follow_migration(true);
    let following = Model::connect(following).await.unwrap();
    let mut left_behind = model.watch(Watch::new()).await.unwrap().changes();
    let live = following.watch(Watch::new()).await.unwrap();

    let target = target_info().await;
    let spec = MigrationSpec::default().with_model_tag(model.tag().clone()).with_target_info(target.clone());
    let source = lab::controller().await.connection().controller().unwrap();
    let args = InitiateMigrationArgs::default().with_specs([spec]);
    // The target refuses models until its own machine is known to be running.
    let start = async || source.initiate_migration(&args).one().await.inspect_err(|error| println!("{error}")).ok();
    eventually("the migration to start", start).await;

    let end = async {
        loop {
            match left_behind.try_next().await {
                Ok(change) => assert!(!matches!(change, Some(Change::Unit(Diff::Removed(_)))), "{change:?}"),
                Err(error) => return error,
            }
        }
    };
    let error = timeout(HANG_GUARD, end).await.expect("the watch on the old controller goes on");
    assert_eq!(error.kind(), ErrorKind::Migrated, "{error}");
    assert_eq!(error.downcast_ref::<Migration>().unwrap().addresses, target.addrs);

    let is_there = || following.connection().controller_tag().as_ref() == Some(&target.controller_tag);
    eventually("the connection to follow", async || is_there().then_some(())).await;
    (following, live)
}

/// What `juju migrate` tells the source about the controller `target`.
async fn target_info() -> MigrationTargetInfo {
    let config = Store::at(lab::directory().join("cloud/juju-data")).controller("target").unwrap();
    let target = Controller::connect(config).await.unwrap();
    let shown = Host::CLIENT.run("juju show-controller lab target --show-password --format=json").await;
    let shown = serde_json::from_str::<Value>(&shown).unwrap();
    // A client that follows a model logs in with the credentials that it has.
    let password = shown["lab"]["account"]["password"].as_str().unwrap();
    target.set_password("admin", password).await.unwrap();
    MigrationTargetInfo::default()
        .with_controller_tag(target.connection().controller_tag().unwrap())
        .with_addrs(target.connection().addresses())
        .with_ca_cert(shown["target"]["details"]["ca-cert"].as_str().unwrap())
        .with_auth_tag(target.connection().user().unwrap())
        .with_password(password)
}
