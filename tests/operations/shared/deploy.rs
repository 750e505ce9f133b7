//! Deploying and refreshing local charms.

use std::sync::{Arc, Mutex};

use juju_api::{AddMachine, Application, AttachResource, Deploy, ErrorKind, Refresh, UploadProgress};
use serde_json::json;
use sha2::{Digest, Sha384};

use super::support::{TestCharm, World, eventually, file_of};

in_every_world![
    every_option_reaches_the_model,
    the_architecture_follows_the_charm_and_the_host,
    a_refresh_that_is_refused_leaves_the_resources,
    a_refresh_does_not_drop_a_binding_in_silence,
    a_refresh_brings_a_new_resource_before_juju_4,
    the_base_follows_the_machine_and_then_the_model,
    one_file_can_be_deployed_twice_but_not_under_one_name,
    uploads_report_their_progress_and_arrive_whole,
    an_option_that_the_charm_lacks_is_refused,
    a_refresh_changes_the_charm_and_what_is_named,
    a_refresh_keeps_to_the_charm_and_its_base,
    a_directory_is_deployed_and_refreshed,
    bytes_are_deployed_refreshed_and_attached,
];

const RESOURCES: &str = "
resources:
  theme: {type: file, filename: theme.zip, description: How it looks.}
  spare: {type: file, filename: spare}";

async fn assert_resource(application: &Application, name: &str, content: &[u8]) {
    let resources = application.resources().await.unwrap();
    let resource = resources.iter().find(|resource| resource.name == name).unwrap();
    assert_eq!((resource.size, &*resource.fingerprint), (content.len() as i64, &*Sha384::digest(content)));
}

async fn a_directory_is_deployed_and_refreshed(world: &World) {
    let (model, directory) = (world.model().await, tempfile::tempdir().unwrap());
    TestCharm::db().file("src/charm.py", "").write_to(directory.path());
    let db = model.deploy(directory.path()).await.unwrap();
    assert_eq!(db.config().await.unwrap()["port"].value, 80);

    TestCharm::db().file("config.yaml", "options: {port: {type: int, default: 81}}").write_to(directory.path());
    assert!(db.refresh(Refresh::local(directory.path())).await.unwrap().revision > db.revision);
    assert_eq!(db.config().await.unwrap()["port"].value, 81);
}

async fn bytes_are_deployed_refreshed_and_attached(world: &World) {
    let (model, charm) = (world.model().await, || TestCharm::db().metadata(RESOURCES));
    let deploy = Deploy::bytes(charm().bytes()).resource_bytes("theme", "MARKER");
    assert!(!format!("{deploy:?}").contains("77, 65"));
    let db = model.deploy(deploy).await.unwrap();
    assert_resource(&db, "theme", b"MARKER").await;
    db.attach_resource(AttachResource::bytes("theme", "dark")).await.unwrap();
    assert_resource(&db, "theme", b"dark").await;

    let newer = charm().file("config.yaml", "options: {port: {type: int, default: 81}}");
    db.refresh(Refresh::bytes(newer.bytes())).await.unwrap();
    assert_eq!(db.config().await.unwrap()["port"].value, 81);
    let error = model.deploy(Deploy::bytes("no zip")).await.unwrap_err();
    assert!(error.to_string().starts_with("cannot use these 6 bytes as a charm: it is not a whole zip"), "{error}");
}

async fn every_option_reaches_the_model(world: &World) {
    let model = world.model().await;
    let machine = model.add_machine(AddMachine::new().base("ubuntu@20.04")).await.unwrap();
    let charm = TestCharm::db().metadata("storage: {data: {type: block}}").pack();
    let deploy = Deploy::local(charm.path())
        .name("main")
        .base("ubuntu@20.04")
        .units(2)
        .to(machine.id())
        .constraints("mem=2G")
        .config("port", 5432)
        .config("greeting", "123")
        .storage("data", format!("{},2G", world.add_pool(&model).await))
        .bind("sql", "alpha")
        .trust();
    let db = model.deploy(deploy).await.unwrap();
    assert_eq!((db.name(), db.base.track(), db.architecture.as_str()), ("main", "20.04", "amd64"));
    assert_eq!(db.channel, None);

    let status = eventually("placement", async || {
        Some(model.status().await.unwrap()).filter(|status| status.units().all(|(_, unit)| !unit.machine.is_empty()))
    })
    .await;
    assert_eq!(status.applications["main"].charm, db.charm);
    assert_eq!(status.applications["main"].endpoint_bindings["sql"], "alpha");
    assert_eq!(status.units().count(), 2);
    assert_eq!(status.unit("main/0").unwrap().machine, machine.id());

    let config = db.config().await.unwrap();
    let values = ["port", "greeting", "trust"].map(|key| config[key].value.clone());
    assert_eq!(values, [json!(5432), json!("123"), json!(true)]);
    assert_eq!(db.constraints().await.unwrap().mem, Some(2048));
}

