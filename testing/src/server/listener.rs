//! Accepts TLS on loopback, and routes each socket's one HTTP request.

use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use juju_api::transport::{CLIENT_VERSION_HEADER, HttpRequest, HttpResponse};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::link::Link;
use super::{LogLines, Node, Shared, model_in, socket};
use crate::sync::lock;

pub(super) type Stream = TokioIo<Upgraded>;
type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// What a socket carries once it has become a WebSocket.
enum Endpoint {
    Rpc(Arc<Link>),
    Log(LogLines),
}

/// Juju's own limit for a charm is 500 MiB.
const MAX_BODY_SIZE: usize = 512 << 20;

pub(super) async fn listen(listener: TcpListener, acceptor: TlsAcceptor, shared: Arc<Shared>, node: Node) {
    let mut sockets = JoinSet::new();
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            Some(_) = sockets.join_next() => continue,
        };
        let Ok((stream, _)) = accepted else {
            // Most likely out of file descriptors, so wait for some to be closed.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let Some(cut) = node.admit() else { continue };
        let served = serve(stream, acceptor.clone(), shared.clone(), node.clone());
        sockets.spawn(async {
            tokio::select! {
                biased;
                () = cut => {}
                _ = served => {}
            }
        });
    }
}

async fn serve(stream: TcpStream, acceptor: TlsAcceptor, shared: Arc<Shared>, node: Node) -> Fallible<()> {
    node.until_stalled(false).await;
    stream.set_nodelay(true)?;
    let stream = TokioIo::new(acceptor.accept(stream).await?);
    // The WebSocket is served by this task and not by a new one, so that a cut drops it.
    let upgrade = Mutex::new(None);
    let service = service_fn(|request| Box::pin(route(request, &shared, &node, &upgrade)));
    let mut builder = http1::Builder::new();
    // With `half_close`, a request is still carried out if its client hangs up.
    builder.title_case_headers(true).half_close(true);
    Box::pin(builder.serve_connection(stream, service).with_upgrades()).await?;

    let Some((upgraded, endpoint)) = lock(&upgrade).take() else { return Ok(()) };
    // Like Juju, set no limit.
    let config = WebSocketConfig::default().read_buffer_size(8 << 10).max_message_size(None).max_frame_size(None);
    let socket = WebSocketStream::from_raw_socket(TokioIo::new(upgraded.await?), Role::Server, Some(config)).await;
    match endpoint {
        Endpoint::Rpc(link) => socket::serve_calls(socket, link).await?,
        Endpoint::Log(messages) => socket::serve_stream(socket, messages, &node).await?,
    }
    Ok(())
}

/// Answers a request. If the answer opens a WebSocket, it also fills `upgrade`.
async fn route(
    mut incoming: Request<Incoming>,
    shared: &Arc<Shared>,
    node: &Node,
    upgrade: &Mutex<Option<(OnUpgrade, Endpoint)>>,
) -> Fallible<Response<Full<Bytes>>> {
    let request = convert_request(&incoming);
    let peer = shared.peer(node, model_in(request.route()));
    let Some(accept) = request.header("Sec-WebSocket-Key").map(|key| derive_accept_key(key.as_bytes())) else {
        let body = Limited::new(incoming.into_body(), MAX_BODY_SIZE).collect().await?.to_bytes();
        return convert_response(shared.http(node, peer, request, body.into()).await);
    };
    if let Some(refusal) = shared.handler.refuse_socket(&request) {
        return convert_response(refusal);
    }
    let endpoint = if request.route() == "/" || request.route().ends_with("/api") {
        Endpoint::Rpc(Link::open(shared, node, peer.model.as_deref(), request.header(CLIENT_VERSION_HEADER.0)))
    } else if let Some(messages) = shared.handler.stream(peer, request).await {
        Endpoint::Log(messages)
    } else {
        return convert_response(HttpResponse::new(404, "404 page not found\n"));
    };
    *lock(upgrade) = Some((hyper::upgrade::on(&mut incoming), endpoint));
    let response = Response::builder().status(101).header("Connection", "Upgrade").header("Upgrade", "websocket");
    Ok(response.header("Sec-WebSocket-Accept", accept).body(Full::default())?)
}

fn convert_request(incoming: &Request<Incoming>) -> HttpRequest {
    let request = HttpRequest::new(incoming.method().as_str(), incoming.uri().to_string());
    let headers = incoming.headers().iter();
    headers.fold(request, |request, (name, value)| {
        request.with_header(name.as_str(), String::from_utf8_lossy(value.as_bytes()))
    })
}

fn convert_response(response: HttpResponse) -> Fallible<Response<Full<Bytes>>> {
    let builder = Response::builder().status(response.status).header("Connection", "close");
    let builder = response.headers.iter().fold(builder, |builder, (name, value)| builder.header(name, value));
    Ok(builder.body(response.body.into())?)
}
