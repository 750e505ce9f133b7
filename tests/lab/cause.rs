//! Rounds of one change and one wait, each checked against what the charm says that it has seen.

use std::time::Duration;

use juju_api::types::{FullStatus, Status};
use juju_api::{Action, AddMachine, AddUnits, Application, Error, Goal, Refresh, Remove, Resolve, Wait};
use tokio::time::{Instant, sleep};

use crate::lab::{HANG_GUARD, TestModel, eventually};
use crate::probe::{self, fact};

/// Longer than the default quiet period, which a wait must therefore not rely on.
const SLOW_SECONDS: u32 = 7;
/// Three times the longest pause of Juju 4's change stream.
const LOST_AFTER: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Round {
    Config,
    ConfigWithSlowHook,
    /// Another unit's hook holds the machine lock.
    ConfigBehindHook,
    /// A local command holds the lock. No status shows that, just as none shows an `update-status` hook.
    ConfigBehindCommand,
    ConfigUnchanged,
    Refresh,
    Resolve,
    Integrate,
    /// The change reaches the application that is waited for through a relation.
    ConfigThroughRelation,
    Action,
    ScaleUp,
    ScaleDown,
    RemoveRelation,
}

impl Round {
    /// In an order in which each leaves the model as the next needs it.
    pub const CYCLE: [Self; 13] = [
        Self::Config,
        Self::ConfigWithSlowHook,
        Self::ConfigBehindHook,
        Self::ConfigBehindCommand,
        Self::ConfigUnchanged,
        Self::Refresh,
        Self::Resolve,
        Self::Integrate,
        Self::ConfigThroughRelation,
        Self::Action,
        Self::ScaleUp,
        Self::ScaleDown,
        Self::RemoveRelation,
    ];
}

#[derive(Debug)]
pub enum Fault {
    /// The wait ended before a unit had handled the change.
    Early(String),
    /// The wait failed or timed out, although the charms did as they should.
    Failed(Error),
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Early(what) => write!(f, "ended early: {what}"),
            Self::Failed(error) => write!(f, "failed: {error}"),
        }
    }
}

/// A model whose one machine holds a provider `db`, a requirer `web`, and an unrelated `solo`.
pub struct Lane {
    pub model: TestModel,
    pub db: Application,
    pub solo: Application,
    count: u32,
    solo_note: String,
    added_unit: String,
    last_wait: Duration,
}

impl Lane {
    pub async fn new() -> Self {
        let model = TestModel::new("cause").await;
        model.add_machine(AddMachine::new().base("ubuntu@22.04")).await.unwrap();
        let db = probe::deploy(&model, "db", |it| it.to("0")).await;
        probe::deploy(&model, "web", |it| it.to("0").config("needs-backend", true)).await;
        let solo = probe::deploy(&model, "solo", |it| it.to("0")).await;
        let goals = [Goal::new("db"), Goal::new("solo"), Goal::new("web").status(Status::Blocked)];
        model.wait(Wait::goals(goals).timeout(2 * HANG_GUARD).fail_on_error()).await.unwrap();
        let (solo_note, added_unit) = ("none".to_owned(), String::new());
        Self { model, db, solo, count: 0, solo_note, added_unit, last_wait: Duration::ZERO }
    }

