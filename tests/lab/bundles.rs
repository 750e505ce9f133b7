//! A bundle of charms that really run.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use juju_api::bundle::{Bundle, PlanOptions};
use juju_api::{Model, Reconnect, Wait};
use tokio::sync::Notify;

use crate::lab::{self, HANG_GUARD, TestModel, eventually};
use crate::probe::{self, fact};

/// Starts an apply on a connection of its own, and kills both after so many steps have started or ended.
async fn kill_apply(model: &TestModel, bundle: &Bundle, events: u32) {
    let config = lab::config().model_uuid(model.tag().id()).reconnect(Reconnect::never());
    let (own, killed, seen) = (Model::connect(config).await.unwrap(), Arc::new(Notify::new()), AtomicU32::new(0));
    let kill = killed.clone();
    let plan = own.plan(bundle).await.unwrap().on_progress(move |_| {
        if seen.fetch_add(1, Ordering::Relaxed) == events {
            kill.notify_one();
        }
    });
    tokio::select! {
        // A call of the last apply may have landed after this one was planned.
        outcome = plan.apply() => drop(outcome.inspect_err(|error| println!("{error}"))),
        () = killed.notified() => {}
    }
    own.connection().close().await;
}

#[tokio::test]
async fn a_bundle_becomes_active_although_its_apply_is_killed_at_random() {
    let (model, first, second) = (TestModel::new("bundle").await, probe::pack(0), probe::pack(1));
    let bundle = |charm: &std::path::Path, note: &str| {
        let yaml = format!(
            "default-base: ubuntu@22.04
machines: {{0: , 1: }}
applications:
  db: {{charm: {charm}, num_units: 2, to: [0, 1], options: {{note: {note}}}, annotations: {{team: data}}}}
  web: {{charm: {charm}, num_units: 1, to: [db/1], options: {{needs-backend: true}}}}
relations: [['web:backend', 'db:db']]",
            charm = charm.display(),
        );
        yaml.parse::<Bundle>().unwrap()
    };
    let mut random = fastrand::Rng::with_seed(16);
    for (bundle, edition, note) in
        [(bundle(first.path(), "old"), "0", "old"), (bundle(second.path(), "new"), "1", "new")]
    {
        for _ in 0..if edition == "0" { 8 } else { 0 } {
            kill_apply(&model, &bundle, random.u32(1..7)).await;
        }
        let applications = eventually("an apply", async || model.plan(&bundle).await.unwrap().apply().await.ok()).await;
        let status = model.wait(Wait::active(&applications).timeout(HANG_GUARD).fail_on_error()).await.unwrap();
        assert_eq!((status.machines.len(), status.units().count()), (2, 3));
        let leader = status.units_of("db").next().unwrap().0;
        assert_eq!(fact(&status, "web/0", &format!("backend:{leader}")), Some(note));
        assert_eq!(fact(&status, "web/0", "edition"), Some(edition));
        assert_eq!(model.plan(PlanOptions::new(&bundle).prune()).await.unwrap().to_string(), "no changes");
    }
}
