//! Listing actions, operations and SSH keys.

use juju_api::model::tasks::OperationFilter;
use juju_api::types::ActionStatus;
use juju_api::{Deploy, ErrorKind};

use super::support::{TestCharm, World};

in_every_world![actions_and_operations_are_listed, ssh_keys_are_added_and_removed_by_any_name];

async fn actions_and_operations_are_listed(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().pack());
    let db = model.deploy(Deploy::local(charm.path()).units(2)).await.unwrap();
    model.deploy(Deploy::local(charm.path()).name("empty").units(0)).await.unwrap();
    let _agents = (world.agent(&model, "db/0").await, world.agent(&model, "db/1").await);
    assert_eq!(db.actions().await.unwrap()["backup"].params["properties"]["to"]["type"], "string");
    assert!(model.application("web").unwrap().actions().await.unwrap_err().is_not_found());
    assert!(model.application("web").unwrap().info().await.unwrap_err().is_not_found());

    // More than any release puts on a page.
    const ON_ONE: usize = 52;
    for _ in 0..ON_ONE {
        model.unit("db/0").unwrap().start_action("backup").await.unwrap();
    }
    model.start_action(["db/0", "db/1"], "backup").await.unwrap();
    model.machine("0").unwrap().start_exec("true").await.unwrap();
    let all = OperationFilter::new;
    for (filter, count) in [
        (all(), ON_ONE + 2),
        (all().action("backup"), ON_ONE + 1),
        (all().on("db").status(ActionStatus::Pending), ON_ONE + 1),
        (all().on("db/1").on("0"), 2),
        (all().on("empty"), 0),
        (all().status(ActionStatus::Failed), 0),
    ] {
        assert_eq!(model.operations(filter.clone()).await.unwrap().len(), count, "{filter:?}");
    }

    let both = model.operations(all()).await.unwrap().remove(ON_ONE).operation;
    let operation = model.operation(both.id()).await.unwrap();
    let mut receivers: Vec<_> = operation.tasks().iter().map(|task| task.receiver()).collect();
    receivers.sort_unstable();
    assert_eq!(receivers, ["db/0", "db/1"]);
    assert!(model.operation("999").await.unwrap_err().is_not_found());
    if world.major() < 4 {
        operation.cancel().await.unwrap();
        assert_eq!(model.operation_info(both.id()).await.unwrap().status, ActionStatus::Cancelled);
    }
}

async fn ssh_keys_are_added_and_removed_by_any_name(world: &World) {
    let model = world.model().await;
    let key =
        |filler: &str, comment: &str| format!("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA{} {comment}", filler.repeat(42));
    let keys = [key("a", "kept"), key("b", "ann at home"), key("c", "twin"), key("d", "twin")];
    let listed = async || model.ssh_keys().await.unwrap();
    let before = listed().await.len();
    for key in &keys {
        model.add_ssh_key(format!("\u{feff}{key}\r\n")).await.unwrap();
    }
    assert!(model.add_ssh_key(key("a", "again")).await.unwrap_err().is_already_exists());
    for bad in ["-----BEGIN OPENSSH PRIVATE KEY-----\nhunter2", &keys[..2].join("\n"), ""] {
        let error = model.add_ssh_key(bad).await.unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidInput && !error.to_string().contains("hunter2"), "{error}");
    }
    assert_eq!(model.add_ssh_key("ssh-ed25519 AAAA!").await.unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(model.import_ssh_keys("ann").await.unwrap_err().kind(), ErrorKind::InvalidInput);

    assert_eq!(model.remove_ssh_key("twin").await.unwrap_err().kind(), ErrorKind::InvalidInput);
    let third = listed().await.into_iter().find(|listed| listed.key == *keys[2]).unwrap();
    for name in ["ann at home", &third.fingerprint, &keys[3]] {
        model.remove_ssh_key(name).await.unwrap();
        assert!(model.remove_ssh_key(name).await.unwrap_err().is_not_found(), "{name}");
    }
    let left = listed().await;
    assert!(left.len() == before + 1 && left.iter().any(|key| key.comment == "kept"), "{left:?}");
}
