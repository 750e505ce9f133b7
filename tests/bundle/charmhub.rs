//! Charms from the fake's Charmhub, and Kubernetes.

use juju_api::bundle::{Bundle, Plan, PlanOptions, Step};
use juju_api::{ErrorKind, Model};
use juju_api_testing::{FakeCharm, FakeController};
use serde_json::json;

use crate::plans::{converge, lines};

async fn model(fake: &FakeController) -> Model {
    Model::connect(fake.add_model("shop").unwrap().config()).await.unwrap()
}

fn bundle(fields: &str) -> Bundle {
    format!("applications: {{db: {{{fields}}}}}").parse().unwrap()
}

#[tokio::test(start_paused = true)]
async fn drift_in_charm_channel_and_revision_is_seen() {
    let fake = FakeController::in_memory();
    let (model, db) = (model(&fake).await, || FakeCharm::new("db"));
    for charm in [db().channel("14/stable"), db().channel("14/stable").channel("14/candidate"), db().channel("14/edge")]
    {
        fake.publish(charm).unwrap();
    }
    converge(&model, &bundle("charm: db, channel: 14/stable, revision: 1")).await;
    for (fields, expected) in [
        ("charm: db", "db 14/stable revision 1 -> db 14/stable revision 2"),
        ("charm: db, channel: candidate", "db 14/stable revision 2 -> db 14/candidate revision 2"),
        ("charm: db, channel: 14/edge", "db 14/candidate revision 2 -> db 14/edge revision 3"),
        ("charm: db, channel: 14/edge, revision: 1", "db 14/edge revision 3 -> db 14/edge revision 1"),
        ("charm: ubuntu", "db 14/edge revision 1 -> ubuntu stable revision 1"),
    ] {
        let plan = model.plan(bundle(fields)).await.unwrap();
        assert_eq!(lines(plan.steps()).last().unwrap(), &format!("~ charm of db: {expected}"));
        converge(&model, &bundle(fields)).await;
    }
}

#[tokio::test(start_paused = true)]
async fn what_a_published_charm_lacks_is_refused_before_any_application_is_made() {
    let fake = FakeController::in_memory();
    let model = model(&fake).await;
    let error = model.plan(bundle("charm: absent}, web: {charm: missing")).await.unwrap_err();
    assert!(error.to_string().contains("2 faults"), "{error}");

    let plan = model.plan(bundle("charm: postgresql, options: {profil: a}}, web: {charm: ubuntu")).await.unwrap();
    let error = plan.apply().await.unwrap_err();
    assert!(
        error.kind() == ErrorKind::InvalidInput && error.to_string().contains("did you mean \"profile\"?"),
        "{error}"
    );
    assert!(model.status().await.unwrap().applications.is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_plan_prints_and_serializes_without_secrets() {
    let fake = FakeController::in_memory();
    fake.publish(FakeCharm::new("db").option("port", 80).option("motto", "").option("admin-password", "")).unwrap();
    let bundle = bundle("charm: db, num_units: 1, options: {port: 8080, motto: hunter2, admin-password: 271828}");
    let plan = model(&fake).await.plan(&bundle).await.unwrap();
    let expected = "\
+ charm ch:amd64/db-1
+ application db: db stable revision 1 on ubuntu@24.04
    admin-password: (hidden)
    motto: (hidden)
    port: 8080
+ unit of db on its own machine new-0
3 changes";
    assert_eq!(plan.to_string(), expected);
    let json = serde_json::to_value(&plan).unwrap();
    assert_eq!(
        json["steps"][2],
        json!({"step": "add-unit", "application": "db", "machine": "new-0", "is-placed": false})
    );
    let everything = format!("{json} {plan:?} {bundle:?}");
    assert!(!everything.contains("hunter2") && !everything.contains("271828"), "{everything}");
    assert!(plan.with_values().to_string().contains("motto: \"hunter2\""));
}

#[tokio::test(start_paused = true)]
async fn a_kubernetes_bundle_scales_up_and_only_prunes_down() {
    let (cluster, machines) = (FakeController::builder().kubernetes().in_memory(), FakeController::in_memory());
    let scaled = |scale| bundle(&format!("charm: ubuntu, scale: {scale}")).overlay_text("bundle: kubernetes").unwrap();
    assert!(model(&machines).await.plan(scaled(1)).await.unwrap_err().to_string().contains("is on machines"));

    let model = model(&cluster).await;
    let units = async || model.status().await.unwrap().applications["db"].scale;
    for (scale, expected) in [(2, 2), (3, 3), (1, 3)] {
        converge(&model, scaled(scale)).await;
        assert_eq!(units().await, expected);
    }
    assert!(matches!(model.plan(scaled(1)).await.unwrap().kept(), [Step::Scale { from: 3, to: 1, .. }]));
    converge(&model, PlanOptions::new(&scaled(1)).prune()).await;
    assert_eq!(units().await, 1);
    assert!(
        model.plan(bundle("charm: ubuntu, scale: 1, to: [new]")).await.unwrap_err().to_string().contains("no machines")
    );
}

/// A plan can be made and applied in a task of its own.
const _: fn(Model, Bundle) = |model, bundle| {
    tokio::spawn(async move {
        let plan: Plan = model.plan(bundle).await?;
        plan.apply().await?;
        model.fetch_bundle("cos-lite").await
    });
};
