//! Bundles from Charmhub, and drift in channels.

use juju_api::bundle::{Bundle, FetchBundle, PlanOptions, Step};

use super::TestCharm;
use super::facts::facts;
use super::site::Site;
use super::stand_ins::{self, flatten};
use crate::plans::converge;
use crate::server::{Release, server};
use crate::support::unique;

const SHOP: &str = "
series: jammy
applications:
  db: {charm: db, channel: 14/stable, num_units: 1, trust: true}
  web: {charm: web, num_units: 1}
relations: [[web, db]]
";

async fn site() -> Site {
    let flat = flatten(&SHOP.parse().unwrap());
    let mut published = stand_ins::charms(&flat);
    let nosy = "applications: {db: {charm: db, options: {a: 'include-file:///etc/hostname'}}, web: {charm: ./web}}";
    for (name, yaml) in [("shop", SHOP), ("nosy", nosy)] {
        published.insert(name.to_owned(), TestCharm::new(name).file("bundle.yaml", yaml).file("README.md", "A test."));
    }
    Site::new(&flat, published, &server().address).await
}

#[tokio::test]
async fn a_bundle_from_charmhub_gives_the_model_that_the_cli_gives() {
    let (site, name) = (site().await, unique("cli"));
    let (theirs, ours) = (site.add_model(&name).await, site.add_model(&unique("crate")).await);
    let bundle = ours.fetch_bundle(FetchBundle::new("shop").channel("stable")).await.unwrap();
    assert!(ours.plan(&bundle).await.unwrap_err().to_string().contains("line 4: db asks for the cloud's credential"));
    converge(&ours, PlanOptions::new(&bundle).trust()).await;
    site.deploy(&name, ["ch:shop"]).await.unwrap();
    let [ours_now, theirs_now] = [facts(&ours).await, facts(&theirs).await].map(|mut facts| {
        // Only the CLI of Juju 2 annotates each application with the bundle's URL.
        facts.retain(|fact| server().release != Release::Juju2 || !fact.contains(" annotations "));
        facts
    });
    assert_eq!(ours_now, theirs_now);

    assert!(ours.fetch_bundle("db").await.unwrap_err().to_string().contains("is a charm"));
    let error = ours.fetch_bundle("nosy").await.unwrap_err().to_string();
    assert!(error.contains("a bundle from Charmhub cannot use a local file"), "{error}");
}

#[tokio::test]
async fn drift_in_channel_and_revision_is_seen() {
    let (site, bundle) = (site().await, SHOP.parse::<Bundle>().unwrap());
    let model = site.add_model(&unique("drift")).await;
    converge(&model, &bundle).await;
    for (overlay, channel, revision) in [
        ("{channel: candidate}", "14/candidate", 1),
        ("{channel: 14/edge}", "14/edge", 2),
        ("{channel: 15/stable, revision: 7}", "15/stable", 7),
    ] {
        let bundle = bundle.clone().overlay_text(&format!("applications: {{db: {overlay}}}")).unwrap();
        assert!(matches!(model.plan(&bundle).await.unwrap().steps(), [.., Step::Refresh { .. }]), "{overlay}");
        converge(&model, &bundle).await;
        let db = model.status().await.unwrap().applications["db"].clone();
        assert_eq!((db.charm_channel.as_str(), db.charm.ends_with(&format!("db-{revision}"))), (channel, true));
    }
}
