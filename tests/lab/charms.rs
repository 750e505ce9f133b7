//! The manual's operations, on charms that really run.

use std::time::Duration;

use juju_api::types::{FullStatus, Status};
use juju_api::{
    AddMachine, AttachResource, Deploy, ErrorKind, Goal, ModelSnapshot, Offer, Remove, Resolve, UnitSnapshot, Wait,
    Watch,
};

use crate::charm::{TestCharm, file_of};
use crate::lab::{self, HANG_GUARD, TestModel, eventually};
use crate::probe::{self, active, fact};

async fn model_with_a_machine(stem: &str) -> TestModel {
    let model = TestModel::new(stem).await;
    model.add_machine(AddMachine::new().base("ubuntu@22.04")).await.unwrap();
    model
}

#[tokio::test]
async fn another_peer_leads_once_the_leader_is_removed() {
    let model = TestModel::new("leader").await;
    let db = probe::deploy(&model, "db", |it| it.units(2)).await;
    let status = active(&model, &["db"]).await;
    let first = db.leader().tag().await.unwrap().id();
    let second = if first == "db/0" { "db/1" } else { "db/0" };
    assert_eq!(fact(&status, &first, "elected"), Some("yes"));
    assert_eq!(fact(&status, second, &format!("peers:{first}")), Some("joined"));

    db.leader().remove(Remove::new().wait(HANG_GUARD)).await.unwrap();
    let is_elected = move |status: &FullStatus| fact(status, second, "elected").is_some();
    let status = model.wait(Wait::active(["db"]).and_until("a new leader", is_elected)).await.unwrap();
    assert_eq!(fact(&status, second, &format!("peers:{first}")), None);
    assert_eq!(db.leader().exec("is-leader").await.unwrap().stdout(), "True\n");
}

#[tokio::test]
async fn subordinates_follow_their_principals() {
    let model = TestModel::new("subordinate").await;
    let db = probe::deploy(&model, "db", |it| it).await;
    let logger = TestCharm::logger().file("dispatch", "#!/bin/sh\nstatus-set active\n").pack();
    model.deploy(Deploy::local(logger.path()).base("ubuntu@22.04")).await.unwrap();
    model.integrate("logger", "db").await.unwrap();
    assert_eq!(active(&model, &["db", "logger"]).await.units_of("logger").count(), 1);

    db.scale(2).await.unwrap();
    assert_eq!(active(&model, &["db", "logger"]).await.units_of("logger").count(), 2);

    model.remove_relation("logger", "db", Remove::new().wait(HANG_GUARD)).await.unwrap();
    model.wait(Wait::goals([Goal::new("db"), Goal::new("logger").units(0)]).timeout(HANG_GUARD)).await.unwrap();
}

#[tokio::test]
async fn a_units_info_has_the_other_sides_data() {
    let model = model_with_a_machine("info").await;
    for name in ["db", "web"] {
        probe::deploy(&model, name, |it| it.to("0").config("note", name)).await;
    }
    model.integrate("web:backend", "db:db").await.unwrap();
    active(&model, &["db", "web"]).await;
    for (unit, endpoint, side) in [("web/0", "backend", "provider"), ("db/0", "db", "requirer")] {
        let info = model.unit(unit).unwrap().info().await.unwrap();
        let relation = info.relation_data.iter().find(|it| it.endpoint == endpoint).unwrap();
        assert_eq!(relation.application_data.expose()["side"], side);
    }
}

#[tokio::test]
async fn a_watched_unit_equals_a_polled_one() {
    let model = TestModel::new("watch").await;
    let live = model.watch(Watch::new()).await.unwrap();
    probe::deploy(&model, "db", |it| it).await;
    let logger = TestCharm::logger().file("dispatch", "#!/bin/sh\nstatus-set active\n").pack();
    model.deploy(Deploy::local(logger.path()).base("ubuntu@22.04")).await.unwrap();
    model.integrate("logger", "db").await.unwrap();
    active(&model, &["db", "logger"]).await;
    model.unit("db/0").unwrap().exec("open-port 8080/tcp; application-version-set 14.2").await.unwrap();
    active(&model, &["db", "logger"]).await;

    let units = |snapshot: ModelSnapshot| snapshot.units().cloned().collect::<Vec<UnitSnapshot>>();
    let polled = units(model.watch(Watch::new().always_poll()).await.unwrap().snapshot());
    assert_eq!(polled[0].address.as_deref(), Some(model.host("0").await.address().as_str()));
    assert_eq!(polled[0].ports, ["8080/tcp"]);
    assert_eq!(units(live.snapshot()), polled);
    let by_status = model.watch(Watch::new().always_poll()).await.unwrap().snapshot();
    for snapshot in [by_status, live.snapshot()] {
        let machine = snapshot.machine("0").unwrap();
        assert_eq!(machine.base.as_ref().unwrap().track(), "22.04");
        assert_eq!(machine.address, polled[0].address);
        assert_eq!(machine.agent_version.is_some(), !model.is_juju_4());
        assert_eq!(snapshot.application("db").unwrap().workload_version.as_deref(), Some("14.2"));
        assert_eq!(snapshot.subordinates_of("db/0").count(), 1);
    }
    assert_eq!(units(model.watch(Watch::new()).await.unwrap().snapshot()), polled);
}

