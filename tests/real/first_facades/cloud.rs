use juju_api::facades::Cloud;
use juju_api::tags::{CloudTag, UserTag};
use juju_api::types::*;

use super::{Calls, Outcome, add_user, assert_refused, credential, dummy};
use crate::support::{admin_config, admin_tag, unique};

#[tokio::test]
async fn version_2() -> Outcome {
    let (calls, connection) = Calls::connect(admin_config()).await?;
    let client = connection.cloud()?.pin(2);
    assert_eq!(client.default_cloud().await?, dummy());

    let cloud = CloudTag::new(unique("cloud"))?;
    add_and_describe(&client, &cloud).await?;
    share(&client, &cloud, &add_user(&connection).await?).await?;
    keep_credentials(&client, &cloud).await?;

    let region = CloudInstanceTypesConstraint::default().with_cloud_tag(dummy()).with_region("dummy-region");
    assert_refused(client.instance_types([region]).one().await, "not supported", "InstanceTypes");

    client.remove_clouds([&cloud]).one().await?;
    assert_refused(client.cloud([&cloud]).one().await, "not found", cloud.id());
    calls.assert_cover("Cloud", 2);
    Ok(())
}

async fn add_and_describe(client: &Cloud, cloud: &CloudTag) -> Outcome {
    let definition = CloudDefinition::default()
        .with_type("dummy")
        .with_auth_types(["userpass"])
        .with_endpoint("https://127.0.0.1:1")
        .with_regions([CloudRegion::default().with_name("north")]);
    // The dummy cloud is on no list of those that suit each other, and version 2 does read `force` on Juju 2.9.
    let args = AddCloudArgs::default().with_name(cloud.id()).with_cloud(definition.clone()).with_force(true);
    client.waive("force").add_cloud(&args).await?;

    assert_eq!(client.cloud([cloud]).one().await?, definition);
    assert_eq!(client.clouds().await?.get(cloud.as_str()), Some(&definition));
    let info = client.cloud_info([cloud]).one().await?;
    assert_eq!((&*info.endpoint, &info.regions), ("https://127.0.0.1:1", &definition.regions));
    assert_eq!((&*info.users[0].user, &info.users[0].access), ("admin", &Access::Admin));
    Ok(())
}

async fn share(client: &Cloud, cloud: &CloudTag, user: &UserTag) -> Outcome {
    let grant = ModifyCloudAccess::default().with_user_tag(user).with_cloud_tag(cloud).with_action(AccessChange::Grant);
    client.modify_cloud_access([grant.with_access(Access::AddModel)]).one().await?;
    let listed = client.list_cloud_info(&ListCloudsRequest::default().with_user_tag(user)).one().await?;
    assert_eq!((&listed.user_access, &*listed.regions[0].name), (&Access::AddModel, "north"));
    Ok(())
}

async fn keep_credentials(client: &Cloud, cloud: &CloudTag) -> Outcome {
    let tag = credential(cloud, "").tag;
    let naming = |username| credential(cloud, username).with_tag(&tag);
    let username =
        async || client.credential([&tag]).one().await.map(|stored| stored.attrs.expose()["username"].clone());

    client.add_credentials([naming("first")]).one().await?;
    assert_eq!(username().await?, "first");
    assert_eq!(client.credential([&tag]).one().await?.redacted, ["password"]);
    client.update_credentials([naming("second")]).one().await?;
    assert_eq!(username().await?, "second");
    let update = UpdateCredentialArgs::default().with_credentials([naming("third")]);
    let results = client.update_credentials_check_models(&update).await?;
    assert_eq!(results, [UpdateCredentialResult::default().with_tag(&tag)]);
    assert_eq!(username().await?, "third");

    let named = CloudCredentialArg::default().with_cloud_name(cloud.id()).with_credential_name(tag.name());
    let args = CloudCredentialArgs::default().with_credentials([named]).with_include_secrets(true);
    assert_eq!(client.credential_contents(&args).one().await?.content.attrs.expose()["password"], "hush");

    let owner = [UserCloud::default().with_user_tag(admin_tag()).with_cloud_tag(cloud)];
    assert_eq!(client.user_credentials(owner.clone()).one().await?, std::slice::from_ref(&tag));
    client.revoke_credentials([&tag]).one().await?;
    assert_eq!(client.user_credentials(owner).one().await?, []);
    Ok(())
}
