//! Storage and its pools.

use juju_api::model::storage::Pool;
use juju_api::types::{ErrorCode, StorageDetails};
use juju_api::{Deploy, ErrorKind, Model, Remove};

use super::support::{PATIENCE, TestCharm, World, eventually};

in_every_world![storage_is_added_moved_and_removed_only_as_asked, pools_are_added_replaced_and_removed];

fn ids(listed: Vec<StorageDetails>) -> Vec<String> {
    listed.iter().map(|storage| storage.storage_tag.id()).collect()
}

async fn storage_of(model: &Model, unit: &str) -> Vec<String> {
    ids(model.unit(unit).unwrap().storage().await.unwrap())
}

async fn storage_is_added_moved_and_removed_only_as_asked(world: &World) {
    let model = world.model().await;
    let charm = TestCharm::db().metadata("storage: {data: {type: filesystem, multiple: {range: 0-2}}}").pack();
    let (pool, unit) = (world.add_pool(&model).await, model.unit("db/0").unwrap());
    model.set_config([("storage-default-filesystem-source", pool)]).await.unwrap();
    model.deploy(Deploy::local(charm.path()).units(2)).await.unwrap();
    let _agents = (world.agent(&model, "db/0").await, world.agent(&model, "db/1").await);
    let wait = || Remove::new().wait(PATIENCE);

    assert_eq!(unit.add_storage("data", "10").await.unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(unit.add_storage("logs", "1").await.unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(unit.add_storage("data", "1,2").await.unwrap_err().kind(), ErrorKind::InvalidInput);
    let added = unit.add_storage("data", format!("{pool},2,1G")).await.unwrap();
    let [first, second] = &added[..] else { panic!("{added:?}") };
    assert_eq!(storage_of(&model, "db/0").await, [first.id(), second.id()]);
    assert_eq!(first.info().await.unwrap().owner_tag.id(), "db/0");

    assert_eq!(first.attach("db/1").await.unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(first.detach(Remove::new().destroy_storage()).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    first.detach(wait()).await.unwrap();
    assert_eq!(storage_of(&model, "db/0").await, [second.id()]);
    // The machine lets go of it a moment after the unit does.
    eventually("the attachment", async || first.attach("db/1").await.ok()).await;
    assert_eq!(storage_of(&model, "db/1").await, [first.id()]);

    assert_eq!(second.remove(Remove::new().force()).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    let error = second.remove(Remove::new().destroy_storage()).await.unwrap_err();
    assert!(error.code() == Some(&ErrorCode::StorageAttached) && !error.may_have_been_applied(), "{error}");
    second.remove(wait().destroy_storage().force()).await.unwrap();
    first.detach(wait()).await.unwrap();
    assert_eq!(ids(model.storage_instances().await.unwrap()), [first.id()]);
    first.remove(wait().release_storage()).await.unwrap();
    assert_eq!(model.storage_instances().await.unwrap(), []);

    assert!(first.info().await.unwrap_err().is_not_found());
    assert!(first.detach(wait()).await.unwrap_err().is_not_found());
    assert!(first.remove(wait().destroy_storage()).await.unwrap_err().is_not_found());
    assert!(model.unit("db/7").unwrap().storage().await.unwrap_err().is_not_found());
}

async fn pools_are_added_replaced_and_removed(world: &World) {
    let model = world.model().await;
    let provider = world.storage_provider();
    let pool = |key: &str| Pool::new("fast", provider).attribute(key, "hunter2");
    let keys = async || {
        let found = model.storage_pools().await.unwrap().into_iter().find(|pool| pool.name == "fast")?;
        assert_eq!(found.provider, provider);
        Some(found.attrs.expose().keys().map(ToString::to_string).collect::<Vec<_>>())
    };
    assert!(!format!("{:?}", pool("key")).contains("hunter2"));

    model.add_storage_pool(pool("old")).await.unwrap();
    assert_eq!(keys().await.unwrap(), ["old"]);
    assert!(model.add_storage_pool(pool("old")).await.unwrap_err().is_already_exists());
    assert_eq!(model.add_storage_pool(Pool::new("other", "paper")).await.unwrap_err().kind(), ErrorKind::Refused);
    if world.major() == 4 {
        assert_eq!(model.update_storage_pool(pool("new")).await.unwrap_err().kind(), ErrorKind::Unsupported);
        assert_eq!(model.remove_storage_pool("fast").await.unwrap_err().kind(), ErrorKind::Unsupported);
        return;
    }
    model.update_storage_pool(pool("new")).await.unwrap();
    assert_eq!(keys().await.unwrap(), ["new"]);
    model.remove_storage_pool("fast").await.unwrap();
    assert_eq!(keys().await, None);
    assert!(model.remove_storage_pool("fast").await.unwrap_err().is_not_found());
    assert!(model.update_storage_pool(pool("new")).await.unwrap_err().is_not_found());
}
