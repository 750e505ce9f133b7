//! Live state and waits.

use std::time::Duration;

use juju_api::types::Status;
use juju_api::{
    AddMachine, AddUser, Change, Changes, Controller, ControllerChange, Credentials, Deploy, Diff, ErrorKind, Expose,
    Goal, Grant, LiveModel, Model, ModelSnapshot, Offer, Refresh, Remove, Wait, Watch,
};
use tokio::time::{Instant, sleep, timeout};

use super::support::{PATIENCE, TestCharm, World, eventually, unique};

in_every_world![
    a_wait_follows_the_units_agent,
    a_wait_sees_a_refresh_that_is_pending_not_4_1,
    watching_and_polling_give_the_same_values,
    removals_reach_the_stream_and_the_wait,
    a_destroyed_model_ends_its_stream,
    a_plain_user_sees_models_join_and_leave,
];

const BRISK: Duration = Duration::from_millis(300);

fn briskly(wait: Wait) -> Wait {
    wait.poll_every(BRISK).quiet_for(BRISK).timeout(PATIENCE)
}

fn watch() -> Watch {
    Watch::new().poll_every(BRISK)
}

async fn deploy(model: &Model, charm: TestCharm) {
    model.deploy(Deploy::local(charm.pack().path())).await.unwrap();
}

async fn next_such<C>(changes: &mut Changes<C>, is_wanted: impl Fn(&C) -> bool) {
    let search = async { while !is_wanted(&changes.try_next().await.unwrap().unwrap()) {} };
    timeout(PATIENCE, search).await.expect("the change never came");
}

/// Waits until the progress of a wait, which must not end, holds these words.
async fn reports(model: &Model, wait: Wait, words: &str) {
    let (sender, mut lines) = tokio::sync::watch::channel(String::new());
    let wait = briskly(wait).on_progress(move |progress| drop(sender.send_replace(progress.to_string())));
    tokio::select! {
        ended = model.wait(wait) => panic!("{words:?} was never reported: {:?}", ended.map(drop)),
        Ok(_) = lines.wait_for(|line| line.contains(words)) => {}
    }
}

