//! Addresses and certificates.

use std::error::Error;
use std::io;
use std::net::Ipv6Addr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use juju_api::transport::{Connector, Proxy, Socket, Target, TransportError, async_trait};
use juju_api::{Config, ErrorKind, Reconnect};
use juju_api_testing::server::Server;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpSocket};

use crate::script::{Stage, connect, note, patient, refusal};
use crate::support::{assert_error, is_child, rerun_alone};

/// A port that refuses connections for as long as the socket is kept.
pub fn closed_port() -> (TcpSocket, String) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = socket.local_addr().unwrap().to_string();
    (socket, address)
}

#[tokio::test]
async fn a_wrong_authority_is_a_certificate_error_and_is_not_retried() {
    let (stage, other) = (Stage::on_loopback().await, Stage::on_loopback().await);
    let error = refusal(stage.config().ca_cert(other.server.ca_cert()).reconnect(Reconnect::forever())).await;
    assert_error(&error, ErrorKind::Certificate, &[&stage.server.addresses()[0], "CA certificate"]);
    assert_eq!(stage.script.count("Login"), 0);
}

#[tokio::test]
async fn under_the_controllers_authority_only_the_name_juju_apiserver_counts() {
    let stage = Stage::start(Server::builder().certificate_names(["juju-apiserver"])).await;
    stage.connect().await;
    let stage = Stage::start(Server::builder().certificate_names(["127.0.0.1"])).await;
    assert_error(&refusal(stage.config()).await, ErrorKind::Certificate, &["juju-apiserver"]);
}

#[tokio::test]
async fn an_authority_is_read_as_editors_save_it_or_named_as_damaged() {
    let stage = Stage::on_loopback().await;
    let pem = stage.server.ca_cert();
    connect(stage.config().ca_cert(format!("\u{feff}  {}", pem.replace('\n', "\r\n  ")))).await;
    for (text, word) in [("/etc/juju/ca.pem", "not a path"), (&pem.replacen("MI", "!!", 1), "damaged")] {
        assert_error(&refusal(stage.config().ca_cert(text)).await, ErrorKind::InvalidConfig, &[word]);
    }
}

