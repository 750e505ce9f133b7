//! Waits after a change, against a mock whose one agent is as late as the test says.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use juju_api::facades::{Application, Client};
use juju_api::types::{
    ApplicationGetResults, ApplicationStatus, DetailedStatus, ErrorCode, FullStatus, ServerError, Status,
    StatusHistoryEntries, Timestamp, UnitStatus,
};
use juju_api::{ConnectionState, ErrorKind, Model, Resolve, Wait, Watch};
use juju_api_testing::{FakeController, Mock, Recorder, Release, Replay};
use serde_json::json;
use tokio::time::Instant;

use crate::support::{assert_error, pass, seconds};

const MODEL: &str = "aaaaaa11-0000-4000-8000-000000000001";

/// The unit `db/0`, whose option `port` is 80 until it is set.
#[derive(Clone)]
struct Agent {
    started: Instant,
    history: Arc<Mutex<Vec<DetailedStatus>>>,
}

impl Agent {
    async fn start(version: &str) -> (Self, Model) {
        let agent = Self { started: Instant::now(), history: Arc::default() };
        agent.set(Status::Idle, "");
        pass(60).await;
        let mock = Mock::new();
        mock.server_version(version.parse().unwrap()).answer_optional_calls();
        let (for_status, for_history) = (agent.clone(), agent.clone());
        mock.on(Client::FULL_STATUS, move |_| Ok(for_status.status()));
        mock.on(Client::STATUS_HISTORY, move |requests| {
            let history = for_history.history.lock().unwrap();
            let entries = history.iter().filter(|entry| entry.since > requests[0].filter.date).cloned();
            Ok(vec![Ok(StatusHistoryEntries::default().with_statuses(entries))])
        });
        let port = Arc::new(Mutex::new(80));
        let for_get = port.clone();
        mock.on(Application::GET, move |_| {
            let option = json!({"type": "int", "default": 80, "value": *for_get.lock().unwrap()});
            Ok(ApplicationGetResults::default().with_config([("port", option)]))
        });
        mock.on(Application::SET_CONFIGS, move |requests| {
            *port.lock().unwrap() = requests[0].config.expose()["port"].parse().unwrap();
            Ok(vec![Ok(())])
        });
        mock.on(Application::RESOLVE_UNIT_ERRORS, |_| Ok(vec![Ok(())]));
        (agent, Model::connect(mock.config().model_uuid(MODEL)).await.unwrap())
    }

    fn now(&self) -> Timestamp {
        (SystemTime::UNIX_EPOCH + seconds(1_000_000) + self.started.elapsed()).into()
    }

    fn set(&self, status: Status, message: &str) {
        let entry = DetailedStatus::default().with_status(status).with_info(message).with_since(self.now());
        self.history.lock().unwrap().push(entry);
    }

    fn status(&self) -> FullStatus {
        let agent = self.history.lock().unwrap().last().unwrap().clone();
        let unit = match agent.status {
            Status::Error => UnitStatus::default()
                .with_workload_status(agent.clone())
                .with_agent_status(agent.with_status(Status::Idle)),
            _ => UnitStatus::default()
                .with_workload_status(DetailedStatus::default().with_status(Status::Active))
                .with_agent_status(agent),
        };
        let application = ApplicationStatus::default().with_units([("db/0", unit)]);
        FullStatus::default().with_controller_timestamp(self.now()).with_applications([("db", application)])
    }

    /// Runs a hook for 100 ms, which no poll sees, once `delay` seconds have passed.
    fn runs_after(&self, delay: u64, hook: &'static str, end: Status) {
        let agent = self.clone();
        tokio::spawn(async move {
            tokio::time::sleep(seconds(delay) + Duration::from_millis(300)).await;
            agent.set(Status::Executing, &format!("running {hook} hook"));
            tokio::time::sleep(Duration::from_millis(100)).await;
            agent.set(end, "");
        });
    }
}

async fn set_port(model: &Model, port: u32) {
    model.application("db").unwrap().set_config([("port", port)]).await.unwrap();
}

/// How many whole seconds a wait takes.
async fn time_of(model: &Model, wait: Wait) -> u64 {
    let started = Instant::now();
    model.wait(wait).await.unwrap();
    started.elapsed().as_secs()
}

