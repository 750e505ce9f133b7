//! Calls on a socket that stays up, and replies that are bad.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::try_join_all;
use juju_api::transport::{Reply, Request, Transport, TransportError, async_trait};
use juju_api::{Connection, ErrorKind, RawCall};
use juju_api_testing::server::{Answer, Fault};
use serde_json::json;

use crate::script::{Desk, Stage, connect, note};
use crate::support::{assert_error, eventually};

const HOUR: Duration = Duration::from_secs(3600);

#[tokio::test]
async fn replies_in_any_order_reach_their_own_calls() {
    for stage in Stage::both().await {
        let (_, desk) = stage.connect().await;
        stage.server.fail_when(|call| Some(Fault::Delay(Duration::from_millis(call.params["number"].as_u64()? % 7))));
        let notes = try_join_all((1..=500).map(|number| desk.look(&note(number)))).await.unwrap();
        assert!(notes.iter().map(|note| note.number).eq(1..=500));
    }
}

#[tokio::test]
async fn a_call_takes_the_highest_shared_version_and_a_raw_call_reaches_the_rest() {
    let stage = Stage::on_loopback().await;
    let (connection, desk) = stage.connect().await;
    desk.look(&note(1)).await.unwrap();
    let echoed = connection.call(RawCall::new("Unheard", "Look").params(json!({"a": 1}))).await.unwrap();
    assert_eq!(echoed, json!({"a": 1}));
    let called: Vec<_> = stage.script.calls("Look").iter().map(|call| format!("{call:?}")).collect();
    assert_eq!(called, ["Desk(2).Look", "Unheard(4).Look"]);
}

#[tokio::test]
async fn no_shared_version_fails_on_use_and_names_both_lists() {
    let stage = Stage::in_memory(1);
    stage.script.say_at_login("facades", json!([{"name": "Desk", "versions": [7, 8]}]));
    let connection = Connection::connect(stage.config()).await.unwrap();
    assert_error(&connection.facade::<Desk>().unwrap_err(), ErrorKind::Unsupported, &["Desk", "[1, 2]", "[7, 8]"]);
}

