use juju_api::types::Access;
use juju_api::{Consume, Deploy, ErrorKind, Grant, Offer, Remove};

use super::access::{add_user, log_in};
use super::support::{PATIENCE, TestCharm, World};

in_every_world![an_offer_is_made_shared_consumed_and_withdrawn, bad_offers_are_refused];

async fn an_offer_is_made_shared_consumed_and_withdrawn(world: &World) {
    let (admin, offering, consuming) = (world.controller().await, world.model().await, world.model().await);
    offering.deploy(Deploy::local(TestCharm::db().pack().path())).await.unwrap();
    consuming.deploy(Deploy::local(TestCharm::web().pack().path())).await.unwrap();
    let name = offering.name().await.unwrap();
    let plain = Offer::new(&name, "db:sql").name("orders");
    let (url, description) = match admin.offer(plain.clone().description("Ours.")).await {
        Err(error) if world.major() == 4 && error.is_unsupported() => (admin.offer(plain).await, "It does nothing."),
        url => (url, "Ours."),
    };
    let url = url.unwrap();
    assert_eq!(url.to_string(), format!("admin/{name}.orders"));
    let offer = admin.offer_info(format!("{name}.orders")).await.unwrap();
    assert_eq!((offer.application_description.as_str(), offer.endpoints[0].interface.as_str()), (description, "pgsql"));
    assert!(admin.offers().await.unwrap().iter().any(|listed| listed.offer_url == url.to_string()));

    let ann = add_user(&admin).await;
    let access = async || {
        let users = admin.offer_info(&url).await.unwrap().users;
        users.into_iter().find(|user| user.user == ann).unwrap().access
    };
    admin.grant(&ann, Grant::offer(&url, "read")).await.unwrap();
    admin.revoke(&ann, Grant::offer(&url, "admin")).await.unwrap();
    assert_eq!(access().await, Access::Read);
    admin.grant(&ann, Grant::offer(&url, "consume")).await.unwrap();
    let hers = log_in(world, &ann).await.unwrap();
    let as_ann = Consume::new(format!("far:{url}")).alias("far-orders").offered_by(&hers);
    assert_eq!(consuming.consume(as_ann).await.unwrap(), "far-orders");
    consuming.remove_remote_application("far-orders", Remove::new().wait(PATIENCE)).await.unwrap();
    assert!(consuming.status().await.unwrap().remote_applications.is_empty());

    assert_eq!(consuming.consume(&url).await.unwrap(), "orders");
    consuming.integrate("web", "orders").await.unwrap();
    assert_eq!(consuming.status().await.unwrap().remote_applications["orders"].offer_url, url.to_string());

    admin.remove_offer(&url, Remove::new().wait(PATIENCE)).await.unwrap();
    assert!(admin.remove_offer(&url, Remove::new()).await.unwrap_err().is_not_found());
    assert!(consuming.consume(Consume::new(&url).alias("again")).await.unwrap_err().is_not_found());
}

async fn bad_offers_are_refused(world: &World) {
    let (admin, model) = (world.controller().await, world.model().await);
    for (outcome, words) in [
        (admin.offer(Offer::new("shop", "db")).await.map(drop), "no endpoint"),
        (admin.offer(Offer::new("shop", "db:sql,")).await.map(drop), "endpoint"),
        (admin.offer(Offer::new("shop", "db:sql").name("db-2")).await.map(drop), "offer's name"),
        (admin.remove_offer("other:shop.db", Remove::new()).await, "without a controller"),
        (model.consume("db").await.map(drop), "a dot"),
        (model.consume("shop.db:sql").await.map(drop), "consumed whole"),
        (model.consume("other:shop.db").await.map(drop), "offered_by"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains(words), "{error:?}");
    }
}
