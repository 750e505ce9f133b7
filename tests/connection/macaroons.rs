//! Discharge flows. That Juju accepts the signatures is for `tests/real/` to show.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use base64::prelude::{BASE64_STANDARD, Engine};
use juju_api::transport::{HttpRequest, HttpResponse};
use juju_api::{Config, Cookie, Credentials, ErrorKind};
use juju_api_testing::server::{Answer, Fault};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::jaas::showing_visits;
use crate::script::{Desk, PASSWORD, Stage, connect, login_reply, note, refusal};
use crate::support::assert_error;

/// `H(H("MARKER-primary") || H("MARKER-discharge"))`, where `H` is HMAC-SHA256 under a key of zeros.
const BOUND: &str = "gtiVwsfhjSgFtaxjTIkAd_lKb0agbNjxoSYZvZ-7rjg";

pub fn demand(location: &str) -> Value {
    let caveats = json!([{"i": "first-party"}, {"i": "who", "v64": "dmlk", "l": location}]);
    json!({"m": {"i": "primary", "s": "MARKER-primary", "c": caveats}, "v": 3, "cdata": {"d2hv": "c2VhbGVk"}})
}

fn proof(location: &str) -> Value {
    json!([demand(location)["m"], {"i": "who", "s64": BOUND}])
}

pub fn proof_cookie(location: &str) -> String {
    BASE64_STANDARD.encode(proof(location).to_string())
}

pub fn location(stage: &Stage) -> String {
    format!("https://{}/auth", stage.server.addresses()[0])
}

/// Has the controller accept only a login that `location` vouches for.
pub fn require_discharge(stage: &Stage, location: String) {
    stage.script.on_call(move |call| {
        let is_proved = call.params["macaroons"].as_array().is_some_and(|lists| lists.contains(&proof(&location)));
        let demand = json!({"bakery-discharge-required": demand(&location), "discharge-required-error": "no proof"});
        call.is("Admin", "Login").then(|| Answer::response(if is_proved { login_reply() } else { demand }))
    });
}

fn reply(status: u16, json: Value) -> HttpResponse {
    HttpResponse::new(status, json.to_string())
}

fn granted() -> HttpResponse {
    reply(200, json!({"Macaroon": {"m": {"i": "who", "s": "MARKER-discharge"}, "v": 3}}))
}

fn interaction_required(info: Value) -> HttpResponse {
    reply(401, json!({"Code": "interaction required", "Message": "log in", "Info": info}))
}

fn discharge_required(location: &str) -> HttpResponse {
    reply(401, json!({"Code": "macaroon discharge required", "Message": "", "Info": {"Macaroon": demand(location)}}))
}

/// A controller's own discharger, which takes a local user's password.
pub fn local_discharger(request: &HttpRequest, body: &[u8]) -> HttpResponse {
    match (request.route(), str::from_utf8(body).unwrap()) {
        ("/auth/discharge", "id=who&caveat64=c2VhbGVk") => {
            interaction_required(json!({"InteractionMethods": {"juju_userpass": {"url": "form"}}}))
        }
        ("/auth/discharge", "id=who&caveat64=c2VhbGVk&token=MARKER&token-kind=juju_userpass") => granted(),
        ("/auth/form", form) if form == json!({"form": {"user": "bob", "password": PASSWORD}}).to_string().as_str() => {
            reply(200, json!({"token": {"kind": "juju_userpass", "value": BASE64_STANDARD.encode("MARKER")}}))
        }
        _ => reply(401, json!({"Message": "wrong password"})),
    }
}

pub async fn local_controller() -> (Stage, Config) {
    let stage = Stage::on_loopback().await;
    require_discharge(&stage, location(&stage));
    stage.script.on_http(local_discharger);
    let config = stage.config().credentials(Credentials::macaroons("bob", []));
    (stage, config)
}

pub fn typing(config: Config, password: &'static str) -> (Config, Arc<AtomicU32>) {
    let asked = Arc::new(AtomicU32::new(0));
    let count = asked.clone();
    let config = config.ask_password(move |user| {
        assert_eq!(user, "bob");
        count.fetch_add(1, Ordering::Relaxed);
        async move { Ok::<_, String>(password.to_owned()) }
    });
    (config, asked)
}

