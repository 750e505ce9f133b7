//! Operations that need what only Juju's own servers have: a cloud's storage, and Kubernetes.

use juju_api::types::{ModelType, StorageFilter};
use juju_api::{AddUnits, Deploy, Model, Refresh, Remove};

use crate::operations::support::{PATIENCE, TestCharm, eventually, file_of, unique};
use crate::server::server;
use crate::support::admin_in;
use crate::world::World;

async fn stores(model: &Model) -> Vec<String> {
    let storage = model.connection().storage().unwrap();
    let all = storage.list_storage_details([StorageFilter::default()]).one().await.unwrap();
    all.iter().map(|store| store.storage_tag.name().to_owned()).collect()
}

#[tokio::test]
async fn storage_is_destroyed_only_when_asked() {
    let model = World.model().await;
    let directive = format!("{},2,1G", World.add_pool(&model).await);
    for (name, how) in [("kept", Remove::new()), ("lost", Remove::new().destroy_storage())] {
        let charm = TestCharm::new(name)
            .metadata(&format!("storage: {{{name}: {{type: block, multiple: {{range: 1-3}}}}}}"))
            .pack();
        let app = model.deploy(Deploy::local(charm.path()).storage(name, &directive)).await.unwrap();
        World.agent(&model, &format!("{name}/0")).await.settle().await;
        assert!(stores(&model).await.contains(&name.to_owned()));
        app.remove(how.wait(PATIENCE)).await.unwrap();
    }
    let left = eventually("fewer stores", async || Some(stores(&model).await).filter(|all| all.len() <= 2)).await;
    assert_eq!(left, ["kept", "kept"]);
}

#[tokio::test]
async fn an_option_that_juju_2_would_ignore_is_an_error_only_2_9() {
    let (model, charm) = (World.model().await, TestCharm::db().pack());
    let deploy = Deploy::local(charm.path()).base("ubuntu@22.04");
    for deploy in [deploy.clone().constraints("image-id=golden"), deploy.base("ubuntu@26.04").force()] {
        let error = model.deploy(deploy).await.unwrap_err();
        assert!(error.is_unsupported(), "{error}");
    }
    assert!(model.status().await.unwrap().applications.is_empty());
}

#[tokio::test]
async fn pods_are_deployed_and_scaled_only_2_9() {
    let model = Model::new(admin_in(&server().kubernetes_model).await).unwrap();
    assert_eq!(model.model_type().await.unwrap(), ModelType::Caas);
    let charm = TestCharm::db().metadata("containers: {db: {resource: image}}\nresources: {image: {type: oci-image}}");
    let (charm, name) = (charm.pack(), unique("pods"));
    let deploy = Deploy::local(charm.path()).name(&name).base("ubuntu@22.04");
    let db = model.deploy(deploy.resource_image("image", "registry.example.com/db:14")).await.unwrap();
    for scale in [3, 0] {
        db.scale(scale).await.unwrap();
        assert_eq!(model.status().await.unwrap().applications[&name].scale, i64::from(scale));
    }
    for scale in [2, 4] {
        db.add_units(2).await.unwrap();
        assert_eq!(model.status().await.unwrap().applications[&name].scale, scale);
    }
    let without_image = model.deploy(Deploy::local(charm.path()).name("bare")).await.unwrap_err();
    assert!(without_image.to_string().contains("needs a `resource_image`"), "{without_image}");
}

#[tokio::test]
async fn a_directive_for_the_cloud_is_not_taken_for_a_container() {
    let (model, charm) = (World.model().await, TestCharm::db().pack());
    // The one directive that the test cloud knows.
    let directive = "model-uuid:valid";
    let db = model.deploy(Deploy::local(charm.path()).to(directive)).await.unwrap();
    assert_eq!(db.add_units(AddUnits::new(1).to(directive)).await.unwrap().len(), 1);
}

#[tokio::test]
async fn units_hear_of_a_resource_that_follows_its_charm() {
    let (model, theme) = (World.model().await, file_of(b"blue"));
    let charm = TestCharm::db().metadata("resources: {theme: {type: file, filename: theme}}");
    let db = model.deploy(Deploy::local(charm.pack().path()).resource_file("theme", theme.path())).await.unwrap();
    let uniter = World.agent(&model, "db/0").await.uniter();
    let version = async || uniter.charm_modified_version([db.tag()]).one().await.unwrap();
    let (before, next, theme) = (version().await, charm.file("README", "next").pack(), file_of(b"green"));
    db.refresh(Refresh::local(next.path()).resource_file("theme", theme.path())).await.unwrap();
    // On Juju 4 the charm and the upload are two steps, and each must wake the units.
    assert!(version().await - before >= if World.major() < 4 { 1 } else { 2 });
}

#[tokio::test]
async fn a_status_can_be_narrowed_by_patterns() {
    let model = World.model().await;
    for charm in [TestCharm::db(), TestCharm::web()] {
        model.deploy(charm.pack().path()).await.unwrap();
    }
    World.agent(&model, "web/0").await;
    let status = model.status_matching(["we*"]).await.unwrap();
    assert_eq!(status.applications.keys().collect::<Vec<_>>(), ["web"]);
}
