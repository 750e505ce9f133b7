//! Logs, removals and temporary models when the link fails.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, TryStreamExt};
use juju_api::facades::{self, ApplicationOffers, Client, Cloud, ModelManager, UserManager};
use juju_api::transport::HttpRequest;
use juju_api::types::{Access, ActionStatus, ErrorCode};
use juju_api::{
    AddModel, AddUser, DebugLog, Error, ErrorKind, Exec, Grant, Model, Offer, Reconnect, Remove, TemporaryModel, Watch,
};
use juju_api_testing::Release;
use juju_api_testing::server::{Answer, Fault};

use crate::world::World;

fn world() -> World {
    World::for_test("", Release::Juju3_6).unwrap()
}

#[tokio::test(start_paused = true)]
async fn a_followed_log_resumes_after_a_restart_and_after_a_stall() {
    let world = world();
    let model = world.model().await;
    let write =
        |lines: &str| lines.chars().for_each(|line| world.log(&model, "unit-db-0", "charm", "INFO", &line.to_string()));
    write("abc");
    let mut log = model.debug_log(DebugLog::new().lines(2)).await.unwrap();
    let mut read = async |count| {
        let records: Vec<_> = (&mut log).take(count).try_collect().await.unwrap();
        records.iter().map(|record| record.message.as_str()).collect::<String>()
    };
    assert_eq!(read(2).await, "bc");

    world.fake.server().cut();
    write("cd");
    world.fake.restart(Duration::from_secs(300)).await;
    assert_eq!(read(2).await, "cd");

    world.fake.server().stall();
    write("e");
    let restore = tokio::time::sleep(Duration::from_secs(200)).map(|()| world.fake.server().restore());
    assert_eq!(tokio::join!(read(1), restore).0, "e");
    assert!(tokio::time::timeout(Duration::from_secs(3600), read(1)).await.is_err());
    write("f");
    assert_eq!(read(1).await, "f");
}

#[tokio::test(start_paused = true)]
async fn a_log_that_cannot_resume_does_not_end_in_silence() {
    let world = world();
    let uuid = world.model().await.tag().id().to_owned();
    let model = Model::connect(world.config().model_uuid(uuid).reconnect(Reconnect::never())).await.unwrap();
    let mut log = model.debug_log(DebugLog::new()).await.unwrap();
    world.fake.restart(Duration::from_secs(1)).await;
    assert_eq!(log.try_next().await.unwrap_err().kind(), ErrorKind::Disconnected);
    assert_eq!(log.try_next().await.unwrap(), None);
}

