use juju_api::Connection;
use juju_api::facades::Controller;
use juju_api::tags::ModelTag;
use juju_api::types::*;

use super::{Calls, Outcome, add_user, assert_refused, missing_model};
use crate::operations::support::eventually;
use crate::server::server;
use crate::support::{admin_config, admin_in, admin_tag, create_model, guarded};

#[tokio::test]
async fn version_3_on_its_own_server() -> Outcome {
    let (calls, connection) = Calls::connect(admin_config()).await?;
    let client = connection.controller()?.pin(3);
    let model = create_model(&connection, "hosted").await;

    describe(&client, &model).await?;
    share(&client, &connection).await?;
    lift_blocks(&client, &model).await?;
    refuse_migration(&client, &connection, &model).await?;
    watch(&client, &model).await?;

    let keeping_models = client.destroy_controller(&DestroyControllerArgs::default()).await;
    assert_refused(keeping_models, "controller has hosted models", "hosting");
    client.destroy_controller(&DestroyControllerArgs::default().with_destroy_models(true)).await?;
    eventually("the hosted model to go", async || {
        client.model_status([&model]).one().await.err().filter(juju_api::Error::is_not_found)
    })
    .await;
    calls.assert_cover("Controller", 3);
    Ok(())
}

async fn describe(client: &Controller, model: &ModelTag) -> Outcome {
    assert!(client.all_models().await?.iter().any(|entry| entry.model.uuid == model.id()));
    assert_eq!(client.controller_config().await?["controller-uuid"], *server().controller_uuid);
    assert_eq!(client.model_config().await?["uuid"].value, *server().controller_model);

    let spec = client.cloud_spec([ModelTag::new(&server().controller_model)?]).one().await?;
    assert_refused(client.cloud_spec([model]).one().await, "unauthorized access", "permission denied");
    assert_eq!((&*spec.r#type, &*spec.region), ("dummy", "dummy-region"));
    // Its parameter has no exported field, so no client can name a model.
    assert_refused(client.get_cloud_spec().await, "not found", "model");

    let api = client.controller_api_info_for_models([model]).one().await?;
    assert_eq!(api.ca_cert, *server().ca_cert);
    assert!(!api.addresses.is_empty());

    let hosted = client.hosted_model_configs().await?;
    // Juju cannot describe this one's cloud, which is only a stand-in.
    assert!(hosted.iter().any(|hosted| hosted.name == "kubernetes"));
    let ours = hosted.iter().find(|hosted| hosted.name == "hosted").unwrap();
    assert_eq!((&ours.owner, ours.cloud_spec.as_ref()), (&admin_tag(), Some(&spec)));
    assert_eq!(ours.config["uuid"], model.id());

    let status = client.model_status([model]).one().await?;
    assert_eq!((&status.model_tag, &status.life, status.application_count), (model, &Life::Alive, 0));
    Ok(())
}

async fn share(client: &Controller, connection: &Connection) -> Outcome {
    let user = add_user(connection).await?;
    assert_eq!(client.get_controller_access([&user]).one().await?.access, Access::Login);
    let grant = ModifyControllerAccess::default().with_user_tag(&user).with_action(AccessChange::Grant);
    client.modify_controller_access([grant.with_access(Access::Superuser)]).one().await?;
    assert_eq!(client.get_controller_access([&user]).one().await?.access, Access::Superuser);
    Ok(())
}

async fn lift_blocks(client: &Controller, model: &ModelTag) -> Outcome {
    let block = BlockSwitchParams::default().with_type(BlockType::Destroy).with_message("keep");
    admin_in(model.id()).await.block()?.switch_block_on(&block).await?;
    let blocked = client.list_blocked_models().await?;
    assert_eq!((&*blocked[0].model_uuid, &*blocked[0].blocks), (model.id(), &[BlockType::Destroy][..]));
    client.remove_blocks(true).await?;
    assert_eq!(client.list_blocked_models().await?, []);
    Ok(())
}

/// There is no second controller, so the target is this one.
async fn refuse_migration(client: &Controller, connection: &Connection, model: &ModelTag) -> Outcome {
    let target = MigrationTargetInfo::default()
        .with_controller_tag(connection.controller_tag().unwrap())
        .with_addrs([&*server().address])
        .with_ca_cert(&*server().ca_cert)
        .with_auth_tag(admin_tag())
        .with_password(&*server().admin_password);
    let specs = [model, &missing_model()]
        .map(|model| MigrationSpec::default().with_model_tag(model).with_target_info(target.clone()));
    let mut outcomes = client.initiate_migration(&InitiateMigrationArgs::default().with_specs(specs)).await?;
    assert_refused(outcomes.remove(1), "not found", "model");
    assert_refused(outcomes.remove(0), "", "source prechecks failed");
    Ok(())
}

async fn watch(client: &Controller, model: &ModelTag) -> Outcome {
    let mut deltas = client.watch_all_models().await?;
    let first = guarded(deltas.try_next()).await?.unwrap();
    assert!(first.iter().any(|delta| matches!(&delta.entity, DeltaEntity::Model(model) if model.is_controller)));

    server().add_application(model.id(), "web");
    let is_the_unit = |delta: &Delta| matches!(&delta.entity, DeltaEntity::Unit(unit) if unit.name == "web/0");
    while !guarded(deltas.try_next()).await?.unwrap().iter().any(is_the_unit) {}
    Ok(deltas.stop().await?)
}