fn db() -> Wait {
    Wait::active(["db"])
}

#[tokio::test(start_paused = true)]
async fn a_wait_ends_at_the_first_read_after_the_hook_however_late_that_is() {
    for delay in [0, 7, 300] {
        let (agent, model) = Agent::start("3.6.11").await;
        set_port(&model, 8080).await;
        agent.runs_after(delay, "config-changed", Status::Idle);
        assert_eq!(time_of(&model.clone(), db()).await, delay + 1);
        assert_eq!(time_of(&model, db()).await, 5, "the change is forgotten");
    }
}

#[tokio::test(start_paused = true)]
async fn a_timeout_names_the_hook_and_keeps_the_change() {
    let (agent, model) = Agent::start("3.6.11").await;
    set_port(&model, 8080).await;
    let error = model.wait(db().timeout(seconds(60))).await.unwrap_err();
    assert_error(&error, ErrorKind::Timeout, &["db/0 has not yet run the config-changed hook"]);
    assert_eq!(time_of(&model.without_change_tracking(), db()).await, 5);
    agent.runs_after(20, "config-changed", Status::Idle);
    assert_eq!(time_of(&model, db()).await, 21 + 5);
}

#[tokio::test(start_paused = true)]
async fn a_change_that_runs_no_hook_does_not_hold_the_wait() {
    let (_, model) = Agent::start("4.1.0").await;
    set_port(&model, 80).await;
    assert_eq!(time_of(&model, db()).await, 5);

    // The agent may never see the value in between, so the wait allows only the time that news can take.
    set_port(&model, 8080).await;
    set_port(&model, 80).await;
    assert_eq!(time_of(&model, db()).await, 12);
}

#[tokio::test(start_paused = true)]
async fn another_hook_is_no_proof() {
    let (agent, model) = Agent::start("4.1.0").await;
    set_port(&model, 8080).await;
    agent.runs_after(0, "leader-elected", Status::Idle);
    agent.runs_after(90, "config-changed", Status::Idle);
    assert_eq!(time_of(&model, db()).await, 91);
}

#[tokio::test(start_paused = true)]
async fn a_wait_keeps_its_quiet_period_if_the_program_may_have_done_something_else() {
    let (agent, model) = Agent::start("3.6.11").await;
    set_port(&model, 8080).await;
    agent.runs_after(0, "config-changed", Status::Idle);
    pass(3).await;
    assert_eq!(time_of(&model, db()).await, 5);
}

#[tokio::test(start_paused = true)]
async fn the_hook_for_an_earlier_change_is_no_proof() {
    let (agent, model) = Agent::start("4.1.0").await;
    set_port(&model, 1).await;
    agent.set(Status::Executing, "running config-changed hook");
    set_port(&model, 2).await;
    pass(1).await;
    agent.set(Status::Idle, "");
    agent.runs_after(9, "config-changed", Status::Idle);
    // The unit was busy before the change, so the quiet period applies as well.
    assert_eq!(time_of(&model, db()).await, 10 + 5);
}

#[tokio::test(start_paused = true)]
async fn after_resolve_only_a_new_error_fails_the_wait() {
    let (agent, model) = Agent::start("3.6.11").await;
    agent.set(Status::Error, "hook failed");
    let unit = model.unit("db/0").unwrap();

    unit.resolve(Resolve::new()).await.unwrap();
    agent.runs_after(7, "install", Status::Error);
    let started = Instant::now();
    assert_error(&model.wait(db().fail_on_error()).await.unwrap_err(), ErrorKind::Failed, &["db/0 has failed"]);
    assert_eq!(started.elapsed().as_secs(), 8);

    unit.resolve(Resolve::new()).await.unwrap();
    agent.runs_after(7, "install", Status::Idle);
    assert_eq!(time_of(&model, db().fail_on_error()).await, 13);
}

