//! The server that `cargo xtask interop` started for this run.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use serde_json::{Value, json};

/// Far longer than any step takes, so that only a hang reaches it.
pub const HANG_GUARD: Duration = Duration::from_secs(180);

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Release {
    Juju2,
    Juju3,
    Juju4,
}

#[derive(Debug)]
pub struct Server {
    pub release: Release,
    /// Such as `3.6.11`.
    pub version: String,
    /// `127.0.0.1:PORT`.
    pub address: String,
    pub ca_cert: String,
    pub controller_uuid: String,
    /// The UUID of the controller's own model.
    pub controller_model: String,
    /// The UUID of a model on a fake Kubernetes cluster, which only 2.9 has.
    pub kubernetes_model: String,
    /// The password of the superuser `admin`.
    pub admin_password: String,
    /// The tag of a controller agent.
    pub agent_tag: String,
    /// The password of the controller agent, and of every agent that `start_unit` prepares.
    pub agent_password: String,
    /// The controller agent's nonce, which is empty on 4.1.
    pub agent_nonce: String,
    control: String,
}

pub fn server() -> &'static Server {
    static SERVER: LazyLock<Server> = LazyLock::new(Server::read);
    &SERVER
}

impl Server {
    fn read() -> Self {
        let path = env::var_os("JUJU_INTEROP_SERVER").expect("run these tests with `cargo xtask interop`");
        let description: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        let text = |key: &str| description[key].as_str().unwrap().to_owned();
        let version = text("version");
        Self {
            release: match version.split('.').next() {
                Some("2") => Release::Juju2,
                Some("3") => Release::Juju3,
                Some("4") => Release::Juju4,
                _ => panic!("Juju {version} is not a known release"),
            },
            version,
            address: text("address"),
            ca_cert: text("ca-cert"),
            controller_uuid: text("controller-uuid"),
            controller_model: text("controller-model"),
            kubernetes_model: text("kubernetes-model"),
            admin_password: text("admin-password"),
            agent_tag: text("agent-tag"),
            agent_password: text("agent-password"),
            agent_nonce: text("agent-nonce"),
            control: text("control"),
        }
    }

    /// Juju's own `juju` command, which comes with the 3.6 server, and with any for a test named `differential`.
    pub fn cli(&self) -> PathBuf {
        env::var_os("JUJU_INTEROP_CLI")
            .expect("put `only_3_6` or `differential` in the name of a test that needs the CLI")
            .into()
    }

    /// Adds a record to a model's debug-log. `entity` is a tag, and `level` is such as `INFO`.
    pub fn log(&self, model_uuid: &str, entity: &str, module: &str, level: &str, message: &str) {
        let record =
            json!({ "model": model_uuid, "entity": entity, "module": module, "level": level, "message": message });
        self.ask("log", record).unwrap();
    }

    /// Provisions a unit's machine, and gives both agents `agent_password`, on Juju 4 with their ids appended.
    ///
    /// Before Juju 4 this fails until the unit has been placed, a moment after it is added.
    pub fn start_unit(&self, model_uuid: &str, unit: &str) -> Result<(), String> {
        self.ask("start-unit", json!({ "model": model_uuid, "unit": unit })).map(drop)
    }

    /// A JSON web token for a user's tag, granting access such as `{"controller-UUID": "superuser"}`.
    /// Juju 2.9 takes none.
    pub fn token(&self, user_tag: &str, access: Value) -> String {
        let token = self.ask("token", json!({ "user": user_tag, "access": access })).unwrap();
        token.as_str().unwrap().to_owned()
    }

    /// Adds an application with one unit, from a charm of Juju's own. Only 2.9 can.
    pub fn add_application(&self, model_uuid: &str, name: &str) {
        self.ask("add-application", json!({ "model": model_uuid, "name": name })).unwrap();
    }

    /// Runs one of the operations that the Go program offers beside Juju's API.
    pub fn ask(&self, op: &str, args: Value) -> Result<Value, String> {
        let mut socket = TcpStream::connect(&self.control).unwrap();
        socket.set_read_timeout(Some(HANG_GUARD)).unwrap();
        socket.write_all(json!({ "op": op, "args": args }).to_string().as_bytes()).unwrap();
        let mut line = String::new();
        BufReader::new(socket).read_line(&mut line).unwrap();
        let mut answer: Value = serde_json::from_str(&line).unwrap_or_else(|_| panic!("the server abandoned {op}"));
        match answer["error"].as_str() {
            Some(error) => Err(error.to_owned()),
            None => Ok(answer["result"].take()),
        }
    }
}
