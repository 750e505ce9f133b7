//! The fake refuses what Juju refuses, with the same codes.
//!
//! The calls are raw, so that it is the controller that refuses and not a check in this crate.

use juju_api::types::ErrorCode::{self, *};
use juju_api::types::{Access, ServerError};
use juju_api::{AddUser, Connection, Credentials, Deploy, Grant, Model, RawCall};
use serde_json::{Value, json};

use super::support::{TestCharm, World, unique};

in_every_world!(each_refusal_has_its_code);

const NOWHERE: &str = "00000000-0000-4000-8000-000000000000";

/// What a refusal must have: some words, and a code on Juju 2, 3 and 4.
type Expected = (&'static str, [ErrorCode; 3]);

/// Who calls, `Facade.Method`, its parameters, and the refusal.
type Row<'a> = (&'a Connection, &'static str, Value, Expected);

fn all(words: &'static str, code: ErrorCode) -> Expected {
    (words, [code.clone(), code.clone(), code])
}

/// Juju 4 has changed the code, most often by losing it.
fn until_4(words: &'static str, code: ErrorCode, in_4: ErrorCode) -> Expected {
    (words, [code.clone(), code, in_4])
}

fn denied() -> Expected {
    all("permission denied", Unauthorized)
}

fn entity(tag: impl ToString) -> Value {
    json!({"entities": [{"tag": tag.to_string()}]})
}

/// A model with `db` related to `web`, and a user who may only read it.
struct Scene {
    major: u32,
    model: Model,
    model_name: String,
    cloud: String,
    controller: Connection,
    reader: String,
    reader_controller: Connection,
    reader_model: Connection,
    /// Opened by users who could read the model, and have since been disabled or removed.
    disabled: Connection,
    removed: Connection,
    /// May read the model, but not log in to the controller.
    locked_out: String,
}

impl Scene {
    async fn new(world: &World) -> juju_api::Result<Self> {
        let (controller, model, reader) = (world.controller().await, world.model().await, unique("reader"));
        for charm in [TestCharm::db(), TestCharm::web()] {
            model.deploy(Deploy::local(charm.pack().path())).await?;
        }
        model.integrate("db", "web").await?;
        let info = controller.model_info(model.tag().id()).await?;
        let new_reader = async |name: &str| {
            controller.add_user(AddUser::new(name, "password")).await?;
            controller.grant(name, Grant::model(model.tag().id(), Access::Read)).await?;
            Connection::connect(world.config().credentials(Credentials::password(name, "password"))).await
        };
        let reader_controller = new_reader(&reader).await?;
        let [off, gone, locked_out] = ["off", "gone", "out"].map(unique);
        let disabled = new_reader(&off).await?.open_model(model.tag()).await?;
        controller.disable_user(&off).await?;
        let removed = new_reader(&gone).await?.open_model(model.tag()).await?;
        controller.remove_user(&gone).await?;
        new_reader(&locked_out).await?;
        controller.revoke(&locked_out, Grant::controller(Access::Login)).await?;
        Ok(Self {
            major: world.major(),
            disabled,
            removed,
            locked_out,
            reader_model: reader_controller.open_model(model.tag()).await?,
            reader_controller,
            controller: controller.connection().clone(),
            model_name: info.name.into(),
            cloud: info.cloud_tag.to_string(),
            model,
            reader,
        })
    }

    fn new_model(&self, name: &str, owner: &str, cloud: &str) -> Value {
        match self.major {
            ..4 => json!({"name": name, "owner-tag": format!("user-{owner}"), "cloud-tag": cloud}),
            _ => json!({"name": name, "qualifier": owner, "cloud-tag": cloud}),
        }
    }

    #[rustfmt::skip]
    fn of_the_controller(&self) -> Vec<Row<'_>> {
        let (admin, reader, cloud) = (&self.controller, &self.reader_controller, &self.cloud);
        let (model, nowhere) = (self.model.tag().as_str(), format!("model-{NOWHERE}"));
        let user = |name: &str| json!({"users": [{"username": name, "password": "password"}]});
        let grant = |user: &str, access: &str| json!({"changes": [
            {"user-tag": format!("user-{user}"), "action": "grant", "access": access, "model-tag": model},
        ]});
        let destroy = |model: &str| json!({"models": [{"model-tag": model}]});
        let password = |user: &str| json!({"changes": [{"tag": format!("user-{user}"), "password": "another"}]});
        let offers_in = |model: &str| json!({"Filters": [{"owner-name": "admin", "model-qualifier": "admin", "model-name": model}]});
        let far_cloud = json!({"name": unique("far"), "cloud": {"type": "ec2", "auth-types": ["access-key"]}});
        vec![
            (admin, "ModelManager.CreateModel", self.new_model(&self.model_name, "admin", cloud), all("already exists", AlreadyExists)),
            (admin, "ModelManager.CreateModel", self.new_model("lost", "admin", "cloud-ghost"), until_4("ghost", NotFound, Unset)),
            (admin, "ModelManager.CreateModel", self.new_model("Not A Name", "admin", cloud), all("valid", Unset)),
            (admin, "ModelManager.ModelInfo", entity(&nowhere), until_4("", Unauthorized, NotFound)),
            (admin, "ModelManager.DestroyModels", destroy(&nowhere), until_4("not found", NotFound, Unset)),
            (admin, "ModelManager.ModifyModelAccess", grant("ghost", "read"), until_4("ghost", NotFound, Unset)),
            (admin, "ModelManager.ModifyModelAccess", grant(&self.reader, "read"), all("already has", Unset)),
            (admin, "UserManager.AddUser", user(&self.reader), until_4("already exists", AlreadyExists, Unset)),
            (admin, "UserManager.SetPassword", password("ghost"), until_4("", Unauthorized, Unset)),
            (admin, "UserManager.RemoveUser", entity("user-admin"), all("admin", Unset)),
            (admin, "Cloud.Cloud", entity("cloud-ghost"), all("ghost", NotFound)),
            (admin, "Cloud.RemoveClouds", entity(cloud), all("cloud", Unset)),
            (admin, "Cloud.Credential", entity(format!("cloudcred-{}_admin_ghost", &cloud["cloud-".len()..])), all("ghost", NotFound)),
            (admin, "Cloud.AddCloud", far_cloud, all("cloud type", "incompatible clouds".into())),
            (admin, "ApplicationOffers.FindApplicationOffers", json!({"Filters": []}), all("at least one offer filter", Unset)),
            (admin, "ApplicationOffers.FindApplicationOffers", offers_in("ghost"), all("ghost", NotFound)),
            (admin, "ApplicationOffers.ListApplicationOffers", offers_in(""), all("a model name", Unset)),
            (admin, "Controller.Nonsense", json!({}), all("Nonsense", NotImplemented)),
            (admin, "Client.FullStatus", json!({}), all("supported", NotSupported)),
            (reader, "ModelManager.CreateModel", self.new_model("mine", &self.reader, cloud), denied()),
            (reader, "ModelManager.DestroyModels", destroy(model), denied()),
            (reader, "ModelManager.ModifyModelAccess", grant(&self.reader, "admin"), denied()),
            (reader, "ModelManager.ListModels", json!({"tag": "user-admin"}), denied()),
            (reader, "UserManager.AddUser", user("friend"), denied()),
            (reader, "UserManager.SetPassword", password("admin"), denied()),
            (reader, "ApplicationOffers.ListApplicationOffers", offers_in(&self.model_name), denied()),
            (reader, "ApplicationOffers.FindApplicationOffers", json!({"Filters": [{"model-name": self.model_name}]}), all("reader", NotFound)),
            (reader, "Controller.AllModels", json!({}), denied()),
        ]
    }

    #[rustfmt::skip]
    fn of_the_model(&self) -> Vec<Row<'_>> {
        let (admin, reader) = (self.model.connection(), &self.reader_model);
        let named = |name: &str| json!({"application": name});
        let units = |name: &str, count: u32| json!({"application": name, "num-units": count});
        let endpoints = |one: &str, other: &str| json!({"endpoints": [one, other]});
        let config = |key: &str, value: &str| json!({"Args": [{"application": "db", "config": {key: value}}]});
        let remove = |name: &str| json!({"applications": [{"application-tag": format!("application-{name}")}]});
        vec![
            (admin, "Application.Get", named("ghost"), all("not found", NotFound)),
            (admin, "Application.Expose", named("ghost"), until_4("not found", NotFound, Unset)),
            (admin, "Application.AddUnits", units("ghost", 1), all("not found", NotFound)),
            (admin, "Application.AddUnits", units("db", 0), until_4("at least one unit", Unset, NotValid)),
            (admin, "Application.AddRelation", endpoints("db", "web"), until_4("cannot add relation", AlreadyExists, Unset)),
            (admin, "Application.AddRelation", endpoints("db", "ghost"), until_4("ghost", NotFound, Unset)),
            (admin, "Application.DestroyRelation", json!({"relation-id": 99}), all("not found", NotFound)),
            (admin, "Application.SetConfigs", config("ghost", "1"), until_4("ghost", Unset, NotValid)),
            (admin, "Application.SetConfigs", config("port", "eighty"), all("port", Unset)),
            (admin, "Application.DestroyApplication", remove("ghost"), all("ghost", NotFound)),
            (admin, "Application.DestroyUnit", json!({"units": [{"unit-tag": "unit-db-99"}]}), until_4("db/99", Unset, NotFound)),
            (admin, "Application.ScaleApplications", json!({"applications": [{"application-tag": "application-db", "scale": 2}]}), all("not supported", NotSupported)),
            (admin, "MachineManager.DestroyMachineWithParams", json!({"machine-tags": ["machine-99"]}), until_4("not found", NotFound, Unset)),
            (admin, "Charms.CharmInfo", json!({"url": "local:jammy/ghost-1"}), all("not found", NotFound)),
            (admin, "Action.Actions", entity("action-99"), all("not found", NotFound)),
            (admin, "ModelConfig.ModelSet", json!({"config": {"development": "maybe"}}), all("development", Unset)),
            (admin, "ModelManager.ListModels", json!({"tag": "user-admin"}), all("supported", NotSupported)),
            (reader, "Application.Expose", named("db"), denied()),
            (reader, "Application.AddUnits", units("db", 1), denied()),
            (reader, "Application.SetConfigs", config("port", "81"), denied()),
            (reader, "Application.DestroyApplication", remove("db"), denied()),
            (reader, "ModelConfig.ModelSet", json!({"config": {"development": true}}), denied()),
            (reader, "MachineManager.AddMachines", json!({"params": [{"jobs": ["JobHostUnits"]}]}), denied()),
            (&self.disabled, "Client.FullStatus", json!({}), until_4("", Unset, Unauthorized)),
            (&self.removed, "Client.FullStatus", json!({}), until_4("", Unset, Unauthorized)),
        ]
    }

    /// Logins, as the name of each, its outcome and the refusal.
    async fn of_logins(&self, world: &World) -> Vec<(String, Option<ServerError>, Expected)> {
        let as_user = |user: &str, password: &str| world.config().credentials(Credentials::password(user, password));
        let other = world.model().await;
        let logins = [
            ("a wrong password", as_user(&self.reader, "guess"), all("invalid entity name or password", Unauthorized)),
            ("an unknown user", as_user("ghost", "guess"), all("invalid entity name or password", Unauthorized)),
            ("a missing model", world.config().model_uuid(NOWHERE), all("model", ModelNotFound)),
            ("no `login` access", as_user(&self.locked_out, "password").model_uuid(self.model.tag().id()), denied()),
            ("another's model", as_user(&self.reader, "password").model_uuid(other.tag().id()), all("", Unauthorized)),
        ];
        let mut outcomes = Vec::new();
        for (name, config, expected) in logins {
            let refusal = Connection::connect(config).await.err().and_then(|error| error.server_error().cloned());
            outcomes.push((format!("a login with {name}"), refusal, expected));
        }
        outcomes
    }

    /// The refusal of the call, or of its one item.
    async fn refusal(&self, connection: &Connection, method: &str, params: Value) -> Option<ServerError> {
        let (facade, method) = method.split_once('.').unwrap();
        // Named outright, since some rows use the wrong kind of connection.
        let served = [&self.controller, self.model.connection()].map(Connection::served_facades);
        let version = *served.iter().filter_map(|served| served.get(facade)).flatten().max().unwrap();
        match connection.call(RawCall::new(facade, method).version(version).params(params)).await {
            Ok(response) => serde_json::from_value(response.as_object()?.values().next()?[0]["error"].clone()).unwrap(),
            Err(error) => error.server_error().cloned(),
        }
    }
}

async fn each_refusal_has_its_code(world: &World) {
    let scene = Scene::new(world).await.unwrap();
    let mut outcomes = scene.of_logins(world).await;
    for (connection, method, params, expected) in scene.of_the_controller().into_iter().chain(scene.of_the_model()) {
        outcomes.push((format!("{method} {params}"), scene.refusal(connection, method, params).await, expected));
    }

    let mut mismatches = String::new();
    for (name, refusal, (words, codes)) in outcomes {
        let code = &codes[scene.major as usize - 2];
        if !refusal.as_ref().is_some_and(|refusal| refusal.code == *code && refusal.message.contains(words)) {
            let got = refusal.map(|refusal| (refusal.message, refusal.code));
            mismatches += &format!("{name}\n    expected {words:?} and {code:?}, but got {got:?}\n");
        }
    }
    assert!(mismatches.is_empty(), "\n{mismatches}");
}