#[tokio::test]
async fn without_an_authority_the_systems_roots_and_the_real_name_are_used() {
    if is_child() {
        let address = std::env::var("ADDRESS").unwrap();
        let config = |address: &str| patient(Config::new([address]));
        connect(config(&address.replace("127.0.0.1", "localhost"))).await;
        assert_error(&refusal(config(&address)).await, ErrorKind::Certificate, &["127.0.0.1"]);
        connect(config(&address).public_hostname("localhost:443")).await;

        let stranger = Stage::on_loopback().await;
        connect(config(&address).ca_cert(stranger.server.ca_cert()).public_hostname("localhost")).await;
        let unsigned = stranger.config().ca_cert("").public_hostname("localhost");
        return assert_error(&refusal(unsigned).await, ErrorKind::Certificate, &["Config::ca_cert"]);
    }
    let stage = Stage::start(Server::builder().certificate_names(["localhost"])).await;
    let roots = format!("{}/roots-{}.pem", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    std::fs::write(&roots, stage.server.ca_cert()).unwrap();
    rerun_alone(&[("SSL_CERT_FILE", &roots), ("ADDRESS", &stage.server.addresses()[0])]).await;
    std::fs::remove_file(roots).unwrap();
    assert_eq!(stage.script.count("Login"), 3);
}

#[tokio::test]
async fn ipv6_is_dialled_and_learnt() {
    if std::net::TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_err() {
        return eprintln!("skipped: this machine has no IPv6 loopback");
    }
    let stage = Stage::start(Server::builder().nodes(2).listen((Ipv6Addr::LOCALHOST, 0).into())).await;
    let addresses = stage.server.addresses();
    let (connection, desk) = connect(patient(Config::new([&addresses[0]])).ca_cert(stage.server.ca_cert())).await;
    assert_eq!(connection.addresses(), addresses);
    stage.server.nodes()[0].refuse();
    desk.look(&note(1)).await.unwrap();
    assert_eq!(connection.addresses()[0], addresses[1]);
}

#[tokio::test]
async fn silent_and_dead_addresses_hold_nothing_up() {
    let stage = Stage::start(Server::builder().nodes(3)).await;
    stage.server.nodes()[0].stall();
    stage.server.nodes()[1].refuse();
    let (connection, _) = connect(stage.config().dial_timeout(Duration::MAX)).await;
    assert_eq!(connection.addresses()[0], stage.server.addresses()[2]);
}

#[tokio::test]
async fn when_every_address_fails_each_is_listed_with_its_reason() {
    let (_socket, closed) = closed_port();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let plain = listener.local_addr().unwrap().to_string();
    let _plain_server = tokio::spawn(async move {
        let (mut stream, _) = listener.accept().await.unwrap();
        stream.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").await.unwrap();
        let _ = tokio::io::copy(&mut stream, &mut tokio::io::sink()).await;
    });
    let authority = Stage::on_loopback().await;
    let config = patient(Config::new([&closed, &plain, "127.0.0.1:port"])).ca_cert(authority.server.ca_cert());
    let error = refusal(config).await;
    assert_error(&error, ErrorKind::Unreachable, &[&closed, "refused", &plain, "does not speak TLS", "not a number"]);
    assert_eq!(error.downcast_ref::<TransportError>().unwrap().failures().len(), 3);
    assert!(!error.may_have_been_applied());

    assert_error(&refusal(patient(Config::new([""; 0]))).await, ErrorKind::InvalidConfig, &["no address"]);
}

#[tokio::test]
async fn an_error_keeps_its_source_and_does_not_repeat_it() {
    let (stage, other) = (Stage::on_loopback().await, Stage::on_loopback().await);
    let (_socket, closed) = closed_port();
    for (config, kind) in [
        (patient(Config::new([&closed])).ca_cert(stage.server.ca_cert()), io::ErrorKind::ConnectionRefused),
        (stage.config().proxy(Proxy::Http(closed.clone())), io::ErrorKind::ConnectionRefused),
        (stage.config().ca_cert(other.server.ca_cert()), io::ErrorKind::InvalidData),
    ] {
        let error = refusal(config).await;
        let mut chain = std::iter::successors(error.source(), |&source| source.source());
        let source = chain.find_map(|source| source.downcast_ref::<io::Error>()).unwrap();
        assert_eq!(source.kind(), kind);
        assert!(!error.to_string().contains(&source.to_string()), "{error}");
    }
}

#[tokio::test]
async fn dialling_has_a_deadline() {
    for stage in Stage::both().await {
        stage.server.stall();
        let error = refusal(stage.config().dial_timeout(Duration::from_millis(30))).await;
        assert_error(&error, ErrorKind::Unreachable, &["no answer within 30ms"]);
    }
}

/// Opens no socket: it notes the addresses that it was given, and serves the first from memory.
struct Relabel {
    server: Arc<dyn Connector>,
    real: Vec<String>,
    given: Arc<Mutex<Vec<String>>>,
}

#[async_trait]
impl Connector for Relabel {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        self.given.lock().unwrap().clone_from(&target.addresses);
        let socket = self.server.connect(&Target::new(&self.real), model).await?;
        Ok(Socket::new(socket.transport, &target.addresses[0]))
    }
}

#[tokio::test(start_paused = true)]
async fn failover_learns_the_nodes_of_each_login_but_not_their_loopback_addresses() {
    let stage = Stage::in_memory(1);
    let node = |value, scope| json!({"value": value, "scope": scope, "port": 1});
    let own =
        [node("127.0.0.1", ""), node("localhost", "public"), node("link", "link-local"), node("self", "local-machine")];
    stage.script.say_at_login("servers", json!([own, [node("second", "public")], [node("third", "local-cloud")]]));
    let given = Arc::default();
    let connector =
        Relabel { server: stage.server.connector(), real: stage.server.addresses(), given: Arc::clone(&given) };
    let (connection, desk) = connect(patient(Config::new(["first:1"])).ca_cert("own").connector(connector)).await;
    assert_eq!(connection.addresses(), ["first:1", "second:1", "third:1"]);

    stage.script.say_at_login("servers", json!([[node("second", "public")], [node("fourth", "public")]]));
    stage.server.cut();
    desk.look(&note(1)).await.unwrap();
    assert_eq!(*given.lock().unwrap(), ["second:1", "third:1", "first:1"], "the node that was lost goes last");
    assert_eq!(connection.addresses(), ["second:1", "first:1", "fourth:1"]);
}
