//! The two models, and the running of rows in them.

use std::fmt::Write;
use std::time::Duration;

use juju_api::tags::SpaceTag;
use juju_api::types::CreateSpaceParams;
use juju_api::{AddMachine, AddModel, Connection, Controller, Model, RawCall, Store};
use serde_json::json;
use tokio::process::Command;

use super::facts::{Facts, Known};
use super::files::directory;
use super::{REFUSED, Row, library};
use crate::charmhub::stand_in;
use crate::server::server;
use crate::support::{admin_config, agent_credentials, guarded, unique};
use crate::world::World;

/// What a generated row expects, which may be anything.
pub const WHATEVER: &str = "*";

/// Each has the machines 0 and 1 on Ubuntu 22.04, the space `beta` and the pool `cloud`.
pub struct Twins {
    pub for_cli: Side,
    pub for_crate: Side,
}

pub struct Side {
    pub controller: Controller,
    pub model: Model,
    name: String,
}

/// Connects through the store that the CLI uses.
pub async fn controller() -> Controller {
    let config =
        Store::from_vars([("JUJU_DATA", directory()), ("HOME", directory())]).unwrap().controller("real").unwrap();
    Controller::connect(config.dial_timeout(Duration::from_secs(180))).await.unwrap()
}

/// Runs the CLI, and returns its output or else its complaint.
pub async fn juju(args: &[impl AsRef<std::ffi::OsStr>]) -> Result<String, String> {
    let mut command = Command::new(server().cli());
    let variables = ["JUJU_DATA", "HOME", "TMPDIR"].map(|name| (name, directory()));
    let output =
        guarded(command.args(args).current_dir(directory()).env_clear().envs(variables).output()).await.unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

impl Twins {
    pub async fn new() -> Self {
        let charmhub = stand_in::start().await;
        let (for_cli, for_crate) = tokio::join!(Side::new(&charmhub), Side::new(&charmhub));
        Self { for_cli, for_crate }
    }

    /// Runs every row, and then fails with all that went wrong.
    pub async fn check(&self, rows: impl IntoIterator<Item = Row>) {
        let (release, mut report) = (World.major() as usize - 2, String::new());
        for (number, row) in rows.into_iter().enumerate() {
            let Some(right) = row.right[release] else { continue };
            let application = format!("app{number}");
            let (theirs, ours) = tokio::join!(
                self.for_cli.run(&row.line, &application, true),
                self.for_crate.run(&row.line, &application, false),
            );
            let is_right = right == WHATEVER
                || (ours.has(REFUSED) == right.starts_with(REFUSED) && right.split_whitespace().all(|it| ours.has(it)));
            let fault = match (is_right, row.reason[release], ours.agree_with(&theirs)) {
                (false, ..) => format!("this crate should have: {right}"),
                (_, None, false) => "the two differ".to_owned(),
                (_, Some(reason), true) => format!("the two agree, although: {reason}"),
                _ => continue,
            };
            writeln!(report, "juju {}\n  {fault}\n{}", row.line, ours.contrast(&theirs)).unwrap();
        }
        assert!(report.is_empty(), "\n{report}");
    }
}

impl Side {
    async fn new(charmhub: &str) -> Self {
        let (controller, name) = (controller().await, unique("twin"));
        let model = controller.add_model(AddModel::new(&name).config("charmhub-url", charmhub)).await.unwrap();
        let model = model.without_change_tracking();
        model.set_config([(if World.major() == 2 { "default-series" } else { "default-base" }, "")]).await.unwrap();
        model.add_machines(2, AddMachine::new().base("ubuntu@22.04")).await.unwrap();
        let space = CreateSpaceParams::default().with_space_tag(SpaceTag::new("beta").unwrap());
        model.connection().spaces().unwrap().create_spaces([space]).one().await.unwrap();
        let pool = World.add_pool(&model).await;
        model.set_config([("storage-default-block-source", pool)]).await.unwrap();
        Self { controller, model, name }
    }

    async fn run(&self, line: &str, application: &str, is_cli: bool) -> Facts {
        let new_model = unique("new");
        let line = line.replace("APP", application).replace("MODEL", &new_model);
        let mut commands: Vec<Vec<_>> = line.split(" ; ").map(|command| command.split(' ').collect()).collect();
        let last = commands.pop().unwrap();
        for command in &commands {
            library::run(self, command).await.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        }
        if last[0] == "refresh" {
            self.finish_download(application).await;
        }
        let known = Known::read(&self.model, application).await;
        let refusal = match is_cli {
            true => juju(&self.cli_arguments(&last)).await.err(),
            false => library::run(self, &last).await.err().map(|error| error.to_string()),
        };
        match last[0] {
            "add-model" => Facts::of_model(&self.controller, &new_model, refusal).await,
            _ => Facts::of_application(&self.model, application, &known, refusal).await,
        }
    }

    /// Spells a command as this release does.
    fn cli_arguments(&self, command: &[&str]) -> Vec<String> {
        let spell = |word: &&str| {
            String::from(match *word {
                word if World.major() > 2 => word,
                "integrate" => "relate",
                "--base" => "--series",
                "--force-base" => "--force-series",
                "ubuntu@18.04" => "bionic",
                "ubuntu@20.04" => "focal",
                "ubuntu@22.04" => "jammy",
                word => word,
            })
        };
        let mut words: Vec<_> = command.iter().map(spell).collect();
        words
            .insert(1, if command[0] == "add-model" { "--no-switch".into() } else { format!("--model={}", self.name) });
        words
    }

    /// The CLI refreshes only once the controller has downloaded the charm, which on Juju 3 takes a worker.
    async fn finish_download(&self, application: &str) {
        if World.major() == 3 {
            let config = admin_config().credentials(agent_credentials()).model_uuid(self.model.tag().id());
            let call = RawCall::new("CharmDownloader", "DownloadApplicationCharms");
            let params = json!({"entities": [{"tag": format!("application-{application}")}]});
            Connection::connect(config).await.unwrap().call(call.params(params)).await.unwrap();
        }
    }
}
