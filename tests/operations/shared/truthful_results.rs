//! `Ok` means that it happened, and an error says what did.

use std::time::Duration;

use juju_api::types::Status;
use juju_api::{AddModel, AddUser, Deploy, ErrorKind, Grant, Model, Remove, Store, Wait, WaitProgress};

use super::support::{PATIENCE, TestCharm, World, eventually, unique};

in_every_world![
    a_blocked_application_is_not_active,
    a_wait_ends_while_a_charm_keeps_setting_its_status,
    a_wait_for_nothing_is_refused,
    a_misspelt_model_setting_is_refused,
    repeating_a_change_fails_as_already_exists,
    a_missing_application_is_not_found,
    a_status_has_the_storage,
    a_model_that_was_made_again_is_opened_by_its_cached_name,
];

async fn a_blocked_application_is_not_active(world: &World) {
    let model = world.model().await;
    let db = model.deploy(TestCharm::db().pack().path()).await.unwrap();
    let agent = world.agent(&model, "db/0").await;
    agent.settle().await;
    agent.lead().await;
    agent.set_application_status(Status::Blocked, "needs a licence").await;

    let wait = || Wait::active([&db]).quiet_for(Duration::ZERO).timeout(PATIENCE);
    let error = model.wait(wait().fail_on_blocked()).await.unwrap_err();
    assert_eq!(error.downcast_ref::<WaitProgress>().unwrap().unready[0].message, "needs a licence");
    assert_eq!(model.wait(wait().timeout(Duration::from_secs(3))).await.unwrap_err().kind(), ErrorKind::Timeout);
    agent.set_application_status(Status::Active, "").await;
    model.wait(wait()).await.unwrap();
}

async fn a_wait_ends_while_a_charm_keeps_setting_its_status(world: &World) {
    let model = world.model().await;
    model.deploy(TestCharm::db().pack().path()).await.unwrap();
    let agent = world.agent(&model, "db/0").await;
    agent.settle().await;
    let charm = async {
        for round in 0.. {
            agent.set_workload(Status::Active, &format!("{} rows", round / 2)).await;
            tokio::time::sleep(Duration::from_millis(300)).await;
        }
    };
    tokio::select! {
        outcome = model.wait(Wait::active(["db"]).quiet_for(Duration::from_secs(2)).timeout(PATIENCE)) => {
            outcome.unwrap();
        }
        () = charm => unreachable!(),
    }
}

async fn a_wait_for_nothing_is_refused(world: &World) {
    let model = world.model().await;
    for wait in [Wait::gone([""; 0]), Wait::gone(["db/leader"]), Wait::active([""; 0]), Wait::goals([])] {
        assert_eq!(model.wait(wait).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    }
}

async fn a_misspelt_model_setting_is_refused(world: &World) {
    let (controller, model, key) = (world.controller().await, world.model().await, "loging-config");
    for outcome in [
        model.set_config([(key, "<root>=DEBUG"), ("update-status-hook-interval", "7m")]).await,
        model.reset_config([key]).await,
        controller.add_model(AddModel::new(unique("typo")).config(key, "<root>=DEBUG")).await.map(drop),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains("\"logging-config\""), "{error}");
    }
    let config = model.config().await.unwrap();
    assert!(!config.contains_key(key) && config["update-status-hook-interval"].value != "7m");
}

async fn repeating_a_change_fails_as_already_exists(world: &World) {
    let (controller, model, ann) = (world.controller().await, world.model().await, unique("ann"));
    controller.add_user(AddUser::new(&ann, "password")).await.unwrap();
    assert!(controller.add_user(AddUser::new(&ann, "password")).await.unwrap_err().is_already_exists());
    let cloud = controller.model_info(model.tag().id()).await.unwrap().cloud_tag;
    for grant in
        [Grant::model(model.tag().id(), "read"), Grant::cloud(cloud.id(), "add-model"), Grant::controller("superuser")]
    {
        controller.grant(&ann, grant.clone()).await.unwrap();
        let error = controller.grant(&ann, grant.clone()).await.expect_err(&format!("{grant:?}"));
        assert!(error.is_already_exists(), "{grant:?}: {error:?}");
    }
    controller.remove_user(&ann).await.unwrap();
}

async fn a_missing_application_is_not_found(world: &World) {
    let missing = world.model().await.application("db").unwrap();
    for error in [
        missing.resources().await.unwrap_err(),
        missing.config().await.unwrap_err(),
        missing.constraints().await.unwrap_err(),
        missing.units().await.unwrap_err(),
        missing.add_units(1).await.unwrap_err(),
        missing.unexpose().await.unwrap_err(),
    ] {
        assert!(error.is_not_found(), "{error:?}");
    }
}

async fn a_status_has_the_storage(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().metadata("storage: {data: {type: block}}").pack());
    let pool = world.add_pool(&model).await;
    model.deploy(Deploy::local(charm.path()).storage("data", format!("{pool},1G"))).await.unwrap();
    world.agent(&model, "db/0").await;
    let storage = eventually("storage", async || model.status().await.unwrap().storage.pop()).await;
    assert_eq!(storage.storage_tag.id(), "data/0");
    assert_eq!(model.wait(Wait::until("at once", |_| true)).await.unwrap().storage.len(), 1);
}

async fn a_model_that_was_made_again_is_opened_by_its_cached_name(world: &World) {
    let (controller, name) = (world.controller().await, unique("again"));
    let old = controller.add_model(&name).await.unwrap().tag().clone();
    controller.destroy_model(&name, Remove::new().wait(PATIENCE)).await.unwrap();
    let new = controller.add_model(&name).await.unwrap();

    let (store, target) = (tempfile::tempdir().unwrap(), world.config().target().clone());
    let write = |file: &str, entry: serde_json::Value| {
        let document = serde_json::json!({"controllers": {"c": entry}});
        std::fs::write(store.path().join(file), document.to_string()).unwrap();
    };
    write(
        "controllers.yaml",
        serde_json::json!({"api-endpoints": target.addresses, "ca-cert": target.ca_cert.as_deref()}),
    );
    write("accounts.yaml", serde_json::json!({"user": "admin", "password": world.admin_password()}));
    write("models.yaml", serde_json::json!({"models": {format!("admin/{name}"): {"uuid": old.id()}}}));
    let config = world.dialling(Store::at(store.path()).model(format!("c:{name}")).unwrap());
    assert_eq!(config.chosen_model(), Some(old.id()));
    assert_eq!(Model::connect(config).await.unwrap().tag(), new.tag());
}
