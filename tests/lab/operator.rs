//! The operations that need agents, workers or sshd.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::time::Duration;

use juju_api::controller::migration::Migrate;
use juju_api::model::history::History;
use juju_api::model::ssh::{Command, Output, Session, Ssh};
use juju_api::types::Status;
use juju_api::{AddMachine, Controller, ErrorKind, Offer, Store};

use crate::charm::TestCharm;
use crate::lab::{self, HANG_GUARD, Host, TestModel, eventually};
use crate::probe;

#[allow(dead_code)]
#[path = "../../examples/charm_test.rs"]
mod example;

#[tokio::test]
async fn the_example_of_a_charms_test_passes() {
    let pack = |edition: &str| {
        TestCharm::new("probe")
            .file("metadata.yaml", include_str!("charms/probe/metadata.yaml"))
            .metadata("storage: {data: {type: filesystem, multiple: {range: 0-2}}}")
            .file("config.yaml", include_str!("charms/probe/config.yaml"))
            .file("actions.yaml", include_str!("charms/probe/actions.yaml"))
            .file("dispatch", include_str!("charms/probe/dispatch"))
            .file("edition", edition)
            .pack()
    };
    example::test(&lab::controller().await, pack("0").path(), pack("1").path()).await.unwrap();
}

#[tokio::test]
async fn ssh_runs_commands_copies_and_checks_the_host() {
    let model = TestModel::new("ssh").await;
    let machine = model.add_machine(AddMachine::new().base("ubuntu@22.04")).await.unwrap();
    let temporary = || Ssh::new().temporary_key().timeout(HANG_GUARD);
    assert!(model.machine("7").unwrap().ssh(temporary()).await.unwrap_err().is_not_found());
    let session = machine.ssh(temporary()).await.unwrap();
    assert!(model.ssh_keys().await.unwrap().iter().all(|key| !key.comment.contains("temporary")));
    let history = machine.status_history(History::last(50)).await.unwrap();
    assert!(history.iter().any(|entry| entry.kind == "juju-machine" && entry.status == Status::Started), "{history:?}");
    check_commands(&session).await;
    check_copies(&session).await;

    let controller = Host::at(&lab::config().target().addresses[0]).address();
    let jump = || Ssh::new().temporary_key().via_controller().timeout(Duration::from_secs(60));
    let through = machine.ssh(jump().as_root()).await.unwrap();
    assert_eq!(through.run(["id", "-u"]).await.unwrap().stdout(), "0\n");
    let through = machine.ssh(jump()).await.unwrap();
    let client = through.run(["printenv", "SSH_CLIENT"]).await.unwrap();
    assert_eq!(client.stdout().split(' ').next(), Some(&*controller));

    let key = Host::CLIENT.run("ssh-keygen -q -t rsa -b 2048 -N '' -f /tmp/own-key; cat /tmp/own-key").await;
    let own = || Ssh::new().key(key.replace('\n', "\r\n"));
    let error = machine.ssh(own()).await.unwrap_err();
    assert!(error.is_unauthorized(), "{error}");
    model.add_ssh_key(Host::CLIENT.run("cat /tmp/own-key.pub").await).await.unwrap();
    eventually("the key to arrive", async || machine.ssh(own()).await.ok()).await;
    // Before Juju 4, a new model inherits the CLI's own key.
    if model.connection().server_version().unwrap().major < 4 {
        machine.ssh(Ssh::new()).await.unwrap();
    }

    let host = model.host("0").await;
    let new_key = "rm /etc/ssh/ssh_host_ed25519_key*; ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key";
    host.run(new_key).await;
    let error = machine.ssh(own()).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Certificate, "{error}");
}

async fn check_commands(session: &Session) {
    let words = ["a b", "it's", "$HOME", "`id`;*", "", "line\nbreak", "-n", "é\\"];
    let echoed = session.run(Command::from(["printf", "%s|"]).args(words)).await.unwrap();
    assert_eq!(echoed.stdout(), words.join("|") + "|");

    // More than the channel's window, in both directions at once.
    let input: Vec<u8> = (0..5_000_000u32).map(|index| (index % 251) as u8).collect();
    assert!(session.run(Command::new("cat").input(input.clone())).await.unwrap().stdout_bytes() == input);
    session.run(Command::new("true").input(input)).await.unwrap();

    let failing = Command::shell("echo \"$1\" >&2; exit 3").arg("hunter2");
    let error = session.run(failing.clone()).await.unwrap_err();
    assert!(error.kind() == ErrorKind::Failed && !format!("{error:?} {failing:?}").contains("hunter2"), "{error}");
    assert_eq!(error.downcast_ref::<Output>().unwrap().stderr(), "hunter2\n");
    assert_eq!(session.run(failing.allow_failure()).await.unwrap().exit_code(), 3);

    // sshd allows ten at a time, so each must be closed.
    for _ in 0..12 {
        let endless = Command::shell("while echo; do sleep 0.1; done").timeout(Duration::from_millis(200));
        assert_eq!(session.run(endless).await.unwrap_err().kind(), ErrorKind::Timeout);
    }
    let mut output = Vec::new();
    assert_eq!(session.stream(["tr", "a", "b"], &b"aha"[..], &mut output, tokio::io::sink()).await.unwrap(), 0);
    assert_eq!(output, b"bhb");
}