#[tokio::test]
async fn a_relation_crosses_models() {
    let (provider, consumer) = (TestModel::new("provider").await, TestModel::new("consumer").await);
    probe::deploy(&provider, "db", |it| it.config("note", "afar")).await;
    probe::deploy(&consumer, "web", |it| it.config("needs-backend", true)).await;
    active(&provider, &["db"]).await;
    let url = lab::controller().await.offer(Offer::new(&provider.name, "db:db")).await.unwrap();
    let remote = consumer.consume(url.to_string()).await.unwrap();
    consumer.integrate("web:backend", &remote).await.unwrap();
    let status = active(&consumer, &["web"]).await;
    assert_eq!(fact(&status, "web/0", "backend:db/0"), Some("afar"));

    let info = consumer.unit("web/0").unwrap().info().await.unwrap();
    let relation = info.relation_data.iter().find(|it| it.endpoint == "backend").unwrap();
    assert_ne!(relation.application_data.expose().get("side"), Some(&"requirer".into()));
}

#[tokio::test]
async fn a_failed_hook_fails_the_wait_until_it_is_resolved() {
    let model = TestModel::new("error").await;
    let db = probe::deploy(&model, "db", |it| it).await;
    active(&model, &["db"]).await;
    db.set_config([("failing-hook", "config-changed"), ("note", "skipped")]).await.unwrap();
    let unit = model.unit("db/0").unwrap();
    for how in [Resolve::new(), Resolve::new().no_retry()] {
        let error = model.wait(Wait::active(["db"]).timeout(HANG_GUARD).fail_on_error()).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Failed, "{error}");
        assert!(error.to_string().contains("hook failed"), "{error}");
        unit.resolve(how).await.unwrap();
    }
    assert_eq!(fact(&active(&model, &["db"]).await, "db/0", "note"), Some("none"));
}

#[tokio::test]
async fn an_attached_resource_reaches_the_charm() {
    let model = TestModel::new("resource").await;
    let first = file_of(b"first");
    let db = probe::deploy(&model, "db", |it| it.config("reads-blob", true).resource_file("blob", first.path())).await;
    active(&model, &["db"]).await;
    assert_eq!(db.leader().exec("cat $(resource-get blob)").await.unwrap().stdout(), "first");
    db.attach_resource(AttachResource::file("blob", file_of(b"second").path())).await.unwrap();
    assert_eq!(fact(&active(&model, &["db"]).await, "db/0", "blob"), Some("second"));
}

#[tokio::test]
async fn a_charms_secret_is_found_by_its_label_not_2_9() {
    let model = TestModel::new("secret").await;
    let db = probe::deploy(&model, "db", |it| it).await;
    active(&model, &["db"]).await;
    let uri = db.leader().exec("secret-add --label login password=hunter2").await.unwrap().stdout().trim().to_owned();
    db.leader().exec("secret-add --owner unit --label own password=mine").await.unwrap();
    for (name, password) in [(uri.as_str(), "hunter2"), ("login", "hunter2"), ("own", "mine")] {
        let content = model.secret(name).unwrap().reveal().await.unwrap();
        assert_eq!(&content.expose()["password"][..], password.as_bytes());
    }
}

#[tokio::test]
async fn only_force_removes_a_unit_whose_hook_fails() {
    let model = model_with_a_machine("remove").await;
    let plain = probe::deploy(&model, "plain", |it| it.to("0")).await;
    let stuck = probe::deploy(&model, "stuck", |it| it.to("0").config("failing-hook", "stop")).await;
    active(&model, &["plain", "stuck"]).await;
    plain.remove(Remove::new().wait(HANG_GUARD)).await.unwrap();

    let error = stuck.remove(Remove::new().wait(Duration::from_secs(20))).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Timeout, "{error}");
    let has_failed = |status: FullStatus| status.unit("stuck/0").unwrap().workload_status.status == Status::Error;
    eventually("the hook to fail", async || has_failed(model.status().await.ok()?).then_some(())).await;
    stuck.remove(Remove::new().force().wait(HANG_GUARD)).await.unwrap();
    model.machine("0").unwrap().remove(Remove::new().force().wait(HANG_GUARD)).await.or_else(gone).unwrap();
}

/// Juju removes a machine with its last unit.
fn gone(error: juju_api::Error) -> juju_api::Result<()> {
    if error.is_not_found() { Ok(()) } else { Err(error) }
}
