//! Losing the socket, and getting another.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{FutureExt, StreamExt};
use juju_api::facades::Admin;
use juju_api::{Config, Connection, ConnectionState, Credentials, Error, ErrorKind, RawCall, Reconnect};
use juju_api_testing::server::{Answer, Fault, Server};
use serde_json::json;
use tokio::time::{Instant, sleep, timeout};

use crate::script::{Desk, NoteWatcher, PASSWORD, Stage, connect, note, patient};
use crate::support::{assert_error, eventually};

const HOUR: Duration = Duration::from_secs(3600);

type Shared<T> = Arc<Mutex<T>>;

/// Notes when each login begins, and offers whatever `credentials` holds by then.
fn observed(config: Config) -> (Config, Shared<Vec<Instant>>, Shared<Result<Credentials, Error>>) {
    let times = Arc::new(Mutex::new(Vec::new()));
    let credentials = Arc::new(Mutex::new(Ok(Credentials::password("admin", PASSWORD))));
    let (noted, offered) = (times.clone(), credentials.clone());
    let config = config.credentials_with(move || {
        noted.lock().unwrap().push(Instant::now());
        std::future::ready(offered.lock().unwrap().clone())
    });
    (config, times, credentials)
}

#[tokio::test]
async fn after_a_cut_a_read_goes_again_and_a_write_does_not() {
    for (fault, applied) in [(Fault::CutBefore, 0), (Fault::CutAfter, 1), (Fault::CutDuring, 1)] {
        for stage in Stage::both().await {
            let (connection, desk) = stage.connect().await;
            stage.server.fail_next(Desk::LOOK, fault.clone());
            assert_eq!(desk.look(&note(1)).await.unwrap().number, 1);

            for write in [
                desk.file(&note(2)).map(Result::err).boxed(),
                connection.call(RawCall::new("Desk", "File")).map(Result::err).boxed(),
            ] {
                stage.server.fail_next(Desk::FILE, fault.clone());
                let error = write.await.unwrap();
                assert_error(&error, ErrorKind::Disconnected, &["Desk.File", "lost the connection"]);
                assert!(error.may_have_been_applied());
            }
            desk.look(&note(3)).await.unwrap();
            assert_eq!(stage.script.count("File"), 2 * applied);
        }
    }
}

