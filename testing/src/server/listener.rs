//! Accepts TLS on loopback, and routes each socket's one HTTP request.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use juju_api::transport::__http1::{read_body, read_head};
use juju_api::transport::{HttpRequest, HttpResponse};
use tokio::io::{AsyncWriteExt, BufWriter};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::link::Link;
use super::{Node, Shared, model_in, socket};

pub(super) type Stream = tokio_rustls::server::TlsStream<TcpStream>;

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
            // Most likely out of file descriptors, which takes a moment to pass.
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

async fn serve(stream: TcpStream, acceptor: TlsAcceptor, shared: Arc<Shared>, node: Node) -> io::Result<()> {
    node.until_stalled(false).await;
    stream.set_nodelay(true)?;
    let mut stream = acceptor.accept(stream).await?;
    let request = parse_request(&read_head(&mut stream).await?)?;
    let peer = shared.peer(&node, model_in(request.route()));

    let Some(key) = request.header("Sec-WebSocket-Key").map(str::to_owned) else {
        let body = read_request_body(&mut stream, &request).await?;
        return respond(stream, shared.http(&node, peer, request, body).await).await;
    };
    if request.route() == "/" || request.route().ends_with("/api") {
        let link = Link::open(&shared, &node, peer.model.as_deref());
        return socket::serve_calls(upgrade(stream, &key).await?, link).await;
    }
    let Some(messages) = shared.handler.stream(peer, request).await else {
        return respond(stream, HttpResponse::new(404, "404 page not found\n")).await;
    };
    socket::serve_stream(upgrade(stream, &key).await?, messages, &node).await
}

fn parse_request(head: &[u8]) -> io::Result<HttpRequest> {
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut parsed = httparse::Request::new(&mut headers);
    parsed.parse(head).map_err(io::Error::other)?;
    let request = HttpRequest::new(parsed.method.unwrap_or_default(), parsed.path.unwrap_or_default());
    Ok(parsed
        .headers
        .iter()
        .fold(request, |request, header| request.with_header(header.name, String::from_utf8_lossy(header.value))))
}

async fn read_request_body(stream: &mut Stream, request: &HttpRequest) -> io::Result<Vec<u8>> {
    if request.header("Content-Length").or(request.header("Transfer-Encoding")).is_none() {
        return Ok(Vec::new());
    }
    if request.header("Expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").await?;
        stream.flush().await?;
    }
    read_body(stream, &request.headers, MAX_BODY_SIZE).await
}

async fn respond(stream: Stream, response: HttpResponse) -> io::Result<()> {
    let (status, length) = (response.status, response.body.len());
    let mut head = format!("HTTP/1.1 {status} \r\nConnection: close\r\nContent-Length: {length}\r\n");
    for (name, value) in &response.headers {
        head += &format!("{name}: {value}\r\n");
    }
    let mut stream = BufWriter::new(stream);
    for part in [head.as_bytes(), b"\r\n", &response.body] {
        stream.write_all(part).await?;
    }
    stream.shutdown().await
}

async fn upgrade(mut stream: Stream, key: &str) -> io::Result<WebSocketStream<Stream>> {
    let head = format!(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        derive_accept_key(key.as_bytes()),
    );
    stream.write_all(head.as_bytes()).await?;
    stream.flush().await?;
    // Like Juju, set no limit.
    let config = WebSocketConfig::default().read_buffer_size(8 << 10).max_message_size(None).max_frame_size(None);
    Ok(WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await)
}