#[tokio::test(start_paused = true)]
async fn a_plain_mock_sees_no_call_for_tracking() {
    let (agent, _) = Agent::start("3.6.11").await;
    let mock = Mock::new();
    mock.once(Application::SET_CONFIGS, Ok(vec![Ok(())]));
    mock.on(Client::FULL_STATUS, move |_| Ok(agent.status()));
    let model = Model::connect(mock.config().model_uuid(MODEL)).await.unwrap();
    set_port(&model, 8080).await;
    assert_eq!(mock.received().len(), 1);
    assert_eq!(time_of(&model, db()).await, 5);
    mock.verify().unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_recording_replays_whether_or_not_it_has_the_calls_for_tracking() {
    let work = async |model: Model| {
        model.deploy("postgresql").await.unwrap();
        model.deploy("pgbouncer").await.unwrap();
        model.wait(Wait::active(["postgresql"])).await.unwrap();
        model.integrate("postgresql", "pgbouncer").await.unwrap();
        model.application("postgresql").unwrap().set_config([("trust", true)]).await.unwrap();
        model.wait(Wait::all_active()).await.unwrap();
    };
    for tracks in [false, true] {
        let (fake, file) = (FakeController::in_memory(), tempfile::NamedTempFile::new().unwrap());
        let (shop, recorder) = (fake.add_model("shop").unwrap(), Recorder::new());
        let wrapper = recorder.clone();
        let model = Model::connect(shop.config().middleware(move |inner| wrapper.wrap(inner))).await.unwrap();
        work(if tracks { model } else { model.without_change_tracking() }).await;
        recorder.save(file.path()).unwrap();

        let replay = Replay::open(file.path()).unwrap();
        work(Model::connect(replay.config().model_uuid(shop.tag().id())).await.unwrap()).await;
        replay.verify().unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn the_fake_runs_the_hooks_that_juju_runs() {
    for &release in Release::ALL {
        let fake = FakeController::builder().release(release).in_memory();
        let model = Model::connect(fake.add_model("shop").unwrap().config()).await.unwrap();
        crate::hooks::each_change_runs_its_hooks(&model).await;
    }
}

#[tokio::test(start_paused = true)]
async fn what_a_migration_leaves_behind_is_not_taken_for_a_removal() {
    let (agent, _) = Agent::start("3.6.11").await;
    let (mock, arrived) = (Mock::new(), agent.clone());
    mock.on(Client::FULL_STATUS, move |_| Ok(agent.status()));
    let model = Model::connect(mock.config().model_uuid(MODEL)).await.unwrap();
    let live = model.watch(Watch::new().always_poll()).await.unwrap();

    let mut emptied = FullStatus::default();
    emptied.model.model_status =
        DetailedStatus::default().with_status(Status::Busy).with_info("migrating: successful, transferred logs");
    mock.on(Client::FULL_STATUS, move |_| Ok(emptied.clone()));
    let error = model.wait(Wait::gone(["db"]).timeout(seconds(60))).await.unwrap_err();
    assert_error(&error, ErrorKind::Timeout, &["moving to another controller"]);
    assert!(live.snapshot().is_stale() && live.snapshot().unit("db/0").is_some());

    // For a moment, the old controller knows neither the model nor where it went.
    let hand_over = async {
        pass(3).await;
        mock.on(Client::FULL_STATUS, |_| Err(ServerError::new(ErrorCode::ModelNotFound, "unknown model").into()));
        pass(40).await;
        mock.on(Client::FULL_STATUS, move |_| Ok(arrived.status()));
    };
    tokio::join!(model.wait(db()), hand_over).0.unwrap();
    pass(31).await;
    assert!(!live.snapshot().is_stale());
}

#[tokio::test(start_paused = true)]
async fn juju_2_is_asked_by_a_new_login_where_a_model_went() {
    for (version, logs_in_again) in [("2.9.45", true), ("3.6.11", false)] {
        let mut leaving = FullStatus::default();
        leaving.model.model_status =
            DetailedStatus::default().with_status(Status::Busy).with_info("migrating: successful");
        let mock = Mock::new();
        mock.server_version(version.parse().unwrap()).on(Client::FULL_STATUS, move |_| Ok(leaving.clone()));
        let model = Model::connect(mock.config().model_uuid(MODEL)).await.unwrap();
        model.wait(db().timeout(seconds(20))).await.unwrap_err();
        pass(20).await;
        let ConnectionState::Connected { logins, .. } = model.connection().state() else { panic!("not connected") };
        assert_eq!(logins > 1, logs_in_again, "{version}");
    }
}
