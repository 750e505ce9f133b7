//! The operations of an administrator that the fake controller does not serve.

use std::time::{Duration, SystemTime};

use juju_api::controller::destroy::DestroyController;
use juju_api::controller::high_availability::EnableHa;
use juju_api::controller::migration::Migrate;
use juju_api::controller::secret_backends::{AddSecretBackend, UpdateSecretBackend};
use juju_api::controller::upgrade::Upgrade;
use juju_api::model::history::History;
use juju_api::model::storage::ImportFilesystem;
use juju_api::transport::{Body, HttpRequest};
use juju_api::types::{BlockType, CloudDefinition, CloudRegion, EntityStatusArgs, ErrorCode, Status, Version};
use juju_api::{AddCloud, AddCredential, AddMachine, AddModel, Connection, Deploy, ErrorKind, Remove};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::operations::support::{PATIENCE, TestCharm, unique};
use crate::server::server;
use crate::support::{agent_credentials, anonymous_config};
use crate::world::World;

/// Juju 4 reads histories from a log that only a whole controller keeps, so the lab checks it.
#[tokio::test]
async fn a_history_merges_its_kinds_oldest_first_not_4_1() {
    let model = World.model().await;
    let db = model.deploy(Deploy::local(TestCharm::db().pack().path())).await.unwrap();
    let (agent, unit) = (World.agent(&model, "db/0").await, model.unit("db/0").unwrap());
    agent.set_workload(Status::Maintenance, "one").await;
    agent.set_agent(Status::Executing, "two").await;
    agent.set_workload(Status::Active, "three").await;

    let last = unit.status_history(History::last(3)).await.unwrap();
    let last: Vec<_> = last.iter().map(|entry| (entry.kind.as_str(), entry.info.as_str())).collect();
    assert_eq!(last, [("workload", "one"), ("juju-unit", "two"), ("workload", "three")]);
    let hour = Duration::from_secs(3600);
    assert!(unit.status_history(History::since(SystemTime::now() - hour)).await.unwrap().len() >= 3);
    assert_eq!(unit.status_history(History::since(SystemTime::now() + hour)).await.unwrap(), []);

    agent.lead().await;
    agent.set_application_status(Status::Blocked, "four").await;
    assert_eq!(db.status_history(History::last(1)).await.unwrap()[0].info, "four");
    let machine = model.machine("0").unwrap().status_history(History::last(9)).await.unwrap();
    assert!(["machine", "juju-machine"].iter().all(|kind| machine.iter().any(|it| it.kind == *kind)), "{machine:?}");
    let own = model.status_history(History::last(9)).await.unwrap();
    assert!(own[0].status == Status::Available, "{own:?}");
    assert!(model.unit("db/5").unwrap().status_history(History::last(1)).await.unwrap_err().is_not_found());
}

#[tokio::test]
async fn future_units_get_another_base_and_other_storage() {
    let model = World.model().await;
    let charm = TestCharm::db().metadata("storage: {data: {type: filesystem}}").pack();
    let pool = World.add_pool(&model).await;
    let deploy = Deploy::local(charm.path()).base("ubuntu@20.04").storage("data", pool).units(0);
    let db = model.deploy(deploy).await.unwrap();

    match (World.major(), db.set_base("ubuntu@22.04").await) {
        (4, outcome) => assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Unsupported),
        (_, outcome) => {
            outcome.unwrap();
            assert_eq!(db.info().await.unwrap().base.track(), "22.04");
            assert_eq!(db.set_base("ubuntu@18.04").await.unwrap_err().kind(), ErrorKind::Refused);
            db.set_base(juju_api::model::SetBase::new("ubuntu@18.04").force()).await.unwrap();
            assert_eq!(db.info().await.unwrap().base.track(), "18.04");
        }
    }
    match (World.major(), db.set_storage_directive("data", format!("{pool},2G")).await) {
        (2 | 4, outcome) => assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Unsupported),
        (_, outcome) => {
            outcome.unwrap();
            assert_eq!(db.storage_directives().await.unwrap()["data"].size, Some(2048));
        }
    }
    assert!(World.major() == 2 || db.storage_directives().await.unwrap()["data"].pool.as_deref() == Some(pool));
    // The test servers' providers have nothing to import.
    let error = model.import_filesystem(ImportFilesystem::new(pool, "vol-1", "data")).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Refused, "{error}");
    let error = model.import_filesystem(ImportFilesystem::new(pool, "vol-1", "my data")).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
}

#[tokio::test]
async fn only_a_failed_machine_is_provisioned_again() {
    let model = World.model().await;
    let machine = model.add_machine(AddMachine::new()).await.unwrap();
    assert_eq!(machine.retry_provisioning().await.unwrap_err().kind(), ErrorKind::Refused);
    assert!(model.machine("9").unwrap().retry_provisioning().await.unwrap_err().is_not_found());

    let config = anonymous_config().model_uuid(model.tag().id()).credentials(agent_credentials());
    let provisioner = Connection::connect(config).await.unwrap().provisioner().unwrap();
    let failed = EntityStatusArgs::default().with_tag(machine.tag()).with_status(Status::ProvisioningError);
    provisioner.set_instance_status([failed.with_info("no capacity")]).one().await.unwrap();
    machine.retry_provisioning().await.unwrap();
    let marked = provisioner.instance_status([machine.tag()]).one().await.unwrap();
    assert_eq!(marked.data["transient"], true);
}

