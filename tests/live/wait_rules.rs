//! What counts as ready.

use std::time::Duration;

use juju_api::types::Status;
use juju_api::{ErrorKind, Goal, Wait, WaitProgress};
use serde_json::json;

use crate::stage::Stage;
use crate::support::{assert_error, seconds};

/// What a wait says when its time is up, or `ready`.
async fn outcome(stage: &Stage, wait: Wait) -> String {
    match stage.model().await.wait(wait.timeout(seconds(30))).await {
        Ok(_) => "ready".into(),
        Err(error) => error.to_string().replace("not ready after 30s: ", ""),
    }
}

async fn of_goal(stage: &Stage, goal: Goal) -> String {
    outcome(stage, Wait::goals([goal])).await
}

#[tokio::test(start_paused = true)]
async fn a_unit_must_be_both_active_and_idle() {
    let stage = Stage::new(false);
    assert_eq!(outcome(&stage, Wait::active(["db"])).await, "ready");
    stage.unit("db/1", "waiting", "allocating");
    stage.unit("db/2", "active", "executing");
    let error = stage.model().await.wait(Wait::active(["db"]).timeout(seconds(30))).await.unwrap_err();
    let words =
        r#"not ready after 30s: db/1 is not active (waiting: "db/1 says waiting"); db/2 is not idle (executing"#;
    assert_error(&error, ErrorKind::Timeout, &[words]);
    let progress: &WaitProgress = error.downcast_ref().unwrap();
    assert_eq!((progress.ready_units, &progress.unready[1].status), (1, &Status::Executing));
}

#[tokio::test(start_paused = true)]
async fn an_application_that_is_missing_empty_or_dying_is_not_ready() {
    let stage = Stage::new(false);
    assert_eq!(outcome(&stage, Wait::active(["db", "web"])).await, "web does not exist");
    stage.set("application", "web", json!({}));
    assert_eq!(outcome(&stage, Wait::active(["db", "web"])).await, "web has no units (unknown)");
    assert_eq!(of_goal(&stage, Goal::new("web").units(0)).await, "ready");
    stage.set("unit", "db/0", json!({"life": "dying"}));
    assert!(outcome(&stage, Wait::active(["db"])).await.starts_with("db/0 is being removed"));
    stage.set("application", "db", json!({"life": "dying"}));
    assert!(outcome(&stage, Wait::active(["db"])).await.starts_with("db is being removed"));
}

#[tokio::test(start_paused = true)]
async fn only_the_named_applications_count_unless_all_are_asked_for() {
    let stage = Stage::new(false);
    stage.unit("web/0", "error", "idle");
    assert_eq!(outcome(&stage, Wait::active(["db"]).fail_on_error()).await, "ready");
    assert!(outcome(&stage, Wait::all_active()).await.starts_with("web/0 is not active"));
    stage.remove("unit", "web/0");
    assert_eq!(outcome(&stage, Wait::all_active()).await, "ready");
    stage.remove("unit", "db/0");
    assert_eq!(outcome(&stage, Wait::all_active()).await, "the model has no units");
}

#[tokio::test(start_paused = true)]
async fn subordinates_count_and_every_principal_needs_one() {
    let stage = Stage::new(false);
    stage.unit("audit/0", "maintenance", "executing");
    stage.set("unit", "audit/0", json!({"principal": "db/0"}));
    stage.set("application", "audit", json!({"status-only": {"subordinate-to": ["db"]}}));
    for wait in [Wait::active(["audit"]), Wait::all_active()] {
        assert!(outcome(&stage, wait).await.starts_with("audit/0 is not active"));
    }
    stage.unit("audit/0", "active", "idle");
    assert_eq!(outcome(&stage, Wait::active(["audit"])).await, "ready");
    stage.unit("db/1", "active", "idle");
    assert!(outcome(&stage, Wait::active(["audit"])).await.starts_with("audit has no unit beside db/1"));
}

#[tokio::test(start_paused = true)]
async fn each_application_can_have_its_own_status_and_count() {
    let stage = Stage::new(false);
    stage.unit("db/1", "active", "idle");
    stage.unit("web/0", "blocked", "idle");
    let goals = [Goal::new("db").units(2), Goal::new("web").status(Status::Blocked)];
    assert_eq!(outcome(&stage, Wait::goals(goals).fail_on_blocked()).await, "ready");
    assert!(of_goal(&stage, Goal::new("db").units(3)).await.starts_with("db has 2 of 3 units"));
    assert!(of_goal(&stage, Goal::new("db").units(1)).await.starts_with("db has 2 of 1 units"));

    stage.unit("db/2", "waiting", "allocating");
    assert_eq!(of_goal(&stage, Goal::new("db").at_least(2)).await, "ready");
    assert!(of_goal(&stage, Goal::new("db").at_least(3)).await.starts_with("db has 2 of 3 units ready"));

    let led = || Goal::new("web").any_status().application_status("active");
    assert!(of_goal(&stage, led()).await.starts_with("web is not active (blocked"));
    stage.set("application", "web", json!({"status": {"current": "active"}}));
    assert_eq!(of_goal(&stage, led()).await, "ready");
}

