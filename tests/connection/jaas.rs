//! The logins of JAAS.

use std::sync::mpsc;

use base64::prelude::{BASE64_STANDARD, Engine};
use juju_api::transport::{HttpRequest, HttpResponse};
use juju_api::{Config, Credentials, ErrorKind};
use juju_api_testing::server::{Answer, Fault};
use serde_json::json;

use crate::script::{Desk, MODEL, Stage, connect, login_reply, note, refusal};
use crate::support::assert_error;

pub const CLIENT_SECRET: &str = "MARKER-client-secret";
const SESSION_TOKEN: &str = "MARKER-session-token";

pub async fn jaas() -> Stage {
    let stage = Stage::on_loopback().await;
    stage.script.on_call(|call| {
        let params = &call.params;
        (call.facade == "Admin").then(|| match (call.version, call.method.as_str()) {
            (4, "LoginDevice") => {
                Answer::response(json!({"verification-uri": "https://localhost/MARKER", "user-code": "MARKER-code"}))
            }
            (4, "GetDeviceSessionToken") => Answer::response(json!({"session-token": SESSION_TOKEN})),
            (4, "LoginWithSessionToken") if params["session-token"] == SESSION_TOKEN => Answer::response(login_reply()),
            (4, "LoginWithSessionToken") => Answer::error("session token invalid", "it has expired"),
            (4, "LoginWithSessionCookie") => Answer::response(login_reply()),
            (4, _) if *params == json!({"client-id": "robot", "client-secret": CLIENT_SECRET}) => {
                Answer::response(login_reply())
            }
            (4, _) => Answer::error("unauthorized access", "invalid client credentials"),
            _ => Answer::error("not supported", "use another login"),
        })
    });
    stage
}

pub fn showing_visits(config: Config) -> (Config, mpsc::Receiver<juju_api::Visit>) {
    let (show, shown) = mpsc::channel();
    (config.ask_to_visit(move |visit| show.send(visit).unwrap()), shown)
}

#[tokio::test]
async fn a_session_cookie_logs_in_with_no_secret_in_the_call() {
    let stage = jaas().await;
    connect(stage.config().credentials(Credentials::session_cookie())).await;
    assert!(stage.script.calls("LoginWithSessionCookie")[0].params.as_object().is_none_or(|it| it.is_empty()));
}

#[tokio::test]
async fn a_service_account_logs_in() {
    let stage = jaas().await;
    let config = |secret| stage.config().credentials(Credentials::client_credentials("robot", secret));
    let (_, desk) = connect(config(CLIENT_SECRET)).await;
    assert_eq!(desk.look(&note(1)).await.unwrap().number, 1);
    assert!(refusal(config("wrong")).await.is_unauthorized());
}

#[tokio::test]
async fn a_session_token_logs_in_and_an_expired_one_opens_no_browser_unasked() {
    let stage = jaas().await;
    connect(stage.config().credentials(Credentials::session_token(SESSION_TOKEN))).await;
    for credentials in [Credentials::session_token("expired"), Credentials::device_flow()] {
        let error = refusal(stage.config().credentials(credentials)).await;
        assert_error(&error, ErrorKind::LoginRequired, &["juju login", "ask_to_visit"]);
    }
    assert_eq!(stage.script.count("LoginDevice"), 0);
}

#[tokio::test]
async fn a_person_is_asked_once_for_every_socket() {
    let stage = jaas().await;
    let (config, shown) = showing_visits(stage.config().credentials(Credentials::session_token("expired")));
    let (connection, desk) = connect(config).await;
    connection.open_controller().await.unwrap();
    stage.server.fail_next(Desk::LOOK, Fault::CutAfter);
    desk.look(&note(1)).await.unwrap();
    let shown: Vec<_> = shown.try_iter().map(|visit| visit.to_string()).collect();
    assert_eq!(shown, ["To log in, visit https://localhost/MARKER and enter the code MARKER-code"]);
}

/// JAAS's logins have no public declaration, so they go by name.
fn fail_once(stage: &Stage, method: &'static str, fault: Fault) {
    let mut fault = Some(fault);
    stage.server.fail_when(move |call| fault.take_if(|_| call.method == method));
}

