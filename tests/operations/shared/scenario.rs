//! A model's whole life, in one source for every release. docs/operations.md lists what a release lacks.

use std::time::Duration;

use juju_api::types::{ActionStatus, Status};
use juju_api::{Action, AddSecret, Change, DebugLog, Deploy, Goal, Remove, Wait, Watch};
use serde_json::json;
use tokio::time::timeout;

use super::support::{PATIENCE, TestCharm, World, file_of, unique};

in_every_world![a_model_lives_its_whole_life];

async fn a_model_lives_its_whole_life(world: &World) {
    let (controller, name) = (world.controller().await, unique("life"));
    let model = controller.add_model(name.as_str()).await.unwrap();
    let live = model.watch(Watch::new()).await.unwrap();
    let mut changes = live.changes();

    // Deploy, with a resource.
    let charm = TestCharm::db().metadata("resources: {seed: {type: file, filename: seed.sql}}").pack();
    let seed = file_of(b"SELECT 1;");
    let db = model.deploy(Deploy::local(charm.path()).resource_file("seed", seed.path())).await.unwrap();
    let web = model.deploy(TestCharm::web().pack().path()).await.unwrap();
    assert_eq!(db.resources().await.unwrap()[0].size, 9);

    // Configure, integrate and scale.
    db.set_config([("port", 5432)]).await.unwrap();
    assert_eq!(db.config().await.unwrap()["port"].value, 5432);
    model.integrate("web", "db").await.unwrap();
    web.scale(2).await.unwrap();

    // Add a secret, which users of Juju 2 cannot.
    match model.add_secret(AddSecret::new("login").value("password", "hunter2")).await {
        Err(error) if world.major() == 2 => assert!(error.is_unsupported(), "{error}"),
        added => {
            let secret = model.secret(added.unwrap()).unwrap();
            secret.grant("web").await.unwrap();
            assert_eq!(&*secret.reveal().await.unwrap().expose()["password"], b"hunter2");
        }
    }

    // Wait, while the agents start.
    let goals = [Goal::new("db").units(1), Goal::new("web").units(2)];
    let ready = model.wait(Wait::goals(goals).quiet_for(Duration::from_secs(1)).timeout(PATIENCE));
    let start = async {
        for unit in ["web/0", "web/1"] {
            world.agent(&model, unit).await.settle().await;
        }
        let agent = world.agent(&model, "db/0").await;
        agent.lead().await;
        agent.settle().await;
        agent
    };
    let (status, agent) = tokio::join!(ready, start);
    let status = status.unwrap();
    assert_eq!(status.units().filter(|(_, unit)| unit.workload_status.status == Status::Active).count(), 3);
    assert_eq!(status.relations.len(), 1);

    // Run an action.
    let leader = db.leader();
    let answer = async {
        let task = agent.next_task().await;
        assert_eq!((task.name.as_str(), &task.parameters.expose()["to"]), ("backup", &json!("s3")));
        agent.begin_task(&task.tag).await;
        agent.finish_task(&task.tag, ActionStatus::Completed, "", json!({"size": "7", "return-code": 0})).await;
    };
    let (outcome, ()) = tokio::join!(leader.run(Action::new("backup").param("to", "s3")), answer);
    let outcome = outcome.unwrap();
    assert_eq!((outcome.exit_code(), &outcome.results()["size"]), (Some(0), &json!("7")));

    // Follow changes.
    agent.set_workload(Status::Blocked, "disk full").await;
    let blocked = async {
        loop {
            if let Change::Unit(diff) = changes.try_next().await.unwrap().unwrap()
                && let Some(unit) = diff.after().filter(|unit| unit.workload.message == "disk full")
            {
                break unit.name.clone();
            }
        }
    };
    assert_eq!(timeout(PATIENCE, blocked).await.unwrap(), "db/0");

    // Follow the log.
    let mut log = model.debug_log(DebugLog::new().replay().include("db/0").include_module("charm")).await.unwrap();
    world.log(&model, "unit-db-0", "charm", "INFO", "backed up");
    assert_eq!(timeout(PATIENCE, log.try_next()).await.unwrap().unwrap().unwrap().message, "backed up");

    // Remove, and destroy.
    web.remove(Remove::new().wait(PATIENCE)).await.unwrap();
    let status = model.status().await.unwrap();
    assert_eq!((status.applications.keys().count(), status.relations.len()), (1, 0));
    controller.destroy_model(&name, Remove::new().destroy_storage().wait(PATIENCE)).await.unwrap();
    assert!(controller.models().await.unwrap().iter().all(|model| model.name != name));
}