#[tokio::test(start_paused = true)]
async fn a_wait_for_a_task_outlasts_a_long_outage_and_a_refusal_without_a_code() {
    let world = world();
    let model = world.model().await;
    model.deploy("postgresql").await.unwrap();
    let agent = world.agent(&model, "postgresql/0").await;
    let task = model.unit("postgresql/0").unwrap().start_exec("true").await.unwrap();
    world.fake.server().fail_next(facades::Action::ACTIONS, Fault::Answer(Answer::error("", "no reachable servers")));
    let outage = async {
        tokio::time::sleep(Duration::from_secs(5)).await;
        world.fake.restart(Duration::from_secs(1800)).await;
        let tag = agent.next_task().await.tag;
        agent.finish_task(&tag, ActionStatus::Completed, "", serde_json::json!({})).await;
    };
    assert!(tokio::join!(task.wait(), outage).0.unwrap().is_success());

    let refusal = Fault::Answer(Answer::error("", "no such table"));
    world.fake.server().fail_when(move |call| (call.facade == "Action").then(|| refusal.clone()));
    let error = task.wait().await.unwrap_err();
    assert!(error.may_have_been_applied() && error.to_string().contains("no such table"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn a_model_that_was_added_but_cannot_be_opened_may_have_been_applied() {
    let world = world();
    let controller = world.controller().await;
    world.fake.server().fail_next(facades::Admin::LOGIN, Fault::refuse("unauthorized access"));
    assert!(controller.add_model("shop").await.unwrap_err().may_have_been_applied());
}

#[tokio::test(start_paused = true)]
async fn a_temporary_models_work_may_return_its_own_error() {
    let work = async |model: Model| -> anyhow::Result<()> {
        anyhow::bail!("no units: {}", model.status().await?.units().count())
    };
    let options = TemporaryModel::new("own").on_failure(|_| {});
    let world = world();
    let error = world.controller().await.with_temporary_model(options, work).await.unwrap_err();
    assert_eq!(error.to_string(), "no units: 0");
}

#[tokio::test(start_paused = true)]
async fn closing_ends_a_log_and_an_upload_but_dropping_does_not() {
    let world = world();
    let mut orphan = world.model().await.debug_log(DebugLog::new()).await.unwrap();
    let model = world.model().await;
    let mut log = model.debug_log(DebugLog::new()).await.unwrap();
    let minute = Duration::from_secs(60);
    world.fake.server().nodes()[0].delay(minute);
    let close = tokio::time::sleep(minute / 2).then(|()| model.connection().close());
    let (record, upload, ()) =
        tokio::join!(log.try_next(), model.connection().http(HttpRequest::new("POST", "/charms")), close);
    assert_eq!([record.unwrap_err().kind(), upload.unwrap_err().kind()], [ErrorKind::Closed; 2]);
    assert_eq!(log.try_next().await.unwrap(), None);
    assert!(orphan.try_next().now_or_never().is_none());
}

#[tokio::test(start_paused = true)]
async fn closing_ends_a_log_that_is_still_opening() {
    let world = world();
    let model = world.model().await;
    world.fake.server().stall();
    let close = tokio::time::sleep(Duration::from_secs(1)).then(|()| model.connection().close());
    let (log, ()) = tokio::join!(model.debug_log(DebugLog::new()), close);
    assert_eq!(log.unwrap_err().kind(), ErrorKind::Closed);
}

#[tokio::test(start_paused = true)]
async fn waiting_for_a_removal_outlasts_only_a_refusal_that_passes() {
    let world = world();
    // The read of the status before the removal would otherwise take the fault.
    let model = world.model().await.without_change_tracking();
    for (code, passes) in [("try again", true), ("unauthorized access", false)] {
        let application = model.deploy("ubuntu").await.unwrap();
        world.fake.server().fail_next(Client::FULL_STATUS, Fault::refuse(code));
        let outcome = application.remove(Remove::new().wait(Duration::from_secs(60))).await;
        assert_eq!(outcome.is_ok(), passes, "{outcome:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_temporary_model_is_found_when_the_reply_that_made_it_is_lost() {
    let world = world();
    let controller = world.controller().await;
    let before = controller.models().await.unwrap().len();
    world.fake.server().fail_next(ModelManager::CREATE_MODEL, Fault::CutAfter);
    let name = controller.with_temporary_model("lost", async |model| model.name().await).await.unwrap();
    assert!(name.starts_with("lost-"));
    assert_eq!(controller.models().await.unwrap().len(), before);
}

#[tokio::test(start_paused = true)]
async fn a_temporary_model_goes_when_cancelled_while_it_is_being_made() {
    let world = world();
    let controller = world.controller().await;
    let before = controller.models().await.unwrap().len();
    let calls = Arc::<Mutex<Vec<String>>>::default();
    let seen = calls.clone();
    world.fake.server().fail_when(move |call| {
        seen.lock().unwrap().push(call.method.to_string());
        None
    });
    assert!(controller.with_temporary_model("early", async |_| Ok::<_, Error>(())).now_or_never().is_none());
    tokio::time::sleep(Duration::from_secs(60)).await;
    assert!(calls.lock().unwrap().iter().any(|method| method == "CreateModel"));
    assert_eq!(controller.models().await.unwrap().len(), before);
}

#[tokio::test(start_paused = true)]
async fn listing_outlasts_the_removal_of_another_model() {
    let world = world();
    let controller = world.controller().await;
    for (code, passes) in [("", true), ("not found", true), ("unauthorized access", false)] {
        let refusal = Fault::Answer(Answer::error(code, "it went wrong"));
        let server = world.fake.server();
        server.fail_next(ApplicationOffers::FIND_APPLICATION_OFFERS, refusal.clone());
        assert_eq!(controller.offers().await.is_ok(), passes, "{code:?}");
        // A refusal of all models is followed by a request for the user's own.
        (0..2).for_each(|_| server.fail_next(ModelManager::LIST_MODEL_SUMMARIES, refusal.clone()));
        assert_eq!(controller.models().await.is_ok(), passes, "{code:?}");
        server.fail_next(ModelManager::LIST_MODELS, refusal.clone());
        assert_eq!(controller.open_model("controller").await.is_ok(), passes, "{code:?}");
        server.fail_next(Cloud::CLOUDS, refusal.clone());
        assert_eq!(controller.clouds().await.is_ok(), passes, "{code:?}");
        server.fail_next(UserManager::USER_INFO, refusal.clone());
        assert_eq!(controller.users().await.is_ok(), passes, "{code:?}");
        server.fail_next(ModelManager::LIST_MODELS, refusal);
        assert_eq!(controller.watch(Watch::new()).await.is_ok(), passes, "{code:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn an_offer_is_reached_despite_the_removal_of_another_model() {
    let world = world();
    let (controller, server) = (world.controller().await, world.fake.server());
    let (offering, consuming) = (controller.add_model("shop").await.unwrap(), world.model().await);
    offering.deploy("postgresql").await.unwrap();
    let url = controller.offer(Offer::new("shop", "postgresql:database")).await.unwrap();
    controller.add_user(AddUser::new("ann", "secret")).await.unwrap();
    let uuid = "aaaaaa11-0000-4000-8000-000000000001";
    let not_found = |message: String| Fault::Answer(Answer::error(ErrorCode::NotFound, message));

    server.fail_next(ApplicationOffers::APPLICATION_OFFERS, not_found(r#"model "admin/shop" not found"#.into()));
    assert!(controller.offer_info(&url).await.unwrap_err().is_not_found());
    server.fail_next(ApplicationOffers::APPLICATION_OFFERS, not_found(format!("model {uuid} has been removed")));
    controller.offer_info(&url).await.unwrap();

    let race = not_found(format!("model {uuid:?} not found"));
    server.fail_next(ApplicationOffers::MODIFY_OFFER_ACCESS, race.clone());
    controller.grant("ann", Grant::offer(&url, Access::Consume)).await.unwrap();
    server.fail_next(ApplicationOffers::GET_CONSUME_DETAILS, race.clone());
    consuming.consume(url.to_string()).await.unwrap();
    server.fail_next(ApplicationOffers::DESTROY_OFFERS, race);
    controller.remove_offer(&url, Remove::new()).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_model_is_added_after_losing_a_race_but_not_after_many() {
    let world = world();
    let controller = world.controller().await;
    for (name, races, passes) in [("lucky", 6, true), ("unlucky", 7, false)] {
        let aborted = Fault::Answer(Answer::error("", "failed to create new model: transaction aborted"));
        (0..races).for_each(|_| world.fake.server().fail_next(ModelManager::CREATE_MODEL, aborted.clone()));
        assert_eq!(controller.add_model(name).await.is_ok(), passes);
    }
}

#[tokio::test(start_paused = true)]
async fn a_temporary_model_goes_if_it_cannot_be_given_to_its_owner() {
    let world = World::for_test("", Release::Juju4_0).unwrap();
    let controller = world.controller().await;
    controller.add_user(AddUser::new("ann", "secret")).await.unwrap();
    let before = controller.models().await.unwrap().len();
    world.fake.server().fail_next(ModelManager::MODEL_INFO, Fault::refuse("forbidden"));
    let outcome =
        controller.with_temporary_model(AddModel::new("gift").owner("ann"), async |_| Ok::<_, Error>(())).await;
    assert!(outcome.unwrap_err().to_string().contains("cannot give it to ann"));
    assert_eq!(controller.models().await.unwrap().len(), before);
}

#[tokio::test(start_paused = true)]
async fn a_command_that_is_still_queued_at_its_timeout_is_cancelled() {
    let world = world();
    let model = world.model().await;
    model.deploy("ubuntu").await.unwrap();
    let command = Exec::new("reboot").timeout(Duration::from_secs(1));
    let task = model.unit("ubuntu/0").unwrap().start_exec(command).await.unwrap();
    let error = task.wait().await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Timeout);
    assert!(error.to_string().ends_with("had not started after 11s, and was cancelled"), "{error}");
    assert_eq!(task.status().await.unwrap(), ActionStatus::Cancelled);
}
