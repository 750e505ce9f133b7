//! Every secret in these tests holds the word MARKER, which must show nowhere.

use base64::prelude::{BASE64_STANDARD, Engine};
use juju_api::tags::{CloudCredentialTag, ModelTag};
use juju_api::transport::{Connector, HttpRequest, HttpResponse, PortForward, Proxy, Target};
use juju_api::types::{AddUser, CreateSecretArg};
use juju_api::{Config, Connection, Cookie, Credentials, RawCall};
use juju_api_testing::server::{Answer, Fault};
use serde_json::json;
use tracing::Level;

use crate::common::log::Log;
use crate::jaas::{CLIENT_SECRET, jaas, showing_visits};
use crate::macaroons::{local_controller, location, proof_cookie, typing};
use crate::proxy::proxy_to;
use crate::script::{Desk, MODEL, PASSWORD, Stage, connect, note, patient};
use crate::support::{is_child, rerun_alone};

impl Log {
    /// Adds all that a program could print of an attempt to connect.
    async fn attempt(&self, config: Config) -> Option<Connection> {
        self.add(&(&config, config.target()));
        let outcome = Connection::connect(config).await;
        self.add(&outcome);
        outcome.inspect_err(|error| self.add(&error.server_error())).ok()
    }
}

#[tokio::test]
async fn each_call_has_one_span_and_the_wire_log_shows_the_rest() {
    if !is_child() {
        return rerun_alone(&[]).await;
    }
    let log = Log::capture(Level::TRACE);
    let stage = Stage::on_loopback().await;
    let (_, desk) = stage.connect().await;
    desk.look(&note(7).with_text("plain").with_secret("hidden")).await.unwrap();
    let text = log.text();
    assert_eq!(text.matches(r#"juju.call facade="Desk" method="Look""#).count(), 1, "{text}");
    let wire: Vec<_> =
        text.lines().filter(|line| line.starts_with("juju_api::wire") && line.contains("Look")).collect();
    assert_eq!(wire.len(), 2, "{text}");
    assert!(
        wire.iter().all(|line| line.contains(r#""text":"plain""#) && line.contains(r#""secret":"REDACTED""#)),
        "{text}"
    );
}

#[tokio::test]
async fn no_secret_reaches_a_log_an_error_or_debug_output() {
    if !is_child() {
        return rerun_alone(&[]).await;
    }
    let log = Log::capture(Level::TRACE);
    through_logins(&log).await;
    through_calls(&log).await;
    through_declared_facades(&log).await;
    through_proxies(&log).await;

    let text = log.text();
    assert!(text.matches("REDACTED").count() > 20, "the wire log was not captured");
    // Base64 spells the word in three ways, by where it starts.
    let encoded = ["MARKER", "ARKER-", "RKER-"].map(|part| BASE64_STANDARD.encode(part)[..6].to_owned());
    for marker in encoded.iter().map(String::as_str).chain(["MARKER"]) {
        let leaks: Vec<_> = text.lines().filter(|line| line.contains(marker)).collect();
        assert!(leaks.is_empty(), "{leaks:#?}");
    }
}

async fn through_logins(log: &Log) {
    let (stage, jaas, (local, local_config)) = (Stage::on_loopback().await, jaas().await, local_controller().await);
    stage.script.say_at_login("user-info", json!({"identity": "user-admin", "credentials": "MARKER"}));
    let cookie = Cookie::new("macaroon-MARKER", proof_cookie(&location(&local)));
    log.add(&cookie);
    for credentials in [
        Credentials::password("admin", PASSWORD),
        Credentials::password("admin", "MARKER-wrong"),
        Credentials::agent("machine-0", "MARKER-new").with_old_password(PASSWORD).with_nonce("MARKER-nonce"),
        Credentials::macaroons("bob", [cookie]),
        Credentials::jwt("MARKER.b.c"),
        Credentials::client_credentials("robot", CLIENT_SECRET),
        Credentials::session_token("MARKER-expired"),
    ] {
        log.add(&credentials);
        for stage in [&stage, &jaas, &local] {
            let (config, shown) = showing_visits(stage.config().credentials(credentials.clone()));
            log.attempt(config).await;
            shown.try_iter().for_each(|visit| log.add(&visit));
        }
    }
    assert!(log.attempt(typing(local_config.clone(), "MARKER-typo").0).await.is_none());
    assert!(log.attempt(typing(local_config, PASSWORD).0).await.is_some());
}

async fn through_calls(log: &Log) {
    let stage = Stage::on_loopback().await;
    let (connection, desk) = connect(stage.config().max_message_size(10_000)).await;
    let secret = note(1).with_secret("MARKER");
    log.add(&(&secret, desk.file(&secret).await.unwrap()));
    for fault in [
        Fault::Answer(Answer::response(json!({"undeclared": "MARKER", "labels": {"misfit": "MARKER"}}))),
        Fault::Answer(Answer::response(json!({"secret": {"misfit": "MARKER"}}))),
        Fault::Answer(Answer::response(r#"{"secret":"MARKER"#)),
        Fault::Answer(Answer::response(json!({"secret": "MARKER".repeat(2000)}))),
        Fault::Answer(Answer::error_with_info("macaroon discharge required", "again", json!({"macaroon": "MARKER"}))),
        Fault::CutDuring,
    ] {
        stage.server.fail_next(Desk::FILE, fault);
        let error = desk.file(&secret).await.unwrap_err();
        log.add(&(error.to_string(), error.server_error(), connection.state()));
    }
    let raw = RawCall::new("Unheard", "Echo").params(json!({"anything": "MARKER"}));
    log.add(&raw);
    connection.call(raw).await.unwrap();

    stage.script.on_http(|_, _| HttpResponse::new(200, "MARKER").with_header("Set-Cookie", "MARKER"));
    let request = HttpRequest::new("PUT", "/x").with_query("key", "MARKER").with_form(&[("password", "MARKER")]);
    log.add(&(
        &request,
        connection.http(request.clone()).await.unwrap(),
        connection.stream(request.clone()).await.err(),
    ));
    log.add(&connection.http(request.with_header("Broken", "MARKER\n")).await.unwrap_err());
    assert!(
        stage.script.requests().iter().all(|(request, _)| request.query().len() == 1),
        "only our own key is in a URL"
    );
}

async fn through_declared_facades(log: &Log) {
    let stage = Stage::on_loopback().await;
    let served = [("UserManager", 3), ("Cloud", 7), ("Secrets", 2), ("Controller", 12), ("ApplicationOffers", 5)];
    stage
        .script
        .say_at_login("facades", served.map(|(name, version)| json!({"name": name, "versions": [version]})).into());
    stage.script.on_call(|call| {
        let credential = json!({"auth-type": "userpass", "attrs": {"key": "MARKER"}});
        let item = match call.method.as_str() {
            "AddUser" => json!({"secret-key": BASE64_STANDARD.encode("MARKER")}),
            "Credential" => json!({"result": credential}),
            "CloudSpec" => json!({"result": {"credential": credential}}),
            "CreateSecrets" => json!({"result": "secret:1"}),
            "ListSecrets" => json!({"value": {"data": {"key": "MARKER"}}}),
            "GetConsumeDetails" => json!({"macaroon": {"s": "MARKER"}}),
            _ => return None,
        };
        Some(Answer::response(json!({"results": [item]})))
    });
    let connection = log.attempt(stage.config()).await.unwrap();
    let user = AddUser::default().with_password("MARKER");
    let secret: CreateSecretArg = serde_json::from_value(json!({"content": {"data": {"key": "MARKER"}}})).unwrap();
    let credential = CloudCredentialTag::new("aws/ann/main").unwrap();
    log.add(&(&user, &secret));
    log.add(&connection.user_manager().unwrap().add_user([user]).one().await.unwrap());
    log.add(&connection.secrets().unwrap().create_secrets([secret]).one().await.unwrap());
    log.add(&connection.secrets().unwrap().list_secrets(&Default::default()).await.unwrap());
    log.add(&connection.cloud().unwrap().credential([credential]).one().await.unwrap());
    log.add(&connection.controller().unwrap().cloud_spec([ModelTag::new(MODEL).unwrap()]).one().await.unwrap());
    let offer = serde_json::from_value(json!({"offer-urls": {"offer-urls": ["ann/shop.db"]}})).unwrap();
    log.add(&connection.application_offers().unwrap().get_consume_details(&offer).one().await.unwrap());
}

async fn through_proxies(log: &Log) {
    let stage = Stage::on_loopback().await;
    let relay = proxy_to(&stage).await;
    for url in [relay.url(), relay.url().replace("ann", "bob"), relay.url().replace("http", "ftp")] {
        log.attempt(stage.config().proxy(Proxy::Http(url))).await;
    }
    let address = format!("wss://ann:MARKER@{}", stage.server.addresses()[0]);
    log.attempt(patient(Config::new([&address]))).await;
    log.attempt(stage.config().proxy(PortForward::new(address, "space", "service", 1).with_token("MARKER"))).await;
    for address in ["https://MARKER@127.0.0.1:1", "https://127.0.0.1:1/?token=MARKER", "ann:MARKER#@127.0.0.1:1"] {
        log.attempt(patient(Config::new([address]))).await;
        log.attempt(patient(Config::new([address])).connector(Stage::in_memory(1).server.connector())).await;
        // A connector of one's own may accept such an address.
        let mock = juju_api_testing::Mock::new();
        log.add(&Connector::connect(&mock, &Target::new([address]), None).await.unwrap());
        let connection = log.attempt(patient(Config::new([address])).connector(mock)).await.unwrap();
        log.add(&connection.state());
    }
    #[cfg(feature = "kubernetes")]
    assert!(log.attempt(stage.config().proxy(crate::kubernetes::cluster::cluster_with(&stage).await)).await.is_some());
}
