//! Adding a method or a version to a facade that the library ships.

use juju_api::facades::{Cloud, ModelManager};
use juju_api::tags::CloudTag;
use juju_api::types::{AddCloudArgs, Map, Text, UpdateCredentialArgs};
use juju_api::{Connection, Controller, ErrorKind, facade};
use juju_api_testing::Mock;

facade! {
    pub NewCloud extends Cloud;

    v8 { read fn cloud_types() -> types: Vec<Text>; }
    v90: v8 {
        remove update_cloud, model_config_schema;
        change update_credentials_check_models { - force }
        fn update_cloud(NewCloudArgs);
    }
    v91: v90 { remove cloud_types; }

    struct NewCloudArgs { #[flatten] args: AddCloudArgs, dry_run: bool }
}

facade! {
    pub NewerCloud extends NewCloud;
    v92: v90 { remove cloud_types; }
}

facade! {
    pub NewModelManager extends ModelManager;
    v90: v11 {}
}

// As if the library had declared version 8 after this was written.
facade! {
    pub OutdatedCloud extends Cloud;
    v8: v7 { remove clouds; }
}

fn serving(versions: impl IntoIterator<Item = u32>) -> Mock {
    let mock = Mock::new();
    mock.on(Cloud::CLOUDS, |()| Ok(Map::new()))
        .on(Cloud::ADD_CLOUD, |_| Ok(()))
        .on(Cloud::MODEL_CONFIG_SCHEMA, |_| Ok(Map::new()))
        .on(Cloud::UPDATE_CREDENTIALS_CHECK_MODELS, |_| Ok(Vec::new()))
        .on(NewCloud::CLOUD_TYPES, |()| Ok(vec!["lxd".into()]))
        .on(NewCloud::UPDATE_CLOUD, |_| Ok(()))
        .serve::<Cloud>(versions);
    mock
}

fn sent(mock: &Mock) -> Vec<String> {
    mock.received().iter().map(|call| format!("{}({}).{}", call.facade, call.version, call.method)).collect()
}

#[tokio::test]
async fn a_method_is_added_to_a_shipped_version() {
    let mock = serving([7, 8]);
    let cloud: NewCloud = mock.connect().await.unwrap().facade().unwrap();
    assert_eq!(cloud.cloud_types().await.unwrap(), ["lxd"]);
    cloud.pin(7).clouds().await.unwrap();
    assert_eq!(sent(&mock), ["Cloud(8).CloudTypes", "Cloud(7).Clouds"]);
    assert!(!cloud.pin(7).supports(NewCloud::CLOUD_TYPES));
}

#[tokio::test]
async fn each_call_takes_the_highest_version_that_has_its_method() {
    let mock = serving([8, 90, 91, 99]);
    let cloud: NewCloud = mock.connect().await.unwrap().facade().unwrap();
    cloud.clouds().await.unwrap();
    cloud.cloud_types().await.unwrap();
    cloud.model_config_schema("lxd").await.unwrap();
    let args = NewCloudArgs::default().with_args(AddCloudArgs::default().with_name("aws")).with_dry_run(true);
    cloud.update_cloud(&args).await.unwrap();
    let expected = ["Cloud(91).Clouds", "Cloud(90).CloudTypes", "Cloud(8).ModelConfigSchema", "Cloud(91).UpdateCloud"];
    assert_eq!(sent(&mock), expected);
    assert_eq!(mock.calls(NewCloud::UPDATE_CLOUD), [args]);
    assert_eq!(cloud.versions(), [8, 90, 91]);
    assert!(!cloud.supports(Cloud::DEFAULT_CLOUD));
}

#[tokio::test]
async fn guards_are_inherited_and_a_lost_field_is_not_sent() {
    let mock = serving([91]);
    let cloud: NewCloud = mock.connect().await.unwrap().facade().unwrap();
    cloud.add_cloud(&AddCloudArgs::default().with_force(true)).await.unwrap();
    let forced = UpdateCredentialArgs::default().with_force(true);
    let error = cloud.update_credentials_check_models(&forced).await.unwrap_err();
    assert!(error.is_unsupported() && error.to_string().contains("`force` is set"), "{error}");
    assert_eq!(sent(&mock), ["Cloud(91).AddCloud"]);
    cloud.waive("force").update_credentials_check_models(&forced).await.unwrap();

    let mock = serving([8, 91]);
    let cloud: NewCloud = mock.connect().await.unwrap().facade().unwrap();
    cloud.update_credentials_check_models(&forced).await.unwrap();
    assert_eq!(sent(&mock), ["Cloud(8).UpdateCredentialsCheckModels"]);
}

#[tokio::test]
async fn an_extension_can_be_extended() {
    let mock = serving([90, 92]);
    let cloud: NewerCloud = mock.connect().await.unwrap().facade().unwrap();
    cloud.cloud_types().await.unwrap();
    cloud.add_cloud(&AddCloudArgs::default()).await.unwrap();
    assert_eq!(sent(&mock), ["Cloud(90).CloudTypes", "Cloud(92).AddCloud"]);
    assert!(cloud.pin(92).supports(NewCloud::UPDATE_CLOUD) && !cloud.supports(Cloud::MODEL_CONFIG_SCHEMA));
}

#[tokio::test]
async fn the_librarys_own_declaration_of_a_version_wins() {
    let mock = serving([8]);
    let cloud: OutdatedCloud = mock.connect().await.unwrap().facade().unwrap();
    cloud.clouds().await.unwrap();
    let error = cloud.instance_types(Vec::<juju_api::types::CloudInstanceTypesConstraint>::new()).await.unwrap_err();
    assert_eq!((error.kind(), sent(&mock)), (ErrorKind::Unsupported, vec!["Cloud(8).Clouds".to_owned()]));
}

#[tokio::test]
async fn extending_the_config_reaches_every_client() {
    let mock = serving([90]);
    let error = mock.connect().await.unwrap().cloud().unwrap_err();
    assert!(error.to_string().contains("`extends`"), "{error}");

    mock.on(Cloud::REMOVE_CLOUDS, |clouds| Ok(clouds.iter().map(|_| Ok(())).collect()))
        .on(ModelManager::LIST_MODEL_SUMMARIES, |_| Ok(Vec::new()))
        .serve::<ModelManager>([90]);
    let config = mock.config().extend::<NewCloud>().extend::<NewModelManager>();
    let connection = Connection::connect(config.clone()).await.unwrap();
    connection.cloud().unwrap().remove_clouds([CloudTag::new("aws").unwrap()]).one().await.unwrap();
    Controller::connect(config).await.unwrap().models().await.unwrap();
    assert_eq!(sent(&mock), ["Cloud(90).RemoveClouds", "ModelManager(90).ListModelSummaries"]);
}
