//! Actions and commands.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use juju_api::error::BulkError;
use juju_api::tags::ActionTag;
use juju_api::types::{ActionStatus, Map};
use juju_api::{Action, Deploy, ErrorKind, Exec, Model, Task, TaskOutcome, TaskProgress};
use serde_json::json;

use super::support::{TestCharm, World};

in_every_world![
    an_action_on_the_leader_gives_progress_and_results,
    a_failed_action_is_an_error_with_its_outcome,
    a_command_gives_its_output_and_exit_code,
    a_task_outlives_a_timeout,
    tasks_are_cancelled_not_4_1,
    each_of_many_receivers_has_its_own_outcome,
    bad_tasks_are_refused,
    a_nested_parameter_arrives_whole_or_is_refused,
];

async fn model_with_db(world: &World, units: u32) -> Model {
    let model = world.model().await;
    model.deploy(Deploy::local(TestCharm::db().pack().path()).units(units)).await.unwrap();
    model
}

fn tag(task: &Task) -> ActionTag {
    ActionTag::new(task.id()).unwrap()
}

async fn an_action_on_the_leader_gives_progress_and_results(world: &World) {
    let model = model_with_db(world, 2).await;
    let agent = world.agent(&model, "db/1").await;
    agent.lead().await;
    let steps = Arc::<Mutex<Vec<TaskProgress>>>::default();
    let kept = steps.clone();
    let action =
        Action::new("backup").param("to", "s3").on_progress(move |step| kept.lock().unwrap().push(step.clone()));
    let charm = async {
        let task = agent.next_task().await;
        assert_eq!((task.name.as_str(), &task.parameters.expose()["to"]), ("backup", &json!("s3")));
        agent.begin_task(&task.tag).await;
        agent.log_task(&task.tag, "half").await;
        agent.log_task(&task.tag, "whole").await;
        let results = json!({"key": "hunter2", "return-code": 0, "stdout": "done\n"});
        agent.finish_task(&task.tag, ActionStatus::Completed, "", results).await;
    };
    let leader = model.unit("db/leader").unwrap();
    let outcome = tokio::join!(async { leader.run(action).await.unwrap() }, charm).0;

    assert_eq!(
        (outcome.receiver(), outcome.status(), outcome.exit_code()),
        ("db/1", &ActionStatus::Completed, Some(0))
    );
    assert_eq!(outcome.results(), &Map::from([("key", "hunter2")]));
    assert_eq!((outcome.stdout(), outcome.stderr()), ("done\n".into(), "".into()));
    assert_eq!(outcome.log().len(), 2);
    assert!(!format!("{outcome} {outcome:?}").contains("hunter2"));
    let steps = steps.lock().unwrap();
    let words = steps.iter().map(|step| step.line.as_ref().map_or(step.status.as_str(), |line| &line.message));
    assert_eq!(words.filter(|word| *word != "pending").collect::<Vec<_>>(), ["running", "half", "whole", "completed"]);
}

async fn a_failed_action_is_an_error_with_its_outcome(world: &World) {
    let model = model_with_db(world, 1).await;
    let agent = world.agent(&model, "db/0").await;
    let task = model.unit("db/0").unwrap().start_action("backup").await.unwrap();
    agent.begin_task(&tag(&task)).await;
    assert_eq!(task.status().await.unwrap(), ActionStatus::Running);
    agent.finish_task(&tag(&task), ActionStatus::Failed, "disk full", json!({"copied": "3"})).await;

    let error = task.wait().await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Failed);
    assert_eq!(error.to_string(), format!("task {} on db/0 failed: disk full", task.id()));
    assert_eq!(error.downcast_ref::<TaskOutcome>().unwrap().results()["copied"], "3");
    let found = model.task(task.id()).await.unwrap();
    assert_eq!(found.wait().await.unwrap_err().to_string(), error.to_string());
}

async fn a_command_gives_its_output_and_exit_code(world: &World) {
    let model = model_with_db(world, 1).await;
    let (agent, unit) = (world.agent(&model, "db/0").await, model.unit("db/0").unwrap());
    let run = async |command: Exec| {
        let task = unit.start_exec(command.timeout(Duration::from_secs(300))).await.unwrap();
        let parameters = agent.next_task().await.parameters.into_exposed();
        assert_eq!((&parameters["command"], parameters["timeout"].as_f64()), (&json!("ls /x"), Some(300e9)));
        agent.begin_task(&tag(&task)).await;
        agent.finish_task(&tag(&task), ActionStatus::Completed, "", json!({"return-code": 2, "stderr": "no /x"})).await;
        task.wait().await
    };
    let error = run(Exec::new("ls /x")).await.unwrap_err();
    assert!(error.to_string().ends_with("failed with exit code 2"), "{error}");
    let outcome = run(Exec::new("ls /x").allow_failure()).await.unwrap();
    assert_eq!((outcome.is_success(), outcome.exit_code(), outcome.stderr()), (false, Some(2), "no /x".into()));

    match unit.start_exec(Exec::new("true").parallel().execution_group("probes")).await {
        Err(error) => assert_eq!((world.major(), error.kind()), (2, ErrorKind::Unsupported), "{error}"),
        Ok(_) => assert_eq!(agent.next_task().await.parallel, Some(true)),
    }
}

