//! What a recording keeps, and what it must not.

use futures_util::{StreamExt, TryStreamExt, stream};
use juju_api::facades::Admin;
use juju_api::tags::UnitTag;
use juju_api::transport::{
    Body, Connector, HttpRequest, HttpResponse, MessageStream, Socket, Target, TransportError, TransportErrorKind,
    async_trait,
};
use juju_api::types::{ErrorCode, Map, ServerError};
use juju_api::{Connection, Credentials, Deploy, Model, RawCall, Result, Wait};
use juju_api_testing::{ActionScript, FakeController, Mock, Recorder, Replay};
use serde_json::json;

use crate::support::*;

/// A shop that also takes uploads and has a log.
pub struct WithHttp(pub Mock);

#[async_trait]
impl Connector for WithHttp {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        Connector::connect(&self.0, target, model).await
    }

    async fn http(&self, _: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        Ok(match (request.method.as_str(), request.route()) {
            ("GET", _) | (_, "/auth/form") => HttpResponse::new(200, SECRET),
            (_, "/model/locked") => HttpResponse::new(401, json!({"info": {"macaroon": SECRET}}).to_string()),
            (_, "/model/full") => {
                let body = json!({"error": "full", "error-info": {"key": SECRET}}).to_string();
                HttpResponse::new(400, body).with_header("Juju-Why", "open sesame")
            }
            _ => HttpResponse::new(200, "{}").with_header("Juju-Curl", "local:a-1").with_header("Set-Cookie", SECRET),
        })
    }

    async fn stream(&self, _: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        let lines = match request.route() {
            "/model/locked" => vec![json!({"error": {"message": "no", "info": {"bakery-macaroon": SECRET}}})],
            "/model/full" => vec![json!({"error": {"message": "full", "info": {"key": SECRET}}})],
            "/model/long" => vec![json!({"error": null}), json!(null), json!({"msg": "one"})],
            _ => vec![json!({"error": null}), json!({"msg": "one"}), json!({"msg": "two"})],
        };
        let too_large = || TransportError::new(TransportErrorKind::TooLarge, "too long a line");
        Ok(stream::iter(lines)
            .map(move |line| if line.is_null() { Err(too_large()) } else { Ok(line.to_string()) })
            .boxed())
    }
}

