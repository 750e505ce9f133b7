//! The counterparts of the CLI's flags that leave nothing for the differential test to compare.

use juju_api::error::BulkError;
use juju_api::types::Status;
use juju_api::{AddMachine, Deploy, Error, Exec, Remove, Resolve, TaskOutcome};

use super::support::{PATIENCE, TestCharm, World, eventually};

in_every_world![
    every_failed_unit_is_resolved_at_once,
    a_preview_removes_nothing_and_a_removal_need_not_wait,
    a_command_runs_on_every_machine,
    a_dry_run_says_what_it_would_choose,
];

async fn every_failed_unit_is_resolved_at_once(world: &World) {
    let model = world.model().await;
    model.resolve_all(Resolve::new()).await.unwrap();
    model.deploy(Deploy::local(TestCharm::db().pack().path()).units(3)).await.unwrap();
    let mut agents = Vec::new();
    for (unit, status) in [("db/0", Status::Error), ("db/1", Status::Idle), ("db/2", Status::Error)] {
        let agent = world.agent(&model, unit).await;
        agent.set_agent(status, "hook failed").await;
        agents.push(agent);
    }
    model.resolve_all(Resolve::new().no_retry()).await.unwrap();
    for (agent, told) in agents.iter().zip([Some(false), None, Some(false)]) {
        assert_eq!(agent.told_to_retry().await, told);
    }
}

async fn a_preview_removes_nothing_and_a_removal_need_not_wait(world: &World) {
    let model = world.model().await;
    let machines = model.add_machines(2, AddMachine::new().base("ubuntu@22.04")).await.unwrap();
    let db = model.deploy(Deploy::local(TestCharm::db().pack().path()).to(&machines[0])).await.unwrap();
    eventually("placement", async || {
        model.status().await.unwrap().unit("db/0").filter(|it| it.machine == "0").map(drop)
    })
    .await;
    let of_application = db.preview_removal(&Remove::new()).await.map(|info| info.destroyed_units);
    for units in [of_application, machines[0].preview_removal().await.map(|info| info.destroyed_units)] {
        match world.major() {
            2 => assert!(units.unwrap_err().is_unsupported()),
            _ => assert_eq!(units.unwrap().iter().map(|unit| unit.tag.id()).collect::<Vec<_>>(), ["db/0"]),
        }
    }
    assert_eq!(model.unit("db/0").unwrap().preview_removal(&Remove::new()).await.is_ok(), world.major() > 2);
    assert!(model.status().await.unwrap().unit("db/0").unwrap().agent_status.life.is_alive());

    machines[0].remove(Remove::new().force_now().wait(PATIENCE)).await.unwrap();
    machines[1].remove_keeping_instance(Remove::new().wait(PATIENCE)).await.unwrap();
    assert_eq!(model.status().await.unwrap().machines().count(), 0);
}

async fn a_command_runs_on_every_machine(world: &World) {
    let model = world.model().await;
    assert!(model.exec_on_all_machines("true").await.unwrap_err().is_not_found());
    model.add_machines(2, AddMachine::new().base("ubuntu@22.04")).await.unwrap();
    let error = model.exec_on_all_machines(Exec::new("true").operator()).await.unwrap_err();
    assert!(error.to_string().contains("Kubernetes"), "{error}");
    // No agent runs the command, so it can only time out, once on each machine.
    let outcome = model.exec_on_all_machines(Exec::new("true").timeout(Default::default())).await;
    let count = |error: Error| error.downcast_ref::<BulkError<TaskOutcome>>().unwrap().results().len();
    assert_eq!(outcome.map_or_else(count, |outcomes| outcomes.len()), 2);
}

async fn a_dry_run_says_what_it_would_choose(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().pack());
    let chosen = model.deploy(Deploy::local(charm.path()).base("ubuntu@20.04").dry_run()).await.unwrap();
    assert_eq!((chosen.changed, chosen.base.track(), chosen.architecture.as_str()), (false, "20.04", "amd64"));
    assert!(model.status().await.unwrap().applications.is_empty());
}
