//! Each way to log in, for calls and for the routes that are not RPC.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use futures_util::TryStreamExt;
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

    let route = format!("/model/{}/applications/absent/resources/file", server().controller_model);
    let error = connection.http(HttpRequest::new("PUT", route).with_body(Body::bytes("x"))).await.unwrap_err();
    println!("UPLOAD {error:?} {:?}", error.code());
    assert!(error.kind() == ErrorKind::Refused && !error.is_unauthorized(), "{error}");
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

    let model = controller.open_model(&juju_api::tags::ModelTag::new(&server().controller_model).unwrap()).await;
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
    println!("TYPO {error}");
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
    println!("FORGED {error:?}");
    assert_eq!(error.kind(), ErrorKind::Refused);
    assert!(!error.to_string().contains(signed));
}