#[tokio::test(start_paused = true)]
async fn on_kubernetes_the_scale_is_waited_for() {
    let stage = Stage::new(false);
    stage.set("model", "", json!({"status-only": {"type": "caas"}}));
    stage.set("application", "db", json!({"status-only": {"int": 2}}));
    assert!(outcome(&stage, Wait::active(["db"])).await.starts_with("db has 1 of 2 units"));
    stage.unit("db/1", "active", "idle");
    assert_eq!(outcome(&stage, Wait::active(["db"])).await, "ready");
}

#[tokio::test(start_paused = true)]
async fn a_refresh_is_over_when_every_unit_runs_the_new_charm() {
    let stage = Stage::new(false);
    stage.set("application", "db", json!({"charm-url": "ch:db-2"}));
    stage.set("unit", "db/0", json!({"charm-url": "ch:db-1"}));
    for wait in [Wait::refreshed(["db"]), Wait::active(["db"])] {
        assert!(outcome(&stage, wait).await.starts_with("db/0 still runs ch:db-1"));
    }
    stage.set("unit", "db/0", json!({"charm-url": ""}));
    stage.unit("db/0", "error", "idle");
    assert!(outcome(&stage, Wait::refreshed(["db"])).await.starts_with("db/0 is in error"));
    stage.unit("db/0", "blocked", "idle");
    assert_eq!(outcome(&stage, Wait::refreshed(["db"])).await, "ready");
}

#[tokio::test(start_paused = true)]
async fn gone_covers_applications_units_and_containers() {
    let stage = Stage::new(false);
    stage.set("machine", "0", json!({}));
    stage.set("machine", "0/lxd/1", json!({}));
    for name in ["db", "db/0", "0", "0/lxd/1"] {
        assert!(outcome(&stage, Wait::gone([name])).await.starts_with(&format!("{name} is still there")));
    }
    assert_eq!(outcome(&stage, Wait::gone(["web", "db/1", "1", "0/lxd/0"])).await, "ready");
}

#[tokio::test(start_paused = true)]
async fn a_caller_can_bring_a_condition() {
    let stage = Stage::new(false);
    let has_two = |status: &juju_api::types::FullStatus| status.units().count() == 2;
    assert_eq!(outcome(&stage, Wait::until("two units", has_two)).await, "two units does not hold");
    stage.unit("db/1", "blocked", "idle");
    assert_eq!(outcome(&stage, Wait::until("two units", has_two)).await, "ready");
    assert!(outcome(&stage, Wait::active(["db"]).and_until("two units", has_two)).await.starts_with("db/1 is not"));
}

#[tokio::test(start_paused = true)]
async fn trouble_ends_a_wait_early_only_if_asked() {
    let stage = Stage::new(false);
    let model = stage.model().await;
    let failure = async |wait: Wait| {
        let began = tokio::time::Instant::now();
        let error = model.wait(wait).await.unwrap_err();
        assert_eq!((error.kind(), began.elapsed()), (ErrorKind::Failed, Duration::ZERO));
        error.to_string()
    };
    stage.unit("db/0", "error", "idle");
    assert!(outcome(&stage, Wait::active(["db"])).await.starts_with("db/0 is not active (error"));
    let message = failure(Wait::active(["db"]).fail_on_error()).await;
    assert_eq!(message, r#"gave up waiting: db/0 has failed (error: "db/0 says error")"#);
    for wait in [Wait::gone(["db"]), Wait::until("never", |_| false)] {
        assert!(failure(wait.fail_on_error()).await.contains("db/0 has failed"));
    }

    stage.unit("db/0", "blocked", "idle");
    assert!(outcome(&stage, Wait::active(["db"]).fail_on_error()).await.starts_with("db/0 is not active"));
    assert!(failure(Wait::active(["db"]).fail_on_blocked()).await.contains("db/0 needs attention"));

    stage.unit("db/0", "waiting", "allocating");
    stage.set("unit", "db/0", json!({"machine-id": "0"}));
    stage.set("machine", "0", json!({"instance-status": {"current": "provisioning error", "message": "no quota"}}));
    let message = failure(Wait::active(["db"]).fail_on_error()).await;
    assert!(message.ends_with(r#"db/0 has no working machine (provisioning error: "no quota")"#));
}

#[tokio::test(start_paused = true)]
async fn a_long_list_is_cut_short_in_the_message() {
    let stage = Stage::new(false);
    (1..=25).for_each(|number| stage.unit(&format!("db/{number}"), "waiting", "idle"));
    assert!(outcome(&stage, Wait::active(["db"])).await.ends_with("; and 15 more"));
}

#[tokio::test(start_paused = true)]
async fn a_wait_that_cannot_work_is_refused_before_anything_is_read() {
    let stage = Stage::new(false);
    let model = stage.model().await;
    for (wait, words) in [
        (Wait::active(["db/x"]), "db/x"),
        (Wait::goals([Goal::new("db/0").units(2)]), "one unit"),
        (Wait::gone([""; 0]), "nothing"),
        (Wait::active([""; 0]), "all_active"),
        (Wait::gone(["db/leader"]), "db/leader"),
        (Wait::gone(["DB"]), "DB"),
        (Wait::goals([Goal::new("db").status("actve")]), "choose from active"),
        (Wait::active(["db"]).quiet_for(seconds(9)).timeout(seconds(9)), "quiet period"),
        (Wait::active(["db"]).poll_every(Duration::ZERO), "poll_every"),
    ] {
        assert_error(&model.wait(wait).await.unwrap_err(), ErrorKind::InvalidInput, &[words]);
    }
    assert!(stage.times("FullStatus").is_empty());
}
