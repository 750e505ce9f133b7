//! What the fake refuses to pretend, and what it withstands.

use std::time::{Duration, Instant};

use juju_api::transport::{HttpRequest, Target};
use juju_api::types::{ErrorCode, StatusParams};
use juju_api::{AddMachine, Connection, Controller, Deploy, Model, RawCall, Remove, Wait};
use juju_api_testing::{FakeController, Release};
use serde_json::{Value, json};

use crate::{STEP, Scene};

#[tokio::test(start_paused = true)]
async fn what_is_not_modelled_is_not_implemented() {
    let scene = Scene::new(Release::Juju3_6).await;
    scene.model.deploy("ubuntu").await.unwrap();
    let call = async |facade, method, params: Value| {
        scene.model.connection().call(RawCall::new(facade, method).params(params)).await
    };
    let units = |storage| json!({"application": "ubuntu", "num-units": 1, "policy": "", "Attach-Storage": storage});
    let secret = json!({"args": [{"content": {"value-ref": {"backend-id": "vault"}}}]});
    let dmz = json!({"application": "ubuntu", "constraints": {"spaces": ["alpha", "dmz"]}});
    let controller = Connection::connect(scene.fake.config()).await.unwrap();
    let find = RawCall::new("ApplicationOffers", "FindApplicationOffers");
    for (outcome, words) in [
        (controller.call(find.params(json!({"Filters": [{"offer-name": "d.*"}]}))).await, "pattern"),
        (call("Application", "SetConstraints", dmz.clone()).await, "spaces=dmz"),
        (call("ModelConfig", "SetModelConstraints", json!({"constraints": dmz["constraints"]})).await, "spaces=dmz"),
        (
            scene.model.deploy(Deploy::new("postgresql").constraints("spaces=dmz")).await.map(|_| json!({})),
            "spaces=dmz",
        ),
        (scene.model.add_machine(AddMachine::new().constraints("spaces=^alpha")).await.map(|_| json!({})), "^alpha"),
        (call("Block", "List", json!({})).await, "Block(2).List"),
        (call("Application", "Frobnicate", json!({})).await, "Frobnicate"),
        (call("Application", "AddUnits", units(json!(["storage-data-0"]))).await, "`attach_storage`"),
        (call("Secrets", "CreateSecrets", secret).await, "`content.value_ref`"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.code() == Some(&ErrorCode::NotImplemented) && error.to_string().contains(words), "{error}");
    }
    assert_eq!(call("Application", "AddUnits", units(json!([]))).await.unwrap()["units"], json!(["ubuntu/1"]));
}

#[tokio::test(start_paused = true)]
async fn juju_4_has_no_all_watcher() {
    for (release, has_watcher) in [(Release::Juju3_6, true), (Release::Juju4_0, false)] {
        let scene = Scene::new(release).await;
        let connection = scene.model.connection();
        assert!(connection.server_version().unwrap().to_string().starts_with(&release.to_string()));
        assert_eq!(connection.served_facades().contains_key("AllWatcher"), has_watcher);
        assert_eq!(connection.call(RawCall::new("Client", "WatchAll")).await.is_ok(), has_watcher);
    }
}

#[tokio::test(start_paused = true)]
async fn no_length_of_time_is_too_long() {
    let fake = FakeController::builder().step(Duration::MAX).in_memory();
    let model = Model::connect(fake.add_model("shop").unwrap().config()).await.unwrap();
    model.deploy("ubuntu").await.unwrap();
    fake.advance(Duration::MAX);
    fake.advance(Duration::MAX);
    assert!(model.status().await.unwrap().controller_timestamp.is_some());
}

#[tokio::test(start_paused = true)]
async fn three_hundred_models_survive_a_restart_and_a_dead_node() {
    let fake = FakeController::builder().nodes(2).in_memory();
    let mut models = Vec::new();
    for number in 0..300 {
        let model = Model::connect(fake.add_model(&format!("m{number}")).unwrap().config()).await.unwrap();
        model.deploy("ubuntu").await.unwrap();
        models.push(model);
    }
    fake.restart(Duration::from_secs(3)).await;
    fake.server().nodes()[0].refuse();
    for status in futures_util::future::join_all(models.iter().map(|it| it.wait(Wait::all_active()))).await {
        assert_eq!(status.unwrap().units().count(), 1);
    }
    assert_eq!(Controller::connect(fake.config()).await.unwrap().models().await.unwrap().len(), 301);
}

