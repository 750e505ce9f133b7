//! The lab as a test sees it: its controller, its machines, and a model for each test.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use std::{env, fs};

use juju_api::{AddModel, Config, Controller, Model, Store};
use tokio::process::Command;
use tokio::time::{sleep, timeout};

/// Far longer than any step takes, so that only a hang reaches it.
pub const HANG_GUARD: Duration = Duration::from_secs(300);

/// A loaded Juju 4 accepts no connection while it adds several models.
const DIAL_TIMEOUT: Duration = Duration::from_secs(90);

/// The service of a machine's agent, whose name differs between releases.
const AGENT: &str = "$(basename /etc/systemd/system/juju*-machine-*.service .service)";

pub fn directory() -> PathBuf {
    env::var_os("JUJU_LAB").expect("run these tests with `cargo xtask lab`").into()
}

/// The configuration that `juju bootstrap` stored for the lab's first controller.
pub fn config() -> Config {
    Store::at(directory().join("cloud/juju-data")).controller("lab").unwrap().dial_timeout(DIAL_TIMEOUT)
}

pub async fn controller() -> Controller {
    Controller::connect(config()).await.unwrap()
}

/// The password of `admin`.
pub async fn password() -> String {
    let shown = Host::CLIENT.run("juju show-controller lab --show-password --format=json").await;
    serde_json::from_str::<serde_json::Value>(&shown).unwrap()["lab"]["account"]["password"].as_str().unwrap().into()
}

/// Polls until there is an answer.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let poll = async {
        loop {
            match probe().await {
                Some(answer) => return answer,
                None => sleep(Duration::from_millis(500)).await,
            }
        }
    };
    timeout(HANG_GUARD, poll).await.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// One of the lab's machines, by the last number of its address.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Host(u8);

impl Host {
    /// The machine that has the CLI, its store and an SSH key.
    pub const CLIENT: Self = Self(2);

    /// The machine at an address such as `10.77.0.3`, with or without a port.
    pub fn at(address: &str) -> Self {
        let number = address.strip_prefix("10.77.0.").and_then(|rest| rest.split(':').next()?.parse().ok());
        Self(number.unwrap_or_else(|| panic!("{address:?} is not in the lab")))
    }

    /// Boots a machine that no model owns.
    pub async fn boot() -> Self {
        Self(Self::CLIENT.run("new-machine").await.trim().parse().unwrap())
    }

    pub fn address(self) -> String {
        format!("10.77.0.{}", self.0)
    }

    /// Runs a script as root, and returns its output.
    pub async fn run(self, script: &str) -> String {
        let mut on = Command::new(directory().join("opt/machine/on"));
        let output = on.args([&self.0.to_string(), "bash", "-ec", script]).output().await.unwrap();
        assert!(output.status.success(), "`{script}` failed: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Kills the machine's agent, and fails if none is running.
    pub async fn stop_agent(self) {
        self.run(&format!("test -e /run/services/{AGENT}; systemctl stop {AGENT}")).await;
    }

    pub async fn start_agent(self) {
        self.run(&format!("systemctl start {AGENT}")).await;
    }

    /// Kills every process of the machine, and unplugs it.
    pub fn power_off(self) {
        let _ = fs::remove_file(directory().join(format!("cloud/instances/{}/running", self.0)));
    }
}

/// A new model. Dropping it powers off its machines, so that they leave the CPU to later tests.
pub struct TestModel {
    model: Model,
    pub name: String,
}

impl TestModel {
    /// Hooks run only for a reason in it: failed ones are not retried, and `update-status` is rare.
    pub async fn new(stem: &str) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("{stem}-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let options = AddModel::new(&name)
            .config("automatically-retry-hooks", false)
            .config("update-status-hook-interval", "60m");
        Self { model: controller().await.add_model(options).await.unwrap(), name }
    }

    pub fn is_juju_4(&self) -> bool {
        self.connection().server_version().is_some_and(|version| version.major >= 4)
    }

    /// The host of one of the model's machines.
    pub async fn host(&self, machine: &str) -> Host {
        let status = self.status().await.unwrap();
        Host(status.machine(machine).unwrap().instance_id.parse().unwrap())
    }
}

impl Deref for TestModel {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.model
    }
}

impl Drop for TestModel {
    fn drop(&mut self) {
        for instance in fs::read_dir(directory().join("cloud/instances")).into_iter().flatten().flatten() {
            if fs::read_to_string(instance.path().join("model")).is_ok_and(|uuid| uuid == self.tag().id()) {
                let _ = fs::remove_file(instance.path().join("running"));
            }
        }
    }
}
