//! Passwords, agents and tokens.

use std::time::Duration;

use juju_api::facades::Admin;
use juju_api::tags::ModelTag;
use juju_api::{Connection, Credentials, ErrorKind, Reconnect};
use juju_api_testing::server::{Answer, Fault};
use serde_json::json;
use tokio::time::Instant;

use crate::script::{CONTROLLER, MODEL, PASSWORD, Stage, connect, login_reply, refusal};
use crate::support::assert_error;

#[tokio::test]
async fn connecting_makes_one_call_and_reports_what_it_learnt() {
    let stage = Stage::on_loopback().await;
    let (calls, seen) = std::sync::mpsc::channel();
    stage.server.fail_when(move |call| calls.send(format!("{call:?}")).ok().and(None));
    let (connection, _) = stage.connect().await;
    assert_eq!(seen.try_iter().collect::<Vec<_>>(), ["Admin(3).Login"]);
    let params = &stage.script.calls("Login")[0].params;
    assert_eq!((&params["auth-tag"], &params["client-version"]), (&json!("user-admin"), &json!("3.6.0")));

    assert_eq!(connection.user().unwrap().id(), "admin");
    assert_eq!(connection.controller_tag().unwrap().id(), CONTROLLER);
    assert_eq!(connection.server_version().unwrap().to_string(), "3.6.11");
    assert_eq!(connection.served_facades().get("Unheard").unwrap(), &[4]);
    assert!(connection.model_tag().is_none());
}

#[tokio::test]
async fn a_model_and_its_controller_open_each_other() {
    let stage = Stage::on_loopback().await;
    let (model, _) = connect(stage.config().model_uuid(MODEL)).await;
    let controller = model.open_controller().await.unwrap();
    let again = controller.open_model(&ModelTag::new(MODEL).unwrap()).await.unwrap();
    assert_eq!(again.model_tag(), model.model_tag());
    let reached: Vec<_> = stage.script.visits("Login").into_iter().map(|(peer, _)| peer.model).collect();
    assert_eq!(reached, [Some(MODEL.into()), None, Some(MODEL.into())]);
}

#[tokio::test]
async fn a_wrong_password_is_refused_once_even_for_a_daemon() {
    let stage = Stage::on_loopback().await;
    let config = stage.config().credentials(Credentials::password("admin", "wrong")).reconnect(Reconnect::forever());
    let error = refusal(config).await;
    assert_error(&error, ErrorKind::Refused, &["invalid entity name or password"]);
    assert!(error.is_unauthorized());
    assert_eq!(stage.script.count("Login"), 1);
}

#[tokio::test]
async fn mistakes_in_the_configuration_are_refused_before_dialling() {
    let stage = Stage::in_memory(1);
    let named = |user| stage.config().credentials(Credentials::password(user, PASSWORD));
    for (config, kind, word) in [
        (stage.server.config(), ErrorKind::InvalidConfig, "Config::credentials"),
        (named("no spaces"), ErrorKind::InvalidInput, "no spaces"),
        (stage.config().credentials(Credentials::agent("db/0", PASSWORD)), ErrorKind::InvalidInput, "db/0"),
        (stage.config().model_uuid("../api"), ErrorKind::InvalidInput, "../api"),
    ] {
        assert_error(&refusal(config.reconnect(Reconnect::forever())).await, kind, &[word]);
    }
    assert_eq!(stage.script.count("Login"), 0);
}

#[tokio::test]
async fn an_agent_sends_its_nonce_and_falls_back_on_its_old_password() {
    let stage = Stage::in_memory(1);
    stage.script.say_at_login("user-info", json!(null));
    let credentials = Credentials::agent("machine-0", "next").with_nonce("n1").with_old_password(PASSWORD);
    let (connection, _) = connect(stage.config().credentials(credentials)).await;
    assert!(connection.user().is_none());
    let sent = |key: &str| json!(stage.script.calls("Login").iter().map(|call| &call.params[key]).collect::<Vec<_>>());
    assert_eq!(sent("auth-tag"), json!(["machine-0", "machine-0"]));
    assert_eq!(sent("nonce"), json!(["n1", "n1"]));
    assert_eq!(sent("credentials"), json!(["next", PASSWORD]));
}

