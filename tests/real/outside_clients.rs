//! Clients that others wrote, against `fake-juju`.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use juju_api::{Deploy, Model, Store};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::operations::support::{TestCharm, eventually};
use crate::programs::{juju, run};

/// A running `fake-juju` and its store.
struct FakeJuju {
    process: Child,
    store: TempDir,
}

impl FakeJuju {
    /// Its Charmhub has the charm `db`.
    fn start(release: &str) -> Self {
        let charm = TestCharm::db().pack();
        let store = TempDir::new().unwrap();
        let mut command = Command::new(program("JUJU_INTEROP_FAKE"));
        command.args(["--release", release, "--juju-data"]).arg(store.path()).arg("--charm").arg(charm.path());
        let mut fake = Self { process: command.stdout(Stdio::piped()).spawn().unwrap(), store };
        let mut line = String::new();
        BufReader::new(fake.process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        assert!(line.starts_with("ready"), "{line}");
        fake
    }

    async fn current_model(&self) -> Model {
        Model::connect(Store::at(self.store.path()).current_model().unwrap()).await.unwrap()
    }
}

impl Drop for FakeJuju {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

fn program(variable: &str) -> PathBuf {
    env::var_os(variable).expect("run these tests with `cargo xtask interop`").into()
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_else(|_| panic!("not JSON: {json}"))
}

#[tokio::test]
async fn python_libjuju_deploys_and_waits_for_idle() {
    let directory = TempDir::new().unwrap();
    // It knows a packed charm by its extension.
    let packed = directory.path().join("db.charm");
    fs::write(&packed, TestCharm::db().bytes()).unwrap();
    for charm in [packed.to_str().unwrap(), "db"] {
        deploy_with_python_libjuju(charm).await;
    }
}

async fn deploy_with_python_libjuju(charm: &str) {
    let fake = FakeJuju::start("3.6");
    let mut python = Command::new(program("JUJU_INTEROP_PYTHON"));
    python.arg("tests/interop/python/deploy.py").arg(charm);
    python.envs(["JUJU_DATA", "HOME"].map(|variable| (variable, fake.store.path())));
    assert_eq!(parse(&run(&mut python, "")), json!({"db/0": ["active", "idle"], "db/1": ["active", "idle"]}));
    assert_eq!(fake.current_model().await.status().await.unwrap().applications["db"].units.len(), 2);
}

#[tokio::test]
async fn js_libjuju_lists_models_and_reads_status() {
    for release in ["3.6", "4.0"] {
        let fake = FakeJuju::start(release);
        let model = fake.current_model().await;
        model.deploy(Deploy::local(TestCharm::db().pack().path())).await.unwrap();
        eventually("the unit to start", async || {
            let status = model.status().await.unwrap();
            (status.applications["db"].units["db/0"].workload_status.status == "active").then_some(())
        })
        .await;

        let config = Store::at(fake.store.path()).current_controller().unwrap();
        let accounts = fs::read_to_string(fake.store.path().join("accounts.yaml")).unwrap();
        let password = accounts.lines().find_map(|line| line.trim().strip_prefix("password: ")).unwrap();
        let login = json!({
            "address": config.target().addresses[0], "ca": config.target().ca_cert.as_deref(),
            "username": "admin", "password": password.trim_matches('"'),
        });
        let models = run(Command::new("node").arg("tests/interop/javascript/status.mjs"), &login.to_string());
        assert_eq!(parse(&models), json!({"controller": {}, "default": {"db/0": "active"}}), "as Juju {release}");
    }
}

#[tokio::test]
async fn the_juju_command_adds_a_model_and_deploys() {
    let (fake, charm) = (FakeJuju::start("3.6"), TestCharm::db().pack());
    let juju = |args: &[&str]| juju(fake.store.path(), args, "");

    juju(&["add-model", "shop"]);
    let models = parse(&juju(&["models", "--format=json"]));
    let names: Vec<_> = models["models"].as_array().unwrap().iter().map(|model| &model["short-name"]).collect();
    assert_eq!((names.len(), &models["current-model"]), (3, &json!("shop")), "{names:?}");
    assert!(juju(&["models"]).contains("shop*"));

    juju(&["deploy", charm.path().to_str().unwrap(), "--config", "port=8080"]);
    eventually("the unit to start", async || {
        let status = parse(&juju(&["status", "--format=json"]));
        (status["applications"]["db"]["units"]["db/0"]["workload-status"]["current"] == "active").then_some(())
    })
    .await;
    assert!(juju(&["status"]).contains("db/0"));

    let model = fake.current_model().await;
    assert_eq!(model.name().await.unwrap(), "shop");
    assert_eq!(model.application("db").unwrap().config().await.unwrap()["port"].value, 8080);
}
