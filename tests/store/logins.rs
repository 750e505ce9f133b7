//! What is sent at login for each kind of account.

use std::time::Duration;

use juju_api::{Credentials, StoreError};
use serde_json::{Value, json};

use crate::support::*;

fn after_juju_login(cookies: Value) -> Files {
    let files = Files::usual();
    files.edit("accounts.yaml", "password: hunter2", "");
    files.write("cookies/dev.json", cookies.to_string());
    files
}

fn with(mut cookie: Value, key: &str, value: impl Into<Value>) -> Value {
    cookie[key] = value.into();
    cookie
}

/// The identifiers of the macaroons that a login to this controller sends.
async fn macaroons(files: &Files, controller: &str) -> Vec<String> {
    let sent = login(files.store().controller(controller)).await.unwrap().params;
    let slices = sent["macaroons"].as_array().into_iter().flatten();
    slices.map(|slice| slice[0]["i"].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn a_password_is_sent_exactly_as_written() {
    for (written, meant) in [
        ("hunter2", "hunter2"),
        ("0123", "0123"),
        ("1e3", "1e3"),
        ("no", "no"),
        ("'null'", "null"),
        ("\" a#b\\u00e9\"", " a#bé"),
    ] {
        let files = Files::usual();
        files.edit("accounts.yaml", "hunter2", written);
        let sent = login(files.store().current_model()).await.unwrap();
        assert_eq!(sent.model.as_deref(), Some(SHOP));
        assert_eq!((&sent.params["auth-tag"], &sent.params["credentials"]), (&json!("user-admin"), &json!(meant)));
    }
}

#[tokio::test]
async fn each_login_reads_the_account_again() {
    let files = Files::usual();
    let config = files.store().current_model().unwrap();
    login(Ok(config.clone())).await.unwrap();
    files.edit("accounts.yaml", "hunter2", "changed");
    assert_eq!(login(Ok(config)).await.unwrap().params["credentials"], "changed");
}

#[tokio::test]
async fn only_the_controllers_own_live_macaroons_are_sent_with_the_users_tag() {
    let files = after_juju_login(json!([
        cookie(DEV, "good"),
        with(cookie(DEV, "endless"), "Expires", "9999-12-31T23:59:59Z"),
        with(cookie(DEV, "expired"), "Expires", "2001-01-01T00:00:00Z"),
        with(cookie(DEV, "other-path"), "Path", "/auth"),
        with(cookie(DEV, "other-name"), "Name", "session"),
        with(cookie(DEV, "damaged"), "Value", "!"),
        cookie("id.example.com", "identity"),
        cookie("127.0.0.1", "identity-on-the-same-host"),
    ]));
    let mut sent = macaroons(&files, "dev").await;
    sent.sort();
    assert_eq!(sent, ["endless", "good"]);
    assert_eq!(login(files.store().current_model()).await.unwrap().params["auth-tag"], "user-admin");
}

#[tokio::test]
async fn cookies_are_found_under_the_public_name_or_the_host_dialled() {
    let files = after_juju_login(json!([cookie("[::1]", "old")]));
    assert_eq!(macaroons(&files, "dev").await, ["old"]);

    for cookie in [cookie("JUJU.example.com", "public"), with(cookie("example.com", "public"), "HostOnly", false)] {
        files.write("cookies/prod.json", json!([cookie, self::cookie("example.com", "parent")]).to_string());
        assert_eq!(macaroons(&files, "prod").await, ["public"]);
    }
    let external = login(files.store().controller("prod")).await.unwrap();
    assert_eq!(external.params["auth-tag"].as_str().unwrap_or_default(), "");
}

#[tokio::test(start_paused = true)]
async fn a_missing_or_empty_jar_holds_no_cookie() {
    let files = after_juju_login(Value::Null);
    assert!(macaroons(&files, "dev").await.is_empty());
    assert!(macaroons(&files, "prod").await.is_empty());
    assert!(macaroons(files.write("cookies/dev.json", ""), "dev").await.is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_jar_caught_mid_write_is_read_again() {
    let whole = json!([cookie(DEV, "good")]).to_string();
    for written in [0, whole.len() / 2] {
        let files = after_juju_login(Value::Null);
        files.write("cookies/dev.json", &whole[..written]);
        let finish_writing = async {
            tokio::time::sleep(Duration::from_millis(20)).await;
            files.write("cookies/dev.json", &whole);
        };
        assert_eq!(tokio::join!(macaroons(&files, "dev"), finish_writing).0, ["good"]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_jar_that_stays_broken_is_named() {
    let files = after_juju_login(json!([with(cookie(DEV, "a"), "Value", "hunter2")]));
    let connect = || login(files.store().current_model());
    assert_says(connect().await, &["dev.json", "macaroon-a", "base64", "juju login"]);
    files.write("cookies/dev.json", r#"[{"Value": "hunter2"#);
    assert_says(connect().await, &["dev.json", "not valid JSON", "line 1", "juju login"]);
}

#[tokio::test]
async fn jaas_gets_the_session_token() {
    let files = Files::usual();
    files.edit("controllers.yaml", "ca-cert: \"\"", "oidc-login: true");
    files.edit("accounts.yaml", "user: ann@example.com", "access-token: t0ken");
    let sent = login(files.store().model("prod:")).await.unwrap();
    assert_eq!((&*sent.method, sent.params), ("LoginWithSessionToken", json!({"session-token": "t0ken"})));
}

#[tokio::test]
async fn a_service_account_in_the_environment_is_for_jaas_alone() {
    let files = Files::usual();
    files.edit("controllers.yaml", "ca-cert: \"\"", "oidc-login: true");
    let pair = [("JUJU_CLIENT_ID", "robot"), ("JUJU_CLIENT_SECRET", "hunter2")];
    let store = files.store_with(&pair);
    let sent = login(store.model("prod:")).await.unwrap();
    assert_eq!(sent.params, json!({"client-id": "robot", "client-secret": "hunter2"}));
    assert_eq!(login(store.model("dev:")).await.unwrap().method, "Login");
    assert!(!format!("{store:?}").contains("hunter2"));

    files.edit("accounts.yaml", "user: ann@example.com", "access-token: t0ken");
    assert_eq!(login(files.store_with(&pair[..1]).model("prod:")).await.unwrap().method, "LoginWithSessionToken");
}

#[tokio::test]
async fn without_an_account_the_user_is_told_to_log_in_unless_the_caller_has_credentials() {
    let files = Files::usual();
    std::fs::remove_file(files.path("accounts.yaml")).unwrap();
    let config = files.store().current_model().unwrap();

    let error = login(Ok(config.clone())).await.unwrap_err();
    let details = error.downcast_ref::<StoreError>().unwrap();
    assert_eq!((details.path(), details.entry()), (Some(&*files.path("accounts.yaml")), Some("controllers.dev")));
    assert!(error.to_string().contains("run `juju login -c dev`"), "{error}");

    let own = config.credentials(Credentials::password("bob", "pw"));
    assert_eq!(login(Ok(own)).await.unwrap().params["auth-tag"], "user-bob");
}
