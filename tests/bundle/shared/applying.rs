//! A first apply.

use std::sync::{Arc, Mutex};

use juju_api::bundle::{BundleError, PlanOptions, Stage};
use juju_api::{AddMachine, Deploy, ErrorKind};
use serde_json::json;

use super::{Project, SHOP, converge, layout};
use crate::operations::support::{TestCharm, World};

in_every_world![
    a_bundle_reaches_the_model_and_a_second_plan_is_empty,
    machines_can_be_mapped,
    what_the_charms_or_the_model_lack_is_refused_at_once,
    deploy_takes_a_bundle,
];

async fn a_bundle_reaches_the_model_and_a_second_plan_is_empty(world: &World) {
    let (model, project, done) = (world.model().await, Project::new(), Arc::new(Mutex::new(Vec::new())));
    let (bundle, seen) = (project.bundle(SHOP), done.clone());
    let plan = model.plan(&bundle).await.unwrap().on_progress(move |progress| {
        seen.lock().unwrap().extend((progress.stage == Stage::Done).then_some(progress.done));
    });
    assert!(model.status().await.unwrap().applications.is_empty());
    let steps = plan.steps().len();
    let applications = plan.apply().await.unwrap();
    assert_eq!(*done.lock().unwrap(), Vec::from_iter(1..=steps));

    let [alone, db, _, spare, _] = &applications[..] else { panic!("{applications:?}") };
    assert_eq!((&alone.charm, &spare.charm, db.base.track()), (&db.charm, &db.charm, "22.04"), "one upload serves all");
    let config = db.config().await.unwrap();
    let values = ["port", "debug", "greeting", "trust"].map(|key| config[key].value.clone());
    assert_eq!((json!(values), config["ratio"].value.as_f64()), (json!([8080, true, "1.10", true]), Some(2.0)));
    assert_eq!(db.constraints().await.unwrap().cores, Some(2));
    assert_eq!(db.annotations().await.unwrap()["team"], "data");
    assert_eq!(layout(&model).await, ["[spare/1]", "alone/0", "db/0[web/0]", "db/1[web/1]", "spare/0"]);
    let status = model.status().await.unwrap();
    assert!(status.applications["web"].exposed && status.machines["0"].constraints.contains("mem=2048M"));
    assert_eq!((status.relations.len(), status.unit("db/0").unwrap().machine.as_str()), (2, "0"));
    assert_eq!(model.machine("0").unwrap().annotations().await.unwrap()["rack"], "a");
    assert!(model.annotations().await.unwrap().is_empty());

    let as_base = project.bundle(&SHOP.replace("series: jammy", "default-base: ubuntu@22.04"));
    assert_eq!(model.plan(PlanOptions::new(&as_base).prune()).await.unwrap().to_string(), "no changes");
    if world.major() < 4 {
        let exported =
            model.plan(PlanOptions::new(&project.bundle(&model.export_bundle().await.unwrap())).prune()).await;
        assert_eq!(exported.unwrap().to_string(), "no changes");
    }
}

async fn machines_can_be_mapped(world: &World) {
    let (model, project) = (world.model().await, Project::new());
    for _ in 0..3 {
        model.add_machine(AddMachine::new().base("ubuntu@20.04")).await.unwrap();
    }
    let bundle =
        project.bundle("machines: {0: , 1: , 7: }\napplications: {db: {charm: ./db, num_units: 3, to: [0, 1, 7]}}");
    assert!(model.plan(PlanOptions::new(&bundle).map_machine("0", "9")).await.unwrap_err().is_not_found());
    converge(&model, PlanOptions::new(&bundle).existing_machines().map_machine("0", "2")).await;
    let machines = async || {
        let status = model.status().await.unwrap();
        status.units().map(|(_, unit)| unit.machine.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(machines().await, ["2", "1", "3"]);

    // Later plans find the mapping by themselves.
    let more = project.write("more.yaml", "applications: {web: {charm: ./web.charm, num_units: 2, to: [7, 0]}}");
    converge(&model, bundle.overlay(more).unwrap()).await;
    assert_eq!(machines().await, ["2", "1", "3", "3", "2"]);
}

async fn what_the_charms_or_the_model_lack_is_refused_at_once(world: &World) {
    let (model, project) = (world.model().await, Project::new());
    let bundle = project.bundle(
        "machines: {0: {series: focal}}
applications:
  db:
    charm: ./db
    options:
      prot: 1
      port: hunter2
    storage: {data: 1G}
    bindings: {sql: nowhere}
  web: {charm: ./web.charm, series: jammy, num_units: 1, to: [0]}
  logger: {charm: ./logger.charm, num_units: 1}
  old: {charm: ./db, series: bionic}
relations:
- [web, 'db:sqll']
- ['web:backend', logger]",
    );
    let error = model.plan(&bundle).await.unwrap_err();
    let faults = error.downcast_ref::<BundleError>().unwrap_or_else(|| panic!("{error}")).faults();
    assert_eq!(
        Vec::from_iter(faults.iter().filter_map(|fault| fault.line)),
        [6, 7, 8, 9, 10, 11, 12, 14, 15],
        "{error}"
    );
    assert!(!error.to_string().contains("hunter2") && !error.may_have_been_applied());
}

async fn deploy_takes_a_bundle(world: &World) {
    let (model, project) = (world.model().await, Project::new());
    project.write("packed.charm", TestCharm::db().bytes());
    let path = project
        .write("bundle.yaml", "applications: {db: {charm: ./packed.charm, trust: true}, web: {charm: ./web.charm}}");
    for (deploy, words) in
        [(Deploy::local(&path), "with `trust`"), (Deploy::local(&path).trust().units(2), "no `units`")]
    {
        let error = model.deploy(deploy).await.unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains(words), "{error}");
    }
    let db = model.deploy(Deploy::local(&path).trust()).await.unwrap();
    assert_eq!((db.name(), db.others[0].name(), db.changed), ("db", "web", true));
    assert!(!model.deploy(Deploy::local(project.path("")).trust()).await.unwrap().changed);
}
