use juju_api::facades::ModelManager;
use juju_api::tags::{ModelTag, UserTag};
use juju_api::types::*;

use super::{Calls, Outcome, add_user, assert_refused, credential, dummy, missing_model};
use crate::operations::support::eventually;
use crate::support::{admin_config, admin_tag, unique};

#[tokio::test]
async fn version_5() -> Outcome {
    let (calls, connection) = Calls::connect(admin_config()).await?;
    let client = connection.model_manager()?.pin(5);
    let name = unique("model");
    let args = ModelCreateArgs::default().with_name(&*name).with_owner_tag(admin_tag());
    let created = client.create_model(&args).await?;
    assert_eq!((&*created.name, &created.cloud_tag, &created.r#type), (&*name, &dummy(), &ModelType::Iaas));
    let model = ModelTag::new(&created.uuid)?;

    let key = credential(&dummy(), "other");
    connection.cloud()?.add_credentials([key.clone()]).one().await?;
    let change = ChangeModelCredentialParams::default().with_model_tag(&model).with_credential_tag(&key.tag);
    client.change_model_credential([change]).one().await?;
    let mut infos = client.model_info([&model, &missing_model()]).await?;
    assert_refused(infos.remove(1), "unauthorized access", "permission denied");
    assert_eq!(infos.remove(0)?.cloud_credential_tag, key.tag);

    share(&client, &model, &add_user(&connection).await?).await?;
    dump(&client, &model).await?;
    set_defaults(&client).await?;

    assert_eq!(client.model_status([&model]).one().await?.life, Life::Alive);
    let destroy = DestroyModelParams::default().with_model_tag(&model).with_destroy_storage(true);
    client.destroy_models([destroy]).one().await?;
    let is_gone = async || client.model_status([&model]).one().await.is_err_and(|error| error.is_not_found());
    eventually("the model to go", async || is_gone().await.then_some(())).await;
    calls.assert_cover("ModelManager", 5);
    Ok(())
}

async fn share(client: &ModelManager, model: &ModelTag, user: &UserTag) -> Outcome {
    assert_eq!(client.list_models(user).await?, []);
    let grant = ModifyModelAccess::default().with_user_tag(user).with_model_tag(model).with_action(AccessChange::Grant);
    client.modify_model_access([grant.with_access(Access::Write)]).one().await?;
    assert_eq!(client.list_models(user).await?[0].model.uuid, model.id());
    let summary = client.list_model_summaries(&ModelSummariesRequest::default().with_user_tag(user)).one().await?;
    assert_eq!((&*summary.uuid, &summary.user_access), (model.id(), &Access::Write));
    Ok(())
}

async fn dump(client: &ModelManager, model: &ModelTag) -> Outcome {
    let yaml = client.dump_models(&DumpModelRequest::default().with_entities([model])).one().await?;
    assert!(yaml.expose().contains(&format!("uuid: {}", model.id())));
    assert_eq!(client.dump_models_db([model]).one().await?.expose()["models"]["_id"], model.id());
    Ok(())
}

/// With a key that makes no difference to the models of other tests.
async fn set_defaults(client: &ModelManager) -> Outcome {
    const KEY: &str = "max-status-history-age";
    client.set_model_defaults([ModelDefaultValues::default().with_config([(KEY, "100h")])]).one().await?;
    assert_eq!(client.model_defaults().await?[KEY].controller, "100h");
    client.unset_model_defaults([ModelUnsetKeys::default().with_keys([KEY])]).one().await?;
    let defaults = &client.model_defaults().await?[KEY];
    assert_eq!((defaults.controller.as_str(), defaults.default.as_str()), (None, Some("336h")));
    Ok(())
}
