//! Empty models for one bundle, and the CLI that deploys to them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;

use juju_api::tags::SpaceTag;
use juju_api::types::{CreateSpaceParams, StoragePool};
use juju_api::{AddModel, Controller, Model, Store};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use super::TestCharm;
use super::stand_ins::{self, entries};
use crate::server::{Release, server};

pub struct Site {
    store: TempDir,
    charmhub: String,
    spaces: BTreeSet<String>,
    default_base: &'static str,
}

impl Site {
    /// `bundle` is [flattened](stand_ins::flatten), and `address` leads to the controller.
    pub async fn new(bundle: &Value, published: BTreeMap<String, TestCharm>, address: &str) -> Self {
        let (store, server) = (TempDir::new().unwrap(), server());
        let entry = json!({"uuid": server.controller_uuid, "api-endpoints": [address], "ca-cert": server.ca_cert});
        let controllers = json!({"controllers": {"real": entry}, "current-controller": "real"});
        let accounts = json!({"controllers": {"real": {"user": "admin", "password": server.admin_password}}});
        fs::write(store.path().join("controllers.yaml"), controllers.to_string()).unwrap();
        fs::write(store.path().join("accounts.yaml"), accounts.to_string()).unwrap();
        let bindings = entries(&bundle["applications"]).flat_map(|(_, application)| entries(&application["bindings"]));
        let spaces = bindings.filter_map(|(_, space)| space.as_str()).filter(|space| *space != "alpha");
        // The CLI of Juju 4 ignores a series, so the model has to say it.
        let default_base = match bundle["series"].as_str().filter(|_| server.release == Release::Juju4) {
            Some("focal") => "ubuntu@20.04",
            Some("jammy") => "ubuntu@22.04",
            _ => "",
        };
        Self {
            store,
            charmhub: stand_ins::serve(published).await,
            spaces: spaces.map(str::to_owned).collect(),
            default_base,
        }
    }

    pub fn store(&self) -> Store {
        Store::at(self.store.path())
    }

    pub async fn add_model(&self, name: &str) -> Model {
        let controller = Controller::connect(self.store().controller("real").unwrap()).await.unwrap();
        let model = controller.add_model(AddModel::new(name).config("charmhub-url", &self.charmhub)).await.unwrap();
        let key = if server().release == Release::Juju2 { "default-series" } else { "default-base" };
        model.set_config([(key, self.default_base)]).await.unwrap();
        if server().release == Release::Juju4 {
            // Its dummy cloud has no default pool.
            let pool = StoragePool::default().with_name("cloud").with_provider("modelscoped");
            model.connection().storage().unwrap().create_pool([pool]).one().await.unwrap();
            model.set_config([("storage-default-filesystem-source", "cloud")]).await.unwrap();
        }
        for space in &self.spaces {
            let space = CreateSpaceParams::default().with_space_tag(SpaceTag::new(space).unwrap());
            model.connection().spaces().unwrap().create_spaces([space]).one().await.unwrap();
        }
        model
    }

    /// Runs `juju deploy --trust`, and returns its complaint if it fails.
    pub async fn deploy(
        &self,
        model: &str,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<(), String> {
        let mut command = Command::new(server().cli());
        command.args(["deploy", "--trust", "--model", model]).args(arguments).current_dir(self.store.path());
        let output =
            command.env_clear().envs(["JUJU_DATA", "HOME", "TMPDIR"].map(|name| (name, self.store.path()))).output();
        let output = output.await.unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        if output.status.success() { Ok(()) } else { Err(complaint[complaint.find("ERROR").unwrap_or(0)..].to_owned()) }
    }
}
