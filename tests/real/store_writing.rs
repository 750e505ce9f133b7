//! Writing the CLI's store, and the CLI reading it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use juju_api::store::{Logout, Register};
use juju_api::{Controller, ErrorKind, Grant, Model, Remove, Store};
use serde_json::Value;
use tempfile::TempDir;

use crate::operations::support::{PATIENCE, unique};
use crate::programs::juju;
use crate::server::server;
use crate::world::World;

async fn logged_in() -> (TempDir, Store) {
    let directory = TempDir::new().unwrap();
    let store = Store::at(directory.path());
    store.add_controller("real", World.controller().await.connection()).await.unwrap();
    store.login("real", "admin", &*server().admin_password).await.unwrap();
    (directory, store)
}

#[tokio::test]
async fn a_login_switches_follows_models_and_logs_out() {
    let ((directory, store), admin, name) = (logged_in().await, World.controller().await, unique("switched"));
    let read = |file: &str| fs::read_to_string(directory.path().join(file)).unwrap();
    assert!(!read("accounts.yaml").contains("password"));
    assert!(store.add_controller("again", admin.connection()).await.unwrap_err().is_already_exists());
    assert_eq!(store.add_controller("../x", admin.connection()).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    let jar = read("cookies/real.json");
    assert!(store.login("real", "admin", "wrong").await.unwrap_err().is_unauthorized());
    assert_eq!(read("cookies/real.json"), jar);

    let model = admin.add_model(&name).await.unwrap();
    store.switch(&name).await.unwrap();
    assert!(store.switch("real:no-such").await.unwrap_err().is_not_found());
    assert_eq!(Model::connect(store.current_model().unwrap()).await.unwrap().tag(), model.tag());
    admin.destroy_model(&name, Remove::new().wait(PATIENCE)).await.unwrap();
    store.sync_models("real").await.unwrap();
    assert!(!read("models.yaml").contains(&name) && read("models.yaml").contains("admin/controller"));

    store.logout("real").await.unwrap();
    let error = Controller::connect(store.current_controller().unwrap()).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LoginRequired, "{error}");
    assert!(!directory.path().join("cookies/real.json").exists());
    store.unregister("real").await.unwrap();
    assert_eq!(store.controller_names().unwrap(), [""; 0]);
}

#[tokio::test]
async fn unknown_keys_odd_values_and_modes_are_kept() {
    let (directory, store) = logged_in().await;
    let (path, other) =
        (directory.path().join("accounts.yaml"), "{user: ann, password: 0123, later: [yes, {a: 'n: é'}]}");
    fs::write(&path, format!("\u{feff}controllers:\r\n  real: {{user: admin, password: x}}\r\n  other: {other}\r\n"))
        .unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();

    assert_eq!(store.logout("real").await.unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(store.unregister("real").await.unwrap_err().kind(), ErrorKind::InvalidInput);
    store.logout(Logout::new("real").force()).await.unwrap();
    let expected =
        "controllers:\n  other:\n    later: [yes, {a: \"n: \\U000000e9\"}]\n    password: 0123\n    user: ann\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    let mode = |file: &str| fs::metadata(directory.path().join(file)).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("accounts.yaml"), mode("controllers.yaml")], [0o640, 0o600]);

    fs::write(&path, "{ damaged").unwrap();
    assert_eq!(store.unregister("real").await.unwrap_err().kind(), ErrorKind::InvalidConfig);
    assert_eq!(store.controller_names().unwrap(), ["real"]);
}

#[tokio::test]
async fn a_token_registers_once() {
    let (admin, user) = (World.controller().await, unique("invited"));
    let token = admin.invite_user(&*user).await.unwrap().into_exposed().to_string();

    let directory = TempDir::new().unwrap();
    let store = Store::at(directory.path().join("new"));
    let error = store.register(Register::new(&token[..40], "hunter2").name("theirs")).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    assert_eq!(store.register(Register::new(&token, "hunter2").name("theirs")).await.unwrap(), "theirs");
    let theirs = Controller::connect(store.current_controller().unwrap()).await.unwrap();
    assert_eq!(theirs.connection().user().unwrap().id(), user);
    assert!(store.register(Register::new(&token, "x").name("again")).await.unwrap_err().is_unauthorized());
}

#[tokio::test]
async fn the_cli_uses_our_store_and_we_use_its_token_only_3_6() {
    let ((directory, store), name, user) = (logged_in().await, unique("shared"), unique("guest"));
    let admin = World.controller().await;
    admin.add_model(&name).await.unwrap();
    store.switch(&name).await.unwrap();
    let status =
        |store: &Store| serde_json::from_str::<Value>(&juju(store.directory(), &["status", "--format=json"], ""));
    assert_eq!(status(&store).unwrap()["model"]["name"], name);

    let printed = juju(directory.path(), &["add-user", &user], "");
    let line = printed.lines().find(|line| line.contains("juju register")).unwrap();
    admin.grant(&user, Grant::model(&name, "read")).await.unwrap();
    let theirs = TempDir::new().unwrap();
    let theirs = Store::at(theirs.path());
    assert_eq!(theirs.register(Register::new(line, "hunter2")).await.unwrap(), "real");
    theirs.switch(format!("admin/{name}")).await.unwrap();
    assert_eq!(status(&theirs).unwrap()["model"]["name"], name);
}

#[tokio::test]
async fn a_write_waits_for_the_lock_that_the_cli_takes_only_3_6() {
    let ((directory, store), locks) = (logged_in().await, TempDir::new().unwrap());
    let variables = [("JUJU_DATA", directory.path()), ("HOME", directory.path()), ("TMPDIR", locks.path())];
    assert!(
        Command::new(server().cli()).arg("controllers").env_clear().envs(variables).output().unwrap().status.success()
    );
    let names = fs::read_dir(locks.path()).unwrap().map(|entry| entry.unwrap().file_name());
    let name = names.into_iter().find(|name| name.to_string_lossy().contains("store-lock")).unwrap();

    let lock = fs::File::open(std::env::temp_dir().join(name)).unwrap();
    lock.lock().unwrap();
    assert_eq!(store.logout("real").await.unwrap_err().kind(), ErrorKind::Timeout);
    drop(lock);
    store.logout("real").await.unwrap();
}
