//! Actions, commands and logs, with real agents and a real shell.

use std::time::Duration;

use juju_api::types::ActionStatus;
use juju_api::{Action, DebugLog, ErrorKind, Exec, TaskOutcome};
use tokio::time::timeout;

use crate::lab::{HANG_GUARD, TestModel, eventually};
use crate::probe;

async fn model_with_a_unit(stem: &str) -> TestModel {
    let model = TestModel::new(stem).await;
    probe::deploy(&model, "db", |it| it).await;
    probe::active(&model, &["db"]).await;
    model
}

#[tokio::test]
async fn output_and_exit_codes_are_the_commands_own() {
    let model = model_with_a_unit("output").await;
    let (unit, machine) = (model.unit("db/leader").unwrap(), model.machine("0").unwrap());
    assert_eq!(unit.exec("whoami").await.unwrap().stdout(), "root\n");
    assert_eq!(machine.exec("whoami").await.unwrap().stdout(), "ubuntu\n");

    let binary = Exec::new(r"printf '\377\000'; printf '\376' >&2; exit 3").allow_failure();
    for outcome in model.exec(["db/0", "0"], binary).await.unwrap() {
        assert_eq!((outcome.stdout_bytes(), outcome.stderr_bytes()), (&[255, 0][..], &[254][..]), "{outcome}");
        assert_eq!((outcome.exit_code(), outcome.results().len()), (Some(3), 0), "{outcome}");
    }

    let script = "action-log halfway; action-set size=42; action-fail 'disk full'";
    let error = unit.run(Action::new("shell").param("script", script)).await.unwrap_err();
    let outcome = error.downcast_ref::<TaskOutcome>().unwrap();
    assert_eq!((outcome.message(), &outcome.results()["size"]), ("disk full", &"42".into()));
    assert_eq!(outcome.log()[0].message, "halfway");
}

#[tokio::test]
async fn a_command_that_did_not_finish_never_looks_successful() {
    let model = model_with_a_unit("killed").await;
    let timed_out = Exec::new("sleep 20").timeout(Duration::from_secs(1));
    for (target, command) in [("db/0", Exec::new("kill -KILL $$")), ("db/0", timed_out.clone()), ("0", timed_out)] {
        match model.exec([target], command.allow_failure()).await.map(|mut outcomes| outcomes.remove(0)) {
            Ok(outcome) => {
                assert!(!outcome.is_success() && outcome.exit_code() != Some(0), "{outcome:?}");
                assert_eq!(outcome.to_string().contains("may still run"), target == "0", "{outcome}");
            }
            Err(error) => assert!(error.to_string().contains("may still"), "{target}: {error}"),
        }
    }
}

#[tokio::test]
async fn a_queued_command_that_timed_out_is_cancelled_or_reported() {
    let model = model_with_a_unit("queued").await;
    let (unit, host) = (model.unit("db/0").unwrap(), model.host("0").await);
    let blocker = unit.start_exec("until [ -e /tmp/release ]; do sleep 0.2; done").await.unwrap();
    eventually("the first command", async || (blocker.status().await.ok()? == ActionStatus::Running).then_some(()))
        .await;

    let error = unit.exec(Exec::new("touch /tmp/late").timeout(Duration::from_secs(1))).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Timeout, "{error}");
    host.run("touch /tmp/release").await;
    blocker.wait().await.unwrap();
    unit.exec("true").await.unwrap();
    let has_run = host.run("ls /tmp").await.contains("late");
    let message = error.to_string();
    println!("{message}");
    assert!(message.contains("may still run") || (message.contains("was cancelled") && !has_run), "{message}");
}

#[tokio::test]
async fn no_lines_means_only_new_records() {
    let model = model_with_a_unit("log").await;
    let unit = model.unit("db/0").unwrap();
    let options = || DebugLog::new().include_module("unit.db/0.juju-log").level("ERROR");
    let next = async |log: &mut juju_api::LogStream| {
        timeout(HANG_GUARD, log.try_next()).await.unwrap().unwrap().unwrap().message.to_string()
    };

    let mut from_empty = model.debug_log(options().lines(0)).await.unwrap();
    unit.exec("juju-log -l ERROR old").await.unwrap();
    assert_eq!(next(&mut from_empty).await, "old");

    let mut log = model.debug_log(options().lines(0)).await.unwrap();
    unit.exec("juju-log -l ERROR new").await.unwrap();
    assert_eq!(next(&mut log).await, "new");
}