#[tokio::test]
async fn a_block_stops_changes_until_it_is_lifted() {
    let model = World.model().await;
    model.block(BlockType::Change, "frozen").await.unwrap();
    let blocks = model.blocks().await.unwrap();
    assert_eq!((blocks.len(), &blocks[0].r#type, blocks[0].message.as_str()), (1, &BlockType::Change, "frozen"));
    let error = model.add_machine(AddMachine::new()).await.unwrap_err();
    assert!(error.code() == Some(&ErrorCode::OperationBlocked) && error.to_string().contains("frozen"), "{error}");

    assert_eq!(model.block("all".into(), "").await.unwrap_err().kind(), ErrorKind::InvalidInput);
    for _ in 0..2 {
        model.unblock(BlockType::Change).await.unwrap();
    }
    model.add_machine(AddMachine::new()).await.unwrap();
}

#[tokio::test]
async fn new_models_get_the_defaults_of_their_region_and_can_change_credential() {
    let (controller, cloud) = (World.controller().await, unique("cloud"));
    let definition = CloudDefinition::default().with_type("dummy").with_auth_types(["userpass"]);
    let definition = definition.with_regions([CloudRegion::default().with_name("north")]);
    controller.add_cloud(AddCloud::new(&cloud, definition).force()).await.unwrap();
    for name in ["old", "new"] {
        let credential = AddCredential::new(&cloud, name, "userpass");
        controller.add_credential(credential.attribute("username", name).attribute("password", "x")).await.unwrap();
    }
    let north = format!("{cloud}/north");
    controller.set_model_defaults(&cloud, [("apt-no-proxy", "wide"), ("ftp-proxy", "ftp://wide")]).await.unwrap();
    controller.set_model_defaults(&north, [("apt-no-proxy", "near")]).await.unwrap();
    controller.reset_model_defaults(&cloud, ["ftp-proxy"]).await.unwrap();
    let defaults = controller.model_defaults(&cloud).await.unwrap();
    assert_eq!([&defaults["apt-no-proxy"].controller, &defaults["apt-no-proxy"].regions[0].value], ["wide", "near"]);
    assert!(defaults["ftp-proxy"].controller.is_null());

    for place in [format!("{cloud}/south"), "atlantis".to_owned()] {
        assert!(controller.set_model_defaults(place, [("apt-no-proxy", "")]).await.unwrap_err().is_not_found());
    }
    assert!(controller.model_defaults("atlantis").await.unwrap_err().is_not_found());
    let error = controller.set_model_defaults(&cloud, [("apt-noproxy", "")]).await.unwrap_err();
    assert!(error.to_string().contains("did you mean \"apt-no-proxy\""), "{error}");

    let name = unique("defaults");
    let model = controller.add_model(AddModel::new(&name).cloud(north).credential("old")).await.unwrap();
    assert_eq!(model.config().await.unwrap()["apt-no-proxy"].value, "near");
    for _ in 0..2 {
        controller.set_model_credential(&name, "new").await.unwrap();
    }
    assert_eq!(controller.model_info(&name).await.unwrap().cloud_credential_tag.name(), "new");
    assert!(controller.set_model_credential(&name, "lost").await.unwrap_err().is_not_found());
}

/// Answers as much of Vault's API as a controller's health check uses.
async fn start_vault() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((mut socket, _)) = listener.accept().await {
            let body = r#"{"initialized": true, "data": {"term": 1, "install_time": "2024-01-01T00:00:00Z"}}"#;
            let reply = format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
            if socket.read(&mut [0; 4096]).await.is_ok() {
                let _ = socket.write_all(reply.as_bytes()).await;
            }
        }
    });
    url
}

#[tokio::test]
async fn a_secret_backend_is_added_chosen_and_removed() {
    let (controller, model, name) = (World.controller().await, World.model().await, unique("vault"));
    if World.major() == 2 {
        assert!(controller.secret_backends().await.unwrap_err().is_unsupported());
        return assert!(model.set_secret_backend("auto").await.unwrap_err().is_unsupported());
    }
    let vault =
        AddSecretBackend::new(&name, "vault").config("endpoint", start_vault().await).config("token", "hunter2");
    assert!(!format!("{vault:?}").contains("hunter2"));
    controller.add_secret_backend(vault.clone()).await.unwrap();
    assert!(controller.add_secret_backend(vault).await.unwrap_err().is_already_exists());
    let mut update = UpdateSecretBackend::new().config("tls-server-name", "ops");
    let name_now = if World.major() == 4 { unique("safe") } else { name.clone() };
    if name_now != name {
        update = update.name(&name_now);
    }
    controller.update_secret_backend(&name, update).await.unwrap();
    let listed = controller.secret_backends().await.unwrap();
    let config = listed.iter().find(|backend| backend.result.name == *name_now).unwrap().result.config.expose();
    assert!(config["tls-server-name"] == "ops" && config.contains_key("endpoint") && !config.contains_key("token"));

    assert_eq!(model.secret_backend().await.unwrap(), "auto");
    assert_eq!(model.set_secret_backend("absent").await.unwrap_err().kind(), ErrorKind::Refused);
    model.set_secret_backend(&name_now).await.unwrap();
    assert_eq!(model.secret_backend().await.unwrap(), name_now);
    model.set_secret_backend("auto").await.unwrap();
    controller.remove_secret_backend(&name_now, Remove::new()).await.unwrap();
    assert!(controller.remove_secret_backend(&name_now, Remove::new()).await.unwrap_err().is_not_found());
}

