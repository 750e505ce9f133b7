use juju_api::types::{Access, Constraints, OfferFilter, OfferUrl, SetConstraints};
use juju_api::{AddMachine, Consume, Deploy, ErrorKind, Expose, Grant, Model, Offer, Remove};

use super::access::{add_user, log_in};
use super::support::{PATIENCE, TestCharm, World, eventually};

in_every_world![
    an_offer_is_made_shared_consumed_and_withdrawn,
    an_offer_is_seen_only_by_those_it_is_shared_with,
    a_search_takes_a_part_of_the_name_in_the_callers_model,
    a_bundle_has_offers_exposure_storage_and_machines_not_4_1,
    bad_offers_are_refused,
];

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

/// A new model, which offers `db` as `orders`.
async fn offering(world: &World) -> (Model, OfferUrl) {
    let model = world.model().await;
    model.deploy(Deploy::local(TestCharm::db().pack().path())).await.unwrap();
    let offer = Offer::new(model.name().await.unwrap(), "db:sql").name("orders");
    (model, world.controller().await.offer(offer).await.unwrap())
}

async fn an_offer_is_seen_only_by_those_it_is_shared_with(world: &World) {
    let (admin, (model, url)) = (world.controller().await, offering(world).await);
    let ann = add_user(&admin).await;
    let hers = log_in(world, &ann).await.unwrap();
    let listed = async || hers.offers().await.unwrap().iter().any(|offer| offer.offer_url == url.to_string());
    let consume = async || model.consume(Consume::new(format!("far:{url}")).offered_by(&hers)).await.unwrap_err();
    assert!(!listed().await);
    assert!(hers.offer_info(&url).await.unwrap_err().is_not_found());
    let error = consume().await;
    assert!(if world.major() == 4 { error.is_unauthorized() } else { error.is_not_found() }, "{error:?}");

    admin.grant(&ann, Grant::model(model.tag().id(), "read")).await.unwrap();
    assert_eq!(listed().await, world.major() == 4);

    admin.grant(&ann, Grant::offer(&url, "read")).await.unwrap();
    assert!(listed().await);
    assert_eq!(hers.offer_info(&url).await.unwrap().offer_name, "orders");
}

async fn a_search_takes_a_part_of_the_name_in_the_callers_model(world: &World) {
    let (admin, (_model, url)) = (world.controller().await, offering(world).await);
    let facade = admin.connection().application_offers().unwrap();
    for (name, count) in
        [("", 1), ("der", 1), ("sales", 0), ("^orders$", 1), ("^der$", usize::from(world.major() == 4))]
    {
        let filter = OfferFilter::default().with_model_name(url.model()).with_offer_name(name);
        assert_eq!(facade.list_application_offers([filter]).await.unwrap().len(), count, "{name}");
    }
}

async fn a_bundle_has_offers_exposure_storage_and_machines_not_4_1(world: &World) {
    let model = world.model().await;
    let constraints = SetConstraints::default().with_constraints("cores=2 mem=1G".parse::<Constraints>().unwrap());
    model.connection().model_config().unwrap().set_model_constraints(&constraints).await.unwrap();
    model.add_machine(AddMachine::new().base("ubuntu@22.04").constraints("mem=3G")).await.unwrap();
    let charm = TestCharm::db().metadata("storage: {data: {type: filesystem}}").pack();
    let deploy = Deploy::local(charm.path()).base("ubuntu@22.04").storage("data", "rootfs,2G").to("0");
    let db = model.deploy(deploy).await.unwrap();
    db.expose(Expose::new().endpoint("sql").to_cidr("10.0.0.0/8")).await.unwrap();
    db.set_annotations([("team", "blue")]).await.unwrap();
    let offer = Offer::new(model.name().await.unwrap(), "db:sql").name("orders");
    world.controller().await.offer(offer).await.unwrap();
    let is_placed = async || model.status().await.unwrap().unit("db/0").is_some_and(|unit| unit.machine == "0");
    eventually("the unit's machine", async || is_placed().await.then_some(())).await;

    let text = model.export_bundle().await.unwrap().replace('"', "");
    let (bundle, overlay) = text.split_once("--- # overlay.yaml\n").unwrap();
    let (applications, machines) = bundle.split_once("\nmachines:\n").unwrap();
    for (part, words) in [
        (applications, "    storage:\n      data: rootfs,1,2048M"),
        (applications, "    annotations:\n      team: blue"),
        (machines, "cores=2 mem=3072"),
        (overlay, "    offers:\n      orders:\n"),
        (overlay, "        acl:\n          admin: admin"),
        (overlay, "    exposed-endpoints:\n      sql:\n        expose-to-cidrs:"),
        (overlay, "10.0.0.0/8"),
    ] {
        assert!(part.contains(words), "{words:?} is not where it belongs in:\n{text}");
    }
    assert!(!text.contains("expose: true"), "{text}");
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
