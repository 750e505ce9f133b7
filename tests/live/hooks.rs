//! Which hooks each change runs. The lab checks this on Juju and `cargo test` on the fake, so that they cannot drift.

use std::time::Duration;

use juju_api::tags::UnitTag;
use juju_api::types::{StatusHistoryFilter, StatusHistoryRequest};
use juju_api::{AddMachine, AddUnits, Deploy, Goal, Model, Refresh, Remove, Wait};

use crate::charm::TestCharm;

/// Waits for the last change, and returns the hooks that each unit has run since the previous call.
struct Observer<'a> {
    model: &'a Model,
    seen: [usize; 2],
}

impl Observer<'_> {
    async fn wait_for(&self, applications: &[&str]) {
        let goals = applications.iter().map(|name| Goal::new(name).any_status());
        self.model.wait(Wait::goals(goals).timeout(Duration::from_secs(300)).fail_on_error()).await.unwrap();
    }

    async fn new_hooks(&mut self) -> [Vec<String>; 2] {
        self.wait_for(&["db", "web"]).await;
        let mut all = [self.hooks("db/0").await, self.hooks("web/0").await];
        for (hooks, seen) in all.iter_mut().zip(&mut self.seen) {
            *hooks = hooks.split_off(std::mem::replace(seen, hooks.len()));
        }
        all
    }

    async fn hooks(&self, unit: &str) -> Vec<String> {
        let request = StatusHistoryRequest::default()
            .with_history_kind("juju-unit")
            .with_tag(UnitTag::new(unit).unwrap())
            .with_filter(StatusHistoryFilter::default().with_size(1000));
        let history = self.model.connection().client().unwrap().status_history([request]).one().await.unwrap();
        let running = history.statuses.iter().filter_map(|entry| entry.info.strip_prefix("running "));
        running.map(|hook| hook.replace(" hook", "")).collect()
    }
}

/// Juju may run more hooks than these, such as a second `relation-changed`.
#[track_caller]
fn assert_ran(hooks: &[String], wanted: &[&str]) {
    let mut rest = hooks.iter();
    assert!(wanted.iter().all(|hook| rest.any(|ran| ran == hook)), "{hooks:?} lacks {wanted:?}, in that order");
}

pub async fn each_change_runs_its_hooks(model: &Model) {
    model.add_machine(AddMachine::new().base("ubuntu@22.04")).await.unwrap();
    for charm in [TestCharm::db(), TestCharm::web()] {
        model.deploy(Deploy::local(charm.pack().path()).to("0")).await.unwrap();
    }
    let db = model.application("db").unwrap();
    let mut observer = Observer { model, seen: [0, 0] };
    assert_ran(&observer.new_hooks().await[0], &["install", "config-changed"]);

    db.set_config([("port", 8080)]).await.unwrap();
    assert_eq!(observer.new_hooks().await, [vec!["config-changed"], vec![]]);
    db.set_config([("port", "8080")]).await.unwrap();
    assert!(observer.new_hooks().await.concat().is_empty());
    db.reset_config(["port"]).await.unwrap();
    assert_eq!(observer.new_hooks().await[0], ["config-changed"]);
    db.set_config([("greeting", "")]).await.unwrap();
    assert_eq!(observer.new_hooks().await[0], ["config-changed"]);
    db.set_config([("trust", true)]).await.unwrap();
    assert_eq!(observer.new_hooks().await[0], ["config-changed"]);

    db.refresh(Refresh::local(TestCharm::db().file("news", "much").pack().path())).await.unwrap();
    assert_ran(&observer.new_hooks().await[0], &["upgrade-charm", "config-changed"]);

    model.integrate("web", "db").await.unwrap();
    let [on_db, on_web] = observer.new_hooks().await;
    assert_ran(&on_db, &["sql-relation-created", "sql-relation-joined for web/0", "sql-relation-changed for web/0"]);
    assert_ran(&on_web, &["backend-relation-created", "backend-relation-changed for db/0"]);

    db.add_units(AddUnits::new(1).to("0")).await.unwrap();
    let [_, on_web] = observer.new_hooks().await;
    assert_ran(&on_web, &["backend-relation-joined for db/1", "backend-relation-changed for db/1"]);
    db.scale(1).await.unwrap();
    assert_ran(&observer.new_hooks().await[1], &["backend-relation-departed for db/1"]);

    model.remove_relation("web", "db", Remove::new()).await.unwrap();
    let [on_db, on_web] = observer.new_hooks().await;
    assert_ran(&on_db, &["sql-relation-broken"]);
    assert_ran(&on_web, &["backend-relation-departed for db/0", "backend-relation-broken"]);

    // New applications, since Juju 4.1's units may never join a relation that was removed and added again.
    for (charm, name) in [(TestCharm::db(), "store"), (TestCharm::web(), "shop")] {
        model.deploy(Deploy::local(charm.pack().path()).name(name).to("0")).await.unwrap();
    }
    model.integrate("shop", "store").await.unwrap();
    observer.wait_for(&["shop", "store"]).await;
    assert_ran(&observer.hooks("shop/0").await, &["backend-relation-created", "backend-relation-changed for store/0"]);
    model.application("store").unwrap().remove(Remove::new()).await.unwrap();
    observer.wait_for(&["shop"]).await;
    assert_ran(&observer.hooks("shop/0").await, &["backend-relation-broken"]);
}
