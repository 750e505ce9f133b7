//! Configuring, relating, scaling, exposing and removing.

use juju_api::types::Status;
use juju_api::{AddMachine, AddUnits, Application, Deploy, ErrorKind, Expose, Model, Remove, Resolve};
use serde_json::{Value, json};

use super::support::{PATIENCE, TestCharm, World, eventually};

in_every_world![
    options_are_set_and_reset,
    a_model_is_configured,
    constraints_are_replaced,
    a_relation_carries_data_until_it_is_removed,
    a_subordinate_is_among_the_units,
    units_are_added_scaled_and_removed,
    machines_and_containers_come_and_go,
    an_application_is_exposed,
    a_failed_hook_is_resolved,
    a_removed_application_can_be_deployed_again_at_once,
    an_error_inside_a_reply_is_the_operations_own,
];

async fn deploy(model: &Model, charm: TestCharm) -> Application {
    model.deploy(charm.pack().path()).await.unwrap().application
}

async fn unit_names(application: &Application) -> Vec<String> {
    application.units().await.unwrap().iter().map(|unit| unit.name().to_owned()).collect()
}

async fn options_are_set_and_reset(world: &World) {
    let db = deploy(&world.model().await, TestCharm::db()).await;
    let values = [("port", json!(8080)), ("debug", json!(true)), ("ratio", json!(0.5)), ("greeting", json!("hunter2"))];
    db.set_config(values.clone()).await.unwrap();
    let config = db.config().await.unwrap();
    for (key, value) in values {
        assert_eq!((&config[key].value, config[key].source.as_str()), (&value, "user"), "{key}");
    }
    assert_eq!((&config["port"].default, config["port"].r#type.as_str()), (&json!(80), "int"));
    assert_eq!((&config["trust"].value, config["trust"].r#type.as_str()), (&json!(false), "boolean"));
    assert!(!format!("{config:?}").contains("hunter2"));

    db.reset_config(["port", "ratio"]).await.unwrap();
    let config = db.config().await.unwrap();
    assert_eq!((&config["port"].value, config["port"].source.as_str()), (&json!(80), "default"));
    assert_eq!((&config["ratio"].value, &config["debug"].value), (&Value::Null, &json!(true)));
}

async fn a_model_is_configured(world: &World) {
    let (model, key) = (world.model().await, "update-status-hook-interval");
    model.set_config([(key, "7m")]).await.unwrap();
    let set = &model.config().await.unwrap()[key];
    assert_eq!((&set.value, set.source.as_str()), (&json!("7m"), "model"));
    assert!(!format!("{set:?}").contains("7m"));
    model.reset_config([key]).await.unwrap();
    assert_eq!(model.config().await.unwrap()[key].value, "5m");
}

async fn constraints_are_replaced(world: &World) {
    let model = world.model().await;
    let db = deploy(&model, TestCharm::db()).await;
    let architecture = db.constraints().await.unwrap().arch;
    for constraints in ["cores=2 mem=1G", "mem=2G"] {
        model.set_constraints(constraints).await.unwrap();
        db.set_constraints(constraints).await.unwrap();
    }
    assert_eq!(model.constraints().await.unwrap(), "mem=2G".parse().unwrap());
    let own = db.constraints().await.unwrap();
    assert_eq!((own.arch, own.cores, own.mem), (architecture, None, Some(2048)));
    assert_eq!(db.set_constraints("mem=much").await.unwrap_err().kind(), ErrorKind::InvalidInput);
    assert!(model.application("absent").unwrap().set_constraints("mem=2G").await.unwrap_err().is_not_found());
}

async fn a_relation_carries_data_until_it_is_removed(world: &World) {
    let model = world.model().await;
    let (_, web) = (deploy(&model, TestCharm::db()).await, deploy(&model, TestCharm::web()).await);
    let ends = model.integrate("web", "db:sql").await.unwrap();
    assert_eq!((ends["web"].name.as_str(), ends["db"].name.as_str()), ("backend", "sql"));
    assert!(model.integrate("db", "web").await.unwrap_err().is_already_exists());

    let agent = world.agent(&model, "db/0").await;
    agent.join("web:backend db:sql").await;
    agent.set_relation_data("web:backend db:sql", "host", "db.example.com").await;
    world.agent(&model, "web/0").await.lead().await;
    let details = web.leader().info().await.unwrap();
    assert_eq!((details.tag.id().as_str(), details.leader), ("web/0", true));
    let relation = &details.relation_data[0];
    assert_eq!((relation.endpoint.as_str(), relation.related_endpoint.as_str()), ("backend", "sql"));
    assert_eq!(relation.unit_relation_data["db/0"].unit_data.expose()["host"], "db.example.com");

    model.remove_relation("db", "web:backend", Remove::new().wait(PATIENCE)).await.unwrap();
    assert!(model.status().await.unwrap().relations.is_empty());
    model.integrate("db", "web").await.unwrap();
}

async fn a_subordinate_is_among_the_units(world: &World) {
    let model = world.model().await;
    let (_, logger) = (deploy(&model, TestCharm::db()).await, deploy(&model, TestCharm::logger()).await);
    assert!(unit_names(&logger).await.is_empty());
    model.integrate("logger", "db").await.unwrap();
    world.agent(&model, "db/0").await.join("logger:host db:juju-info").await;
    let status = model.status().await.unwrap();
    assert_eq!(status.units().map(|(name, _)| name).collect::<Vec<_>>(), ["db/0", "logger/0"]);
    assert_eq!(unit_names(&logger).await, ["logger/0"]);
    assert!(logger.scale(0).await.unwrap_err().to_string().contains("subordinate"));
}

async fn units_are_added_scaled_and_removed(world: &World) {
    let model = world.model().await;
    let db = model.deploy(TestCharm::db().pack().path()).await.unwrap();
    let machine = model.add_machine(AddMachine::new().base(&db.base)).await.unwrap();
    let added = db.add_units(AddUnits::new(1).to(machine.id())).await.unwrap();
    assert_eq!(added[0].name(), "db/1");
    assert_eq!(added[0].info().await.unwrap().machine, machine.id());

    db.scale(11).await.unwrap();
    assert_eq!(unit_names(&db).await.len(), 11);
    // The second call must not count the units that the first is removing.
    db.scale(3).await.unwrap();
    db.scale(3).await.unwrap();
    let left = eventually("fewer units", async || Some(unit_names(&db).await).filter(|names| names.len() <= 3)).await;
    assert_eq!(left, ["db/0", "db/1", "db/2"]);

    added[0].remove(Remove::new().wait(PATIENCE)).await.unwrap();
    assert_eq!(unit_names(&db).await, ["db/0", "db/2"]);
}

async fn machines_and_containers_come_and_go(world: &World) {
    let model = world.model().await;
    let host = model.add_machine(AddMachine::new().base("ubuntu@22.04").constraints("cores=2")).await.unwrap();
    let container = model.add_machine(AddMachine::new().to(format!("lxd:{}", host.id()))).await.unwrap();
    let status = model.status().await.unwrap();
    assert_eq!(status.machines().map(|(id, _)| id).collect::<Vec<_>>(), ["0", "0/lxd/0"]);
    assert!(status.machine("0").unwrap().constraints.contains("cores=2"));

    assert!(host.remove(Remove::new()).await.unwrap_err().to_string().contains("container"));
    container.remove(Remove::new().wait(PATIENCE)).await.unwrap();
    host.remove(Remove::new().wait(PATIENCE)).await.unwrap();
    assert_eq!(model.status().await.unwrap().machines().count(), 0);
    if world.major() >= 4 {
        let error = model.add_machine(AddMachine::new().to("zone=z1")).await.unwrap_err();
        assert!(error.to_string().contains("invalid model id"), "{error}");
    }
}

async fn an_application_is_exposed(world: &World) {
    let model = world.model().await;
    let db = deploy(&model, TestCharm::db()).await;
    let status = async || model.status().await.unwrap().applications["db"].clone();
    db.expose(Expose::new().endpoint("sql").to_cidr("10.0.0.0/24")).await.unwrap();
    let exposed = status().await;
    assert!(exposed.exposed && exposed.exposed_endpoints.len() == 1);
    assert_eq!(exposed.exposed_endpoints["sql"].expose_to_cidrs, ["10.0.0.0/24"]);

    db.expose(Expose::new().to_cidr("10.1.0.0/16")).await.unwrap();
    assert_eq!(status().await.exposed_endpoints[""].expose_to_cidrs, ["10.1.0.0/16"]);
    db.unexpose().await.unwrap();
    assert!(!status().await.exposed);
    db.expose(Expose::new().to_everyone()).await.unwrap();
    assert!(status().await.exposed);
}

async fn a_failed_hook_is_resolved(world: &World) {
    let model = world.model().await;
    model.deploy(Deploy::local(TestCharm::db().pack().path()).units(2)).await.unwrap();
    for (name, how, retries) in [("db/0", Resolve::new(), true), ("db/1", Resolve::new().no_retry(), false)] {
        let (unit, agent) = (model.unit(name).unwrap(), world.agent(&model, name).await);
        agent.settle().await;
        assert!(unit.resolve(how.clone()).await.unwrap_err().to_string().contains("error state"));
        agent.set_agent(Status::Error, "hook failed: \"install\"").await;
        unit.resolve(how).await.unwrap();
        assert_eq!(agent.told_to_retry().await, Some(retries));
    }
}

async fn a_removed_application_can_be_deployed_again_at_once(world: &World) {
    let model = world.model().await;
    for how in [Remove::new(), Remove::new().force().destroy_storage(), Remove::new()] {
        let db = deploy(&model, TestCharm::db()).await;
        world.agent(&model, db.units().await.unwrap()[0].name()).await.settle().await;
        db.remove(how.wait(PATIENCE)).await.unwrap();
    }
    assert!(model.status().await.unwrap().applications.is_empty());
}

async fn an_error_inside_a_reply_is_the_operations_own(world: &World) {
    let model = world.model().await;
    let (absent, unit) = (model.application("absent").unwrap(), model.unit("absent/0").unwrap());
    for error in [
        absent.set_config([("port", 1)]).await.unwrap_err(),
        absent.reset_config(["port"]).await.unwrap_err(),
        absent.remove(Remove::new().wait(PATIENCE)).await.unwrap_err(),
        absent.scale(2).await.unwrap_err(),
        absent.leader().info().await.unwrap_err(),
        unit.info().await.unwrap_err(),
        unit.resolve(Resolve::new()).await.unwrap_err(),
        unit.remove(Remove::new()).await.unwrap_err(),
        model.machine("7").unwrap().remove(Remove::new()).await.unwrap_err(),
    ] {
        assert!(error.is_not_found(), "{error:?}");
    }
}
