//! A user's own connector, transport or socket gets timeouts, keepalive and the wire log.

use std::future::pending;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::try_join_all;
use futures_util::stream;
use juju_api::transport::{
    Connector, Download, HttpRequest, HttpResponse, MessageStream, Reply, Request, Socket, Target, Transport,
    TransportError, async_trait,
};
use juju_api::{Config, Connection, ErrorKind, Reconnect};
use juju_api_testing::Mock;
use juju_api_testing::server::{Answer, Fault};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::json;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep};
use tracing::Level;

use crate::common::log::Log;
use crate::script::{Desk, Stage, connect, login_reply, note, patient, refusal};
use crate::support::{assert_error, eventually, is_child, rerun_alone};

const TIMEOUT: Duration = Duration::from_secs(5);
const HOUR: Duration = Duration::from_secs(3600);

/// A connector and transport that implement only what is required, and never answer what is listed in `ignored`.
#[derive(Clone, Default)]
struct Minimal {
    ignored: Arc<Mutex<Vec<&'static str>>>,
    received: Arc<Mutex<Vec<String>>>,
}

impl Minimal {
    fn ignoring(methods: &[&'static str]) -> Self {
        Self { ignored: Arc::new(methods.to_vec().into()), ..Self::default() }
    }

    fn config(&self) -> Config {
        patient(Config::new(["127.0.0.1:1"])).connector(self.clone())
    }

    fn count(&self, method: &str) -> usize {
        self.received.lock().unwrap().iter().filter(|received| *received == method).count()
    }

    async fn receive(&self, method: &str) {
        self.received.lock().unwrap().push(method.to_owned());
        if self.ignored.lock().unwrap().contains(&method) {
            pending().await
        }
    }
}

#[async_trait]
impl Connector for Minimal {
    async fn connect(&self, target: &Target, _: Option<&str>) -> Result<Socket, TransportError> {
        self.receive("connect").await;
        Ok(Socket::new(Arc::new(self.clone()), &target.addresses[0]))
    }

    async fn http(&self, _: &Target, _: &HttpRequest) -> Result<HttpResponse, TransportError> {
        pending().await
    }

    async fn download(&self, _: &Target, _: &HttpRequest) -> Result<Download, TransportError> {
        self.receive("download").await;
        Ok(Download::new(200, stream::pending()))
    }

