use juju_api::facades::{CaasUnitProvisioner, NotifyWatcher, StringsWatcher};
use juju_api::tags::ApplicationTag;
use juju_api::types::*;
use juju_api::{Connection, Result};

use super::{Calls, Outcome, assert_refused};
use crate::operations::support::eventually;
use crate::server::server;
use crate::support::{admin_in, agent_credentials, anonymous_config, guarded, unique};

async fn connect() -> Result<(Calls, Connection)> {
    Calls::connect(anonymous_config().credentials(agent_credentials()).model_uuid(&server().kubernetes_model)).await
}

/// Adds an application, which the watcher must report after its first event.
async fn add_watched(mut applications: StringsWatcher) -> Result<ApplicationTag> {
    let name = unique("web");
    assert!(applications.try_next().await?.unwrap().iter().all(|present| *present != *name));
    server().add_application(&server().kubernetes_model, &name);
    while !guarded(applications.try_next()).await?.unwrap().iter().any(|changed| *changed == *name) {}
    applications.stop().await?;
    Ok(ApplicationTag::new(name)?)
}

async fn assert_starts_and_stops(mut watcher: NotifyWatcher) -> Result<()> {
    assert_eq!(watcher.try_next().await?, Some(()));
    watcher.stop().await
}

#[tokio::test]
async fn operator_provisioner_version_1() -> Outcome {
    let (calls, connection) = connect().await?;
    let client = connection.caas_operator_provisioner()?.pin(1);
    assert_eq!(client.model_uuid().await?, *server().kubernetes_model);

    let addresses = client.api_addresses().await?;
    let node = &client.api_host_ports().await?[0][0];
    assert!(server().address.ends_with(&format!(":{}", node.port)), "{node:?}");
    assert_eq!(addresses[0], *format!("{}:{}", node.value, node.port));
    assert_starts_and_stops(client.watch_api_host_ports().await?).await?;

    let application = add_watched(client.watch_applications().await?).await?;
    assert_eq!(client.life([&application]).one().await?, Life::Alive);
    let password = |text: &str| [EntityPassword::default().with_tag(&application).with_password(text)];
    client.set_passwords(password(&server().agent_password)).one().await?;
    assert_refused(client.set_passwords(password("short")).one().await, "", "password is only 5 bytes long");

    let model_config = admin_in(&server().kubernetes_model).await.model_config()?;
    model_config.model_set([("operator-storage", "k8s-storage")]).await?;
    let info = client.operator_provisioning_info([&application]).one().await?;
    assert!(info.image_details.image_name.contains("jujud-operator"), "{info:?}");
    assert_eq!(model_config.model_get().await?["agent-version"].value, info.version.to_string());
    assert_eq!(info.api_addresses, addresses);
    assert_eq!(info.charm_storage.unwrap().size, 1024);
    calls.assert_cover("CAASOperatorProvisioner", 1);
    Ok(())
}

#[tokio::test]
async fn unit_provisioner_version_2() -> Outcome {
    let (calls, connection) = connect().await?;
    let client = connection.caas_unit_provisioner()?.pin(2);
    let web = add_watched(client.watch_applications().await?).await?;
    let admin = admin_in(&server().kubernetes_model).await;

    assert_eq!(client.life([&web]).one().await?, Life::Alive);
    assert!(client.provisioning_info([&web]).one().await?.pod_spec.expose().contains("example/web"));
    assert_starts_and_stops(client.watch_pod_spec([&web]).one().await?).await?;

    let trust = ConfigSet::default().with_application(web.id()).with_config([("trust", "true")]);
    admin.application()?.set_configs([trust]).one().await?;
    assert_eq!(client.applications_config([&web]).one().await?.expose()["trust"], true);

    report(&client, &admin, &web).await?;

    let mut scales = client.watch_applications_scale([&web]).one().await?;
    assert_eq!((scales.try_next().await?, client.applications_scale([&web]).one().await?), (Some(()), 1));
    let scale = ScaleApplicationParams::default().with_application_tag(&web).with_scale(3).with_force(true);
    admin.application()?.scale_applications([scale]).one().await?;
    assert_eq!((guarded(scales.try_next()).await?, client.applications_scale([&web]).one().await?), (Some(()), 3));
    calls.assert_cover("CAASUnitProvisioner", 2);
    Ok(())
}

/// Reports on the cluster as the worker would, and finds the reports in the model's status.
async fn report(client: &CaasUnitProvisioner, admin: &Connection, web: &ApplicationTag) -> Outcome {
    let operator = EntityStatusArgs::default().with_tag(web).with_status(Status::Error).with_info("no image");
    client.set_operator_status([operator]).one().await?;

    let address = Address::default().with_value("127.0.0.9").with_type("ipv4").with_scope("public");
    let service = UpdateApplicationServiceArg::default().with_application_tag(web).with_provider_id(web.id());
    client.update_applications_service([service.with_addresses([address])]).one().await?;

    let pod = ApplicationUnitParams::default().with_provider_id("pod").with_address("127.0.0.8");
    let units = [UpdateApplicationUnits::default().with_application_tag(web).with_units([pod.with_status("running")])];
    client.update_applications_units_without_info(units.clone()).one().await?;
    let placed = client.update_applications_units(units).one().await?;
    assert_eq!((&*placed.units[0].provider_id, &placed.units[0].unit_tag.application()), ("pod", web));

    // An application's status comes from a cache, which lags behind the write.
    let status = eventually("the operator's status", async || {
        let status = admin.client().unwrap().full_status(&StatusParams::default()).await.unwrap();
        (status.applications[web.id()].status.info == "no image").then_some(status)
    })
    .await;
    let application = &status.applications[web.id()];
    assert_eq!((&*application.provider_id, &*application.public_address), (web.id(), "127.0.0.9"));
    assert_eq!(application.units[&placed.units[0].unit_tag.id()].address, "127.0.0.8");
    Ok(())
}