async fn a_task_outlives_a_timeout(world: &World) {
    let unit = model_with_db(world, 1).await.unit("db/0").unwrap();
    let task = unit.start_action(Action::new("backup").timeout(Duration::from_millis(1))).await.unwrap();
    let error = task.wait().await.unwrap_err();
    assert_eq!((error.kind(), error.may_have_been_applied()), (ErrorKind::Timeout, true));
    assert_eq!(task.status().await.unwrap(), ActionStatus::Pending);
}

/// Juju 4.1-beta2 fails every cancellation, on a mistake in its SQL.
async fn tasks_are_cancelled_not_4_1(world: &World) {
    let model = model_with_db(world, 2).await;
    let (agent, unit) = (world.agent(&model, "db/0").await, model.unit("db/0").unwrap());
    let operation = model.start_exec(["db"], Exec::new("true").allow_failure()).await.unwrap();
    operation.cancel().await.unwrap();
    let ends: Vec<_> = operation.wait().await.unwrap().iter().map(|end| end.status().clone()).collect();
    assert_eq!(ends, vec![ActionStatus::Cancelled; 2]);

    let task = unit.start_action("backup").await.unwrap();
    task.cancel().await.unwrap();
    assert_eq!(task.status().await.unwrap(), ActionStatus::Cancelled);

    let task = unit.start_action("backup").await.unwrap();
    agent.begin_task(&tag(&task)).await;
    task.cancel().await.unwrap();
    assert_eq!(task.status().await.unwrap(), ActionStatus::Aborting);
    agent.finish_task(&tag(&task), ActionStatus::Aborted, "", json!({})).await;
    assert!(task.wait().await.unwrap_err().to_string().contains("was aborted"));
}

async fn each_of_many_receivers_has_its_own_outcome(world: &World) {
    let model = model_with_db(world, 2).await;
    model.deploy(Deploy::local(TestCharm::web().pack().path())).await.unwrap();
    let agent = world.agent(&model, "db/1").await;
    let receivers = |error: juju_api::Error| -> Vec<_> {
        assert!(error.may_have_been_applied());
        let tasks = error.downcast_ref::<BulkError<Task>>().unwrap().results();
        tasks.iter().map(|task| task.as_ref().map_or("refused", Task::receiver).to_owned()).collect()
    };

    let play_agents = async {
        let task = agent.next_task().await.tag;
        agent.begin_task(&task).await;
        agent.finish_task(&task, ActionStatus::Completed, "", json!({})).await;
        for unit in ["web/0", "db/0"] {
            let agent = world.agent(&model, unit).await;
            let task = agent.next_task().await.tag;
            agent.begin_task(&task).await;
            agent.finish_task(&task, ActionStatus::Failed, "disk full", json!({})).await;
        }
    };
    let (outcome, ()) = tokio::join!(model.run(["web/0", "web/9", "db", "db/0", "cache"], "backup"), play_agents);
    let error = outcome.unwrap_err();
    assert!(error.may_have_been_applied() && error.to_string().starts_with("4 of 5 failed: task"), "{error}");
    let results = error.downcast_ref::<BulkError<TaskOutcome>>().unwrap().results();
    let kinds: Vec<_> = results.iter().map(|end| end.as_ref().err().map(|error| error.kind())).collect();
    let failed = Some(ErrorKind::Failed);
    assert_eq!(kinds, [failed, Some(ErrorKind::Refused), failed, None, Some(ErrorKind::FailedPrecondition)]);
    assert_eq!(results[3].as_ref().unwrap().receiver(), "db/1");
    assert!(results[0].as_ref().unwrap_err().may_have_been_applied());

    let machine = model.status().await.unwrap().unit("db/1").unwrap().machine.clone();
    let error = model.start_exec([&machine, "web/0", "db/7", "db/1"], "true").await.unwrap_err();
    assert_eq!(receivers(error), [&machine, "web/0", "refused", "db/1"]);
}

async fn a_nested_parameter_arrives_whole_or_is_refused(world: &World) {
    let model = world.model().await;
    // Juju fails on an object that declares no properties.
    let actions = "tag: {params: {names: {type: array}, labels: {type: object, properties: {k: {type: string}}}}}";
    let charm = TestCharm::db().file("actions.yaml", actions);
    model.deploy(Deploy::local(charm.pack().path())).await.unwrap();
    let agent = world.agent(&model, "db/0").await;
    for (key, value) in [("names", json!(["a", "b"])), ("labels", json!({"k": "v"}))] {
        let started = model.unit("db/0").unwrap().start_action(Action::new("tag").param(key, &value)).await;
        if world.major() == 4 {
            let error = started.unwrap_err();
            assert!(error.is_unsupported() && !error.may_have_been_applied(), "{error}");
            continue;
        }
        let task = started.unwrap();
        assert_eq!(agent.next_task().await.parameters.expose()[key], value);
        agent.begin_task(&tag(&task)).await;
    }
}

async fn bad_tasks_are_refused(world: &World) {
    let model = model_with_db(world, 1).await;
    let unit = model.unit("db/0").unwrap();
    for outcome in [
        unit.run("Back up").await.map(drop),
        unit.exec(" ").await.map(drop),
        model.run(["0"], "backup").await.map(drop),
        model.run(["db/0", "db/x"], "backup").await.map(drop),
        model.exec([""; 0], "true").await.map(drop),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::InvalidInput);
    }
    let error = unit.start_action("restore").await.unwrap_err();
    assert!(error.kind() == ErrorKind::Refused && error.to_string().contains("restore"), "{error}");
    assert_eq!(model.unit("db/leader").unwrap().start_action("backup").await.unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(model.task("99").await.unwrap_err().kind(), ErrorKind::Refused);
}