    async fn stream(&self, _: &Target, _: &HttpRequest) -> Result<MessageStream, TransportError> {
        pending().await
    }
}

#[async_trait]
impl Transport for Minimal {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        self.receive(request.method).await;
        let response = match request.method {
            "Login" => login_reply().to_string(),
            _ => request.params.unwrap_or("{}").to_owned(),
        };
        Ok(Reply::from_frame(format!(r#"{{"response":{response}}}"#)))
    }
}

/// Checks that the work fails with this kind of error once `TIMEOUT` has passed on the paused clock.
async fn assert_times_out<T>(kind: ErrorKind, work: impl Future<Output = juju_api::Result<T>>) {
    let started = Instant::now();
    assert_error(&work.await.map(drop).unwrap_err(), kind, &["5s"]);
    assert_eq!(started.elapsed().as_secs(), TIMEOUT.as_secs());
}

#[tokio::test(start_paused = true)]
async fn the_login_timeout_applies() {
    for (ignored, kind) in [("connect", ErrorKind::Unreachable), ("Login", ErrorKind::Timeout)] {
        let config = Minimal::ignoring(&[ignored]).config().login_timeout(TIMEOUT);
        assert_times_out(kind, Connection::connect(config)).await;
    }
    let config = Minimal::default().config().middleware(|_| Minimal::ignoring(&["Login"])).login_timeout(TIMEOUT);
    assert_times_out(ErrorKind::Timeout, Connection::connect(config)).await;
}

#[tokio::test(start_paused = true)]
async fn the_call_timeout_applies_to_calls_and_to_http() {
    let minimal = Minimal::ignoring(&["File"]);
    let (connection, desk) = connect(minimal.config().call_timeout(TIMEOUT).login_timeout(TIMEOUT)).await;
    assert_times_out(ErrorKind::Timeout, desk.file(&note(1))).await;
    assert!(tokio::time::timeout(HOUR, desk.with_timeout(None).file(&note(2))).await.is_err());
    assert_eq!(desk.look(&note(3)).await.unwrap().number, 3);

    let request = || HttpRequest::new("GET", "/");
    assert_times_out(ErrorKind::Timeout, connection.http(request())).await;
    assert_times_out(ErrorKind::Unreachable, connection.stream(request())).await;
    assert_times_out(ErrorKind::Timeout, async { Ok(connection.download(request()).await?.chunk().await?) }).await;
    minimal.ignored.lock().unwrap().push("download");
    assert_times_out(ErrorKind::Timeout, connection.download(request())).await;
}

/// Forwards only `call`, and counts the pings that it sees.
struct Forward(Arc<dyn Transport>, Minimal);

#[async_trait]
impl Transport for Forward {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        self.1.receive(request.method).await;
        self.0.call(request).await
    }
}

#[tokio::test(start_paused = true)]
async fn pings_bypass_middleware_and_an_unanswered_one_ends_the_socket() {
    let (minimal, middleware) = (Minimal::ignoring(&["File"]), Minimal::default());
    let seen = middleware.clone();
    let config = minimal.config().middleware(move |inner| Forward(inner, seen.clone()));
    let (_connection, desk) = connect(config).await;
    sleep(Duration::from_secs(100)).await;
    assert_eq!((minimal.count("Ping"), middleware.count("Ping"), middleware.count("Login")), (3, 0, 1));

    minimal.ignored.lock().unwrap().push("Ping");
    let started = Instant::now();
    let error = desk.with_timeout(None).file(&note(1)).await.unwrap_err();
    assert_error(&error, ErrorKind::Disconnected, &["ping went unanswered"]);
    assert!(error.may_have_been_applied() && started.elapsed().as_secs() <= 60);
    desk.look(&note(2)).await.unwrap();
    assert_eq!(minimal.count("Login"), 2);
}

#[tokio::test(start_paused = true)]
async fn closing_ends_the_calls_and_the_pings() {
    let minimal = Minimal::ignoring(&["File"]);
    let (connection, desk) = connect(minimal.config()).await;
    let call = tokio::spawn(desk.with_timeout(None).file(&note(1)));
    eventually(|| minimal.count("File") == 1).await;
    connection.close().await;
    assert_eq!(call.await.unwrap().unwrap_err().kind(), ErrorKind::Closed);
    drop(connect(minimal.config()).await);
    sleep(HOUR).await;
    assert_eq!(minimal.count("Ping"), 0);
}

/// A connector that wraps another one's transports, which hides what they are.
struct Wrapping(Arc<dyn Connector>, Minimal);

#[async_trait]
impl Connector for Wrapping {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        let socket = self.0.connect(target, model).await?;
        Ok(Socket::new(Arc::new(Forward(socket.transport, self.1.clone())), socket.address))
    }
}

#[tokio::test(start_paused = true)]
async fn a_mock_sees_no_ping_even_when_it_is_wrapped() {
    let (mock, wrapper) = (Mock::new(), Minimal::default());
    let wrapped = mock.config().connector(Wrapping(Arc::new(mock.clone()), wrapper.clone()));
    let connections = try_join_all([mock.config(), wrapped].map(Connection::connect)).await.unwrap();
    sleep(HOUR).await;
    assert!(wrapper.count("Ping") > 0 && mock.received().is_empty());
    assert!(connections.iter().all(|connection| connection.state().is_connected()));
}

#[tokio::test]
async fn the_wire_log_shows_each_call_once() {
    if !is_child() {
        return rerun_alone(&[]).await;
    }
    let log = Log::capture(Level::TRACE);
    let [loopback, memory] = Stage::both().await;
    let wrapped = loopback.config().connector(Wrapping(loopback.server.connector(), Minimal::default()));
    let configs = [Minimal::default().config(), wrapped, memory.config(), loopback.config().connector(Tungstenite)];
    for (number, config) in (1..).zip(configs) {
        connect(config).await.1.look(&note(number).with_secret("MARKER")).await.unwrap();
        let text = log.text();
        let lines = text.lines().filter(|line| line.starts_with("juju_api::wire") && line.contains("Look"));
        assert_eq!(lines.count() as u64, 2 * number, "{text}");
        assert!(!text.contains("MARKER"), "{text}");
    }
}

/// Opens its own TLS and WebSocket.
struct Tungstenite;

#[async_trait]
impl Connector for Tungstenite {
    async fn connect(&self, target: &Target, _: Option<&str>) -> Result<Socket, TransportError> {
        let mut roots = rustls::RootCertStore::empty();
        roots.add(CertificateDer::from_pem_slice(target.ca_cert.as_ref().unwrap().as_bytes()).unwrap()).unwrap();
        #[allow(deprecated, reason = "the one provider that is compiled in will do")]
        let config = rustls::ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
        let tcp = TcpStream::connect(&target.addresses[0]).await.unwrap();
        let tls = tokio_rustls::TlsConnector::from(Arc::new(config)).connect("juju-apiserver".try_into().unwrap(), tcp);
        let opened = tokio_tungstenite::client_async("wss://juju-apiserver/api", tls.await.unwrap()).await;
        Ok(Socket::from_tungstenite(opened.unwrap().0, target, &target.addresses[0]))
    }
}

#[tokio::test]
async fn a_tungstenite_stream_carries_calls_as_the_default_socket_does() {
    let stage = Stage::on_loopback().await;
    let config = stage.config().connector(Tungstenite);
    let (connection, desk) = connect(config.clone().max_message_size(10_000)).await;
    stage.server.fail_when(|call| Some(Fault::Delay(Duration::from_millis(call.params["number"].as_u64()? % 7))));
    let notes = try_join_all((1..=200).map(|number| desk.look(&note(number).with_text("é")))).await.unwrap();
    assert!(notes.iter().map(|note| note.number).eq(1..=200) && notes[0].text == "é");

    stage.server.fail_next(Desk::LOOK, Fault::Answer(Answer::response(json!({"text": "x".repeat(10_000)}))));
    assert_eq!(desk.look(&note(1)).await.unwrap_err().kind(), ErrorKind::TooLarge);
    stage.server.fail_next(Desk::FILE, Fault::Delay(HOUR));
    let hurried = desk.with_timeout(Some(Duration::from_millis(20)));
    assert_eq!(hurried.file(&note(1)).await.unwrap_err().kind(), ErrorKind::Timeout);
    stage.server.fail_next(Desk::LOOK, Fault::CutAfter);
    desk.look(&note(1)).await.unwrap();
    assert_eq!(stage.script.count("Login"), 2);
    connection.close().await;
    eventually(|| stage.server.open_sockets() == 0).await;

    stage.server.fail_when(|_| Some(Fault::Stall));
    let error = refusal(config.keepalive(Duration::from_millis(20)).reconnect(Reconnect::never())).await;
    assert_error(&error, ErrorKind::Disconnected, &["ping went unanswered"]);
}