#[tokio::test]
async fn a_bad_reply_costs_only_its_own_call() {
    let answer = |json: String| Fault::Answer(Answer::response(json));
    let nested = format!(r#"{{"unknown":{}{}}}"#, "[".repeat(100_000), "]".repeat(100_000));
    for stage in Stage::both().await {
        let (_, desk) = connect(stage.config().max_message_size(300_000)).await;
        for (fault, kind, words) in [
            (answer(r#"{"labels":["a",7]}"#.into()), ErrorKind::BadReply, ["Desk.Look", "labels[1]"]),
            (Fault::Corrupt, ErrorKind::BadReply, ["Desk.Look", "cannot read the reply"]),
            (answer(nested.clone()), ErrorKind::BadReply, ["Desk.Look", "128"]),
            (
                answer(json!({"text": "x".repeat(300_000)}).to_string()),
                ErrorKind::TooLarge,
                ["300000", "max_message_size"],
            ),
        ] {
            stage.server.fail_next(Desk::LOOK, fault);
            let (bad, good) = tokio::join!(desk.look(&note(1)), desk.file(&note(2)));
            assert_error(&bad.unwrap_err(), kind, &words);
            assert_eq!(good.unwrap().number, 2);
        }
        assert_eq!(desk.look(&note(3)).await.unwrap().number, 3);
        assert_eq!(stage.script.count("Login"), 1);
    }
}

#[tokio::test]
async fn a_reply_without_an_id_costs_the_socket_and_no_more() {
    for stage in Stage::both().await {
        let (_, desk) = stage.connect().await;
        stage.server.fail_next(Desk::FILE, Fault::Garbage);
        let error = desk.file(&note(1)).await.unwrap_err();
        assert_error(&error, ErrorKind::BadReply, &["not JSON"]);
        assert!(error.may_have_been_applied());
        assert_eq!(desk.file(&note(2)).await.unwrap().number, 2);
        assert_eq!(stage.script.count("Login"), 2);
    }
}

#[tokio::test]
async fn a_reply_of_over_64_mib_is_accepted_by_default() {
    let stage = Stage::on_loopback().await;
    let (_, desk) = connect(stage.config().keepalive(HOUR)).await;
    let size = (64 << 20) + 1;
    stage
        .server
        .fail_next(Desk::LOOK, Fault::Answer(Answer::response(format!(r#"{{"text":"{}"}}"#, "x".repeat(size)))));
    assert_eq!(desk.look(&note(1)).await.unwrap().text.len(), size);
}

#[tokio::test]
async fn a_request_larger_than_the_sockets_buffers_arrives_whole() {
    let stage = Stage::on_loopback().await;
    let (_, desk) = stage.connect().await;
    let large = note(1).with_text("é".repeat(3 << 20));
    let (echoed, small) = tokio::join!(desk.file(&large), desk.look(&note(2)));
    assert!(echoed.unwrap() == large);
    assert_eq!(small.unwrap().number, 2);
}

#[tokio::test]
async fn a_login_over_the_limit_is_not_tried_in_a_loop() {
    let stage = Stage::on_loopback().await;
    let config = stage.config().max_message_size(100).reconnect(juju_api::Reconnect::forever());
    assert_error(&crate::script::refusal(config).await, ErrorKind::TooLarge, &["Admin.Login", "max_message_size"]);
    assert_eq!(stage.script.count("Login"), 1);
}

#[tokio::test]
async fn a_deadline_ends_its_call_and_spares_a_watcher() {
    for stage in Stage::both().await {
        let (_, desk) = connect(stage.config().call_timeout(Duration::from_millis(20))).await;
        let unhurried = desk.with_timeout(None);
        let mut watcher = unhurried.watch_notes().await.unwrap();
        watcher.try_next().await.unwrap();
        assert!(watcher.try_next().now_or_never().is_none());

        stage.server.fail_next(Desk::FILE, Fault::Delay(HOUR));
        let error = desk.file(&note(1)).await.unwrap_err();
        assert_error(&error, ErrorKind::Timeout, &["Desk.File", "20ms"]);
        assert!(error.may_have_been_applied());
        assert_eq!(unhurried.look(&note(2)).await.unwrap().number, 2);
        assert!(watcher.try_next().now_or_never().is_none());
    }
}

#[tokio::test]
async fn the_late_reply_to_a_cancelled_call_is_discarded() {
    for stage in Stage::both().await {
        let (_, desk) = stage.connect().await;
        for number in 1..=50 {
            assert!(desk.file(&note(number)).now_or_never().is_none());
            assert_eq!(desk.look(&note(1000 + number)).await.unwrap().number, 1000 + number);
        }
        eventually(|| stage.script.count("File") == 50).await;
        assert_eq!(stage.script.count("Login"), 1);
    }
}

#[tokio::test]
async fn a_refused_call_is_not_repeated() {
    let stage = Stage::in_memory(1);
    let (_, desk) = stage.connect().await;
    stage.server.fail_next(Desk::LOOK, Fault::Answer(Answer::error_with_info("brand new", "no", json!({"k": 1}))));
    let error = desk.look(&note(1)).await.unwrap_err();
    let said = error.server_error().unwrap();
    assert_eq!((said.code.as_str(), said.message.as_str()), ("brand new", "no"));
    assert_eq!(said.info.expose().get("k"), Some(&json!(1)));
    assert!(!error.may_have_been_applied());
    assert_eq!(stage.script.count("Look"), 0);
}

struct Counting(Arc<dyn Transport>, Arc<AtomicU32>);

#[async_trait]
impl Transport for Counting {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.call(request).await
    }
}

#[tokio::test]
async fn middleware_needs_nothing_but_call() {
    let stage = Stage::on_loopback().await;
    let calls = Arc::new(AtomicU32::new(0));
    let counter = calls.clone();
    let (connection, desk) = connect(stage.config().middleware(move |inner| Counting(inner, counter.clone()))).await;
    drop(desk.watch_notes().await.unwrap());
    assert_eq!(calls.load(Ordering::Relaxed), 2);
    eventually(|| stage.script.count("Stop") == 1).await;

    stage.server.cut();
    eventually(|| stage.script.count("Login") == 2 && connection.state().is_connected()).await;
    connection.close().await;
    eventually(|| stage.server.open_sockets() == 0).await;
}
