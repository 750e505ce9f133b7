//! Plans for a model that has the bundle already, and has been changed since.

use juju_api::bundle::{PlanOptions, Step};
use juju_api::{AttachResource, Deploy, ErrorKind, Expose, Remove};

use super::{Project, converge, layout, lines};
use crate::operations::support::{PATIENCE, TestCharm, World, eventually};

in_every_world![
    drift_is_seen_and_undone,
    a_changed_charm_or_resource_is_seen,
    nothing_is_removed_without_pruning,
    pruning_keeps_storage_unless_told_otherwise,
    a_stale_plan_changes_nothing,
];

const PAIR: &str = "
series: jammy
machines: {0: , 1: }
applications:
  db: {charm: ./db, num_units: 2, to: [0, 1], constraints: mem=1G, options: {port: 81, greeting: hi}}
  web: {charm: ./web.charm, num_units: 1, to: [0], exposed-endpoints: {backend: {expose-to-cidrs: [10.0.0.0/8]}}}
relations: [[web, db]]
";

async fn drift_is_seen_and_undone(world: &World) {
    let (model, project) = (world.model().await, Project::new());
    let (bundle, db, web) = (project.bundle(PAIR), model.application("db").unwrap(), model.application("web").unwrap());
    converge(&model, &bundle).await;
    db.set_config([("port", "82"), ("greeting", "hunter2")]).await.unwrap();
    db.set_constraints("mem=2G").await.unwrap();
    web.expose(Expose::new().to_everyone()).await.unwrap();
    model.remove_relation("web", "db", Remove::new().wait(PATIENCE)).await.unwrap();
    model.unit("db/0").unwrap().remove(Remove::new().wait(PATIENCE)).await.unwrap();

    let expected = "\
~ options of db
    greeting: (hidden) -> (hidden)
    port: 82 -> 81
~ constraints of db: mem=2048M -> mem=1024M
+ unit of db on 0
+ relation web:backend db:sql
- expose all endpoints of web
5 changes";
    assert_eq!(model.plan(&bundle).await.unwrap().to_string(), expected);
    converge(&model, &bundle).await;
    assert_eq!(layout(&model).await, ["db/1", "db/2 web/0"]);
}

async fn a_changed_charm_or_resource_is_seen(world: &World) {
    let (model, project) = (world.model().await, Project::new());
    // Juju 4.1 takes all of a charm's resources to be of one kind, so these are in two charms.
    let charm = TestCharm::db().metadata("resources: {theme: {type: file, filename: a.zip}}");
    charm.write_to(&project.path("db"));
    project.write("web.charm", TestCharm::web().metadata("resources: {image: {type: oci-image}}").bytes());
    project.write("theme.zip", "one");
    let bundle = |image: &str| {
        let db = "{charm: ./db, options: {port: 80, ratio: 0.5}, resources: {theme: theme.zip}}";
        project.bundle(&format!(
            "applications: {{db: {db}, web: {{charm: ./web.charm, resources: {{image: '{image}'}}}}}}"
        ))
    };
    let (first, second, db) =
        (bundle("example.com/db:1"), bundle("example.com/db:2"), model.application("db").unwrap());
    converge(&model, &first).await;

    db.attach_resource(AttachResource::file("theme", project.write("other.zip", "two"))).await.unwrap();
    let plan = model.plan(&second).await.unwrap();
    assert!(matches!(plan.steps(), [Step::SetResources { .. }, Step::SetResources { .. }]), "{plan}");
    converge(&model, &second).await;

    // The bundle's port was the default, and now is not.
    charm
        .file("config.yaml", "options: {port: {type: int, default: 1}, ratio: {type: float}}")
        .write_to(&project.path("db"));
    let plan = model.plan(&second).await.unwrap();
    assert!(matches!(plan.steps(), [Step::AddCharm { .. }, Step::Refresh { .. }, ..]), "{plan}");
    converge(&model, &second).await;
    assert_eq!(db.config().await.unwrap()["port"].value, 80);
}