/// Makes every kind of entry, and checks each answer. `version-1.json` is a recording of it.
pub async fn everything(connection: Connection) -> Result<()> {
    let connection = connection.open_model(&juju_api::tags::ModelTag::new(MODEL)?).await?;
    let shop: Shop = connection.facade()?;
    let mut orders = shop.watch_orders().await?;
    orders.try_next().await?;
    assert_eq!(shop.stock().await?.count, 10);
    shop.order(&order("tea")).await?;
    assert_eq!(orders.try_next().await?.unwrap(), ["tea"]);
    orders.stop().await?;
    assert_eq!(shop.stock().await?.count, 9);
    assert!(shop.order(&order("unicorn")).await.unwrap_err().is_not_found());

    let upload = HttpRequest::new("PUT", "/model/charms").with_query("arch", "amd64").with_body(Body::bytes(SECRET));
    let response = connection.http(upload).await?;
    assert_eq!((response.header("Juju-Curl"), &response.body[..]), (Some("local:a-1"), &b"{}"[..]));
    let log: Vec<_> = connection.stream(HttpRequest::new("GET", "/model/log")).await?.try_collect().await?;
    assert_eq!(log, [r#"{"msg":"one"}"#, r#"{"msg":"two"}"#]);

    assert!(shop.order(&order("cut")).await.unwrap_err().may_have_been_applied());
    Ok(())
}

async fn recorded(mock: &Mock) -> (Recorder, Connection) {
    let recorder = Recorder::over(WithHttp(mock.clone()));
    let credentials = Credentials::password("admin", SECRET).with_old_password(SECRET);
    let config = mock.config().credentials(credentials).connector(recorder.clone());
    (recorder, Connection::connect(config).await.unwrap())
}

#[tokio::test]
async fn a_whole_program_replays_and_a_refused_first_password_is_forgotten() {
    let mock = shop();
    mock.once(Admin::LOGIN, Err(ServerError::new(ErrorCode::Unauthorized, "no").into()));
    let (recorder, connection) = recorded(&mock).await;
    everything(connection).await.unwrap();
    let recording = Recording::of(&recorder);
    assert!(!recording.text().contains(SECRET));

    let replay = Replay::open(recording.path()).unwrap();
    everything(Connection::connect(replay.config()).await.unwrap()).await.unwrap();
    replay.verify().unwrap();
}

#[tokio::test]
async fn hidden_text_is_blanked_in_a_failure_of_the_link() {
    let (recorder, connection) = recorded(&shop()).await;
    recorder.hide("was cut");
    assert_says(connection.facade::<Shop>().unwrap().order(&order("cut")).await, &["was cut"]);
    let text = Recording::of(&recorder).text();
    assert!(text.contains("disconnected") && !text.contains("was cut"), "{text}");
}

#[tokio::test]
async fn no_secret_is_kept() {
    let mock = shop();
    let info = Map::from([("macaroon", json!(SECRET))]);
    mock.once(Shop::ORDER, Err(ServerError::new("", "pay first").with_info(info).into()));
    let (recorder, connection) = recorded(&mock).await;
    recorder.hide("sesame").hide("");
    let shop: Shop = connection.facade().unwrap();
    let db = || [UnitTag::new("db/0").unwrap()];
    let raw = || RawCall::new("Shop", "Keys").params(json!({"entities": [{"tag": SECRET}]}));

    assert_says(shop.order(&order("open sesame")).await, &["pay first"]);
    assert_eq!(shop.keys(db()).one().await.unwrap().expose(), SECRET);
    assert!(connection.call(raw()).await.unwrap().to_string().contains(SECRET));
    for (method, path) in [("GET", "/model/resource"), ("POST", "/auth/form"), ("PUT", "/model/locked")] {
        assert_eq!(connection.http(HttpRequest::new(method, path)).await.is_ok(), method != "PUT");
    }
    assert!(connection.stream(HttpRequest::new("GET", "/model/locked")).await.is_err());
    assert_says(connection.http(HttpRequest::new("PUT", "/model/full")).await, &["full"]);
    assert!(connection.stream(HttpRequest::new("GET", "/model/full")).await.is_err());

    let recording = Recording::of(&recorder);
    let text = recording.text();
    assert!(!text.contains(SECRET) && !text.contains("sesame"), "{text}");

    let replay = Replay::open(recording.path()).unwrap();
    let connection = Connection::connect(replay.config()).await.unwrap();
    let shop: Shop = connection.facade().unwrap();
    assert_says(shop.order(&order("open sesame")).await, &["pay first"]);
    assert_eq!(shop.keys(db()).one().await.unwrap().expose(), "REDACTED");
    assert_says(connection.call(raw()).await, &["Shop(2).Keys has no recorded answer", "raw call"]);
}

#[tokio::test]
async fn as_middleware_it_learns_the_model_from_the_login() {
    let (mock, recorder) = (shop(), Recorder::new());
    let middleware = recorder.clone();
    let config = mock.config().model_uuid(MODEL).middleware(move |inner| middleware.wrap(inner));
    Connection::connect(config).await.unwrap().facade::<Shop>().unwrap().stock().await.unwrap();

    let replay = Replay::open(Recording::of(&recorder).path()).unwrap();
    let connection = Connection::connect(replay.config().model_uuid(MODEL)).await.unwrap();
    assert_eq!(connection.facade::<Shop>().unwrap().stock().await.unwrap().count, 10);
    assert_says(Connection::connect(replay.config()).await, &["no login to the controller", MODEL]);
}

#[tokio::test]
async fn as_middleware_it_does_not_take_a_models_refusal_for_the_controllers() {
    let (mock, recorder) = (shop(), Recorder::new());
    mock.once(Admin::LOGIN, Err(not_found("unknown model")));
    let middleware = recorder.clone();
    let config = mock.config().middleware(move |inner| middleware.wrap(inner));
    Connection::connect(config.clone().model_uuid(MODEL)).await.unwrap_err();
    Connection::connect(config).await.unwrap();

    let replay = Replay::open(Recording::of(&recorder).path()).unwrap();
    Connection::connect(replay.config()).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_failed_command_replays_as_failed_and_a_bundle_keeps_no_password() {
    let fake = FakeController::in_memory();
    let shop = fake.add_model("shop").unwrap();
    shop.on_exec("ubuntu", "false", ActionScript::completes().stdout(SECRET).exit_code(3)).unwrap();
    let program = async |config| {
        let model = Model::connect(config).await.unwrap();
        model.deploy(Deploy::new("ubuntu").config("hostname", SECRET)).await.unwrap();
        model.wait(Wait::active(["ubuntu"])).await.unwrap();
        assert_says(model.unit("ubuntu/0").unwrap().exec("false").await, &["failed with exit code 3"]);
        model.export_bundle().await.unwrap()
    };
    let recorder = Recorder::over(fake.server().connector());
    assert!(program(shop.config().connector(recorder.clone())).await.contains(SECRET));
    let recording = Recording::of(&recorder);
    assert!(!recording.text().contains(SECRET));
    let replay = Replay::open(recording.path()).unwrap();
    assert_eq!(program(shop.config().connector(replay)).await, "REDACTED");
}

mod later {
    juju_api::facade! {
        pub Shop: any;
        v2 { read fn stock() -> Stock; }
        struct Stock { count: u64, counted: Option<juju_api::types::Timestamp> }
    }
}

#[tokio::test]
async fn a_key_that_is_declared_later_does_not_spoil_a_recording() {
    let mock = Mock::new();
    let stock = later::Stock::default().with_count(4).with_counted(std::time::SystemTime::UNIX_EPOCH);
    mock.on(later::Shop::STOCK, move |()| Ok(stock.clone()));
    let (recorder, connection) = recorded(&mock).await;
    connection.facade::<Shop>().unwrap().stock().await.unwrap();

    let replay = Replay::open(Recording::of(&recorder).path()).unwrap();
    let shop: later::Shop = Connection::connect(replay.config()).await.unwrap().facade().unwrap();
    assert_eq!(shop.stock().await.unwrap(), later::Stock::default().with_count(4));
}

#[tokio::test]
async fn a_log_goes_on_after_a_line_that_was_too_large() {
    let read = async |connection: Connection| {
        let log = connection.stream(HttpRequest::new("GET", "/model/long")).await.unwrap();
        log.map(|line| line.map_err(|error| error.kind())).collect::<Vec<_>>().await
    };
    let (recorder, connection) = recorded(&shop()).await;
    let live = read(connection).await;
    assert_eq!(live, [Err(TransportErrorKind::TooLarge), Ok(r#"{"msg":"one"}"#.to_owned())]);
    let replay = Replay::open(Recording::of(&recorder).path()).unwrap();
    assert_eq!(read(Connection::connect(replay.config()).await.unwrap()).await, live);
}
