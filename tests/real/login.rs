//! Each way to log in, for calls and for the routes that are not RPC.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use futures_util::TryStreamExt;
use juju_api::tags::ModelTag;
use juju_api::transport::{Body, HttpRequest};
use juju_api::{Config, Connection, Credentials, ErrorKind, RawCall, Result};
use serde_json::json;

use crate::server::server;
use crate::support::{admin, admin_config, agent_credentials, anonymous_config, unique};

const PASSWORD: &str = "open sesame";

/// Adds a superuser, and gives the name.
async fn add_user() -> String {
    let (admin, name) = (admin().await, unique("user"));
    let users = json!({"users": [{"username": name, "password": PASSWORD}]});
    let grant = json!({"changes": [{"user-tag": format!("user-{name}"), "action": "grant", "access": "superuser"}]});
    for (facade, method, params) in [("UserManager", "AddUser", users), ("Controller", "ModifyControllerAccess", grant)]
    {
        let reply = admin.call(RawCall::new(facade, method).params(params)).await.unwrap();
        assert!(reply["results"][0]["error"].is_null(), "{reply}");
    }
    name
}

fn in_model(credentials: Credentials) -> Config {
    anonymous_config().model_uuid(&server().controller_model).credentials(credentials)
}

fn typing(user: &str, password: &'static str, asked: &Arc<AtomicU32>) -> Config {
    let asked = asked.clone();
    in_model(Credentials::macaroons(user, [])).ask_password(move |_| {
        asked.fetch_add(1, Ordering::Relaxed);
        async move { Ok::<_, String>(password.to_owned()) }
    })
}

async fn refusal(config: Config) -> juju_api::Error {
    Connection::connect(config).await.unwrap_err()
}

/// Writes a record to the controller model's log, and reads it back.
async fn read_own_record(connection: &Connection) -> Result<()> {
    let (model, module) = (&server().controller_model, unique("login"));
    server().log(model, "machine-0", &module, "INFO", "hello");
    let request = HttpRequest::new("GET", format!("/model/{model}/log"));
    let mut records =
        connection.stream(request.with_query("replay", "true").with_query("includeModule", &module)).await?;
    assert!(records.try_next().await?.unwrap().contains("hello"));
    Ok(())
}

/// A call that Juju 2.9 refuses to a client that claims the wrong version, a log and an upload.
async fn assert_fully_logged_in(connection: &Connection) {
    let config = connection.call(RawCall::new("ModelConfig", "ModelGet")).await.unwrap();
    assert_eq!(config["config"]["uuid"]["value"], *server().controller_model);
    read_own_record(connection).await.unwrap();
    let error = bad_upload(connection).await;
    assert!(error.to_string().contains("unsupported content type"), "{error}");
}

/// An upload that is refused for its content, if it gets past authentication.
async fn bad_upload(connection: &Connection) -> juju_api::Error {
    let route = format!("/model/{}/applications/absent/resources/file", server().controller_model);
    connection.http(HttpRequest::new("PUT", route).with_body(Body::bytes("x"))).await.unwrap_err()
}

/// Logs in as `admin`, and has every later request offer these credentials.
async fn connect_and_switch(config: Config, later: Credentials) -> Connection {
    let current = Arc::new(Mutex::new(Credentials::password("admin", &server().admin_password)));
    let offered = current.clone();
    let config = config.credentials_with(move || std::future::ready(Ok::<_, String>(offered.lock().unwrap().clone())));
    let connection = Connection::connect(config).await.unwrap();
    *current.lock().unwrap() = later;
    connection
}

#[tokio::test]
async fn a_password_logs_in_to_the_controller_and_to_a_model() {
    let controller = admin().await;
    assert_eq!(controller.user().unwrap().id(), "admin");
    assert_eq!(controller.controller_tag().unwrap().id(), server().controller_uuid);
    assert!(controller.server_version().unwrap().to_string().starts_with(&server().version));
    assert!(controller.served_facades().contains_key("ModelManager"));
    let is_loopback = |address: &String| address.starts_with("127.0.0.1:") || address.starts_with("localhost:");
    assert!(controller.addresses().iter().all(is_loopback), "{:?}", controller.addresses());

    let model = controller.open_model(&ModelTag::new(&server().controller_model).unwrap()).await;
    assert_fully_logged_in(&model.unwrap()).await;
}

