//! The fake controller, as the tests in `shared` see it.

use juju_api::tags::{ActionTag, Tag, UnitTag};
use juju_api::types::{ActionRequest, ActionStatus, Status};
use juju_api::{Config, Model};
use juju_api_testing::{ActionScript, FakeController, FakeModel, LogLine, Release};
use serde_json::Value;

use crate::operations::support::eventually;

/// Makes a test of each `async fn(&World)`, for each release.
macro_rules! in_every_world {
    ($($test:ident),* $(,)?) => {
        in_every_world!(@on on_3_6, Juju3_6, $($test)*);
        in_every_world!(@on on_4_0, Juju4_0, $($test)*);
    };
    (@on $module:ident, $release:ident, $($test:ident)*) => {
        mod $module {$(
            #[tokio::test(start_paused = true)]
            async fn $test() {
                let path = concat!(module_path!(), "::", stringify!($test));
                if let Some(world) = crate::world::World::for_test(path, juju_api_testing::Release::$release) {
                    super::$test(&world).await
                }
            }
        )*}
    };
}

pub struct World {
    pub fake: FakeController,
    release: Release,
}

impl World {
    /// `None` if the test's path says that it is not for the server that this release stands for.
    pub fn for_test(path: &str, release: Release) -> Option<Self> {
        let own = if release == Release::Juju3_6 { "3_6" } else { "4_1" };
        let excludes =
            |server: &&str| path.contains(&format!("{}_{server}", if *server == own { "not" } else { "only" }));
        let fake = || FakeController::builder().release(release).manual_agents().in_memory();
        (!["2_9", "3_6", "4_1"].iter().any(excludes)).then(|| Self { fake: fake(), release })
    }

    /// Logs in to the controller as the superuser `admin`.
    pub fn config(&self) -> Config {
        self.fake.config()
    }

    pub fn admin_password(&self) -> &str {
        "fake-password"
    }

    /// Makes a configuration from elsewhere reach this controller.
    pub fn dialling(&self, config: Config) -> Config {
        config.connector(self.fake.server().connector())
    }

    /// 3 or 4.
    pub fn major(&self) -> u32 {
        if self.release == Release::Juju3_6 { 3 } else { 4 }
    }

    /// Starts a unit's machine, and gives what plays the unit's agent.
    pub async fn agent(&self, model: &Model, unit: &str) -> Agent {
        let model = self.controls(model);
        model.start_unit(unit).unwrap();
        Agent { model, unit: unit.to_owned() }
    }

    /// A provider of storage that outlives machines.
    pub fn storage_provider(&self) -> &'static str {
        "lxd"
    }

    /// The name of a pool of storage that outlives machines. The fake takes any.
    pub async fn add_pool(&self, _: &Model) -> &'static str {
        "cloud"
    }

    /// Adds a record to a model's debug-log. `entity` is a tag, and `level` is such as `INFO`.
    pub fn log(&self, model: &Model, entity: &str, module: &str, level: &str, message: &str) {
        let line = LogLine::new(entity.parse::<Tag>().unwrap(), message).module(module).level(level);
        self.controls(model).log(line).unwrap();
    }

    fn controls(&self, model: &Model) -> FakeModel {
        self.fake.model(model.tag().id()).unwrap()
    }
}

/// Has the methods of the agent in `tests/real/agent.rs`, which describes them.
pub struct Agent {
    model: FakeModel,
    unit: String,
}

impl Agent {
    pub async fn settle(&self) {
        self.set_workload(Status::Active, "ready").await;
        self.set_agent(Status::Idle, "").await;
    }

    pub async fn set_workload(&self, status: Status, message: &str) {
        self.model.set_unit_status(&self.unit, status, message).unwrap();
    }

    pub async fn set_application_status(&self, status: Status, message: &str) {
        let application = UnitTag::new(&self.unit).unwrap().application();
        self.model.set_application_status(application.id(), status, message).unwrap();
    }

    pub async fn set_agent(&self, status: Status, message: &str) {
        self.model.set_agent_status(&self.unit, status, message).unwrap();
    }

    pub async fn set_charm(&self, url: &str) {
        self.model.set_unit_charm(&self.unit, url).unwrap();
    }

    pub async fn lead(&self) {
        self.model.set_leader(&self.unit).unwrap();
    }

    pub async fn join(&self, relation: &str) {
        self.model.join_relation(&self.unit, self.endpoint_in(relation)).unwrap();
    }

    pub async fn set_relation_data(&self, relation: &str, key: &str, value: &str) {
        self.model.set_relation_data(&self.unit, self.endpoint_in(relation), [(key, value)]).unwrap();
    }

    pub async fn told_to_retry(&self) -> Option<bool> {
        self.model.told_to_retry(&self.unit).unwrap()
    }

    pub async fn next_task(&self) -> ActionRequest {
        let tag = UnitTag::new(&self.unit).unwrap();
        eventually("a task", async || {
            let pending = self.model.actions().unwrap().into_iter().filter(|task| task.status == ActionStatus::Pending);
            pending.filter_map(|task| task.action).find(|request| request.receiver == tag.as_str())
        })
        .await
    }

    pub async fn begin_task(&self, task: &ActionTag) {
        self.model.begin_action(task, &[]).unwrap();
    }

    pub async fn log_task(&self, task: &ActionTag, message: &str) {
        self.model.begin_action(task, &[message]).unwrap();
    }

    pub async fn finish_task(&self, task: &ActionTag, status: ActionStatus, message: &str, results: Value) {
        let script =
            if status == ActionStatus::Completed { ActionScript::completes() } else { ActionScript::fails(message) };
        let script =
            results.as_object().unwrap().iter().fold(script, |script, (key, it)| script.result(key, it.clone()));
        self.model.finish_action(task, script).unwrap();
    }

    /// The unit's own endpoint in a relation's key.
    fn endpoint_in<'a>(&self, relation: &'a str) -> &'a str {
        let application = self.unit.split('/').next().unwrap();
        relation.split(' ').find_map(|end| end.strip_prefix(application)?.strip_prefix(':')).unwrap()
    }
}
