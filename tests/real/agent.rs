//! No charm runs on a test server, so a test plays each unit's agent, through the agent facades.

use std::time::Duration;

use juju_api::facades::Uniter;
use juju_api::tags::{ActionTag, RelationTag, Tag, UnitTag};
use juju_api::types::{
    ActionExecutionResult, ActionRequest, ActionStatus, ClaimLeadershipParams, CommitHookChangesArg, EntityCharmUrl,
    EntityStatusArgs, EntityString, Map, RelationUnit, RelationUnitSettings, Status, Text,
};
use juju_api::{Connection, Credentials, Model};
use serde_json::Value;

use crate::operations::support::eventually;
use crate::server::{Release, server};
use crate::support::anonymous_config;

pub struct Agent {
    connection: Connection,
    tag: UnitTag,
}

impl Agent {
    /// Starts the unit's machine, and logs in as the unit.
    pub async fn start(model: &Model, unit: &str) -> Self {
        let (uuid, tag) = (model.tag().id(), UnitTag::new(unit).unwrap());
        eventually("the unit's machine", async || server().start_unit(uuid, unit).ok()).await;
        let own_part = if server().release == Release::Juju4 { unit } else { "" };
        let credentials = Credentials::agent(&tag, format!("{}{own_part}", server().agent_password));
        let config = anonymous_config().model_uuid(uuid).credentials(credentials);
        Self { connection: Connection::connect(config).await.unwrap(), tag }
    }

    /// Reports an active workload and an idle agent.
    pub async fn settle(&self) {
        self.set_workload(Status::Active, "ready").await;
        self.set_agent(Status::Idle, "").await;
    }

    pub async fn set_workload(&self, status: Status, message: &str) {
        self.uniter().set_unit_status([self.report(status, message)]).one().await.unwrap();
    }

    /// Only the leader may.
    pub async fn set_application_status(&self, status: Status, message: &str) {
        self.uniter().set_application_status([self.report(status, message)]).one().await.unwrap();
    }

    /// `Status::Error` is how a failed hook is reported.
    pub async fn set_agent(&self, status: Status, message: &str) {
        self.uniter().set_agent_status([self.report(status, message)]).one().await.unwrap();
    }

    /// Reports the charm that the unit has installed.
    pub async fn set_charm(&self, url: &str) {
        let installed = EntityCharmUrl::default().with_tag(&self.tag).with_charm_url(url);
        self.uniter().set_charm_url([installed]).one().await.unwrap();
    }

    /// Becomes the application's leader.
    pub async fn lead(&self) {
        let claim = ClaimLeadershipParams::default()
            .with_application_tag(self.tag.application())
            .with_unit_tag(self.tag.clone())
            .with_duration(Duration::from_secs(300));
        self.connection.leadership_service().unwrap().claim_leadership([claim]).one().await.unwrap();
    }

    /// Joins the relation with this key, such as `web:backend db:sql`. That brings a subordinate into being.
    pub async fn join(&self, relation: &str) {
        let member = RelationUnit::default().with_relation(RelationTag::new(relation).unwrap());
        self.uniter().enter_scope([member.with_unit(self.tag.clone())]).one().await.unwrap();
    }

    /// Sets one of the unit's own keys in a relation that it has joined.
    pub async fn set_relation_data(&self, relation: &str, key: &str, value: &str) {
        let settings = RelationUnitSettings::default()
            .with_relation(RelationTag::new(relation).unwrap())
            .with_unit(self.tag.clone())
            .with_settings(Map::<Text>::from([(key, value)]));
        let changes = CommitHookChangesArg::default().with_tag(self.tag.clone());
        self.uniter().commit_hook_changes([changes.with_relation_unit_settings([settings])]).one().await.unwrap();
    }

    /// Waits for a task that has not begun.
    pub async fn next_task(&self) -> ActionRequest {
        eventually("a task", async || {
            let mut watcher = self.uniter().watch_action_notifications([Tag::from(&self.tag)]).one().await.unwrap();
            let ids = watcher.try_next().await.unwrap().unwrap();
            let tags: Vec<_> = ids.iter().map(|id| ActionTag::new(id).unwrap()).collect();
            // Juju refuses to describe one that has begun.
            let tasks = self.uniter().actions(tags.iter().map(Tag::from)).await.unwrap();
            tags.into_iter().zip(tasks).find_map(|(tag, task)| Some(task.ok()?.action?.with_tag(tag)))
        })
        .await
    }

    pub async fn begin_task(&self, task: &ActionTag) {
        self.uniter().begin_actions([Tag::from(task)]).one().await.unwrap();
    }

    /// As `action-log` does.
    pub async fn log_task(&self, task: &ActionTag, message: &str) {
        let line = EntityString::default().with_tag(task).with_value(message);
        self.uniter().log_actions_messages([line]).one().await.unwrap();
    }

    /// `results` is an object, which may have the keys `return-code`, `stdout` and `stderr`.
    pub async fn finish_task(&self, task: &ActionTag, status: ActionStatus, message: &str, results: Value) {
        let mut results: Map<Value> = serde_json::from_value(results).unwrap();
        if server().release == Release::Juju2 {
            for (key, old_key) in [("return-code", "Code"), ("stdout", "Stdout"), ("stderr", "Stderr")] {
                if let Some(value) = results.remove(key) {
                    results.insert(old_key, if value.is_string() { value } else { value.to_string().into() });
                }
            }
        }
        let end = ActionExecutionResult::default().with_action_tag(task.clone()).with_status(status);
        self.uniter().finish_actions([end.with_message(message).with_results(results)]).one().await.unwrap();
    }

    /// After a `resolve`, whether the failed hook is to run again.
    pub async fn told_to_retry(&self) -> Option<bool> {
        match self.uniter().refresh([&self.tag]).one().await.unwrap().resolved.as_str() {
            "retry-hooks" => Some(true),
            "no-hooks" => Some(false),
            _ => None,
        }
    }

    pub fn uniter(&self) -> Uniter {
        self.connection.uniter().unwrap()
    }

    fn report(&self, status: Status, message: &str) -> EntityStatusArgs {
        EntityStatusArgs::default().with_tag(&self.tag).with_status(status).with_info(message)
    }
}