#[tokio::test]
async fn each_refusal_says_what_is_wrong() {
    for credentials in [Credentials::password("admin", "wrong"), Credentials::password("nobody", "wrong")] {
        let error = refusal(in_model(credentials)).await;
        assert!(error.is_unauthorized() && error.to_string().contains("invalid entity name or password"), "{error}");
    }
    let error = refusal(in_model(Credentials::password("admin", ""))).await;
    assert!(error.is_unauthorized(), "{error}");
    let error = refusal(admin_config().model_uuid("00000000-0000-4000-8000-000000000000")).await;
    assert!(error.is_not_found(), "{error}");
    let error = refusal(in_model(Credentials::client_credentials("robot", "secret"))).await;
    assert!(error.to_string().contains("this is not JAAS"), "{error}");
    let stranger = rcgen::generate_simple_self_signed(["juju-apiserver".to_owned()]).unwrap().cert.pem();
    assert_eq!(refusal(admin_config().ca_cert(stranger)).await.kind(), ErrorKind::Certificate);
}

#[tokio::test]
async fn an_agent_logs_in() {
    let connection = Connection::connect(in_model(agent_credentials())).await.unwrap();
    assert!(connection.user().is_none());
    let config = connection.call(RawCall::new("Agent", "ModelConfig")).await.unwrap();
    assert_eq!(config["config"]["uuid"], *server().controller_model);
    read_own_record(&connection).await.unwrap();

    let error = refusal(in_model(Credentials::agent(&server().agent_tag, "not the password, but as long"))).await;
    assert!(error.is_unauthorized(), "{error}");
}

#[tokio::test]
async fn a_macaroon_is_discharged_once_and_then_serves_every_socket() {
    let (user, asked) = (add_user().await, Arc::default());
    let connection = Connection::connect(typing(&user, PASSWORD, &asked)).await.unwrap();
    assert_eq!(connection.user().unwrap().id(), user);
    assert_fully_logged_in(&connection).await;
    assert_eq!(connection.open_controller().await.unwrap().user(), connection.user());
    assert_eq!(asked.load(Ordering::Relaxed), 1);
}

#[tokio::test]
async fn a_macaroon_is_not_had_without_the_password() {
    let user = add_user().await;
    assert_eq!(refusal(in_model(Credentials::macaroons(&user, []))).await.kind(), ErrorKind::LoginRequired);
    let error = refusal(typing(&user, "typo", &Arc::default())).await;
    assert!(error.is_unauthorized(), "{error}");
}

#[tokio::test]
async fn a_jwt_logs_in_not_2_9() {
    let access = json!({
        format!("controller-{}", server().controller_uuid): "superuser",
        format!("model-{}", server().controller_model): "admin",
    });
    let token = server().token("user-ann@external", access);
    let connection = Connection::connect(in_model(Credentials::jwt(&token))).await.unwrap();
    assert_eq!(connection.user().unwrap().id(), "ann@external");
    assert_fully_logged_in(&connection).await;

    let (signed, _) = token.rsplit_once('.').unwrap();
    let error = refusal(in_model(Credentials::jwt(format!("{signed}.Zm9yZ2Vk")))).await;
    assert!(error.is_unauthorized() && !error.to_string().contains(signed), "{error}");
}

#[tokio::test]
async fn uploads_and_logs_are_refused_to_a_wrong_password() {
    let wrong = Credentials::password("admin", "wrong");
    let connection = connect_and_switch(in_model(wrong.clone()), wrong).await;
    for error in [bad_upload(&connection).await, read_own_record(&connection).await.unwrap_err()] {
        assert!(error.is_unauthorized(), "{error}");
    }
}

#[tokio::test]
async fn uploads_and_logs_get_a_macaroon_when_they_lack_one() {
    let (user, asked) = (add_user().await, Arc::default());
    let connect = || connect_and_switch(typing(&user, PASSWORD, &asked), Credentials::macaroons(&user, []));
    read_own_record(&connect().await).await.unwrap();
    let error = bad_upload(&connect().await).await;
    assert!(error.to_string().contains("unsupported content type"), "{error}");
    assert_eq!(asked.load(Ordering::Relaxed), 2);
}
