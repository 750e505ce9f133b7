//! What the fake's agents do, and when.

use juju_api::types::{ActionStatus, DeltaEntity, DeltaVerb, Status, StatusParams};
use juju_api::{AddMachine, Controller, Deploy, Expose, Model, Refresh, Remove, Resolve, Wait};
use juju_api_testing::{ActionScript, FakeCharm, FakeController, Release};

use crate::{STEP, Scene};

#[tokio::test(start_paused = true)]
async fn a_unit_moves_only_when_the_clock_does() {
    for &release in Release::ALL {
        let scene = Scene::new(release).await;
        let ubuntu = scene.model.deploy("ubuntu").await.unwrap();
        tokio::time::sleep(STEP * 10).await;
        for expected in ["waiting allocating", "waiting allocating", "maintenance executing", "active idle"] {
            assert_eq!(scene.units().await, [format!("ubuntu/0 {expected}")]);
            scene.fake.advance(STEP);
        }
        ubuntu.set_config([("hostname", "a")]).await.unwrap();
        assert_eq!(scene.units().await, ["ubuntu/0 active executing"]);
        scene.fake.advance(STEP);
        assert_eq!(scene.units().await, ["ubuntu/0 active idle"]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_watcher_hears_of_each_step_without_another_call() {
    let fake = FakeController::in_memory();
    let model = Model::connect(fake.add_model("shop").unwrap().config()).await.unwrap();
    let ubuntu = model.deploy("ubuntu").await.unwrap();
    let mut watcher = model.connection().client().unwrap().watch_all().await.unwrap();
    let mut next_unit = async || loop {
        for delta in watcher.try_next().await.unwrap().unwrap() {
            if let DeltaEntity::Unit(unit) = delta.entity {
                return (delta.verb, unit.workload_status.current);
            }
        }
    };
    while next_unit().await != (DeltaVerb::Change, Status::Active) {}
    ubuntu.remove(Remove::new()).await.unwrap();
    while next_unit().await.0 != DeltaVerb::Remove {}
    assert_eq!(model.status().await.unwrap().machines().count(), 0);
}

#[tokio::test(start_paused = true)]
async fn relations_unblock_a_charm_and_bring_subordinates() {
    let scene = Scene::new(Release::Juju3_6).await;
    for charm in ["postgresql", "pgbouncer", "ntp"] {
        scene.model.deploy(charm).await.unwrap();
    }
    scene.settle();
    let apart = ["pgbouncer/0 blocked idle", "postgresql/0 active idle"];
    assert_eq!(scene.units().await, apart);

    for other in ["pgbouncer", "ntp"] {
        scene.model.integrate("postgresql", other).await.unwrap();
    }
    scene.settle();
    assert_eq!(scene.units().await, ["pgbouncer/0 active idle", "postgresql/0 active idle", "ntp/0 active idle"]);

    for other in ["pgbouncer", "ntp"] {
        scene.model.remove_relation("postgresql", other, Remove::new()).await.unwrap();
    }
    scene.settle();
    assert_eq!(scene.units().await, apart);
}

#[tokio::test(start_paused = true)]
async fn a_status_that_a_test_sets_stays_and_an_error_holds_up_removal() {
    let scene = Scene::new(Release::Juju3_6).await;
    let ubuntu = scene.model.deploy(Deploy::new("ubuntu").units(2)).await.unwrap();
    scene.controls.set_unit_status("ubuntu/0", Status::Blocked, "no licence").unwrap();
    scene.settle();
    scene.controls.set_unit_status("ubuntu/1", Status::Error, "hook failed").unwrap();
    assert_eq!(scene.units().await, ["ubuntu/0 blocked idle", "ubuntu/1 error idle"]);
    assert_eq!(scene.model.status().await.unwrap().applications["ubuntu"].status.info, "hook failed");

    ubuntu.remove(Remove::new()).await.unwrap();
    scene.settle();
    assert_eq!(scene.units().await, ["ubuntu/1 error idle"]);
    scene.model.unit("ubuntu/1").unwrap().resolve(Resolve::new()).await.unwrap();
    scene.settle();
    assert!(scene.model.status().await.unwrap().applications.is_empty());
    assert!(scene.controls.set_leader("ubuntu/1").unwrap_err().is_not_found());
}

#[tokio::test(start_paused = true)]
async fn a_machine_that_fails_to_start_holds_up_its_unit() {
    let scene = Scene::new(Release::Juju3_6).await;
    scene.model.deploy("ubuntu").await.unwrap();
    scene.controls.set_instance_status("0", Status::ProvisioningError, "no quota").unwrap();
    scene.settle();
    assert_eq!(scene.units().await, ["ubuntu/0 waiting allocating"]);
    let error = scene.model.wait(Wait::all_active().fail_on_error()).await.unwrap_err();
    assert!(error.to_string().contains("no quota"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn an_action_follows_the_nearest_script_and_fails_without_one() {
    let scene = Scene::new(Release::Juju4_0).await;
    scene.model.deploy(Deploy::new("postgresql").units(2)).await.unwrap();
    let start = async |unit| scene.model.unit(unit).unwrap().start_action("backup").await.unwrap();
    let unscripted = start("postgresql/0").await;
    scene.controls.on_action("postgresql", "backup", ActionScript::completes().takes(STEP * 30)).unwrap();
    scene.controls.on_action("postgresql/1", "backup", ActionScript::fails("a replica")).unwrap();
    let (slow, failing) = (start("postgresql/0").await, start("postgresql/1").await);

    scene.settle();
    assert!(unscripted.wait().await.unwrap_err().to_string().contains("on_action"));
    assert!(failing.wait().await.unwrap_err().to_string().contains("a replica"));
    assert_eq!(slow.status().await.unwrap(), ActionStatus::Running);
    scene.settle();
    assert!(slow.wait().await.unwrap().is_success());
}

#[tokio::test(start_paused = true)]
async fn a_kubernetes_model_scales_and_keeps_its_storage() {
    for &release in Release::ALL {
        let fake = FakeController::builder().release(release).kubernetes().in_memory();
        let controller = Controller::connect(fake.config()).await.unwrap();
        let model = controller.add_model("pods").await.unwrap();
        let db = model.deploy(Deploy::new("postgresql").units(3)).await.unwrap();
        db.scale(2).await.unwrap();
        let status = model.wait(Wait::all_active()).await.unwrap();
        assert_eq!((status.units().count(), status.applications["postgresql"].scale, status.machines.len()), (2, 2, 0));

        let refusal = controller.destroy_model("pods", Remove::new()).await.unwrap_err();
        assert!(refusal.to_string().contains("storage"), "{refusal}");
        controller.destroy_model("pods", Remove::new().destroy_storage().wait(STEP)).await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn zones_disks_and_the_storage_of_a_refresh_show_in_the_status() {
    let scene = Scene::new(Release::Juju3_6).await;
    scene.model.add_machine(AddMachine::new().to("zone=north").disk("loop,2,1G")).await.unwrap();
    let db = scene.model.deploy("postgresql").await.unwrap();
    scene.fake.publish(FakeCharm::new("postgresql").storage("pgdata").storage("archive")).unwrap();
    db.refresh(Refresh::new().storage("archive", "ceph,1G")).await.unwrap();
    scene.settle();

    let client = scene.model.connection().client().unwrap();
    let status = client.full_status(&StatusParams::default().with_include_storage(true)).await.unwrap();
    assert!(status.machines["0"].hardware.ends_with("availability-zone=north"));
    assert_eq!(status.volumes.iter().map(|volume| volume.info.size).collect::<Vec<_>>(), [1024, 1024]);
    let storage: Vec<_> = status.storage.iter().map(|it| (it.storage_tag.name(), it.persistent)).collect();
    assert_eq!(storage, [("archive", true), ("pgdata", false)]);
}

#[tokio::test(start_paused = true)]
async fn a_bundle_has_the_revisions_of_resources_and_plain_exposure() {
    let scene = Scene::new(Release::Juju3_6).await;
    scene.fake.publish(FakeCharm::new("blog").resource("theme", "theme.zip")).unwrap();
    let blog = scene.model.deploy(Deploy::new("blog").resource_revision("theme", 7)).await.unwrap();
    blog.expose(Expose::new().to_everyone()).await.unwrap();
    let bundle = scene.model.export_bundle().await.unwrap();
    assert!(bundle.contains("    resources:\n      theme: 7\n") && bundle.contains("    expose: true\n"), "{bundle}");
    assert!(!bundle.contains("overlay"), "{bundle}");
}

#[tokio::test(start_paused = true)]
async fn an_application_that_is_being_removed_cannot_be_scaled() {
    let fake = FakeController::builder().kubernetes().manual_clock().step(STEP).in_memory();
    let model = Model::connect(fake.add_model("pods").unwrap().config()).await.unwrap();
    let db = model.deploy("postgresql").await.unwrap();
    db.remove(Remove::new()).await.unwrap();
    assert!(db.scale(1).await.unwrap_err().to_string().contains("no longer alive"));
    fake.advance(STEP);
    assert!(model.status().await.unwrap().applications.is_empty());
}

#[tokio::test(start_paused = true)]
async fn nothing_starts_in_a_container_whose_host_did_not() {
    let scene = Scene::new(Release::Juju3_6).await;
    scene.model.add_machine(AddMachine::new()).await.unwrap();
    scene.controls.set_instance_status("0", Status::ProvisioningError, "no quota").unwrap();
    scene.model.deploy(Deploy::new("ubuntu").to("lxd:0")).await.unwrap();
    scene.settle();
    assert_eq!(scene.units().await, ["ubuntu/0 waiting allocating"]);
}

#[tokio::test(start_paused = true)]
async fn a_restart_that_is_cancelled_leaves_the_controller_up() {
    let scene = Scene::new(Release::Juju3_6).await;
    tokio::time::timeout(STEP, scene.fake.restart(STEP * 2)).await.unwrap_err();
    assert_eq!(Model::connect(scene.controls.config()).await.unwrap().name().await.unwrap(), "shop");
}
