//! Uploads and log streams.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::TryStreamExt;
use juju_api::transport::{Body, HttpRequest, HttpResponse};
use juju_api::{Connection, Cookie, Credentials, ErrorKind};
use juju_api_testing::server::{Answer, Server};
use serde_json::json;

use crate::macaroons::{demand, local_controller, local_discharger, location, proof_cookie, typing};
use crate::script::{PASSWORD, Stage, connect, login_reply};
use crate::support::{assert_error, eventually};

fn upload() -> HttpRequest {
    HttpRequest::new("PUT", "/charms").with_body(Body::bytes("zip"))
}

async fn read_log(connection: &Connection) -> juju_api::Result<Vec<String>> {
    Ok(connection.stream(HttpRequest::new("GET", "/log")).await?.try_collect().await?)
}

#[tokio::test]
async fn both_carry_the_connections_identity() {
    let basic = |pair: &str| format!("Basic {}", BASE64_STANDARD.encode(pair));
    let proof = proof_cookie("https://localhost");
    let cookie = format!("macaroon-a={proof}");
    for (credentials, authorization, other) in [
        (Credentials::password("ann", "pw"), basic("user-ann:pw"), ("X-Juju-ClientVersion", "3.6.0")),
        (Credentials::agent("machine-0", "pw").with_nonce("n"), basic("machine-0:pw"), ("X-Juju-Nonce", "n")),
        (Credentials::macaroons("bob", [Cookie::new("macaroon-a", proof)]), basic("user-bob:"), ("Cookie", &cookie)),
        (Credentials::jwt("a.b.c"), "Bearer YS5iLmM=".to_owned(), ("Bakery-Protocol-Version", "3")),
        (Credentials::client_credentials("robot", "pw"), basic("robot:pw"), ("Bakery-Protocol-Version", "3")),
        (Credentials::session_token("token"), basic(":token"), ("Bakery-Protocol-Version", "3")),
    ] {
        let stage = Stage::on_loopback().await;
        stage.script.on_call(|_| Some(Answer::response(login_reply())));
        stage.script.on_stream(|_| vec![r#"{"error":null}"#.into(), "one".into(), "two".into()]);
        let (connection, _) = connect(stage.config().credentials(credentials)).await;
        connection.http(upload()).await.unwrap();
        assert_eq!(read_log(&connection).await.unwrap(), ["one", "two"]);
        assert_eq!(stage.script.requests().len(), 2);
        for (request, _) in stage.script.requests() {
            assert_eq!(
                (request.header("Authorization"), request.header(other.0)),
                (Some(&*authorization), Some(other.1))
            );
        }
    }
}

#[tokio::test]
async fn a_macaroon_that_expired_since_the_login_is_renewed() {
    for is_upload in [true, false] {
        let (stage, config) = local_controller().await;
        stage.script.on_call(|_| Some(Answer::response(login_reply())));
        let (cookie, demand) =
            (format!("macaroon-authn={}", proof_cookie(&location(&stage))), demand(&location(&stage)));
        let is_proved = move |request: &HttpRequest| request.header("Cookie") == Some(&cookie);
        let refusal =
            json!({"message": "expired", "code": "macaroon discharge required", "info": {"bakery-macaroon": demand}});
        let (is_stream_proved, first_line) = (is_proved.clone(), json!({"error": refusal}).to_string());
        stage
            .script
            .on_stream(move |request| vec![if is_stream_proved(request) { "{}".into() } else { first_line.clone() }]);
        stage.script.on_http(move |request, body| match request.route() {
            "/charms" if is_proved(request) => HttpResponse::new(200, body),
            "/charms" => HttpResponse::new(401, refusal.to_string()),
            _ => local_discharger(request, body),
        });
        let (config, asked) = typing(config, PASSWORD);
        let (connection, _) = connect(config).await;
        match is_upload {
            true => assert_eq!(connection.http(upload()).await.unwrap().body, b"zip"),
            false => assert!(read_log(&connection).await.unwrap().is_empty()),
        }
        assert_eq!(asked.load(Ordering::Relaxed), 1);
    }
}

#[tokio::test]
async fn a_refusal_keeps_the_controllers_words_in_any_of_their_shapes() {
    let stage = Stage::on_loopback().await;
    let (connection, _) = stage.connect().await;
    for (status, body, code, message) in [
        (400, r#"{"error":"no manifest","error-code":"not valid"}"#, "not valid", "no manifest"),
        (500, r#"{"error":{"message":"disk full"}}"#, "", "disk full"),
        (403, r#"{"message":"read only","code":""}"#, "forbidden", "read only"),
        (404, "404 page not found\n", "not found", "HTTP 404 404 page not found"),
        (401, r#"{"unknown":"MARKER"}"#, "unauthorized access", "HTTP 401"),
    ] {
        stage.script.on_http(move |_, _| HttpResponse::new(status, body));
        let error = connection.http(upload()).await.unwrap_err();
        assert_error(&error, ErrorKind::Refused, &["PUT /charms"]);
        let said = error.server_error().unwrap();
        assert_eq!((said.code.as_str(), said.message.as_str()), (code, message));
    }
    assert_eq!(stage.script.requests().len(), 5);

    assert_error(&read_log(&connection).await.unwrap_err(), ErrorKind::BadReply, &["/log", "404"]);
    stage
        .script
        .on_stream(|_| vec![r#"{"error":{"message":"permission denied","code":"unauthorized access"}}"#.into()]);
    assert!(read_log(&connection).await.unwrap_err().is_unauthorized());
}

#[tokio::test]
async fn a_file_is_streamed_with_progress_to_one_live_node() {
    let stage = Stage::start(Server::builder().nodes(3)).await;
    let (connection, _) = stage.connect().await;
    stage.server.nodes()[0].refuse();
    let path = format!("{}/upload-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let mut bytes = vec![0; 300_000];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    std::fs::write(&path, &bytes).unwrap();
    let sent = Arc::new(AtomicU64::new(0));
    let progress = sent.clone();
    let request =
        upload().with_body(Body::file(&path).with_progress(move |done, _| progress.store(done, Ordering::Relaxed)));
    connection.http(request.clone()).await.unwrap();
    assert!(matches!(&stage.script.requests()[..], [(_, body)] if *body == bytes));
    assert_eq!(sent.load(Ordering::Relaxed), 300_000);

    std::fs::remove_file(&path).unwrap();
    let error = connection.http(request).await.unwrap_err();
    assert!(error.to_string().contains(&path) && !error.may_have_been_applied(), "{error}");
}

#[tokio::test]
async fn an_upload_that_is_cut_may_have_been_applied_and_is_not_repeated() {
    let stage = Stage::on_loopback().await;
    let (connection, _) = stage.connect().await;
    let node = Mutex::new(Some(stage.server.nodes()[0].clone()));
    let body = Body::bytes(vec![0; 32 << 20]).with_progress(move |done, _| {
        node.lock().unwrap().take_if(|_| done > 0).inspect(|node| node.cut());
    });
    let error = connection.http(upload().with_body(body)).await.unwrap_err();
    assert_error(&error, ErrorKind::Disconnected, &["PUT /charms"]);
    assert!(error.may_have_been_applied());
    eventually(|| stage.script.count("Login") == 2).await;
    assert!(stage.script.requests().is_empty());
}

#[tokio::test]
async fn a_stream_that_is_cut_ends_with_an_error() {
    for stage in Stage::both().await {
        stage.script.on_stream(|_| vec!["{}".into(), "one".into()]);
        let (connection, _) = stage.connect().await;
        assert_eq!(read_log(&connection).await.unwrap(), ["one"]);

        let request = HttpRequest::new("GET", "/log").with_query("follow", "true");
        let mut log = connection.stream(request).await.unwrap();
        assert_eq!(log.try_next().await.unwrap().unwrap(), "one");
        stage.server.cut();
        assert_error(&log.try_next().await.unwrap_err().into(), ErrorKind::Disconnected, &["cut"]);
        assert_eq!(log.try_next().await.unwrap(), None);
    }
}