async fn the_architecture_follows_the_charm_and_the_host(world: &World) {
    let model = world.model().await;
    let bases =
        |architectures| format!("bases: [{{name: ubuntu, channel: '22.04', architectures: [{architectures}]}}]");
    let for_arm = TestCharm::db().file("manifest.yaml", &bases("arm64")).pack();
    let for_both = TestCharm::web().file("manifest.yaml", &bases("amd64, arm64")).pack();
    let host = model.add_machine(AddMachine::new().base("ubuntu@22.04").constraints("arch=arm64")).await.unwrap();
    for deploy in [Deploy::local(for_arm.path()), Deploy::local(for_both.path()).to(format!("lxd:{}", host.id()))] {
        let deployed = model.deploy(deploy).await.unwrap();
        assert_eq!(deployed.architecture, "arm64");
        deployed.set_constraints("mem=2G").await.unwrap();
        assert_eq!(deployed.constraints().await.unwrap().arch.unwrap(), "arm64");
    }
}

async fn the_base_follows_the_machine_and_then_the_model(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().pack());
    let deploy = |name: &str| Deploy::local(charm.path()).name(name);
    let (key, focal, jammy) = match world.major() {
        2 => ("default-series", "focal", "jammy"),
        _ => ("default-base", "ubuntu@20.04", "ubuntu@22.04"),
    };
    model.set_config([(key, "")]).await.unwrap();
    assert_eq!(model.deploy(deploy("first")).await.unwrap().base.track(), "22.04");
    model.set_config([(key, focal)]).await.unwrap();
    assert_eq!(model.deploy(deploy("by-model")).await.unwrap().base.track(), "20.04");

    model.set_config([(key, jammy)]).await.unwrap();
    let machine = model.add_machine(AddMachine::new().base("ubuntu@20.04")).await.unwrap();
    assert_eq!(model.deploy(deploy("by-machine").to(machine.id())).await.unwrap().base.track(), "20.04");
    let clash = model.deploy(deploy("clash").to(machine.id()).base("ubuntu@22.04")).await.unwrap_err();
    assert!(clash.to_string().contains("runs ubuntu@20.04"), "{clash}");
    assert!(model.deploy(deploy("nowhere").to("99")).await.unwrap_err().is_not_found());

    let unsupported = model.deploy(deploy("other").base("ubuntu@18.04")).await.unwrap_err();
    assert!(unsupported.to_string().contains("runs on ubuntu@22.04, ubuntu@20.04"), "{unsupported}");
}

async fn one_file_can_be_deployed_twice_but_not_under_one_name(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().metadata(RESOURCES).pack());
    let (first, second) = (file_of(b"first"), file_of(b"second"));
    let db = model.deploy(Deploy::local(charm.path()).resource_file("theme", first.path())).await.unwrap();
    model.deploy(Deploy::local(charm.path()).name("other").units(0)).await.unwrap();
    let again = model.deploy(Deploy::local(charm.path()).resource_file("theme", second.path())).await.unwrap_err();
    assert!(again.is_already_exists(), "{again}");
    assert_resource(&db, "theme", b"first").await;
    assert_eq!(model.status().await.unwrap().units().count(), 1);

    let plain = TestCharm::web().pack();
    model.deploy(plain.path()).await.unwrap();
    let again = model.deploy(plain.path()).await.unwrap_err();
    assert!(again.is_already_exists(), "{again}");
}

async fn uploads_report_their_progress_and_arrive_whole(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().metadata(RESOURCES));
    let content: Vec<u8> = (0..300_000u32).map(|n| (n % 251) as u8).collect();
    let (packed, theme) = (charm.pack(), file_of(&content));
    let seen = Arc::new(Mutex::new(Vec::<UploadProgress>::new()));
    let record = seen.clone();
    let deploy = Deploy::local(packed.path()).resource_file("theme", theme.path());
    let db =
        model.deploy(deploy.on_progress(move |progress| record.lock().unwrap().push(progress.clone()))).await.unwrap();
    assert_resource(&db, "theme", &content).await;

    for (resource, size, steps) in [(None, charm.bytes().len(), 2), (Some("theme"), content.len(), 4)] {
        let seen = seen.lock().unwrap();
        let reports: Vec<_> = seen.iter().filter(|progress| progress.resource.as_deref() == resource).collect();
        assert!(reports.len() >= steps && reports.is_sorted_by_key(|progress| progress.sent), "{reports:?}");
        assert_eq!(reports.last().map(|last| (last.sent, last.total)), Some((size as u64, size as u64)));
    }

    let spare = file_of(b"later");
    db.attach_resource(AttachResource::file("spare", spare.path())).await.unwrap();
    assert_resource(&db, "spare", b"later").await;
    let unknown = db.attach_resource(AttachResource::file("spar", spare.path())).await.unwrap_err();
    assert!(unknown.to_string().contains("it has: spare, theme"), "{unknown}");
}

