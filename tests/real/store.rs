//! Connecting from files and variables, the CLI's own among them.

use std::fs;

use juju_api::transport::HttpRequest;
use juju_api::types::AddUser;
use juju_api::{Config, Connection, ErrorKind, Store};
use serde_json::json;
use tempfile::TempDir;

use crate::programs::juju;
use crate::server::server;
use crate::support::{admin, unique};

/// A store that knows the controller and nothing else. JSON is YAML too.
fn registered() -> TempDir {
    let (directory, server) = (TempDir::new().unwrap(), server());
    let entry = json!({"uuid": server.controller_uuid, "api-endpoints": [server.address], "ca-cert": server.ca_cert});
    let controllers = json!({"controllers": {"real": entry}, "current-controller": "real"});
    fs::write(directory.path().join("controllers.yaml"), controllers.to_string()).unwrap();
    directory
}

async fn assert_reaches_the_controller_model(config: Config) {
    let connection = Connection::connect(config).await.unwrap();
    assert_eq!(connection.model_tag().unwrap().id(), server().controller_model);
}

#[tokio::test]
async fn a_model_that_is_not_cached_is_found_by_name() {
    let directory = registered();
    let accounts = json!({"controllers": {"real": {"user": "admin", "password": server().admin_password}}});
    fs::write(directory.path().join("accounts.yaml"), accounts.to_string()).unwrap();
    let store = Store::at(directory.path());

    for reference in ["controller", "real:admin/controller", &server().controller_model[..30]] {
        assert_reaches_the_controller_model(store.model(reference).unwrap()).await;
    }
    let error = Connection::connect(store.model("no-such").unwrap()).await.unwrap_err();
    assert!(error.is_not_found(), "{error}");
}

#[tokio::test]
async fn a_user_with_no_model_connects_and_sees_none() {
    let (directory, user) = (registered(), unique("newcomer"));
    let new = AddUser::default().with_username(&*user).with_password("pw");
    admin().await.user_manager().unwrap().add_user([new]).one().await.unwrap();
    let accounts = json!({"controllers": {"real": {"user": user, "password": "pw"}}});
    fs::write(directory.path().join("accounts.yaml"), accounts.to_string()).unwrap();
    let store = Store::at(directory.path());

    assert_eq!(Connection::connect(store.current_controller().unwrap()).await.unwrap().user().unwrap().id(), user);
    let error = Connection::connect(store.model("admin/controller").unwrap()).await.unwrap_err();
    assert!(error.is_not_found() && error.to_string().contains("can see: none"), "{error}");
}

#[tokio::test]
async fn the_terraform_variables_connect() {
    let config = Config::from_vars([
        ("JUJU_CONTROLLER_ADDRESSES", &*server().address),
        ("JUJU_CA_CERT", &server().ca_cert),
        ("JUJU_USERNAME", "admin"),
        ("JUJU_PASSWORD", &server().admin_password),
    ]);
    assert_reaches_the_controller_model(config.unwrap().model("controller")).await;
}

#[tokio::test]
async fn an_agent_falls_back_to_its_old_password() {
    let (directory, server) = (TempDir::new().unwrap(), server());
    let conf = json!({
        "tag": server.agent_tag, "nonce": server.agent_nonce,
        "apipassword": "a-password-that-was-never-set", "oldpassword": server.agent_password,
        "apiaddresses": [server.address], "cacert": server.ca_cert,
        "model": format!("model-{}", server.controller_model),
    });
    let path = directory.path().join("agent.conf");
    fs::write(&path, format!("# format 2.0\n{conf}")).unwrap();
    assert_reaches_the_controller_model(Config::from_agent_conf(path).unwrap()).await;
}

#[tokio::test]
async fn the_store_that_juju_login_leaves_connects_only_3_6() {
    let directory = registered();
    let path = directory.path();
    let password = &server().admin_password;
    juju(path, &["login", "-u", "admin", "--no-prompt"], &format!("{password}\n"));
    juju(path, &["switch", "controller"], "");
    let accounts = fs::read_to_string(path.join("accounts.yaml")).unwrap();
    assert!(!accounts.contains("password"), "the login must rest on the cookie jar");

    let config = Store::at(path).current_model().unwrap();
    assert_eq!(config.chosen_model(), Some(&*server().controller_model));
    assert_reaches_the_controller_model(config.clone()).await;

    let log = HttpRequest::new("GET", format!("/model/{}/log", server().controller_model));
    let opened = Connection::connect(config.clone()).await.unwrap().stream(log).await;
    assert_eq!(opened.err().map(|error| error.to_string()), None, "the jar must serve debug-log too");

    fs::remove_file(path.join("cookies/real.json")).unwrap();
    let error = Connection::connect(config).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LoginRequired, "{error}");
}