/// A controller whose users log in at a separate identity provider.
fn external() -> (Stage, Stage, Config) {
    let (controller, provider) = (Stage::in_memory(1), Stage::in_memory(1));
    require_discharge(&controller, location(&provider));
    let config = controller.config().credentials(Credentials::macaroons("", []));
    (controller, provider, config)
}

#[tokio::test]
async fn a_cookie_logs_in_with_the_users_tag() {
    let (stage, config) = local_controller().await;
    let cookies = [Cookie::new("macaroon-x", "damaged"), Cookie::new("macaroon-y", proof_cookie(&location(&stage)))];
    connect(config.credentials(Credentials::macaroons("bob", cookies))).await;
    assert_eq!(stage.script.calls("Login")[0].params["auth-tag"], "user-bob");
    assert!(stage.script.requests().is_empty());
}

#[tokio::test]
async fn nobody_is_prompted_unasked() {
    let (_stage, config) = local_controller().await;
    assert_error(&refusal(config).await, ErrorKind::LoginRequired, &["bob", "juju login", "ask_password"]);
}

#[tokio::test]
async fn a_password_is_asked_for_once_for_every_socket() {
    let (stage, config) = local_controller().await;
    let (config, asked) = typing(config, PASSWORD);
    let (connection, desk) = connect(config).await;
    connection.open_controller().await.unwrap();
    stage.server.fail_next(Desk::LOOK, Fault::CutAfter);
    desk.look(&note(1)).await.unwrap();
    assert_eq!(asked.load(Ordering::Relaxed), 1);
}

#[tokio::test]
async fn a_mistyped_password_is_refused() {
    let (_stage, config) = local_controller().await;
    let error = refusal(typing(config, "typo").0).await;
    assert_error(&error, ErrorKind::Refused, &["wrong password"]);
    assert!(error.is_unauthorized());
}

#[tokio::test]
async fn a_socket_that_closed_while_the_person_typed_is_dialled_again() {
    let (stage, config) = local_controller().await;
    let mut logins = 0;
    stage.server.fail_when(move |_| {
        logins += 1;
        (logins == 2).then_some(Fault::CutBefore)
    });
    let (config, asked) = typing(config, PASSWORD);
    connect(config).await;
    assert_eq!(asked.load(Ordering::Relaxed), 1);
}

#[tokio::test]
async fn a_second_demand_is_a_refusal() {
    let (stage, config) = local_controller().await;
    stage.script.on_http(|_, _| reply(200, json!({"Macaroon": {"i": "who", "s": "forged"}})));
    assert_error(&refusal(config).await, ErrorKind::Refused, &["no proof"]);
    assert_eq!(stage.script.count("Login"), 2);
}

#[tokio::test]
async fn an_old_controller_takes_the_password_as_a_form() {
    let (stage, config) = local_controller().await;
    stage.script.on_http(|request, _| match (request.method.as_str(), request.path.as_str()) {
        ("POST", "/auth/discharge") => {
            interaction_required(json!({"VisitURL": "/login?id=1", "WaitURL": "/wait?id=1"}))
        }
        ("GET", "/login?id=1") => reply(200, json!({"juju_userpass": "/login?id=1"})),
        ("POST", "/login?id=1") => HttpResponse::new(200, ""),
        _ => granted(),
    });
    connect(typing(config, PASSWORD).0).await;
    let requests = stage.script.requests();
    assert_eq!(requests[2].1, format!("user=bob&password={PASSWORD}").as_bytes());
    assert_eq!(requests[3].0.path, "/wait?id=1");
}

#[tokio::test]
async fn an_external_user_logs_in_through_a_browser_only_if_allowed() {
    let (controller, provider, config) = external();
    provider.script.on_http(|request, body| match request.route() {
        "/wait" => reply(200, json!({"kind": "browser-window", "token64": "AAE"})),
        _ if body.ends_with(b"&token64=AAE&token-kind=browser-window") => granted(),
        _ => interaction_required(
            json!({"InteractionMethods": {"browser-window": {"VisitURL": "visit?id=1", "WaitTokenURL": "/wait"}}}),
        ),
    });
    assert_error(&refusal(config.clone()).await, ErrorKind::LoginRequired, &["ask_to_visit"]);

    let (config, shown) = showing_visits(config);
    connect(config).await;
    assert_eq!(shown.try_recv().unwrap().url, format!("{}/visit?id=1", location(&provider)));
    assert!(controller.script.calls("Login")[0].params["auth-tag"].as_str().is_none_or(str::is_empty));
}