async fn check_copies(session: &Session) {
    let scratch = tempfile::tempdir().unwrap();
    let path = |name: &str| scratch.path().join(name);
    fs::create_dir_all(path("out/deep")).unwrap();
    fs::write(path("out/deep/it's -a $file"), "content").unwrap();
    fs::set_permissions(path("out/deep/it's -a $file"), fs::Permissions::from_mode(0o750)).unwrap();
    symlink("deep", path("out/link")).unwrap();

    session.upload(path("out"), "-tree").await.unwrap();
    session.download("~/-tree", path("back")).await.unwrap();
    assert_eq!(fs::read_to_string(path("back/link/it's -a $file")).unwrap(), "content");
    assert_eq!(fs::metadata(path("back/deep/it's -a $file")).unwrap().permissions().mode() & 0o777, 0o750);
    assert!(path("back/link").is_symlink());
    session.upload(path("out/deep/it's -a $file"), "one $file").await.unwrap();
    session.download("one $file", path("one")).await.unwrap();

    assert!(session.download("absent", path("one")).await.unwrap_err().is_not_found());
    assert_eq!(session.download("/etc/shadow", path("one")).await.unwrap_err().kind(), ErrorKind::Failed);
    assert_eq!(fs::read_to_string(path("one")).unwrap(), "content");
    for remote in ["/etc/forbidden", "-tree"] {
        assert_eq!(session.upload(path("one"), remote).await.unwrap_err().kind(), ErrorKind::Failed);
    }
    assert_eq!(session.upload(path("absent"), "x").await.unwrap_err().kind(), ErrorKind::InvalidInput);

    // A link that is already in the destination is not followed out of it.
    for directory in ["trap", "outside"] {
        fs::create_dir(path(directory)).unwrap();
    }
    symlink(path("outside"), path("trap/deep")).unwrap();
    assert_eq!(session.download("-tree", path("trap")).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(fs::read_dir(path("outside")).unwrap().count(), 0);
}

#[tokio::test]
async fn a_relation_to_an_offer_is_suspended_and_resumed() {
    let (offering, consuming) = (TestModel::new("offering").await, TestModel::new("consuming").await);
    probe::deploy(&offering, "db", |it| it.units(0)).await;
    probe::deploy(&consuming, "web", |it| it.units(0)).await;
    let url = lab::controller().await.offer(Offer::new(&offering.name, "db:db")).await.unwrap();
    consuming.integrate("web:backend", consuming.consume(&url).await.unwrap()).await.unwrap();

    let controller = lab::controller().await;
    let connection = async || controller.offer_info(&url).await.unwrap().connections.pop();
    let id = eventually("the connection", connection).await.relation_id;
    let is_suspended =
        async || matches!(connection().await.unwrap().status.status, Status::Suspending | Status::Suspended);
    offering.suspend_relation(id, "unpaid").await.unwrap();
    assert!(is_suspended().await);
    offering.resume_relation(id).await.unwrap();
    assert!(!is_suspended().await);
    assert!(offering.resume_relation(99).await.unwrap_err().is_not_found());
}

#[tokio::test]
async fn a_backup_is_downloaded_and_verified_not_4_1() {
    // MongoDB's tools are not in the lab. The archive, its checksum and its download are Juju's.
    let dump =
        r#"while [ "$1" != --out ]; do shift; done; mkdir -p "/tmp/snap-private-tmp/snap.juju-db$2/"{juju,admin}"#;
    let install = format!("printf '#!/bin/bash\\n%s\\n' '{dump}' | install /dev/stdin /snap/bin/juju-db.mongodump");
    Host::at(&lab::config().target().addresses[0]).run(&install).await;
    let (controller, scratch) = (lab::controller().await, tempfile::tempdir().unwrap());
    let path = scratch.path().join("backup.tar.gz");

    let wrong = controller.create_backup("").await.unwrap().with_checksum("AAAA");
    assert_eq!(controller.download_backup(&wrong, &path).await.unwrap_err().kind(), ErrorKind::BadReply);
    assert!(!path.exists());
    let backup = controller.create_backup("nightly").await.unwrap();
    assert_eq!(controller.download_backup(&backup, path.join("x")).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(controller.download_backup(&backup, &path).await.unwrap(), backup.size as u64);
    assert_eq!(controller.download_backup(&backup, &path).await.unwrap_err().kind(), ErrorKind::Refused);
}

/// Juju 4.1 aborts the import here, since the two controllers' default credentials differ.
#[tokio::test]
async fn a_migration_is_waited_for_not_4_1() {
    let model = TestModel::new("migrant").await;
    Host::CLIENT.run("bootstrap arrival --no-switch >&2").await;
    let config = Store::at(lab::directory().join("cloud/juju-data")).controller("arrival").unwrap();
    let (source, target) = (lab::controller().await, Controller::connect(config.clone()).await.unwrap());
    // A new controller fails the checks until its machine is reported as running.
    let migrate = async || match source.migrate(&model.name, Migrate::to(&target).wait(HANG_GUARD)).await {
        Err(error) if error.to_string().contains("prechecks failed") && !error.may_have_been_applied() => None,
        outcome => Some(outcome),
    };
    eventually("the checks to pass", migrate).await.unwrap();
    assert_eq!(target.open_model(&model.name).await.unwrap().tag(), model.tag());
    assert!(source.models().await.unwrap().iter().all(|left| left.name != *model.name));
    Host::at(&config.target().addresses[0]).power_off();
}
