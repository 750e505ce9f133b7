//! An operation changes only what was asked.

use juju_api::{AddUnits, Deploy, ErrorKind, Offer, Refresh, Remove};
use serde_json::json;

use super::support::{PATIENCE, TestCharm, World, eventually};

in_every_world![
    the_controllers_model_is_never_destroyed,
    concurrent_scaling_reaches_the_number,
    an_offer_is_not_taken_over,
    a_refresh_sets_an_empty_option,
    a_float_option_survives_a_deployment_and_a_refresh,
    a_unit_is_not_added_for_a_missing_machine,
    an_option_that_a_removal_cannot_honour_is_refused,
];

async fn the_controllers_model_is_never_destroyed(world: &World) {
    let controller = world.controller().await;
    let uuid = controller.model_info("controller").await.unwrap().uuid;
    for name in ["controller", "admin/controller", &uuid, &uuid[..8]] {
        for options in [Remove::new(), Remove::new().force().destroy_storage()] {
            let error = controller.destroy_model(name, options).await.unwrap_err();
            assert!(error.kind() == ErrorKind::InvalidInput && !error.may_have_been_applied(), "{name}: {error:?}");
        }
    }
    assert!(controller.model_info("controller").await.unwrap().life.is_alive());
}

async fn concurrent_scaling_reaches_the_number(world: &World) {
    let db = world.model().await.deploy(TestCharm::db().pack().path()).await.unwrap();
    for wanted in [3, 2] {
        tokio::try_join!(db.scale(wanted), db.scale(wanted), db.scale(wanted)).unwrap();
        let count = async || Some(db.units().await.unwrap().len()).filter(|count| *count <= wanted as usize);
        assert_eq!(eventually("the surplus to go", count).await, wanted as usize);
    }
    assert_eq!(db.units().await.unwrap()[0].name(), "db/0");
}

async fn an_offer_is_not_taken_over(world: &World) {
    let (controller, model) = (world.controller().await, world.model().await);
    let charm = TestCharm::new("db").metadata("provides: {sql: {interface: pgsql}, admin: {interface: pgsql}}").pack();
    for name in ["db", "other"] {
        model.deploy(Deploy::local(charm.path()).name(name).units(0)).await.unwrap();
    }
    let offer = async |endpoints| controller.offer(Offer::new(model.tag().id(), endpoints).name("orders")).await;
    let url = offer("db:sql").await.unwrap();
    assert_eq!(offer("db:sql").await.unwrap(), url);
    for endpoints in ["other:sql", "db:admin", "db:sql,admin"] {
        assert!(offer(endpoints).await.unwrap_err().is_already_exists(), "{endpoints}");
    }
    let kept = controller.offer_info(&url).await.unwrap();
    assert_eq!((&*kept.application_name, kept.endpoints.len(), &*kept.endpoints[0].name), ("db", 1, "sql"));
}

async fn a_refresh_sets_an_empty_option(world: &World) {
    let db = world.model().await.deploy(TestCharm::db().pack().path()).await.unwrap();
    let next = TestCharm::db().file("README", "next").pack();
    db.refresh(Refresh::local(next.path()).config("greeting", "")).await.unwrap();
    let greeting = &db.config().await.unwrap()["greeting"];
    assert_eq!((&greeting.value, greeting.source.as_str()), (&json!(""), "user"));
}

async fn a_float_option_survives_a_deployment_and_a_refresh(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().pack());
    let db = model.deploy(Deploy::local(charm.path()).config("ratio", 0.25).config("port", 81)).await.unwrap();
    let values = async || {
        let config = db.config().await.unwrap();
        json!([config["ratio"].value, config["port"].value])
    };
    assert_eq!(values().await, json!([0.25, 81]));
    db.refresh(Refresh::local(TestCharm::db().file("README", "2").pack().path())).await.unwrap();
    assert_eq!(values().await, json!([0.25, 81]));
    db.refresh(Refresh::local(TestCharm::db().file("README", "3").pack().path()).config("ratio", 1.5)).await.unwrap();
    assert_eq!(values().await, json!([1.5, 81]));
}

async fn a_unit_is_not_added_for_a_missing_machine(world: &World) {
    let db = world.model().await.deploy(TestCharm::db().pack().path()).await.unwrap();
    for placement in ["99", "lxd:99"] {
        assert!(db.add_units(AddUnits::new(1).to(placement)).await.unwrap_err().is_not_found());
    }
    assert_eq!(db.units().await.unwrap().len(), 1);
}

async fn an_option_that_a_removal_cannot_honour_is_refused(world: &World) {
    let (controller, model) = (world.controller().await, world.model().await);
    let (secret, destroy) = (model.secret("login").unwrap(), || Remove::new().destroy_storage());
    for (outcome, option) in [
        (controller.remove_credential("aws", "main", Remove::new().wait(PATIENCE)).await, "`wait`"),
        (controller.remove_credential("aws", "main", destroy()).await, "`destroy_storage`"),
        (controller.remove_offer("shop.db", destroy()).await, "`destroy_storage`"),
        (model.remove_remote_application("db", destroy()).await, "`destroy_storage`"),
        (secret.remove(Remove::new().force()).await, "`force`"),
        (secret.remove_revision(1, destroy()).await, "`destroy_storage`"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains(option), "{error:?}");
    }
}