/// One server for all that would disturb other tests, since starting one takes seconds.
#[tokio::test]
async fn a_controller_is_configured_upgraded_and_destroyed_on_its_own_server() {
    let (controller, is_4) = (World.controller().await, World.major() == 4);
    controller.set_config([("audit-log-max-backups", 17)]).await.unwrap();
    assert_eq!(controller.config().await.unwrap()["audit-log-max-backups"].to_string().trim_matches('"'), "17");
    for key in ["controller-uuid", "audit-log"] {
        assert_eq!(controller.set_config([(key, "x")]).await.unwrap_err().kind(), ErrorKind::Refused, "{key}");
    }

    let shop = controller.add_model("shop").await.unwrap();
    assert_eq!(controller.migrate("shop", Migrate::to(&controller)).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(controller.enable_ha(2).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    assert!(controller.enable_ha(EnableHa::new(3).to("lxd:0")).await.is_err());
    assert!(!is_4 || controller.create_backup("").await.unwrap_err().kind() == ErrorKind::Unsupported);

    assert_eq!(controller.upgrade_model("shop", Upgrade::new()).await.unwrap(), None);
    for (model, version) in [("shop", "2.1.0"), ("shop", "next"), ("controller", "9.0.0")] {
        let error = controller.upgrade_model(model, Upgrade::new().to(version)).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
    }
    let current = controller.connection().server_version().unwrap();
    let next = Version::new(current.major, current.minor, current.patch + 1);
    assert_eq!(
        controller.upgrade_model("shop", Upgrade::new().to(&next)).await.unwrap_err().kind(),
        ErrorKind::Refused
    );
    if !is_4 {
        let older = Version::new(current.major, current.minor, current.patch - 1);
        for version in [&older, &current, &next] {
            let upload = HttpRequest::new("POST", format!("/model/{}/tools", server().controller_model))
                .with_query("binaryVersion", &format!("{version}-ubuntu-amd64"))
                .with_header("Content-Type", "application/x-tar-gz");
            controller.connection().http(upload.with_body(Body::bytes(version.to_string()))).await.unwrap();
        }
        // Juju 2 cannot add a model with older agents, and Juju 3 will not upgrade the test server's machine.
        let (model, from, to) =
            if World.major() == 2 { ("controller", &current, &next) } else { ("old", &older, &current) };
        if model == "old" {
            controller.add_model(AddModel::new(model).config("agent-version", older.to_string())).await.unwrap();
        }
        let upgrade = Upgrade::new().ignore_agent_versions();
        for (options, expected) in [(upgrade.clone().dry_run(), from), (upgrade, to)] {
            let chosen = match model {
                "old" => controller.upgrade_model(model, options).await,
                _ => controller.upgrade_controller(options.to(to)).await,
            };
            assert_eq!(chosen.unwrap().as_ref(), Some(to));
            assert_eq!(controller.model_info(model).await.unwrap().agent_version.as_ref(), Some(expected));
        }
    }

    match controller.enable_ha(EnableHa::new(3).constraints("mem=1G")).await {
        outcome if is_4 => assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Unsupported),
        outcome => assert_eq!(outcome.unwrap().added.len(), 2),
    }

    let this = || DestroyController::named(&server().controller_uuid);
    let how = || Remove::new().destroy_storage().force();
    let error = controller.destroy(DestroyController::named("other").with_all_models(), how()).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
    assert_eq!(controller.destroy(this(), how()).await.unwrap_err().code(), Some(&ErrorCode::HasHostedModels));
    shop.block(BlockType::Destroy, "").await.unwrap();
    let blocked = controller.blocked_models().await.unwrap();
    assert_eq!((blocked.len(), blocked[0].qualifier.as_str(), blocked[0].name.as_str()), (1, "admin", "shop"));
    let error = controller.destroy(this().with_all_models(), how()).await.unwrap_err();
    assert_eq!(error.code(), Some(&ErrorCode::OperationBlocked), "{error}");
    controller.unblock_all_models().await.unwrap();
    // The model on 2.9's fake Kubernetes cluster has no workers to remove it.
    let how = if World.major() == 2 { how() } else { how().wait(PATIENCE) };
    controller.destroy(this().with_all_models(), how).await.unwrap();
    assert!(World.major() == 2 || controller.models().await.unwrap().iter().all(|model| model.is_controller));
    let left = controller.models().await.unwrap();
    assert!(left.iter().all(|model| !model.is_controller || !model.life.is_alive()), "{left:?}");
}
