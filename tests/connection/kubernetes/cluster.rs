//! A scripted Kubernetes API server with one controller pod.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use juju_api::ErrorKind;
use juju_api::transport::{HttpRequest, PortForward};
use juju_api_testing::server::Fault;
use rustls::pki_types::PrivatePkcs8KeyDer;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::Role;

use crate::script::{Desk, Stage, connect, note, refusal};
use crate::support::{assert_error, eventually};

const TOKEN: &str = "MARKER-service-account";
const PORT: u16 = 17070;

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

/// Starts a cluster whose pod is the stage, and says how to reach it.
pub async fn cluster_with(stage: &Stage) -> PortForward {
    let certified = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = PrivatePkcs8KeyDer::from(certified.signing_key.serialize_der());
    #[allow(deprecated, reason = "the one provider that is compiled in will do")]
    let tls = rustls::ServerConfig::builder().with_no_client_auth();
    let acceptor =
        TlsAcceptor::from(Arc::new(tls.with_single_cert(vec![certified.cert.der().clone()], key.into()).unwrap()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (host, pod) = (format!("https://{}", listener.local_addr().unwrap()), stage.server.nodes()[0].address());
    tokio::spawn(async move {
        loop {
            tokio::spawn(serve(acceptor.accept(listener.accept().await.unwrap().0), pod));
        }
    });
    PortForward::new(host, "space", "service", PORT).with_ca_cert(certified.cert.pem()).with_token(TOKEN)
}

async fn serve(accepting: tokio_rustls::Accept<TcpStream>, pod: SocketAddr) -> Outcome {
    let mut stream = accepting.await?;
    let mut head = String::new();
    while stream.read_line(&mut head).await? > "\r\n".len() {}
    let headers: Vec<_> = head.lines().filter_map(|line| line.split_once(": ")).collect();
    let header = |name: &str| headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| *value);
    let path = head.split(' ').nth(1).unwrap_or_default();
    let (status, body) = match path.strip_prefix("/api/v1/namespaces/space/") {
        _ if header("Authorization") != Some(&format!("Bearer {TOKEN}")) => (401, json!({})),
        Some("services/service") => (200, json!({"spec": {"selector": {"app": "controller"}}})),
        Some("pods?labelSelector=app%3Dcontroller") => (
            200,
            json!({"items": [
                {"metadata": {"name": "starting"}, "status": {"phase": "Pending"}},
                {"metadata": {"name": "leaving", "deletionTimestamp": "2026-01-01T00:00:00Z"}, "status": {"phase": "Running"}},
                {"metadata": {"name": "controller-0"}, "status": {"phase": "Running"}},
            ]}),
        ),
        Some("pods/controller-0/portforward?ports=17070")
            if header("Sec-WebSocket-Protocol") == Some("v4.channel.k8s.io") =>
        {
            let accept = derive_accept_key(header("Sec-WebSocket-Key").unwrap().as_bytes());
            stream.write_all(format!("HTTP/1.1 101 \r\nSec-WebSocket-Accept: {accept}\r\n\r\n").as_bytes()).await?;
            return forward(WebSocketStream::from_raw_socket(stream, Role::Server, None).await, pod).await;
        }
        _ => (404, json!({})),
    };
    stream.write_all(format!("HTTP/1.1 {status} \r\n\r\n{body}").as_bytes()).await?;
    Ok(stream.shutdown().await?)
}

async fn forward(socket: WebSocketStream<tokio_rustls::server::TlsStream<TcpStream>>, pod: SocketAddr) -> Outcome {
    let (mut to_client, mut from_client) = socket.split();
    let (mut from_pod, mut to_pod) = TcpStream::connect(pod).await?.into_split();
    let on_channel = |channel: u8, bytes: &[u8]| Message::binary([&[channel], bytes].concat());
    let outward = async {
        to_client.send(on_channel(0, &PORT.to_le_bytes())).await?;
        to_client.send(on_channel(1, &PORT.to_le_bytes())).await?;
        let mut buffer = vec![0; 32 << 10];
        while let size @ 1.. = from_pod.read(&mut buffer).await? {
            to_client.send(on_channel(0, &buffer[..size])).await?;
        }
        Ok(())
    };
    let inward = async {
        while let Some(Ok(Message::Binary(bytes))) = from_client.next().await {
            to_pod.write_all(bytes.strip_prefix(&[0]).unwrap()).await?;
        }
        Ok(())
    };
    tokio::select! {
        outcome = outward => outcome,
        outcome = inward => outcome,
    }
}

#[tokio::test]
async fn calls_uploads_and_reconnections_go_through_the_tunnel() {
    let stage = Stage::on_loopback().await;
    let (connection, desk) = connect(stage.config().proxy(cluster_with(&stage).await)).await;
    let large = note(1).with_text("x".repeat(1 << 20));
    stage.server.fail_next(Desk::LOOK, Fault::CutDuring);
    assert!(desk.look(&large).await.unwrap() == large);
    assert_eq!(stage.script.count("Login"), 2);

    connection.http(HttpRequest::new("PUT", "/charms")).await.unwrap();
    assert_eq!(stage.script.requests()[0].0.header("Host"), Some("service.space:17070"));
    drop((connection, desk));
    eventually(|| stage.server.open_sockets() == 0).await;
}

#[tokio::test]
async fn the_clusters_refusals_say_what_to_check() {
    let stage = Stage::on_loopback().await;
    let forward = cluster_with(&stage).await;
    let mut misnamed = forward.clone();
    misnamed.service = "other".into();
    for (forward, kind, word) in [
        (forward.clone().with_token("stale"), ErrorKind::InvalidConfig, "token"),
        (misnamed, ErrorKind::InvalidConfig, "the namespace and the service"),
        (forward.with_ca_cert(stage.server.ca_cert()), ErrorKind::Certificate, "CA certificate"),
    ] {
        assert_error(&refusal(stage.config().proxy(forward)).await, kind, &["Kubernetes at https://127.0.0.1", word]);
    }
}
