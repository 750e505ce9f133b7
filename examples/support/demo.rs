//! A fake controller with something to look at.

use std::time::Duration;

use juju_api::tags::UnitTag;
use juju_api::types::{AddRelation, DeployFromRepositoryArg, Status};
use juju_api::{Connection, Result};
use juju_api_testing::{ActionScript, FakeController, FakeModel, LogLine};
use tokio::task::JoinSet;
use tokio::time::sleep;

const STEP: Duration = Duration::from_millis(300);

pub struct Demo {
    pub fake: FakeController,
    _life: JoinSet<Result<()>>,
}

impl Demo {
    pub async fn start() -> Result<Self> {
        let fake = FakeController::builder().step(STEP).in_memory();
        let (demo, staging) = (fake.add_model("demo")?, fake.add_model("staging")?);
        deploy(&staging, &[("ubuntu", 1), ("ntp", 0)]).await?;
        deploy(&demo, &[("postgresql", 2), ("pgbouncer", 1)]).await?;
        fake.advance(STEP * 10);

        let backup = ActionScript::completes().progress("dumping").progress("uploading").result("size", "42M");
        demo.on_action("postgresql", "backup", backup)?;
        for (model, application) in
            [(&demo, "postgresql"), (&demo, "pgbouncer"), (&staging, "ubuntu"), (&staging, "ntp")]
        {
            model.on_exec(application, "*", ActionScript::completes().stdout("(the demo runs no commands)\n"))?;
            model.on_exec(application, "false", ActionScript::completes().exit_code(1))?;
        }
        Ok(Self { fake, _life: JoinSet::from_iter([live(demo)]) })
    }
}

/// Deploys charms with these numbers of units, and relates them.
async fn deploy(model: &FakeModel, charms: &[(&str, i64)]) -> Result<()> {
    let applications = Connection::connect(model.config()).await?.application()?;
    let request =
        |&(name, units): &(&str, i64)| DeployFromRepositoryArg::default().with_charm_name(name).with_num_units(units);
    let results = applications.deploy_from_repository(charms.iter().map(request)).await?;
    if let Some(error) = results.into_iter().flat_map(|result| result.errors).next() {
        return Err(error.into());
    }
    applications.add_relation(&AddRelation::default().with_endpoints(charms.iter().map(|(name, _)| *name))).await?;
    Ok(())
}

/// Keeps the log and the statuses moving, with calm spells that are long enough for a wait to end.
async fn live(model: FakeModel) -> Result<()> {
    let replica = UnitTag::new("postgresql/1")?;
    for second in 0_u64.. {
        let line = |message: String| LogLine::new(&replica, message).module("unit.postgresql/1.juju-log");
        match second % 15 {
            1 => {
                model.set_unit_status("postgresql/1", Status::Maintenance, "catching up with the primary")?;
                model.log(line("replication is lagging".into()).level("WARNING"))?;
            }
            3 => model.set_unit_status("postgresql/1", Status::Active, "")?,
            _ => model.log(line(format!("checkpoint {second} complete")))?,
        }
        sleep(Duration::from_secs(1)).await;
    }
    Ok(())
}
