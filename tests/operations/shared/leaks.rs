//! Plants a marker wherever a user can put a free-form value, and searches all that a program could print for it.

use std::error::Error as _;
use std::fmt::{Debug, Write};

use juju_api::types::{ApplicationGet, Map};
use juju_api::{Action, AddCredential, AddModel, AddSecret, Deploy, Exec, Refresh, Result};
use serde_json::json;

use super::support::{TestCharm, World, unique};

in_every_world![no_free_form_value_is_printed];

#[derive(Default)]
struct Output(String);

impl Output {
    fn value<T: Debug>(&mut self, value: T) -> T {
        writeln!(self.0, "{value:?}\n{value:#?}").unwrap();
        value
    }

    fn result(&mut self, result: Result<impl Debug>) {
        if let Err(error) = self.value(result) {
            self.value((error.to_string(), error.server_error(), error.source().map(ToString::to_string)));
        }
    }

    #[track_caller]
    fn refusal(&mut self, result: Result<impl Debug>) {
        assert!(result.is_err(), "{result:?}");
        self.result(result);
    }
}

async fn no_free_form_value_is_printed(world: &World) {
    assert_no_marker(&plant_markers(world).await);
}

pub fn assert_no_marker(output: &str) {
    let leaks: Vec<_> = output.lines().filter(|line| line.contains("MARKER") || line.contains("86753")).collect();
    assert!(leaks.is_empty(), "{leaks:#?}");
}

pub async fn plant_markers(world: &World) -> String {
    let (mut output, controller, model) = (Output::default(), world.controller().await, world.model().await);
    let connection = model.connection();
    let actions = "backup: {description: Copies., params: {count: {type: integer}, to: {type: string, enum: [s3]}}}";
    let charm = TestCharm::db().file("actions.yaml", actions).pack();
    let deploy = || Deploy::local(charm.path());

    // A charm's options.
    let refused = output.value(deploy().config("port", "MARKER-deploy"));
    output.refusal(model.deploy(refused).await);
    let db = model.deploy(deploy().config("greeting", "MARKER").config("port", 86753)).await.unwrap();
    for (key, value) in [("port", "MARKER"), ("debug", "two MARKER \"words\"\n"), ("ratio", "a-MARKER-that-is-long")] {
        output.refusal(db.set_config([(key, value)]).await);
    }
    output.refusal(db.set_config([("password=MARKER", "")]).await);
    let refused = output.value(Refresh::local(charm.path()).config("port", "MARKER-refresh"));
    output.refusal(db.refresh(refused).await);
    output.result(db.config().await);
    output.result(connection.application().unwrap().get(&ApplicationGet::default().with_application("db")).await);

    // Actions and commands.
    let unit = model.unit("db/0").unwrap();
    world.agent(&model, "db/0").await;
    let backup = || Action::new("backup");
    for action in [backup().param("count", "MARKER"), backup().param("to", "MARKER").param("count", 86753)] {
        let action = output.value(action);
        output.result(unit.start_action(action).await);
    }
    let command = output.value(Exec::new("mysql --password=MARKER"));
    let task = output.value(unit.start_exec(command).await.unwrap());
    output.result(connection.action().unwrap().actions([juju_api::tags::ActionTag::new(task.id()).unwrap()]).await);

    // A model's settings.
    let settings = [
        ("juju-http-proxy", "http://ann:MARKER@127.0.0.1:1"),
        ("image-metadata-url", "https://MARKER@127.0.0.1:1/images"),
        ("cloudinit-userdata", "packages: [MARKER]"),
    ];
    model.set_config(settings).await.unwrap();
    output.refusal(model.set_config([("development", "MARKER")]).await);
    let raw = connection.model_config().unwrap();
    output.result(raw.model_set(Map::from([("syslog-client-key", json!("MARKER"))])).await);
    output.result(raw.model_get().await);
    output.result(model.config().await);
    let refused = output.value(AddModel::new(unique("leak")).config("development", "MARKER"));
    output.result(controller.add_model(refused).await);

    // Secrets and credentials.
    let secret = output.value(AddSecret::new("login").value("password", "MARKER"));
    output.result(model.add_secret(secret).await);
    let credential = output.value(AddCredential::new("nowhere", "main", "userpass").attribute("password", "MARKER"));
    output.refusal(controller.add_credential(credential).await);
    output.result(model.status().await);
    output.0
}
