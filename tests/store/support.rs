//! A store in a scratch directory, and a controller that notes how it was logged in to.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use juju_api::transport::{Connector, Reply, Request, Socket, Target, Transport, TransportError};
use juju_api::{Config, Connection, Result, Store};
use serde_json::{Value, json};
use tempfile::TempDir;

pub use crate::common::assert_says;

pub const DEV: &str = "00000000-0000-4000-8000-0000000000de";
pub const SHOP: &str = "aaaaaa11-0000-4000-8000-000000000001";
pub const BOBS_SHOP: &str = "aaaaaa22-0000-4000-8000-000000000002";
pub const BLOG: &str = "bbbbbb33-0000-4000-8000-000000000003";
pub const PROD_SHOP: &str = "cccccc44-0000-4000-8000-000000000004";

pub const CONTROLLERS: &str = include_str!("files/controllers.yaml");
pub const ACCOUNTS: &str = include_str!("files/accounts.yaml");
pub const MODELS: &str = include_str!("files/models.yaml");

pub struct Files(TempDir);

impl Files {
    pub fn none() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn usual() -> Self {
        let files = Self::none();
        files.write("controllers.yaml", CONTROLLERS);
        files.write("accounts.yaml", ACCOUNTS);
        files.write("models.yaml", MODELS);
        files
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1))
    }

    pub fn store(&self) -> Store {
        Store::at(self.0.path())
    }

    pub fn store_with(&self, variables: &[(&str, &str)]) -> Store {
        let data = ("JUJU_DATA", self.0.path().to_str().unwrap());
        Store::from_vars(variables.iter().copied().chain([data])).unwrap()
    }
}

/// A cookie as the CLI writes it, holding one macaroon whose identifier is `id`.
pub fn cookie(host: &str, id: &str) -> Value {
    let slice = json!([{"i": id, "s64": "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"}]);
    json!({
        "Name": format!("macaroon-{id}"), "Value": BASE64_STANDARD.encode(slice.to_string()),
        "Domain": host, "CanonicalHost": host, "Path": "/", "HostOnly": true, "Secure": false,
        "Persistent": true, "Expires": "2345-01-02T03:04:05.123456789+01:00",
    })
}

/// One call that reached the controller.
#[derive(Clone, Debug)]
pub struct Heard {
    pub model: Option<String>,
    pub method: String,
    pub params: Value,
}

/// Lets in anybody but the holder of the password `stale`.
#[derive(Clone, Default)]
pub struct Controller {
    heard: Arc<Mutex<Vec<Heard>>>,
    /// The `model` of each item that `ListModels` gives.
    pub models: Vec<Value>,
    socket_model: Option<String>,
}

impl Controller {
    pub async fn connect(&self, config: Config) -> Result<Connection> {
        Connection::connect(config.connector(self.clone())).await
    }

    pub fn heard(&self) -> Vec<Heard> {
        self.heard.lock().unwrap().clone()
    }

    fn answer(&self, method: &str, params: &Value) -> Value {
        match method {
            "Login" if params["credentials"] == "stale" => {
                json!({"error": "invalid entity name or password", "error-code": "unauthorized access"})
            }
            "ListModels" => {
                let models: Vec<_> = self.models.iter().map(|model| json!({"model": model})).collect();
                json!({"response": {"user-models": models}})
            }
            _ => json!({"response": {
                "server-version": "3.6.11",
                "controller-tag": format!("controller-{DEV}"),
                "model-tag": self.socket_model.as_ref().map(|uuid| format!("model-{uuid}")),
                "user-info": {"identity": params["auth-tag"].as_str().filter(|tag| !tag.is_empty()).unwrap_or("user-ann@example.com")},
                "facades": [{"name": "ModelManager", "versions": [10]}],
            }}),
        }
    }
}

/// The last login that connecting with this configuration makes.
pub async fn login(config: Result<Config>) -> Result<Heard> {
    let controller = Controller::default();
    controller.connect(config?).await?;
    Ok(controller.heard().pop().unwrap())
}

#[async_trait]
impl Connector for Controller {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        let socket = Self { socket_model: model.map(str::to_owned), ..self.clone() };
        Ok(Socket::new(Arc::new(socket), &target.addresses[0]))
    }
}

#[async_trait]
impl Transport for Controller {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        let params = serde_json::from_str(request.params.unwrap_or("{}")).unwrap();
        let frame = self.answer(request.method, &params).to_string();
        let heard = Heard { model: self.socket_model.clone(), method: request.method.to_owned(), params };
        self.heard.lock().unwrap().push(heard);
        Ok(Reply::from_frame(frame))
    }
}