#[tokio::test]
async fn every_call_in_flight_ends_with_the_socket() {
    for stage in Stage::both().await {
        let (_, desk) = connect(stage.config().reconnect(Reconnect::never())).await;
        stage.server.nodes()[0].delay(HOUR);
        let calls = tokio::spawn(join_all((1..=20).map(|number| desk.look(&note(number)))));
        eventually(|| stage.script.count("Look") == 20).await;
        stage.server.cut();
        assert!(calls.await.unwrap().into_iter().all(|outcome| outcome.unwrap_err().may_have_been_applied()));

        let error = desk.file(&note(1)).await.unwrap_err();
        assert_error(&error, ErrorKind::Disconnected, &["lost the connection"]);
        assert!(!error.may_have_been_applied());
        assert_eq!(stage.script.count("Login"), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn a_write_made_during_an_outage_waits_and_is_applied_once() {
    let stage = Stage::in_memory(1);
    let (connection, desk) = stage.connect().await;
    stage.server.refuse();
    eventually(|| !connection.state().is_connected()).await;
    let error = desk.with_timeout(Duration::from_secs(5)).file(&note(1)).await.unwrap_err();
    assert_error(&error, ErrorKind::Timeout, &["not reconnected within 5s", "connection refused"]);
    assert!(!error.may_have_been_applied());
    assert!(timeout(Duration::from_secs(1), desk.file(&note(2))).await.is_err());

    let write = tokio::spawn(desk.file(&note(3)));
    sleep(Duration::from_secs(30)).await;
    stage.server.restore();
    write.await.unwrap().unwrap();
    assert_eq!(stage.script.count("File"), 1);
}

#[tokio::test(start_paused = true)]
async fn one_deadline_covers_every_attempt() {
    let stage = Stage::in_memory(1);
    let (_, desk) = stage.connect().await;
    stage.server.fail_when(|call| (call.method == "Look").then_some(Fault::Delay(HOUR)));
    let started = Instant::now();
    let read = tokio::spawn(desk.with_timeout(Duration::from_secs(10)).look(&note(1)));
    sleep(Duration::from_secs(6)).await;
    stage.server.cut();
    assert_eq!(read.await.unwrap().unwrap_err().kind(), ErrorKind::Timeout);
    assert_eq!((started.elapsed().as_secs(), stage.script.count("Look")), (10, 2));
}

#[tokio::test(start_paused = true)]
async fn a_read_that_brings_the_socket_down_is_not_sent_for_ever() {
    let stage = Stage::in_memory(1);
    let (_, desk) = connect(stage.config().reconnect(Reconnect::forever())).await;
    stage.server.fail_when(|call| (call.method == "Look").then_some(Fault::CutAfter));
    assert_eq!(desk.look(&note(1)).await.unwrap_err().kind(), ErrorKind::Disconnected);
    assert_eq!(stage.script.count("Look"), 8);
}

#[tokio::test]
async fn failover_reaches_a_node_learnt_at_login_and_negotiates_again() {
    let stage = Stage::start(Server::builder().nodes(3)).await;
    let (_, desk) = connect(patient(Config::new([&stage.server.addresses()[0]])).ca_cert(stage.server.ca_cert())).await;
    desk.look(&note(1)).await.unwrap();
    stage.script.say_at_login("facades", json!([{"name": "Desk", "versions": [1]}]));
    stage.server.nodes()[1].stall();
    stage.server.nodes()[0].refuse();
    desk.look(&note(2)).await.unwrap();
    let visits: Vec<_> = stage.script.visits("Look").iter().map(|(peer, call)| (peer.node, call.version)).collect();
    assert_eq!(visits, [(0, 2), (2, 1)]);
}

#[tokio::test(start_paused = true)]
async fn giving_up_reports_the_last_cause_and_the_next_call_starts_again() {
    let stage = Stage::in_memory(1);
    let (config, times, _) = observed(stage.config());
    let (connection, desk) = connect(config).await;
    stage.server.refuse();
    let started = Instant::now();
    let error = desk.look(&note(1)).await.unwrap_err();
    assert_error(&error, ErrorKind::Unreachable, &["cannot reconnect", "connection refused"]);
    assert!((110..=120).contains(&started.elapsed().as_secs()));
    assert!(matches!(connection.state(), ConnectionState::Failed(_)));

    let pauses: Vec<_> = times.lock().unwrap()[1..].windows(2).map(|pair| (pair[1] - pair[0]).as_millis()).collect();
    assert!((50..=101).contains(&pauses[0]), "{pauses:?}");
    assert!(pauses[7..].iter().all(|pause| (5000..=10_001).contains(pause)), "{pauses:?}");

    stage.server.restore();
    desk.file(&note(2)).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_daemon_outlasts_any_outage_even_its_first() {
    let stage = Stage::in_memory(1);
    stage.server.refuse();
    let connecting = tokio::spawn(connect(stage.config().reconnect(Reconnect::forever())));
    sleep(HOUR).await;
    stage.server.restore();
    let (connection, _) = connecting.await.unwrap();

    stage.server.refuse();
    sleep(HOUR).await;
    assert!(matches!(connection.state(), ConnectionState::Reconnecting { attempt: 300.., .. }));
    stage.server.restore();
    eventually(|| connection.state().is_connected()).await;
}

#[tokio::test(start_paused = true)]
async fn each_login_asks_for_credentials_afresh_and_refused_ones_end_the_attempts() {
    let stage = Stage::in_memory(1);
    let (config, _, credentials) = observed(stage.config().reconnect(Reconnect::forever()));
    let (connection, desk) = connect(config).await;
    *credentials.lock().unwrap() = Ok(Credentials::password("admin", "revoked"));
    stage.server.cut();
    sleep(HOUR).await;
    assert!(matches!(connection.state(), ConnectionState::Failed(error) if error.is_unauthorized()));
    assert_eq!(stage.script.count("Login"), 2);

    *credentials.lock().unwrap() = Err(Error::new(ErrorKind::InvalidConfig, "the file is half written"));
    let write = tokio::spawn(desk.file(&note(1)));
    sleep(Duration::from_secs(20)).await;
    *credentials.lock().unwrap() = Ok(Credentials::password("admin", PASSWORD));
    write.await.unwrap().unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_socket_restricted_by_an_upgrade_is_replaced() {
    let stage = Stage::in_memory(1);
    let (_, desk) = stage.connect().await;
    stage.server.fail_next(Desk::FILE, Fault::refuse("upgrade in progress"));
    stage.server.fail_next(Admin::LOGIN, Fault::refuse("try again"));
    assert_error(&desk.file(&note(1)).await.unwrap_err(), ErrorKind::Refused, &["upgrade in progress"]);
    desk.file(&note(2)).await.unwrap();
    assert_eq!(stage.script.count("Login"), 2);
    eventually(|| stage.server.open_sockets() == 1).await;
}

#[tokio::test(start_paused = true)]
async fn a_socket_restricted_by_an_import_is_replaced() {
    let stage = Stage::in_memory(1);
    let (_, desk) = stage.connect().await;
    stage.server.fail_next(Desk::FILE, Fault::Answer(Answer::error("", "migration in progress, model is importing")));
    assert!(desk.file(&note(1)).await.unwrap_err().is_transient());
    desk.file(&note(2)).await.unwrap();
    assert_eq!(stage.script.count("Login"), 2);
}

#[tokio::test]
async fn a_watcher_ends_visibly_and_its_id_never_reaches_the_next_socket() {
    for stage in Stage::both().await {
        let (_, desk) = stage.connect().await;
        let (mut waiting, mut idle) = (desk.watch_notes().await.unwrap(), desk.watch_notes().await.unwrap());
        let unread = desk.watch_notes().await.unwrap();
        waiting.try_next().await.unwrap();
        idle.try_next().await.unwrap();
        stage.server.fail_next(NoteWatcher::NEXT, Fault::CutBefore);
        assert_eq!(waiting.try_next().await.unwrap_err().kind(), ErrorKind::Disconnected);
        assert!(waiting.try_next().await.unwrap().is_none());

        desk.look(&note(1)).await.unwrap();
        let _successor = desk.watch_notes().await.unwrap();
        assert_eq!(idle.try_next().await.unwrap_err().kind(), ErrorKind::Disconnected);
        drop((waiting, idle, unread));
        desk.look(&note(2)).await.unwrap();
        assert_eq!((stage.script.count("Next"), stage.script.count("Stop")), (0, 0));
    }
}

#[tokio::test(start_paused = true)]
async fn the_state_can_be_followed() {
    let stage = Stage::in_memory(1);
    let connection = Connection::connect(stage.config()).await.unwrap();
    let mut states = connection.states();
    assert!(matches!(states.next().await, Some(ConnectionState::Connected { logins: 1, .. })));
    stage.server.refuse();
    assert!(matches!(states.next().await, Some(ConnectionState::Reconnecting { .. })));
    stage.server.restore();
    assert!(matches!(states.next().await, Some(ConnectionState::Connected { logins: 2, .. })));
    connection.close().await;
    assert!(matches!(states.next().await, Some(ConnectionState::Closed)));
    assert!(states.next().await.is_none());
}

#[tokio::test]
async fn an_idle_connection_pings() {
    let stage = Stage::on_loopback().await;
    let _connection =
        connect(stage.config().keepalive(Duration::from_millis(50)).reconnect(Reconnect::forever())).await;
    eventually(|| stage.script.count("Ping") >= 3).await;
    assert_eq!(format!("{:?}", stage.script.calls("Ping")[0]), "Pinger(1).Ping");
}

#[tokio::test]
async fn a_silent_link_is_noticed_within_a_minute() {
    for stage in Stage::both().await {
        let (_, desk) = connect(stage.config().reconnect(Reconnect::never())).await;
        stage.server.stall();
        tokio::time::pause();
        let started = Instant::now();
        let error = desk.with_timeout(None).file(&note(1)).await.unwrap_err();
        assert_error(&error, ErrorKind::Disconnected, &["ping went unanswered"]);
        assert!(started.elapsed().as_secs() <= 60);
        tokio::time::resume();
    }
}
