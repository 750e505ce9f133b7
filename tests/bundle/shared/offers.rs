//! Offers, their access, and their use from another model.

use juju_api::AddUser;
use juju_api::bundle::PlanOptions;
use juju_api::types::Access;

use super::{Project, converge, lines};
use crate::operations::support::{TestCharm, World, unique};

in_every_world![offers_are_made_shared_consumed_and_pruned];

async fn offers_are_made_shared_consumed_and_pruned(world: &World) {
    let (controller, offering, consuming) = (world.controller().await, world.model().await, world.model().await);
    let (project, ann) = (Project::new(), unique("ann"));
    TestCharm::new("db").metadata("provides: {sql: pgsql, stats: metrics}").write_to(&project.path("db"));
    controller.add_user(AddUser::new(&ann, "open sesame")).await.unwrap();
    let db = |offers: &str| project.bundle(&format!("applications: {{db: {{charm: ./db, offers: {{{offers}}}}}}}"));
    let orders = |access| {
        db(&format!(
            "orders: {{endpoints: [sql], acl: {{admin: admin, {ann}: {access}}}}}, spare: {{endpoints: [sql]}}"
        ))
    };
    let url = format!("admin/{}.orders", offering.name().await.unwrap());
    let web = |more: &str| project.bundle(&format!("applications: {{web: {{charm: ./web.charm}}}}\n{more}"));
    let consumer = web(&format!("saas: {{far: {{url: {url}}}}}\nrelations: [[web, far]]"));
    assert!(consuming.plan(&consumer).await.unwrap_err().to_string().contains("line 2"));

    converge(&offering, orders("read")).await;
    converge(&offering, orders("consume")).await;
    let users = controller.offer_info(&url).await.unwrap().users;
    assert!(users.iter().any(|user| user.user == ann && user.access == Access::Consume));
    converge(&consuming, &consumer).await;
    assert_eq!(consuming.status().await.unwrap().relations.len(), 1);

    let wider = db("orders: {endpoints: [sql]}, spare: {endpoints: [sql, stats]}");
    if world.major() < 4 {
        converge(&offering, &wider).await;
    } else {
        assert!(offering.plan(&wider).await.unwrap_err().to_string().contains("remove it first"));
    }
    let pruning = PlanOptions::new(&db("orders: {endpoints: [sql]}")).prune();
    assert_eq!(lines(offering.plan(pruning.clone()).await.unwrap().steps()), ["- offer spare"]);
    converge(&offering, pruning).await;
    assert_eq!(lines(consuming.plan(web("")).await.unwrap().kept()), ["- saas far", "- relation far:sql web:backend"]);
}