async fn nothing_is_removed_without_pruning(world: &World) {
    let (model, project) = (world.model().await, Project::new());
    converge(&model, project.bundle(PAIR)).await;
    model.deploy(Deploy::local(project.path("db")).name("extra").units(0)).await.unwrap();
    let less = "machines: {0: }\napplications: {db: {charm: ./db, num_units: 1, to: [0]}, web: {charm: ./web.charm, num_units: 1}}";
    let less = project.bundle(less);
    let removals = [
        "- application extra",
        "- expose backend of web",
        "- relation db:sql web:backend",
        "- unit db/1",
        "~ constraints of db: mem=1024M -> none",
        "~ options of db",
    ];
    let sorted = |steps: &[Step]| Vec::from_iter(std::collections::BTreeSet::from_iter(lines(steps)));
    let plan = model.plan(&less).await.unwrap();
    assert!(plan.is_empty() && plan.to_string().ends_with("\nno changes"), "{plan}");
    assert_eq!(sorted(plan.kept()), removals);

    let pruning = PlanOptions::new(&less).prune();
    assert_eq!(sorted(model.plan(pruning.clone()).await.unwrap().steps()), removals);
    converge(&model, pruning).await;
    assert_eq!(model.application("db").unwrap().config().await.unwrap()["port"].value, 80);
}

async fn pruning_keeps_storage_unless_told_otherwise(world: &World) {
    let (model, project) = (world.model().await, Project::new());
    TestCharm::db().metadata("storage: {data: {type: block}}").write_to(&project.path("db"));
    let pool = world.add_pool(&model).await;
    let bundle = |units| {
        project.bundle(&format!(
            "applications: {{db: {{charm: ./db, num_units: {units}, storage: {{data: '{pool},1G'}}}}}}"
        ))
    };
    converge(&model, bundle(2)).await;
    assert_eq!(
        model.plan(PlanOptions::new(&bundle(1)).destroy_storage()).await.unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    for (options, units, stores) in
        [(PlanOptions::new(&bundle(1)), 1, 2), (PlanOptions::new(&bundle(0)).destroy_storage(), 0, 1)]
    {
        converge(&model, options.prune()).await;
        eventually("the removal", async || {
            let status = model.status().await.ok()?;
            (status.units().count() == units && status.storage.len() == stores).then_some(())
        })
        .await;
    }
}

async fn a_stale_plan_changes_nothing(world: &World) {
    let (model, project) = (world.model().await, Project::new());
    let bundle = |units| project.bundle(&format!("applications: {{db: {{charm: ./db, num_units: {units}}}}}"));
    let (first, second) = (model.plan(bundle(1)).await.unwrap(), model.plan(bundle(1)).await.unwrap());
    first.apply().await.unwrap();
    let error = second.apply().await.unwrap_err();
    assert!(error.kind() == ErrorKind::FailedPrecondition && !error.may_have_been_applied(), "{error}");

    // Something unrelated makes only a pruning plan stale.
    let (growing, pruning) =
        (model.plan(bundle(2)).await.unwrap(), model.plan(PlanOptions::new(&bundle(2)).prune()).await.unwrap());
    model.deploy(Deploy::local(project.path("web.charm")).units(0)).await.unwrap();
    assert_eq!(pruning.apply().await.unwrap_err().kind(), ErrorKind::FailedPrecondition);
    growing.apply().await.unwrap();

    // Both of these find the model as they planned it.
    let (one, other) = (model.plan(bundle(3)).await.unwrap(), model.plan(bundle(3)).await.unwrap());
    let (one, other) = tokio::join!(one.apply(), other.apply());
    assert!(one.is_ok() || other.is_ok());
    let again = model.plan(bundle(3)).await.unwrap();
    assert_eq!((again.steps(), lines(again.kept())), (&[][..], vec!["- application web".to_owned()]));
}
