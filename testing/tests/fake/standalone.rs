//! The `fake-juju` program, and the store that it writes.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use juju_api::{Model, Store, Wait};
use juju_api_testing::FakeController;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Gives the program once it is ready, or what it said as it failed.
fn start(store: &Path, arguments: &[&str]) -> Result<Running, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fake-juju"));
    command.arg("--juju-data").arg(store).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut running = Running(command.spawn().unwrap());
    if let Some(line) = BufReader::new(running.0.stdout.take().unwrap()).lines().next() {
        assert!(line.unwrap().starts_with("ready at 127.0.0.1:"));
        return Ok(running);
    }
    assert!(!running.0.wait().unwrap().success());
    Err(std::io::read_to_string(running.0.stderr.take().unwrap()).unwrap())
}

/// Every file below a folder.
fn contents(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    if !path.is_dir() {
        return BTreeMap::from([(path.to_owned(), fs::read(path).unwrap())]);
    }
    fs::read_dir(path).unwrap().flat_map(|entry| contents(&entry.unwrap().path())).collect()
}

#[tokio::test]
async fn a_client_finds_it_through_the_store_each_time_it_starts() {
    let directory = tempfile::tempdir().unwrap();
    let store = directory.path().join("new");
    for (arguments, major) in [(&[][..], 3), (&["--release", "4.0"], 4), (&["--release=3.6"], 3)] {
        let _running = start(&store, arguments).unwrap();
        let model = Model::connect(Store::at(&store).current_model().unwrap()).await.unwrap();
        assert_eq!(model.connection().server_version().unwrap().major, major);
        model.deploy("ubuntu").await.unwrap();
        let wait = Wait::all_active().poll_every(Duration::from_millis(50)).quiet_for(Duration::ZERO);
        assert_eq!(model.wait(wait).await.unwrap().model.name, "default");
    }
}

#[test]
fn a_store_that_it_did_not_write_is_left_alone() {
    for (file, text, was_ours) in [
        ("controllers.yaml", "controllers: {fake: {uuid: another}}", false),
        ("accounts.yaml", "controllers: {prod: {user: ann}}", false),
        ("controllers.yaml", "controllers: {fake: {uuid: another}}", true),
        ("accounts.yaml", "controllers: {fake: {}, prod: {user: ann}}", true),
        ("models.yaml", "{ damaged", true),
    ] {
        let store = tempfile::tempdir().unwrap();
        if was_ours {
            start(store.path(), &[]).unwrap();
        }
        fs::write(store.path().join(file), text).unwrap();
        let before = contents(store.path());
        let error = start(store.path(), &[]).err().unwrap();
        assert!(error.contains(file) && error.contains("did not write"), "{error}");
        assert_eq!(contents(store.path()), before);
    }
}

#[test]
fn bad_arguments_are_refused() {
    let store = tempfile::tempdir().unwrap();
    for (arguments, words) in [
        (&["--release", "2.9"][..], "choose 3.6 or 4.0"),
        (&["--release"], "needs a value"),
        (&["--port", "http"], "needs a number"),
        (&["--charm", "Cargo.toml"], "Cargo.toml: invalid charm archive"),
        (&["--verbose"], "unknown argument"),
    ] {
        let error = start(store.path(), arguments).err().unwrap();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(fs::read_dir(store.path()).unwrap().count(), 0);
}

#[tokio::test]
async fn a_fake_in_memory_writes_no_store() {
    let store = tempfile::tempdir().unwrap();
    let error = FakeController::in_memory().write_store(store.path()).unwrap_err();
    assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains("`start`"), "{error}");
    assert_eq!(fs::read_dir(store.path()).unwrap().count(), 0);
}
