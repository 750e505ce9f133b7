//! Users, grants, clouds and credentials.

use juju_api::types::{Access, CloudDefinition, CloudRegion};
use juju_api::{AddCloud, AddCredential, AddModel, AddUser, Controller, Credentials, ErrorKind, Grant, Remove, Result};

use super::support::{PATIENCE, World, unique};

in_every_world![
    a_user_is_added_changed_and_removed,
    a_user_needs_only_the_access_for_the_job,
    revoking_never_promotes,
    a_cloud_is_added_changed_and_removed,
    a_user_adds_a_model_with_their_only_credential,
    a_kubernetes_token_is_hidden,
    bad_users_grants_and_clouds_are_refused,
];

const PASSWORD: &str = "correct-horse";

pub async fn add_user(controller: &Controller) -> String {
    let name = unique("ann");
    controller.add_user(AddUser::new(&name, PASSWORD).display_name("Ann")).await.unwrap();
    name
}

pub async fn log_in(world: &World, user: &str) -> Result<Controller> {
    Controller::connect(world.config().credentials(Credentials::password(user, PASSWORD))).await
}

/// Juju 4.1 gives no code to its refusal of a user who has no access to a cloud.
#[track_caller]
fn assert_lacks_access(world: &World, error: juju_api::Error) {
    assert!(
        error.is_unauthorized() || (world.major() == 4 && error.to_string().contains("access not found")),
        "{error}"
    );
}

async fn a_user_is_added_changed_and_removed(world: &World) {
    let admin = world.controller().await;
    let ann = add_user(&admin).await;
    let listed = async || admin.users().await.unwrap().into_iter().find(|user| user.username == ann);
    assert_eq!(listed().await.unwrap().display_name, "Ann");
    assert!(admin.add_user(AddUser::new(&ann, "x")).await.unwrap_err().to_string().contains("already exists"));

    admin.grant(&ann, Grant::controller("superuser")).await.unwrap();
    assert_eq!(listed().await.unwrap().access, Access::Superuser);
    admin.revoke(&ann, Grant::controller(Access::Superuser)).await.unwrap();
    assert_eq!(listed().await.unwrap().access, Access::Login);

    admin.disable_user(&ann).await.unwrap();
    assert!(listed().await.unwrap().disabled);
    assert!(log_in(world, &ann).await.unwrap_err().is_unauthorized());
    admin.enable_user(&ann).await.unwrap();
    log_in(world, &ann).await.unwrap();

    admin.set_password(&ann, "another").await.unwrap();
    assert!(log_in(world, &ann).await.unwrap_err().is_unauthorized());
    Controller::connect(world.config().credentials(Credentials::password(&ann, "another"))).await.unwrap();

    admin.remove_user(&ann).await.unwrap();
    assert_eq!(listed().await, None);
}

async fn a_user_needs_only_the_access_for_the_job(world: &World) {
    let (admin, model) = (world.controller().await, world.model().await);
    let (ann, name) = (add_user(&admin).await, format!("admin/{}", model.name().await.unwrap()));
    let hers = log_in(world, &ann).await.unwrap();
    assert_eq!(hers.models().await.unwrap(), []);
    assert_eq!(hers.credentials().await.unwrap(), []);
    assert_eq!(hers.users().await.unwrap().len(), 1);
    assert!(hers.open_model(&name).await.unwrap_err().is_not_found());
    assert_lacks_access(world, hers.add_model(unique("hers")).await.unwrap_err());

    admin.grant(&ann, Grant::model(&name, "read")).await.unwrap();
    let models = hers.models().await.unwrap();
    assert_eq!(models.iter().map(|model| &model.user_access).collect::<Vec<_>>(), [&Access::Read]);
    let shared = hers.open_model(&name).await.unwrap();
    shared.status().await.unwrap();
    assert!(shared.set_annotations([("by", "ann")]).await.unwrap_err().is_unauthorized());
    assert!(hers.destroy_model(&name, Remove::new()).await.unwrap_err().is_unauthorized());

    admin.revoke(&ann, Grant::model(&name, "read")).await.unwrap();
    assert_eq!(hers.models().await.unwrap(), []);
}

async fn revoking_never_promotes(world: &World) {
    let (admin, model) = (world.controller().await, world.model().await);
    let (ann, uuid) = (add_user(&admin).await, model.tag().id());
    let access = async || {
        let users = admin.model_info(uuid).await.unwrap().users;
        users.into_iter().find(|user| user.user == ann).unwrap().access
    };
    admin.grant(&ann, Grant::model(uuid, "read")).await.unwrap();
    admin.revoke(&ann, Grant::model(uuid, "admin")).await.unwrap();
    assert_eq!(access().await, Access::Read);

    admin.grant(&ann, Grant::model(uuid, "admin")).await.unwrap();
    admin.revoke(&ann, Grant::model(uuid, "admin")).await.unwrap();
    assert_eq!(access().await, Access::Write);
}

