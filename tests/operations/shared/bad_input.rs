//! Each test closes its connection first, so whatever tried to send would fail with another kind of error.

use std::fmt::Debug;

use juju_api::{AddMachine, AddUnits, Deploy, ErrorKind, Expose, Model, Refresh, Remove, Result};
use serde_json::json;

use super::support::{TestCharm, World, file_of};

in_every_world![a_bad_option_sends_nothing, a_bad_charm_sends_nothing, a_bad_argument_sends_nothing];

async fn closed(world: &World) -> Model {
    let model = world.model().await;
    model.connection().close().await;
    assert_eq!(model.deploy("db").await.unwrap_err().kind(), ErrorKind::Closed);
    model
}

#[track_caller]
fn assert_invalid(outcome: Result<impl Debug>, words: &str) {
    let error = outcome.expect_err(words);
    assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains(words), "{words}: {error:?}");
    assert!(!error.to_string().contains("hunter2"), "{error}");
}

async fn a_bad_option_sends_nothing(world: &World) {
    let model = closed(world).await;
    let charm = TestCharm::db().metadata("resources: {theme: {filename: theme.zip}}").pack();
    let (logger, file) = (TestCharm::logger().pack(), file_of(b"x"));
    let (hub, local) = (|| Deploy::new("db"), || Deploy::local(charm.path()));
    for (deploy, words) in [
        (Deploy::new("Big_DB"), "invalid charm name"),
        (Deploy::new(""), "invalid charm name"),
        (Deploy::new("./db.charm"), "Deploy::local"),
        (hub().name("db/0"), "invalid application name"),
        (hub().channel("14/solid"), "invalid channel"),
        (hub().revision(3), "needs a `channel`"),
        (hub().base("jammy"), "invalid base"),
        (hub().constraints("mem=lots"), "invalid constraint"),
        (hub().to("lxd:"), "invalid placement"),
        (hub().to("0").to("1"), "more placements (2) than units (1)"),
        (hub().storage("data", "1G,2G"), "invalid storage directive"),
        (hub().storage("data=1G", "1G"), "invalid storage name"),
        (hub().bind("a b", "dmz"), "invalid endpoint name"),
        (hub().bind("sql", "D M Z"), "invalid space name"),
        (hub().config("password=hunter2", ""), "without `=`"),
        (hub().config("keys", json!(["hunter2"])), "a string, a number or a boolean"),
        (hub().config("ratio", f64::NAN), "has no value"),
        (hub().resource_file("theme", "no/such/file"), "no/such/file as a resource"),
        (hub().resource_image("app", "two words"), "invalid image"),
        (local().channel("edge"), "a local charm has no"),
        (local().resource_revision("theme", 1), "a local charm has no"),
        (local().resource_file("them", file.path()), "it has: theme"),
        (local().resource_image("theme", "db:14"), "a file, not an image"),
        (local().config_file("no/such/file"), "no/such/file as a config file"),
        (local().device("miner", "0,gpu"), "invalid device"),
        (local().attach_storage("data"), "invalid storage"),
        (local().attach_storage("data/0").units(2), "a single unit"),
        (local().storage("data", "ebs").to("lxd:0"), "a unit in lxd:0"),
        (Deploy::local(logger.path()).units(2), "subordinate"),
        (Deploy::local(logger.path()).constraints("mem=1G"), "subordinate"),
    ] {
        assert!(!format!("{deploy:?}").contains("hunter2"));
        assert_invalid(model.deploy(deploy).await, words);
    }
}

async fn a_bad_charm_sends_nothing(world: &World) {
    let model = closed(world).await;
    let (db, whole) = (TestCharm::db, TestCharm::db().bytes());
    for (bytes, words) in [
        (Vec::new(), "not a whole zip archive"),
        (b"name: db".to_vec(), "not a whole zip archive"),
        (whole[..whole.len() / 2].to_vec(), "not a whole zip archive"),
        (db().without("metadata.yaml").bytes(), "no metadata.yaml"),
        (db().without("dispatch").bytes(), "no `dispatch` file"),
        (db().file("metadata.yaml", "summary: x").bytes(), "name: this is missing"),
        (db().file("metadata.yaml", "name: ../db").bytes(), "invalid charm name"),
        (db().file("metadata.yaml", "name: [").bytes(), "invalid YAML"),
        (db().file("manifest.yaml", "bases: [{name: ubuntu}]").bytes(), "bases[0].channel"),
        (db().file("revision", "new").bytes(), "`revision` file"),
        (db().file("manifest.yaml", &" ".repeat((8 << 20) + 1)).bytes(), "over the limit"),
    ] {
        let file = file_of(&bytes);
        assert_invalid(model.deploy(file.path()).await, words);
        assert_invalid(model.application("db").unwrap().refresh(Refresh::local(file.path())).await, words);
    }
    let directory = tempfile::tempdir().unwrap();
    assert_invalid(model.deploy(directory.path()).await, "charmcraft pack");
    assert_invalid(model.deploy(directory.path().join("db.charm")).await, "db.charm as a charm");

    // Damage may go unseen in a file that we do not read, but must never panic.
    for place in (0..whole.len()).step_by(7) {
        let mut damaged = whole.clone();
        damaged[place] ^= 0xff;
        let kind = model.deploy(file_of(&damaged).path()).await.unwrap_err().kind();
        assert!(matches!(kind, ErrorKind::InvalidInput | ErrorKind::Closed), "{kind:?} at {place}");
    }
}

async fn a_bad_argument_sends_nothing(world: &World) {
    let model = closed(world).await;
    let db = model.application("db").unwrap();
    assert_invalid(model.application("db/0"), "invalid application name");
    assert_invalid(model.unit("db"), "invalid unit name");
    assert_invalid(model.unit("D B/leader"), "invalid application name");
    assert_invalid(model.machine("lxd:0"), "invalid machine id");
    assert_invalid(model.integrate("db:", "web").await, "db:");
    assert_invalid(model.integrate("a.db", "b.db").await, "both offers");
    assert_invalid(model.integrate_via("web", "a.db", ["0.0.0.0/0"]).await, "to everyone");
    assert_invalid(db.unexpose_endpoints([""; 0]).await, "name an endpoint");
    assert_invalid(model.add_machines(2, AddMachine::new().to("lxd:0")).await, "a single machine");
    assert_invalid(model.set_config([("", 1)]).await, "is empty");
    assert_invalid(db.reset_config(["password=hunter2"]).await, "without `=`");
    assert_invalid(db.add_units(AddUnits::new(1).to("0").to("1")).await, "more placements");
    assert_invalid(db.expose(Expose::new().to_cidr("10.0.0.0/33")).await, "invalid CIDR");
    assert_invalid(db.expose(Expose::new().endpoint("").to_everyone()).await, "invalid endpoint name");
    assert_invalid(db.expose(Expose::new()).await, "name a network");
    assert_invalid(db.expose(Expose::new().endpoint("sql")).await, "name a network");
    assert_invalid(db.expose(Expose::new().to_cidr("10.0.0.0/8").to_everyone()).await, "contradicts");
    assert_invalid(model.add_machine(AddMachine::new().to("0")).await, "say lxd:0");
    assert_invalid(model.add_machine(AddMachine::new().disk("0")).await, "invalid storage directive");
    let destroy = || Remove::new().destroy_storage();
    assert_invalid(model.machine("0").unwrap().remove(destroy()).await, "no `destroy_storage`");
    assert_invalid(model.remove_relation("db", "web", destroy()).await, "no `destroy_storage`");
}
