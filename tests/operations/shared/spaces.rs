//! Spaces, subnets and bindings.

use juju_api::model::spaces::{Bind, MoveSubnets};
use juju_api::{Deploy, ErrorKind, Remove};

use super::support::{TestCharm, World};

in_every_world![subnets_move_between_spaces, endpoints_are_bound_and_hold_their_space];

async fn subnets_move_between_spaces(world: &World) {
    let model = world.model().await;
    model.reload_spaces().await.unwrap();
    let cidr = model.subnets().await.unwrap().remove(0).cidr;
    let home = async || model.subnets().await.unwrap().remove(0).space_tag.id().to_owned();

    assert!(model.add_space("inner", ["198.51.100.0/24"]).await.unwrap_err().is_not_found());
    assert_eq!(model.add_space("In ner", [&cidr]).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    model.add_space("inner", [&cidr]).await.unwrap();
    model.add_space("outer", [""; 0]).await.unwrap();
    assert!(model.add_space("outer", [""; 0]).await.unwrap_err().is_already_exists());
    assert_eq!(model.space_info("inner").await.unwrap().space.subnets[0].cidr, cidr);

    assert!(model.move_subnets(MoveSubnets::new([&cidr], "nowhere")).await.unwrap_err().is_not_found());
    model.move_subnets(MoveSubnets::new([&cidr], "outer")).await.unwrap();
    assert_eq!(home().await, "outer");
    assert!(model.rename_space("outer", "inner").await.unwrap_err().is_already_exists());
    model.rename_space("outer", "dmz").await.unwrap();
    assert_eq!(home().await, "dmz");

    model.remove_space("dmz", Remove::new()).await.unwrap();
    assert_eq!(home().await, "alpha");
    let names: Vec<_> = model.spaces().await.unwrap().into_iter().map(|space| space.name).collect();
    assert_eq!(names, ["alpha", "inner"]);
    assert!(model.remove_space("dmz", Remove::new()).await.unwrap_err().is_not_found());
    assert!(model.space_info("dmz").await.unwrap_err().is_not_found());
}

async fn endpoints_are_bound_and_hold_their_space(world: &World) {
    let model = world.model().await;
    let charm = TestCharm::db().metadata("requires: {logs: {interface: syslog}}").pack();
    let db = model.deploy(Deploy::local(charm.path()).units(0)).await.unwrap();
    for name in ["inner", "outer"] {
        model.add_space(name, [""; 0]).await.unwrap();
    }
    let bindings = async || {
        let bindings = db.info().await.unwrap().endpoint_bindings;
        ["", "sql", "logs"].map(|endpoint| bindings[endpoint].to_string())
    };

    assert_eq!(db.bind(Bind::new().endpoint("sq", "inner")).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    assert!(db.bind(Bind::new().endpoint("sql", "nowhere")).await.unwrap_err().is_not_found());
    db.bind(Bind::new().endpoint("sql", "inner")).await.unwrap();
    assert_eq!(bindings().await, ["alpha", "inner", "alpha"]);
    db.bind(Bind::new().default_space("outer")).await.unwrap();
    assert_eq!(bindings().await, ["outer", "inner", "outer"]);
    assert_eq!(model.space_info("inner").await.unwrap().applications, ["db"]);

    let error = model.remove_space("inner", Remove::new()).await.unwrap_err();
    assert!(error.kind() == ErrorKind::Refused && error.to_string().contains("application-db"), "{error}");
    model.remove_space("inner", Remove::new().force()).await.unwrap();
    assert!(model.space_info("inner").await.unwrap_err().is_not_found());
}