#[tokio::test]
async fn a_login_that_outlasts_its_socket_is_finished_on_another() {
    for (method, visits) in [("LoginWithSessionToken", 1), ("GetDeviceSessionToken", 2)] {
        let stage = jaas().await;
        fail_once(&stage, method, Fault::CutBefore);
        let (config, shown) = showing_visits(stage.config().credentials(Credentials::device_flow()));
        connect(config).await;
        assert_eq!(shown.try_iter().count(), visits);
    }
}

#[tokio::test]
async fn a_token_that_expired_since_the_login_is_renewed_for_an_upload() {
    let stage = jaas().await;
    let renewed = format!("Basic {}", BASE64_STANDARD.encode(format!(":{SESSION_TOKEN}")));
    stage.script.on_http(move |request, _| {
        HttpResponse::new(if request.header("Authorization") == Some(&renewed) { 200 } else { 401 }, "")
    });
    fail_once(&stage, "LoginWithSessionToken", Fault::Answer(Answer::response(login_reply())));
    let (config, shown) = showing_visits(stage.config().credentials(Credentials::session_token("expiring")));
    let (connection, _) = connect(config).await;
    connection.http(HttpRequest::new("PUT", "/charms")).await.unwrap();
    assert_eq!((shown.try_iter().count(), stage.script.requests().len()), (1, 2));
}

#[tokio::test]
async fn a_token_that_expired_since_the_login_is_renewed_for_a_log() {
    let stage = jaas().await;
    let renewed = format!("Basic {}", BASE64_STANDARD.encode(format!(":{SESSION_TOKEN}")));
    stage.script.on_stream(|_| vec!["{}".into()]);
    stage.script.on_socket(move |request| {
        request.header("Authorization").filter(|given| *given != renewed).map(|_| HttpResponse::new(401, "expired"))
    });
    fail_once(&stage, "LoginWithSessionToken", Fault::Answer(Answer::response(login_reply())));
    let (config, shown) = showing_visits(stage.config().credentials(Credentials::session_token("expiring")));
    let (connection, _) = connect(config).await;
    assert!(connection.stream(HttpRequest::new("GET", "/log")).await.is_ok());
    assert_eq!(shown.try_iter().count(), 1);

    stage.script.on_socket(|request| (request.route() == "/log").then(|| HttpResponse::new(401, "no")));
    assert!(connection.stream(HttpRequest::new("GET", "/log")).await.is_err_and(|error| error.is_unauthorized()));
}

/// JAAS answers no ping on a model's socket while it waits there.
#[tokio::test]
async fn a_person_is_never_waited_for_on_a_models_socket() {
    let stage = jaas().await;
    let (config, _shown) = showing_visits(stage.config().credentials(Credentials::device_flow()).model_uuid(MODEL));
    connect(config).await;
    let models = |method| stage.script.visits(method).into_iter().map(|(peer, _)| peer.model).collect::<Vec<_>>();
    assert_eq!([models("LoginDevice"), models("GetDeviceSessionToken")], [[None], [None]]);
    assert_eq!(models("LoginWithSessionToken"), [Some(MODEL.to_owned())]);
}

#[tokio::test]
async fn a_model_that_is_too_new_is_not_blamed_on_the_credentials() {
    let stage = jaas().await;
    let too_new = Answer::error("not supported", "your Juju client is not compatible with model \"m\" (5.0.0)");
    fail_once(&stage, "LoginWithClientCredentials", Fault::Answer(too_new));
    let error = refusal(stage.config().credentials(Credentials::client_credentials("robot", CLIENT_SECRET))).await;
    assert!(error.to_string().contains("5.0.0") && !error.to_string().contains("not JAAS"), "{error}");
}

#[tokio::test]
async fn a_plain_controller_is_said_not_to_be_jaas() {
    let stage = Stage::in_memory(1);
    let error = refusal(stage.config().credentials(Credentials::client_credentials("robot", CLIENT_SECRET))).await;
    assert_error(&error, ErrorKind::Refused, &["this is not JAAS"]);
}