/// Another cloud of the kind that the controller runs on.
async fn add_cloud(world: &World, admin: &Controller) -> (String, CloudDefinition) {
    let own = admin.model_info(world.model().await.tag().id()).await.unwrap().cloud_tag;
    let definition = CloudDefinition::default()
        .with_type(&admin.clouds().await.unwrap()[own.id()].r#type)
        .with_auth_types(["userpass"])
        .with_regions([CloudRegion::default().with_name("north")]);
    let name = unique("lab");
    admin.add_cloud(AddCloud::new(&name, definition.clone()).force()).await.unwrap();
    (name, definition)
}

async fn a_cloud_is_added_changed_and_removed(world: &World) {
    let admin = world.controller().await;
    let (name, definition) = add_cloud(world, &admin).await;
    assert_eq!(admin.clouds().await.unwrap()[&name].regions[0].name, "north");

    admin.update_cloud(&name, definition.with_endpoint("http://127.0.0.1:1")).await.unwrap();
    assert_eq!(admin.clouds().await.unwrap()[&name].endpoint.as_deref(), Some("http://127.0.0.1:1"));

    admin.remove_cloud(&name).await.unwrap();
    assert!(!admin.clouds().await.unwrap().contains_key(&name));
}

async fn a_user_adds_a_model_with_their_only_credential(world: &World) {
    let admin = world.controller().await;
    let ((cloud, _), ann) = (add_cloud(world, &admin).await, add_user(&admin).await);
    admin.grant(&ann, Grant::cloud(&cloud, "add-model")).await.unwrap();
    let hers = log_in(world, &ann).await.unwrap();
    let credential = |name| {
        AddCredential::new(&cloud, name, "userpass").attribute("username", "ann").attribute("password", PASSWORD)
    };
    assert!(!format!("{:?}", credential("main")).contains(PASSWORD));
    hers.add_credential(credential("main")).await.unwrap();
    let [listed] = <[_; 1]>::try_from(hers.credentials().await.unwrap()).unwrap();
    assert_eq!((listed.name.as_str(), listed.cloud.as_str()), ("main", cloud.as_str()));
    assert!(!listed.attrs.expose().contains_key("password"));

    hers.add_model(AddModel::new("first").cloud(format!("{cloud}/north"))).await.unwrap();
    assert_eq!(hers.model_info("first").await.unwrap().cloud_credential_tag.name(), "main");
    hers.add_credential(credential("spare")).await.unwrap();
    admin
        .add_model(AddModel::new("second").cloud(format!("{cloud}/north")).owner(&ann).credential("spare"))
        .await
        .unwrap();
    assert_eq!(hers.model_info("second").await.unwrap().cloud_credential_tag.name(), "spare");

    assert_eq!(hers.remove_credential(&cloud, "main", Remove::new()).await.unwrap_err().kind(), ErrorKind::Refused);
    hers.destroy_model("first", Remove::new().wait(PATIENCE)).await.unwrap();
    hers.remove_credential(&cloud, "main", Remove::new()).await.unwrap();
    assert_eq!(hers.credentials().await.unwrap().len(), 1);

    admin.revoke(&ann, Grant::cloud(&cloud, "add-model")).await.unwrap();
    assert_lacks_access(
        world,
        hers.add_model(AddModel::new("third").cloud(format!("{cloud}/north"))).await.unwrap_err(),
    );
}

async fn a_kubernetes_token_is_hidden(world: &World) {
    let (admin, cloud) = (world.controller().await, unique("pods"));
    let definition = CloudDefinition::default().with_type("kubernetes").with_auth_types(["oauth2"]);
    admin.add_cloud(AddCloud::new(&cloud, definition.with_endpoint("https://127.0.0.1:1"))).await.unwrap();
    let ann = add_user(&admin).await;
    admin.grant(&ann, Grant::cloud(&cloud, "add-model")).await.unwrap();
    let hers = log_in(world, &ann).await.unwrap();
    let credential =
        AddCredential::new(&cloud, "main", "oauth2").attribute("Token", PASSWORD).attribute("rbac-id", "7");
    hers.add_credential(credential).await.unwrap();
    let listed = hers.credentials().await.unwrap();
    assert_eq!(listed[0].attrs.expose().keys().collect::<Vec<_>>(), ["rbac-id"]);
}

async fn bad_users_grants_and_clouds_are_refused(world: &World) {
    let admin = world.controller().await;
    for (outcome, words) in [
        (admin.add_user(AddUser::new("a b", PASSWORD)).await, "a b"),
        (admin.add_user(AddUser::new("ann", "")).await, "password is empty"),
        (admin.add_user(AddUser::new("ann@external", PASSWORD)).await, "external user"),
        (admin.grant("ann", Grant::model("shop", "consume")).await, "read, write, admin"),
        (admin.revoke("ann", Grant::controller("admin")).await, "login, superuser"),
        (admin.grant("ann", Grant::offer("other:shop.db", "read")).await, "without a controller"),
        (admin.add_cloud(AddCloud::new("lab", CloudDefinition::default())).await, "needs a type"),
        (admin.add_credential(AddCredential::new("lab", "a/b", "userpass")).await, "a/b"),
        (admin.add_credential(AddCredential::new("lab", "main", "")).await, "auth type"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains(words), "{error:?}");
    }
}
