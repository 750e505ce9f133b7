//! The tour's steps, from one build on every server.

use juju_api::ErrorKind;
use juju_api::facades::AllModelWatcher;
use juju_api::tags::{CloudTag, UnitTag};
use juju_api::types::{DeltaEntity, DestroyModelParams, DestroyUnitParams, Life, ModelDelta, StatusParams};

use crate::operations::support::eventually;
use crate::server::{Release, server};
use crate::support::{admin, admin_in, admin_tag, create_model, guarded, unique};

async fn next_change_of(deltas: &mut AllModelWatcher, uuid: &str, wanted: impl Fn(&ModelDelta) -> bool) {
    let is_wanted =
        |entity: &DeltaEntity| matches!(entity, DeltaEntity::Model(model) if model.model_uuid == uuid && wanted(model));
    while !guarded(deltas.try_next()).await.unwrap().unwrap().iter().any(|delta| is_wanted(&delta.entity)) {}
}

#[tokio::test]
async fn the_tour_runs() {
    let connection = admin().await;
    assert_eq!(connection.user(), Some(admin_tag()));
    assert_eq!(connection.server_version().unwrap().to_string(), server().version);

    let cloud = connection.cloud().unwrap();
    let clouds = cloud.clouds().await.unwrap();
    assert!(clouds.values().any(|cloud| cloud.r#type == "dummy"), "{clouds:?}");

    let mut deltas = match (server().release, connection.controller().unwrap().watch_all_models().await) {
        (Release::Juju4, outcome) => {
            assert!(outcome.unwrap_err().is_unsupported());
            None
        }
        (_, outcome) => Some(outcome.unwrap()),
    };

    let name = unique("tour");
    let model = create_model(&connection, &name).await;
    let models = connection.model_manager().unwrap();
    let info = models.model_info([&model]).one().await.unwrap();
    assert_eq!((&*info.name, &info.life), (&*name, &Life::Alive));

    let outcomes = cloud.cloud([info.cloud_tag.clone(), CloudTag::new("atlantis").unwrap()]).await.unwrap();
    assert_eq!(outcomes[0].as_ref().unwrap().r#type, "dummy");
    assert!(outcomes[1].as_ref().unwrap_err().is_not_found(), "{outcomes:?}");

    if let Some(deltas) = &mut deltas {
        next_change_of(deltas, model.id(), |model| model.name == *name).await;
    }
    models.destroy_models([DestroyModelParams::default().with_model_tag(&model)]).one().await.unwrap();
    if let Some(mut deltas) = deltas {
        next_change_of(&mut deltas, model.id(), |model| !model.life.is_alive()).await;
        deltas.stop().await.unwrap();
    }
    // A listing can fail while one of its models is being removed.
    let is_gone = async || {
        let listed = models.list_models(admin_tag()).await;
        listed.is_ok_and(|listed| listed.iter().all(|entry| entry.model.uuid != model.id()))
    };
    eventually("the model to go", async || is_gone().await.then_some(())).await;
}

#[tokio::test]
async fn a_dry_run_that_would_destroy_the_unit_is_refused_only_2_9() {
    let model = create_model(&admin().await, &unique("guard")).await;
    server().add_application(model.id(), "web");
    let connection = admin_in(model.id()).await;
    let (application, client) = (connection.application().unwrap(), connection.client().unwrap());
    let is_alive = async || {
        let status = client.full_status(&StatusParams::default()).await.unwrap();
        status.applications["web"].units.get("web/0").is_some_and(|unit| unit.agent_status.life.is_alive())
    };
    let dry_run = [DestroyUnitParams::default().with_unit_tag(UnitTag::new("web/0").unwrap()).with_dry_run(true)];

    let error = application.destroy_unit(dry_run.clone()).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
    assert!(error.to_string().contains("dry_run"), "{error}");
    assert!(is_alive().await);

    // This is what the guard prevents.
    application.waive("dry_run").destroy_unit(dry_run).one().await.unwrap();
    eventually("the unit to die", async || (!is_alive().await).then_some(())).await;
}
