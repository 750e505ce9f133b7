//! The floor: a WebSocket loop that sends fixed text and parses nothing. It counts replies.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use futures_util::{FutureExt, SinkExt, StreamExt};
use race::{IN_FLIGHT, Job, mark};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

type Socket = tokio_tungstenite::WebSocketStream<tokio_rustls::client::TlsStream<TcpStream>>;

const LOGIN: &str =
    r#"{"request-id":1,"type":"Admin","version":3,"request":"Login","params":{"auth-tag":"user-admin"}}"#;
const PING: &str = r#"{"request-id":2,"type":"Pinger","version":1,"request":"Ping"}"#;
const STATUS: &str = r#"{"request-id":2,"type":"Client","version":8,"request":"FullStatus","params":{}}"#;
const NEXT: &str = r#"{"request-id":2,"type":"AllWatcher","version":3,"id":"1","request":"Next"}"#;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let job = Job::from_args()?;
    let (request, in_flight) = match job.workload.as_str() {
        "ping" => (PING, 1),
        "pipeline" => (PING, IN_FLIGHT),
        "status" => (STATUS, 1),
        "deltas" => (NEXT, 1),
        other => bail!("unknown workload {other}"),
    };
    let mut socket = dial(&job).await?;
    exchange(&mut socket, LOGIN, 1, 1).await?;
    mark(exchange(&mut socket, PING, 1, 1).await?)?;
    for calls in [job.warm_up, job.calls] {
        mark(exchange(&mut socket, request, calls, in_flight).await?)?;
    }
    Ok(())
}

async fn dial(job: &Job) -> Result<Socket> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add(CertificateDer::from_pem_slice(job.ca_cert.as_bytes())?)?;
    #[allow(deprecated, reason = "the same provider as the library's default")]
    let tls = rustls::ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let tcp = TcpStream::connect(&job.address).await?;
    tcp.set_nodelay(true)?;
    let stream = TlsConnector::from(Arc::new(tls)).connect("juju-apiserver".try_into()?, tcp).await?;
    // The small buffer is the faster one, for small replies and no worse for large.
    let config = WebSocketConfig::default().read_buffer_size(8 << 10).max_frame_size(None).max_message_size(None);
    let url = format!("wss://{}/model/{}/api", job.address, job.model);
    Ok(tokio_tungstenite::client_async_with_config(url, stream, Some(config)).await?.0)
}

/// Keeps `in_flight` requests out, with one flush for each batch of replies.
async fn exchange(socket: &mut Socket, request: &'static str, calls: u64, in_flight: u64) -> Result<u64> {
    let (mut sent, mut received) = (0, 0);
    while received < calls {
        while sent < calls.min(received + in_flight) {
            socket.feed(Message::Text(tokio_tungstenite::tungstenite::Utf8Bytes::from_static(request))).await?;
            sent += 1;
        }
        socket.flush().await?;
        socket.next().await.context("the server hung up")??;
        received += 1;
        while received < sent
            && let Some(reply) = socket.next().now_or_never()
        {
            reply.context("the server hung up")??;
            received += 1;
        }
    }
    Ok(received)
}
