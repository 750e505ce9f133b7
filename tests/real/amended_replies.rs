//! Facade methods whose replies would mislead if they were decoded as they came.

use juju_api::tags::SpaceTag;
use juju_api::types::{BundleChangesParams, CreateSpaceParams, Entity, ModifyUserSshKeys, RemoveSpaceParam};

use crate::operations::support::TestCharm;
use crate::world::World;

const KEYS: [&str; 2] = [
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB one",
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgIC two",
];

#[tokio::test]
async fn each_key_has_a_result() {
    let manager = World.model().await.connection().key_manager().unwrap();
    let keys = |keys: &[&str]| ModifyUserSshKeys::default().with_user("admin").with_ssh_keys(keys.iter().copied());
    manager.add_keys(&keys(&KEYS[..1])).one().await.unwrap();
    manager.add_keys(&keys(&KEYS[1..])).one().await.unwrap();
    assert!(manager.add_keys(&keys(&["no key"])).one().await.is_err());
    assert_eq!(manager.delete_keys(&keys(&["one"])).all().await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_space_that_is_in_use_is_not_reported_as_removed() {
    let model = World.model().await;
    let (spaces, tag) = (model.connection().spaces().unwrap(), SpaceTag::new("dmz").unwrap());
    spaces.create_spaces([CreateSpaceParams::default().with_space_tag(tag.clone())]).one().await.unwrap();
    let charm = TestCharm::db().pack();
    model.deploy(juju_api::Deploy::local(charm.path()).units(0).bind("sql", "dmz")).await.unwrap();

    let remove = RemoveSpaceParam::default().with_space(Entity::from(tag));
    let error = spaces.remove_space([remove.clone()]).one().await.unwrap_err();
    assert!(error.to_string().contains("application-db"), "{error}");
    assert_eq!(spaces.remove_space([remove.with_dry_run(true)]).one().await.unwrap().bindings.len(), 1);
    assert!(spaces.list_spaces().all().await.unwrap().iter().any(|space| space.name == "dmz"));
}

#[tokio::test]
async fn a_valid_bundle_has_changes_and_an_invalid_one_has_errors() {
    let facade = World.model().await.connection().bundle().unwrap();
    let plan = async |yaml: &str| facade.get_changes_map_args(&BundleChangesParams::default().with_yaml(yaml)).await;
    assert_eq!(plan("applications: {db: {charm: postgresql, num_units: 1}}").await.unwrap().len(), 3);
    let error = plan("applications: {db: {charm: postgresql}}\nrelations: [[db, web]]").await.unwrap_err();
    assert!(error.to_string().contains("web"), "{error}");
}