#[tokio::test]
async fn a_jwt_travels_as_base64() {
    let stage = Stage::in_memory(1);
    stage.script.on_call(|call| (call.params["token"] == "YS5iLmM=").then(|| Answer::response(login_reply())));
    connect(stage.config().credentials(Credentials::jwt("a.b.c"))).await;
    assert_eq!(stage.script.count("Login"), 1);
}

#[tokio::test(start_paused = true)]
async fn a_bad_jwt_ends_the_attempts_and_an_unreachable_key_does_not() {
    let stage = Stage::in_memory(1);
    let config = stage.config().credentials(Credentials::jwt("a.b.c")).reconnect(Reconnect::forever());
    for (code, why) in [("", "refreshing jwt key: timeout"), ("", "it has expired"), ("not implemented", "no")] {
        let answer = Answer::error(code, format!("parsing login access token: {why}"));
        stage.server.fail_next(Admin::LOGIN, Fault::Answer(answer));
    }
    let expired = refusal(config.clone()).await;
    assert_error(&expired, ErrorKind::Refused, &["it has expired"]);
    assert!(expired.is_unauthorized());
    assert_error(&refusal(config).await, ErrorKind::Refused, &["login-token-refresh-url"]);
}

#[tokio::test]
async fn juju_2_is_told_its_own_version_and_an_upgrade_is_followed() {
    let stage = Stage::in_memory(1);
    stage.script.say_at_login("server-version", json!("2.9.45"));
    let (connection, _) = stage.connect().await;
    connection.open_controller().await.unwrap();
    stage.script.say_at_login("server-version", json!("3.1.0"));
    connection.open_controller().await.unwrap();
    let claims: Vec<_> = stage.script.calls("Login").iter().map(|call| call.params["client-version"].clone()).collect();
    assert_eq!(claims, ["3.6.0", "2.9.45", "2.9.45", "2.9.45", "3.6.0"]);
}

#[tokio::test(start_paused = true)]
async fn a_busy_controller_is_waited_for() {
    let stage = Stage::in_memory(1);
    let maintenance = Fault::Answer(Answer::error("", "login failed - maintenance in progress"));
    for fault in [Fault::refuse("upgrade in progress"), Fault::refuse("try again"), maintenance] {
        stage.server.fail_next(Admin::LOGIN, fault);
    }
    stage.connect().await;

    stage.server.fail_when(|_| Some(Fault::refuse("upgrade in progress")));
    let started = Instant::now();
    assert_error(&refusal(stage.config()).await, ErrorKind::Refused, &["upgrade in progress"]);
    assert!((110..=120).contains(&started.elapsed().as_secs()));
}

#[tokio::test(start_paused = true)]
async fn each_step_of_a_login_has_a_deadline() {
    let stage = Stage::in_memory(1);
    let config = stage.config().login_timeout(Duration::from_secs(7));
    stage.server.fail_next(Admin::LOGIN, Fault::Delay(Duration::from_secs(8)));
    let error = refusal(config.clone()).await;
    assert_error(&error, ErrorKind::Timeout, &["Admin.Login", "7s"]);
    assert!(!error.may_have_been_applied());

    let config = config.credentials_with(std::future::pending::<Result<Credentials, String>>);
    assert_error(&refusal(config).await, ErrorKind::Timeout, &["credentials", "7s"]);
}

#[tokio::test]
async fn a_failing_callback_is_reported_in_its_own_words() {
    let config =
        Stage::in_memory(1).config().credentials_with(|| async { Err::<Credentials, _>("the vault is sealed") });
    assert_error(&refusal(config).await, ErrorKind::Other, &["credentials", "the vault is sealed"]);
}

#[tokio::test]
async fn connecting_can_be_spawned() {
    let stage = Stage::in_memory(1);
    let connection = tokio::spawn(Connection::connect(stage.config())).await.unwrap().unwrap();
    tokio::spawn(async move { connection.open_controller().await.unwrap().close().await }).await.unwrap();
    assert_eq!(stage.script.count("Login"), 2);
}

#[tokio::test(start_paused = true)]
async fn a_setting_that_the_credentials_cannot_use_is_refused() {
    let stage = Stage::in_memory(1);
    let jwt = || Credentials::jwt("a.b.c");
    for (credentials, setter) in
        [(jwt().with_nonce("n"), "with_nonce"), (jwt().with_old_password("p"), "with_old_password")]
    {
        assert_error(&refusal(stage.config().credentials(credentials)).await, ErrorKind::InvalidConfig, &[setter]);
    }
}
