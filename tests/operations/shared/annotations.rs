//! Annotations, and the bundle that carries them.

use juju_api::types::Map;
use juju_api::{Deploy, ErrorKind};

use super::support::{TestCharm, World, eventually};

in_every_world![annotations_are_set_merged_and_removed, a_model_is_exported_before_juju_4];

async fn annotations_are_set_merged_and_removed(world: &World) {
    let model = world.model().await;
    let db = model.deploy(Deploy::local(TestCharm::db().pack().path())).await.unwrap();
    eventually("a machine", async || model.status().await.unwrap().machine("0").map(drop)).await;
    macro_rules! check {
        ($($handle:expr),*) => {$(
            let (handle, name) = (&$handle, stringify!($handle));
            assert_eq!(handle.annotations().await.unwrap(), Map::new(), "{name}");
            handle.set_annotations([("team", "blue"), ("old", "yes")]).await.unwrap();
            handle.set_annotations([("of", name), ("old", "")]).await.unwrap();
            assert_eq!(handle.annotations().await.unwrap(), Map::from([("team", "blue"), ("of", name)]));
        )*};
    }
    check!(model, db, model.unit("db/0").unwrap(), model.machine("0").unwrap());

    assert_eq!(model.set_annotations([("a.b", "c")]).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    let missing = model.application("web").unwrap();
    assert!(missing.set_annotations([("team", "red")]).await.unwrap_err().is_not_found());
    assert!(missing.annotations().await.unwrap_err().is_not_found());
}

async fn a_model_is_exported_before_juju_4(world: &World) {
    let model = world.model().await;
    model.deploy(Deploy::local(TestCharm::db().pack().path()).name("orders")).await.unwrap();
    eventually("a machine", async || model.status().await.unwrap().machine("0").map(drop)).await;
    match (world.major(), model.export_bundle().await) {
        (4, outcome) => assert!(outcome.unwrap_err().is_unsupported()),
        (_, outcome) => assert!(outcome.unwrap().contains("applications:\n  orders:\n")),
    }
}