async fn a_wait_follows_the_units_agent(world: &World) {
    let model = world.model().await;
    reports(&model, Wait::active(["db"]), "db does not exist").await;
    deploy(&model, TestCharm::db()).await;
    reports(&model, Wait::active(["db"]), "db/0 is not active (waiting").await;

    let agent = world.agent(&model, "db/0").await;
    agent.set_workload(Status::Active, "ready").await;
    agent.set_agent(Status::Executing, "running start hook").await;
    reports(&model, Wait::active(["db"]), r#"db/0 is not idle (executing: "running start hook")"#).await;

    agent.set_agent(Status::Error, "hook failed").await;
    let error = model.wait(briskly(Wait::active(["db"]).fail_on_error())).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Failed, "{error}");
    assert!(error.to_string().contains(r#"db/0 has failed (error: "hook failed")"#), "{error}");

    agent.settle().await;
    model.wait(briskly(Wait::active(["db"]))).await.unwrap();
    model.wait(briskly(Wait::all_active())).await.unwrap();
    model.wait(briskly(Wait::goals([Goal::new("db").units(1).application_status(Status::Active)]))).await.unwrap();

    deploy(&model, TestCharm::logger()).await;
    model.integrate("logger", "db").await.unwrap();
    reports(&model, Wait::all_active(), "logger has no unit beside db/0").await;
    agent.join("logger:host db:juju-info").await;
    reports(&model, Wait::active(["logger"]), "logger/0 is not active").await;
}

async fn a_wait_sees_a_refresh_that_is_pending_not_4_1(world: &World) {
    let model = world.model().await;
    deploy(&model, TestCharm::db()).await;
    let agent = world.agent(&model, "db/0").await;
    let charm = async || model.status().await.unwrap().applications["db"].charm.clone();
    agent.set_charm(&charm().await).await;
    agent.settle().await;
    let live = model.watch(watch()).await.unwrap();

    let newer = TestCharm::db().file("news", "much").pack();
    model.application("db").unwrap().refresh(Refresh::local(newer.path())).await.unwrap();
    reports(&model, Wait::refreshed(["db"]), "db/0 still runs local:").await;
    let snapshot = agreed(&model, &live).await;
    assert_ne!(snapshot.unit("db/0").unwrap().charm, snapshot.application("db").unwrap().charm);

    agent.set_charm(&charm().await).await;
    agent.set_agent(Status::Executing, "running upgrade-charm hook").await;
    agent.settle().await;
    model.wait(briskly(Wait::refreshed(["db"]))).await.unwrap();
    assert_eq!(agreed(&model, &live).await.unit("db/0").unwrap().charm, charm().await);
}

fn listing(it: &ModelSnapshot) -> Vec<String> {
    fn each<T: std::fmt::Debug>(items: impl Iterator<Item = T>) -> Vec<String> {
        items.map(|item| format!("{item:?}")).collect()
    }
    let own = each([(it.name(), it.status(), it.is_stale())].into_iter());
    let (inside, outside) = (each(it.applications()), each(it.remote_applications()));
    [own, each(it.machines()), inside, outside, each(it.units()), each(it.relations()), each(it.offers())].concat()
}

/// The snapshot, once it is the same as one from a fresh status and one from a fresh watcher.
async fn agreed(model: &Model, live: &LiveModel) -> ModelSnapshot {
    let began = Instant::now();
    loop {
        let fresh = async |watch| listing(&model.watch(watch).await.unwrap().snapshot());
        let (polled, restarted, snapshot) = (fresh(watch().always_poll()).await, fresh(watch()).await, live.snapshot());
        let listings = [listing(&snapshot), polled, restarted];
        let is_disputed = |line: &&String| !listings.iter().all(|listing| listing.contains(line));
        let disputed = listings.each_ref().map(|listing| listing.iter().filter(is_disputed).collect::<Vec<_>>());
        if disputed.iter().all(Vec::is_empty) {
            return snapshot;
        }
        assert!(began.elapsed() < PATIENCE / 6, "followed, polled and restarted differ: {disputed:#?}");
        sleep(BRISK).await;
    }
}

async fn watching_and_polling_give_the_same_values(world: &World) {
    let (controller, model) = (world.controller().await, world.model().await);
    let live = model.watch(watch()).await.unwrap();
    assert_eq!(agreed(&model, &live).await.name(), model.name().await.unwrap());

    for charm in [TestCharm::db(), TestCharm::web(), TestCharm::logger()] {
        deploy(&model, charm).await;
    }
    let db = model.application("db").unwrap();
    db.add_units(1).await.unwrap();
    db.expose(Expose::new().to_everyone()).await.unwrap();
    model.integrate("web", "db").await.unwrap();
    model.integrate("logger", "db").await.unwrap();
    let host = model.add_machine(AddMachine::new()).await.unwrap();
    model.add_machine(AddMachine::new().to(format!("lxd:{}", host.id()))).await.unwrap();
    let snapshot = agreed(&model, &live).await;
    assert_eq!((snapshot.units().count(), snapshot.relations().count()), (3, 2));
    assert!(snapshot.application("db").unwrap().exposed);

    let (first, second) = (world.agent(&model, "db/0").await, world.agent(&model, "db/1").await);
    for agent in [&first, &second] {
        agent.settle().await;
    }
    first.join("logger:host db:juju-info").await;
    let snapshot = agreed(&model, &live).await;
    let (principal, subordinate) = (snapshot.unit("db/0").unwrap(), snapshot.unit("logger/0").unwrap());
    assert_eq!((subordinate.principal.as_deref(), &subordinate.machine), (Some("db/0"), &principal.machine));
    assert!(snapshot.machine(principal.machine.as_ref().unwrap()).unwrap().instance_id.is_some());
    assert_eq!(snapshot.application("db").unwrap().status, principal.workload);

    second.set_agent(Status::Error, "hook failed").await;
    assert_eq!(agreed(&model, &live).await.application("db").unwrap().status.message, "hook failed");

    let url = controller.offer(Offer::new(model.name().await.unwrap(), "db:sql")).await.unwrap();
    assert_eq!(agreed(&model, &live).await.offers().count(), 1);
    let consumer = world.model().await;
    let live = consumer.watch(watch()).await.unwrap();
    consumer.consume(url.to_string()).await.unwrap();
    assert_eq!(agreed(&consumer, &live).await.remote_applications().count(), 1);
}

async fn removals_reach_the_stream_and_the_wait(world: &World) {
    let model = world.model().await;
    let mut changes = model.watch(watch()).await.unwrap().changes();
    next_such(&mut changes, |change| matches!(change, Change::Synced)).await;
    deploy(&model, TestCharm::db()).await;
    next_such(&mut changes, |change| matches!(change, Change::Unit(Diff::Added(unit)) if unit.name == "db/0")).await;
    reports(&model, Wait::gone(["db"]), "db is still there").await;

    model.application("db").unwrap().remove(Remove::new()).await.unwrap();
    next_such(&mut changes, |change| matches!(change, Change::Application(Diff::Removed(_)))).await;
    model.wait(briskly(Wait::gone(["db", "db/0"]))).await.unwrap();
}

async fn a_destroyed_model_ends_its_stream(world: &World) {
    let model = world.model().await;
    let live = model.watch(watch()).await.unwrap();
    world.controller().await.destroy_model(model.tag().id(), Remove::new().wait(PATIENCE)).await.unwrap();
    let mut changes = live.changes();
    let error = timeout(PATIENCE, async {
        loop {
            if let Err(error) = changes.try_next().await {
                return error;
            }
        }
    });
    let error = error.await.unwrap_or_else(|_| panic!("the stream goes on: {:?}", live.snapshot().error()));
    assert!(error.is_not_found() || error.is_unauthorized(), "{error:?}");
    assert!(live.snapshot().is_stale());
    let error = model.wait(briskly(Wait::active(["db"]))).await.unwrap_err();
    assert!(error.is_not_found() || error.is_unauthorized(), "{error:?}");
}

async fn a_plain_user_sees_models_join_and_leave(world: &World) {
    let (admin, user) = (world.controller().await, unique("watcher"));
    let (shared, _hidden) = (world.model().await, world.model().await);
    admin.add_user(AddUser::new(&user, "password")).await.unwrap();
    let config = world.config().credentials(Credentials::password(&user, "password"));
    let live = Controller::connect(config).await.unwrap().watch(watch()).await.unwrap();
    assert_eq!(live.snapshot().models().count(), 0);
    let mut changes = live.changes();

    let grant = || Grant::model(shared.tag().id(), "read");
    admin.grant(&user, grant()).await.unwrap();
    next_such(&mut changes, |it| matches!(it, ControllerChange::Joined(model) if model.owner == "admin")).await;
    deploy(&shared, TestCharm::db()).await;
    eventually("the unit", async || live.snapshot().model(shared.tag())?.unit("db/0").map(drop)).await;
    assert_eq!(live.snapshot().models().count(), 1);

    admin.revoke(&user, grant()).await.unwrap();
    next_such(&mut changes, |it| matches!(it, ControllerChange::Left(model) if model.tag == *shared.tag())).await;
}
