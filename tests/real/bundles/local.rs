//! What the fake controller cannot show of bundles with local charms.

use juju_api::Model;
use juju_api::bundle::PlanOptions;
use juju_api::tags::SpaceTag;
use juju_api::types::CreateSpaceParams;

use super::TestCharm;
use crate::plans::{Project, converge};
use crate::server::server;
use crate::support::admin_in;
use crate::world::World;

#[tokio::test]
async fn bindings_follow_the_bundle() {
    let (model, project) = (World.model().await, Project::new());
    let space = CreateSpaceParams::default().with_space_tag(SpaceTag::new("beta").unwrap());
    model.connection().spaces().unwrap().create_spaces([space]).one().await.unwrap();
    for (bindings, sql, default) in [("{sql: beta}", "beta", "alpha"), ("{'': beta, sql: alpha}", "alpha", "beta")] {
        let exposed = "exposed-endpoints: {sql: {expose-to-spaces: [beta]}}";
        converge(
            &model,
            project.bundle(&format!("applications: {{db: {{charm: ./db, bindings: {bindings}, {exposed}}}}}")),
        )
        .await;
        let bound = model.status().await.unwrap().applications["db"].endpoint_bindings.clone();
        assert_eq!((bound["sql"].as_str(), bound[""].as_str()), (sql, default));
    }
}

#[tokio::test]
async fn a_kubernetes_bundle_converges_own_server_only_2_9() {
    let model = Model::new(admin_in(&server().kubernetes_model).await).unwrap();
    let sidecar = "containers: {app: {resource: image}}\nresources: {image: {type: oci-image}}";
    let (db, web) = (TestCharm::db().metadata(sidecar).pack(), TestCharm::web().metadata(sidecar).pack());
    for scale in [2, 3, 1] {
        let rest = format!("scale: {scale}, trust: true, resources: {{image: 'example.com/app:1'}}");
        let [db, web] = [&db, &web].map(|charm| format!("{{charm: {}, {rest}}}", charm.path().display()));
        let bundle = format!("bundle: kubernetes\napplications: {{db: {db}, web: {web}}}\nrelations: [[web, db]]");
        converge(&model, PlanOptions::new(&bundle.parse().unwrap()).prune()).await;
        assert_eq!(model.status().await.unwrap().applications["web"].scale, scale);
    }
}