#[tokio::test]
async fn a_providers_cookie_goes_to_that_provider_alone() {
    let (controller, provider, config) = external();
    let value = proof_cookie("https://localhost");
    let expected = format!("macaroon-identity={value}");
    provider.script.on_http(move |request, _| match request.header("Cookie") == Some(&expected) {
        true => granted(),
        false => reply(401, json!({"Message": "who are you?"})),
    });
    let cookies = [
        Cookie::new("macaroon-identity", value).for_host(provider.server.nodes()[0].address().ip().to_string()),
        Cookie::new("macaroon-elsewhere", "x").for_host("localhost"),
    ];
    connect(config.credentials(Credentials::macaroons("ann@external", cookies))).await;
    assert!(controller.script.calls("Login")[0].params["macaroons"].as_array().is_none_or(Vec::is_empty));
}

#[tokio::test]
async fn a_provider_may_want_a_discharge_of_its_own_first() {
    let (_controller, provider, config) = external();
    let voucher = Stage::in_memory(1);
    voucher.script.on_http(|_, _| granted());
    let (wanted, refusal) = (proof_cookie(&location(&voucher)), discharge_required(&location(&voucher)));
    provider.script.on_http(move |request, _| match request.header("Cookie") {
        Some(cookie) if cookie.ends_with(&wanted) => granted(),
        _ => refusal.clone(),
    });
    connect(config).await;
    assert_eq!((provider.script.requests().len(), voucher.script.requests().len()), (2, 1));
}

#[tokio::test]
async fn a_password_never_goes_to_another_host() {
    let (_controller, provider, config) = external();
    provider.script.on_http(local_discharger);
    let (config, asked) = typing(config.credentials(Credentials::macaroons("bob", [])), PASSWORD);
    assert_error(&refusal(config).await, ErrorKind::BadReply, &["only ever sent to the controller"]);
    assert_eq!(asked.load(Ordering::Relaxed), 0);
}

#[tokio::test]
async fn a_discharger_that_is_never_satisfied_is_given_up_on() {
    let (_controller, provider, config) = external();
    let more = discharge_required(&location(&provider));
    provider.script.on_http(move |_, _| more.clone());
    assert_error(&refusal(config).await, ErrorKind::BadReply, &["32 requests"]);
    assert_eq!(provider.script.requests().len(), 32);
}

#[tokio::test]
async fn a_provider_that_the_controller_names_with_http_is_asked_without_tls() {
    let (controller, provider) = (Stage::on_loopback().await, TcpListener::bind("127.0.0.1:0").await.unwrap());
    require_discharge(&controller, format!("http://{}", provider.local_addr().unwrap()));
    let serve = async {
        let (mut socket, mut request) = (provider.accept().await.unwrap().0, Vec::new());
        while !request.ends_with(b"caveat64=c2VhbGVk") {
            assert_ne!(socket.read_buf(&mut request).await.unwrap(), 0);
        }
        let body = granted().body;
        let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", body.len());
        socket.write_all(&[head.into_bytes(), body].concat()).await.unwrap();
        request
    };
    let (request, _) = tokio::join!(serve, connect(controller.config().credentials(Credentials::macaroons("", []))));
    assert!(request.starts_with(b"POST /discharge HTTP/1.1"));
}

#[tokio::test]
async fn a_password_never_goes_without_tls() {
    let stage = Stage::on_loopback().await;
    let form = format!("http://{}/auth/form", stage.server.addresses()[0]);
    require_discharge(&stage, location(&stage));
    stage
        .script
        .on_http(move |_, _| interaction_required(json!({"InteractionMethods": {"juju_userpass": {"url": form}}})));
    let (config, asked) = typing(stage.config().credentials(Credentials::macaroons("bob", [])), PASSWORD);
    assert_error(&refusal(config).await, ErrorKind::BadReply, &["over https"]);
    assert_eq!(asked.load(Ordering::Relaxed), 0);
}