async fn an_option_that_the_charm_lacks_is_refused(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().pack());
    let deploy = || Deploy::local(charm.path());
    for (deploy, word) in [
        (deploy().config("colour", "red"), "colour"),
        (deploy().config("port", "many"), "port"),
        (deploy().storage("data", "1G"), "data"),
        (deploy().bind("http", "alpha"), "http"),
        (deploy().bind("sql", "nowhere"), "space"),
    ] {
        let error = model.deploy(deploy).await.expect_err(word);
        assert!(error.to_string().contains(word), "{word}: {error}");
    }
    assert!(model.status().await.unwrap().applications.is_empty());
}

async fn a_refresh_changes_the_charm_and_what_is_named(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().metadata(RESOURCES));
    let (old, theme, spare) = (charm.pack(), file_of(b"old"), file_of(b"spare"));
    let deploy = Deploy::local(old.path()).base("ubuntu@20.04").config("port", 1);
    let deploy = deploy.resource_file("theme", theme.path()).resource_file("spare", spare.path());
    let before = model.deploy(deploy).await.unwrap();

    let new = charm.file("config.yaml", "options: {port: {type: int}, colour: {type: string}}").pack();
    let theme = file_of(b"newer");
    let refresh = Refresh::local(new.path()).config("colour", "red").resource_file("theme", theme.path());
    let after = before.refresh(refresh.force_units()).await.unwrap();
    assert_eq!((after.revision, after.base.track()), (before.revision + 1, "20.04"));
    assert_eq!(model.status().await.unwrap().applications["db"].charm, after.charm);
    let config = after.config().await.unwrap();
    assert_eq!((&config["colour"].value, &config["port"].value), (&json!("red"), &json!(1)));
    assert_resource(&after, "theme", b"newer").await;
    assert_resource(&after, "spare", b"spare").await;
}

async fn a_refresh_that_is_refused_leaves_the_resources(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().metadata(RESOURCES));
    let (old, new) = (file_of(b"old"), file_of(b"newer"));
    let db = model.deploy(Deploy::local(charm.pack().path()).resource_file("theme", old.path())).await.unwrap();
    let next = charm.file("README", "next").pack();
    db.refresh(Refresh::local(next.path()).resource_file("theme", new.path()).bind("http", "alpha")).await.unwrap_err();
    assert_resource(&db, "theme", b"old").await;
}

async fn a_refresh_does_not_drop_a_binding_in_silence(world: &World) {
    let (model, charm) = (world.model().await, TestCharm::db().pack());
    let db = model.deploy(charm.path()).await.unwrap();
    let error = db.refresh(Refresh::local(charm.path()).bind("sql", "nowhere")).await.unwrap_err();
    assert!(error.to_string().contains("space"), "{error}");
    db.refresh(Refresh::local(charm.path()).bind("sql", "alpha").bind("", "alpha")).await.unwrap();
}

async fn a_refresh_brings_a_new_resource_before_juju_4(world: &World) {
    let model = world.model().await;
    let db = model.deploy(TestCharm::db().pack().path()).await.unwrap();
    let (next, theme) = (TestCharm::db().metadata(RESOURCES).pack(), file_of(b"first"));
    let outcome = db.refresh(Refresh::local(next.path()).resource_file("theme", theme.path())).await;
    if world.major() < 4 {
        outcome.unwrap();
        assert_resource(&db, "theme", b"first").await;
    } else {
        assert!(outcome.unwrap_err().to_string().contains("resource not found"));
        assert_eq!(model.status().await.unwrap().applications["db"].charm, db.charm);
    }
}

async fn a_refresh_keeps_to_the_charm_and_its_base(world: &World) {
    let model = world.model().await;
    let db = model.deploy(Deploy::local(TestCharm::db().pack().path()).base("ubuntu@20.04")).await.unwrap();
    let jammy = TestCharm::db().file("manifest.yaml", "bases: [{name: ubuntu, channel: '22.04'}]").pack();
    let web = TestCharm::web().pack();
    for (refresh, words) in [
        (Refresh::local(web.path()), "the file holds web"),
        (Refresh::local(jammy.path()), "not on ubuntu@20.04"),
        (Refresh::new(), "not from Charmhub"),
    ] {
        let error = db.refresh(refresh).await.unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains(words), "{error:?}");
    }
    assert_eq!(model.status().await.unwrap().applications["db"].charm, db.charm);
}