    /// Returns how long the wait after the change took.
    pub async fn play(&mut self, round: Round) -> Result<Duration, Fault> {
        self.count += 1;
        let note = format!("n{}", self.count);
        match round {
            Round::Config => self.configure_solo(&note, "").await?,
            Round::ConfigWithSlowHook => self.configure_solo(&note, "config-changed").await?,
            Round::ConfigBehindHook => {
                configure(&self.db, &note, "config-changed").await;
                let is_busy =
                    |status: FullStatus| status.unit("db/0").unwrap().agent_status.status == Status::Executing;
                eventually("the slow hook", async || is_busy(self.model.status().await.ok()?).then_some(())).await;
                self.configure_solo(&note, "").await?;
            }
            Round::ConfigBehindCommand => {
                self.hold_machine_lock(SLOW_SECONDS * 2).await;
                self.configure_solo(&note, "").await?;
            }
            Round::ConfigUnchanged => self.configure_solo(&self.solo_note.clone(), "").await?,
            Round::Refresh => {
                self.solo.refresh(Refresh::local(probe::pack(self.count).path())).await.unwrap();
                let status = self.wait(Wait::refreshed(["solo"])).await?;
                expect(&status, "solo/0", "edition", Some(&self.count.to_string()))?;
            }
            Round::Resolve => self.fail_and_resolve(&note).await?,
            Round::Integrate => {
                configure(&self.db, &note, "db-relation-joined").await;
                self.model.integrate("web:backend", "db:db").await.unwrap();
                let status = self.wait(Wait::active(["web"]).fail_on_blocked()).await?;
                expect(&status, "web/0", "backend:db/0", Some(&note))?;
            }
            Round::ConfigThroughRelation => {
                configure(&self.db, &note, "config-changed").await;
                let status = self.wait(Wait::active(["db", "web"])).await?;
                expect(&status, "web/0", "backend:db/0", Some(&note))?;
            }
            Round::Action => {
                let action = Action::new("shell").param("script", format!("sleep 2; publish {note}"));
                self.db.leader().start_action(action).await.unwrap();
                let status = self.wait(Wait::active(["db", "web"])).await?;
                expect(&status, "web/0", "backend:db/0", Some(&note))?;
            }
            Round::ScaleUp => {
                configure(&self.db, &note, "peers-relation-joined").await;
                let added = self.db.add_units(AddUnits::new(1).to("0")).await.unwrap();
                self.added_unit = added[0].name().to_owned();
                let status = self.wait(Wait::active(["db", "web"])).await?;
                expect(&status, "db/0", &format!("peers:{}", self.added_unit), Some("joined"))?;
                expect(&status, &self.added_unit, "peers:db/0", Some("joined"))?;
                expect(&status, "web/0", &format!("backend:{}", self.added_unit), Some(&note))?;
            }
            Round::ScaleDown => {
                self.db.scale(1).await.unwrap();
                let status = self.wait(Wait::active(["db", "web"])).await?;
                self.expect_departure(&status).await?;
            }
            Round::RemoveRelation => {
                self.model.remove_relation("web:backend", "db:db", Remove::new()).await.unwrap();
                let status = self.wait(Wait::goals([Goal::new("web").any_status()])).await?;
                expect(&status, "web/0", "backend:db/0", None)?;
                let is_gone = |status: FullStatus| status.relations.iter().all(|it| it.endpoints.len() == 1);
                eventually("the relation to go", async || is_gone(self.model.status().await.ok()?).then_some(())).await;
            }
        }
        Ok(self.last_wait)
    }

    /// Juju 4 loses some `relation-departed` hooks. A wait has ended early only if such a hook comes after all.
    async fn expect_departure(&self, status: &FullStatus) -> Result<(), Fault> {
        let facts = [("db/0", format!("peers:{}", self.added_unit)), ("web/0", format!("backend:{}", self.added_unit))];
        let outcome = facts.iter().try_for_each(|(unit, key)| expect(status, unit, key, None));
        if outcome.is_ok() || !self.model.is_juju_4() {
            return outcome;
        }
        sleep(LOST_AFTER).await;
        let later = self.model.status().await.map_err(Fault::Failed)?;
        if facts.iter().any(|(unit, key)| fact(&later, unit, key) != fact(status, unit, key)) {
            return outcome;
        }
        println!("{}: Juju lost a relation-departed hook", self.model.name);
        Ok(())
    }

    /// Returns once a command on the machine holds the lock that hooks need.
    pub async fn hold_machine_lock(&self, seconds: u32) {
        let script = format!(
            "$(command -v juju-exec || command -v juju-run) --no-context 'touch /tmp/locked; sleep {seconds}' &> /dev/null &
             timeout 120 sh -c 'until rm /tmp/locked 2> /dev/null; do sleep 0.2; done'"
        );
        self.model.host("0").await.run(&script).await;
    }

    async fn configure_solo(&mut self, note: &str, slow_hook: &str) -> Result<(), Fault> {
        configure(&self.solo, note, slow_hook).await;
        self.solo_note = note.to_owned();
        expect(&self.wait(Wait::active(["solo"])).await?, "solo/0", "note", Some(note))
    }

    async fn fail_and_resolve(&mut self, note: &str) -> Result<(), Fault> {
        self.solo.set_config([("note", note), ("failing-hook", "config-changed")]).await.unwrap();
        let failed = Wait::goals([Goal::new("solo").status(Status::Error)]);
        self.wait(failed).await?;
        self.model.host("0").await.run(&format!("touch /tmp/mended-{note}")).await;
        self.model.unit("solo/0").unwrap().resolve(Resolve::new()).await.unwrap();
        expect(&self.wait(Wait::active(["solo"])).await?, "solo/0", "note", Some(note))
    }

    async fn wait(&mut self, wait: Wait) -> Result<FullStatus, Fault> {
        let started = Instant::now();
        let outcome = self.model.wait(wait.timeout(HANG_GUARD).fail_on_error()).await;
        self.last_wait = started.elapsed();
        outcome.map_err(Fault::Failed)
    }
}

async fn configure(application: &Application, note: &str, slow_hook: &str) {
    let delay = SLOW_SECONDS.to_string();
    let options = [("note", note), ("slow-hook", slow_hook), ("delay", &delay), ("failing-hook", "")];
    application.set_config(options).await.unwrap();
}

fn expect(status: &FullStatus, unit: &str, key: &str, wanted: Option<&str>) -> Result<(), Fault> {
    match fact(status, unit, key) {
        found if found == wanted => Ok(()),
        found => Err(Fault::Early(format!("{unit} has {key} = {found:?}, not {wanted:?}"))),
    }
}
