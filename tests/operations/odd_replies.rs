//! Replies that no test server can be made to give at will.

use std::time::Duration;

use juju_api::TaskOutcome;
use juju_api::error::BulkError;
use juju_api::facades::{self, Cloud, ModelManager};
use juju_api::transport::{TransportError, TransportErrorKind};
use juju_api::types::{ErrorCode, ServerError};
use juju_api::{Action, AddCredential, Controller, ErrorKind, Exec, Model, Remove};
use juju_api_testing::Mock;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const UUID: &str = "0a1b2c3d-0000-4000-8000-000000000002";

fn wire<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

async fn model(mock: &Mock) -> Model {
    Model::connect(mock.config().model_uuid(UUID)).await.unwrap()
}

fn enqueue(mock: &Mock, count: usize) {
    let task = |number| json!({"action": {"tag": format!("action-{number}"), "receiver": format!("unit-db-{number}")}});
    let reply = wire(json!({"actions": (0..count).map(task).collect::<Vec<_>>()}));
    mock.once(facades::Action::ENQUEUE_OPERATION, Ok(reply));
}

/// Task 0 has completed, and the others run for ever.
fn report_tasks(mock: &Mock) {
    mock.on(facades::Action::ACTIONS, |tasks| {
        let status = |id: &str| if id == "0" { "completed" } else { "running" };
        Ok(tasks.iter().map(|task| Ok(wire(json!({"status": status(task.tag.id())})))).collect())
    });
}

#[tokio::test]
async fn a_credential_that_fails_for_a_model_is_an_error_unless_forced() {
    let mock = Mock::new();
    let model = json!({"name": "shop", "errors": [{"error": {"message": "no such instance", "code": "not found"}}]});
    mock.on(Cloud::UPDATE_CREDENTIALS_CHECK_MODELS, move |_| Ok(wire(json!([{"models": [model]}]))));
    let controller = Controller::connect(mock.config()).await.unwrap();
    let credential = AddCredential::new("aws", "main", "access-key");
    let error = controller.add_credential(credential.clone()).await.unwrap_err();
    assert!(error.is_not_found() && error.to_string().contains("model shop"), "{error}");
    controller.add_credential(credential.force()).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn storage_is_destroyed_only_on_request_and_a_timeout_says_what_is_left() {
    let mock = Mock::new();
    let refusal = ServerError::new(ErrorCode::HasPersistentStorage, "it has storage");
    mock.once(ModelManager::DESTROY_MODELS, Ok(vec![Err(refusal.into())]));
    mock.on(ModelManager::DESTROY_MODELS, |_| Ok(vec![Ok(())]));
    mock.on(ModelManager::MODEL_INFO, |_| Ok(vec![Ok(Default::default())]));
    mock.on(ModelManager::LIST_MODELS, |_| Ok(wire(json!([{"model": {"uuid": UUID}}]))));
    mock.on(ModelManager::MODEL_STATUS, |_| Ok(vec![Ok(wire(json!({"life": "dying", "application-count": 2})))]));
    let controller = Controller::connect(mock.config()).await.unwrap();

    let error = controller.destroy_model(UUID, Remove::new()).await.unwrap_err();
    assert!(error.to_string().contains("`release_storage`"), "{error}");
    controller.destroy_model(UUID, Remove::new().release_storage()).await.unwrap();
    let options = Remove::new().destroy_storage().wait(Duration::from_secs(60));
    let error = controller.destroy_model(UUID, options).await.unwrap_err();
    assert!(error.kind() == ErrorKind::Timeout && error.to_string().contains("dying, with 2 applications"), "{error}");
    let sent: Vec<_> = mock.calls(ModelManager::DESTROY_MODELS).iter().map(|call| call[0].destroy_storage).collect();
    assert_eq!(sent, [None, Some(false), Some(true)]);
}

#[tokio::test]
async fn a_wrong_count_of_tasks_is_an_error() {
    let mock = Mock::new();
    enqueue(&mock, 1);
    let error = model(&mock).await.run(["db/0", "db/1"], "backup").await.unwrap_err();
    let kinds: Vec<_> = error.downcast_ref::<BulkError<TaskOutcome>>().unwrap().errors().map(|it| it.kind()).collect();
    assert_eq!(kinds, [ErrorKind::BadReply; 2]);
}

#[tokio::test(start_paused = true)]
async fn a_timeout_keeps_the_outcomes_that_came_and_asks_only_after_the_rest() {
    let mock = Mock::new();
    enqueue(&mock, 3);
    report_tasks(&mock);
    let action = Action::new("backup").timeout(Duration::from_secs(60));
    let error = model(&mock).await.run(["db/0", "db/1", "db/2"], action).await.unwrap_err();
    let outcomes = error.downcast_ref::<BulkError<TaskOutcome>>().unwrap().results();
    assert!(outcomes[0].as_ref().unwrap().is_success());
    let json = serde_json::to_value(outcomes[0].as_ref().unwrap()).unwrap();
    assert_eq!([&json["id"], &json["receiver"], &json["status"]], ["0", "db/0", "completed"]);
    let error = outcomes[2].as_ref().unwrap_err();
    assert_eq!(error.to_string(), "task 2 on db/2 is running after 60s, and has not been cancelled");
    let polls = mock.calls(facades::Action::ACTIONS);
    assert!(polls.len() < 70 && polls[1..].iter().all(|tasks| tasks.len() == 2));
}

#[tokio::test(start_paused = true)]
async fn a_wait_for_a_task_outlasts_the_socket() {
    let mock = Mock::new();
    enqueue(&mock, 1);
    report_tasks(&mock);
    mock.once(facades::Action::ACTIONS, Err(TransportError::new(TransportErrorKind::Disconnected, "cut").into()));
    let unit = model(&mock).await.unit("db/0").unwrap();
    // Spawning shows that the future is `Send`.
    tokio::spawn(async move { unit.run("backup").await }).await.unwrap().unwrap();
    assert_eq!(mock.calls(facades::Action::ENQUEUE_OPERATION).len(), 1);
    mock.verify().unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_wait_for_a_task_outlasts_a_busy_controller() {
    let mock = Mock::new();
    enqueue(&mock, 1);
    report_tasks(&mock);
    mock.once(facades::Action::ACTIONS, Err(ServerError::new(ErrorCode::TryAgain, "busy").into()));
    assert!(model(&mock).await.unit("db/0").unwrap().run("backup").await.unwrap().is_success());
}

#[tokio::test]
async fn a_command_waits_for_hooks_on_every_release_unless_told_otherwise() {
    for (release, command, parallel) in [
        ("2.9.45", Exec::new("ls"), None),
        ("3.6.11", Exec::new("ls"), Some(false)),
        ("3.6.11", Exec::new("ls").parallel(), Some(true)),
        ("4.0.0", Exec::new("ls").execution_group("disk"), Some(true)),
    ] {
        let mock = Mock::new();
        mock.server_version(release.parse().unwrap())
            .on(facades::Action::RUN, |_| Ok(wire(json!({"actions": [{"action": {"tag": "action-1"}}]}))));
        model(&mock).await.start_exec(["db/0"], command).await.unwrap();
        assert_eq!(mock.calls(facades::Action::RUN)[0].parallel, parallel, "{release}");
    }
}