#[tokio::test(start_paused = true)]
async fn a_dropped_controller_is_gone() {
    let Scene { fake, controls, model } = Scene::new(Release::Juju3_6).await;
    drop(fake);
    model.connection().client().unwrap().full_status(&StatusParams::default()).await.unwrap_err();
    Connection::connect(controls.config()).await.unwrap_err();
}

#[tokio::test(start_paused = true)]
async fn a_forced_removal_takes_a_limit_on_waiting() {
    for &release in Release::ALL {
        let scene = Scene::new(release).await;
        scene.model.deploy(Deploy::new("ubuntu").units(3).constraints("arch=amd64")).await.unwrap();
        scene.settle();
        let controller = Connection::connect(scene.fake.config()).await.unwrap();
        let forced = |key: &str, value: Value| json!({key: value, "force": true, "max-wait": 60_000_000_000_u64});
        let (unit, machine) =
            (forced("unit-tag", json!("unit-ubuntu-0")), forced("machine-tags", json!(["machine-1"])));
        let application = forced("application-tag", json!("application-ubuntu"));
        for (facade, method, params, units_left) in [
            ("Action", "Run", json!({"commands": "true", "units": ["ubuntu/0"], "parallel": false}), 3),
            ("Application", "DestroyUnit", json!({"units": [unit]}), 2),
            ("MachineManager", "DestroyMachineWithParams", machine, 1),
            ("Application", "DestroyApplication", json!({"applications": [application]}), 0),
        ] {
            scene.model.connection().call(RawCall::new(facade, method).params(params)).await.unwrap();
            scene.fake.advance(STEP);
            assert_eq!(scene.units().await.len(), units_left, "{method}");
        }
        let models = json!({"models": [forced("model-tag", json!(scene.model.tag()))]});
        controller.call(RawCall::new("ModelManager", "DestroyModels").params(models)).await.unwrap();
        scene.fake.advance(STEP);
        assert!(scene.fake.model("shop").unwrap_err().is_not_found());
    }
}

#[tokio::test]
async fn a_delay_holds_back_calls_and_http_requests() {
    let delay = Duration::from_millis(200);
    for fake in [FakeController::in_memory(), FakeController::start().await.unwrap()] {
        let connection = Connection::connect(fake.config()).await.unwrap();
        let (connector, server) = (fake.server().connector(), fake.server());
        let mut target = Target::new(server.addresses());
        target.ca_cert = Some(server.ca_cert().into());
        server.delay(delay);
        let start = Instant::now();
        connection.cloud().unwrap().clouds().await.unwrap();
        assert!(start.elapsed() >= delay);
        assert_eq!(connector.http(&target, &HttpRequest::new("POST", "/charms")).await.unwrap().status, 401);
        assert!(start.elapsed() >= delay * 2);
    }
}

#[tokio::test(start_paused = true)]
async fn thousands_of_units_go_at_once_by_unit_machine_and_application() {
    let fake = FakeController::builder().manual_clock().step(STEP).manual_agents().in_memory();
    let model = Model::connect(fake.add_model("shop").unwrap().config()).await.unwrap();
    let db = model.deploy(Deploy::new("postgresql").units(9000)).await.unwrap();

    let units: Value = (0..3000).map(|it| json!({"unit-tag": format!("unit-postgresql-{it}")})).collect();
    let machines: Value = (3000..6000).map(|it| format!("machine-{it}")).collect();
    for call in [
        RawCall::new("Application", "DestroyUnit").params(json!({"units": units})),
        RawCall::new("MachineManager", "DestroyMachineWithParams")
            .params(json!({"machine-tags": machines, "force": true})),
    ] {
        model.connection().call(call).await.unwrap();
    }
    db.remove(Remove::new()).await.unwrap();
    fake.advance(STEP);
    let status = model.status().await.unwrap();
    assert_eq!((status.applications.len(), status.machines.len()), (0, 0));
}
