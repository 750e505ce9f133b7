//! HTTP/1.1 by hyper, with one request per socket. No task is spawned: whoever awaits a response drives its socket.

mod request;
mod socket;

use std::error::Error as StdError;
use std::io;
use std::pin::Pin;
use std::task::{Poll, ready};
use std::time::Duration;

use futures_util::{FutureExt, TryStreamExt, stream};
use hyper::body::{Body as _, Incoming};
use hyper::client::conn::http1::{Builder, Connection};
use hyper::{HeaderMap, Request, Response};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::tungstenite::handshake::{client::generate_key, derive_accept_key};

use self::request::Upload;
use self::socket::IgnoreWriteErrors;
use super::Io;
use crate::TransportErrorKind::{Disconnected, Protocol};
use crate::address::Address;
use crate::body::Chunks;
use crate::{Download, HttpRequest, HttpResponse, TransportError, rt};

const MAX_HEAD_SIZE: usize = 64 << 10;
/// Bounds the memory of a transfer, and how far an upload's reported progress runs ahead of the socket.
const MAX_BUFFER_SIZE: usize = 128 << 10;

type HttpConnection<'a> = Connection<TokioIo<Box<dyn Io + 'a>>, Upload>;

/// A response whose head has arrived.
struct Exchange<'a> {
    response: Response<Incoming>,
    /// `None` once hyper has finished with the socket.
    connection: Option<HttpConnection<'a>>,
}

/// Upgrades the socket to a WebSocket. Returns any bytes that were read past the response.
pub(super) async fn upgrade(
    stream: &mut dyn Io,
    address: &Address,
    request: &HttpRequest,
) -> Result<Vec<u8>, TransportError> {
    let key = generate_key();
    let headers = [
        ("Connection", "Upgrade"),
        ("Upgrade", "websocket"),
        ("Sec-WebSocket-Version", "13"),
        ("Sec-WebSocket-Key", &key),
    ];
    let sent = send(Box::new(stream), request::build(address, request, &headers, Upload::empty())?).await;
    let Exchange { response, connection } = sent.map_err(|error| not_opened("a WebSocket", error))?;
    let expected = derive_accept_key(key.as_bytes());
    let is_accepted = response.headers().get("Sec-WebSocket-Accept").is_some_and(|found| found == &expected);
    let status = response.status().as_u16();
    let message = format!("it refused a WebSocket at {} (HTTP {status})", request.route());
    match (status, connection) {
        (101, Some(connection)) if is_accepted => Ok(connection.into_parts().read_buf.to_vec()),
        // A controller that is starting or stopping, or the load balancer in front of one.
        (408 | 429 | 500.., _) => Err(TransportError::unreachable(message).with_http_status(status)),
        _ => Err(TransportError::new(Protocol, message).never_sent().with_http_status(status)),
    }
}

/// Asks for another protocol on the socket. Returns the status, and after a 101 any bytes that were read past it.
#[cfg(feature = "kubernetes")]
pub(super) async fn upgrade_to(
    protocol: &str,
    stream: &mut dyn Io,
    address: &Address,
    request: &HttpRequest,
) -> Result<(u16, Vec<u8>), TransportError> {
    let headers = [("Connection", "Upgrade"), ("Upgrade", protocol), ("Content-Length", "0")];
    let sent = send(Box::new(stream), request::build(address, request, &headers, Upload::empty())?).await;
    let Exchange { response, connection } = sent.map_err(|error| not_opened(protocol, error))?;
    let already_read = connection.map(|connection| connection.into_parts().read_buf.to_vec());
    Ok((response.status().as_u16(), already_read.unwrap_or_default()))
}

/// Asks a proxy for a tunnel to `destination`. `user` is the decoded `user:password`.
pub(super) async fn connect(
    proxy: &mut dyn Io,
    destination: &Address,
    user: Option<&[u8]>,
) -> Result<(), TransportError> {
    // The client sends first in TLS, so no byte of the tunnel can have been read with the response.
    let sent = send(Box::new(proxy), request::connect(destination, user)?).await;
    match sent.map_err(|error| not_opened("a tunnel", error))?.response.status().as_u16() {
        200..300 => Ok(()),
        407 => Err(TransportError::invalid("it needs a valid user and password in its URL (HTTP 407)")),
        status => Err(TransportError::unreachable(format!("it refused the tunnel (HTTP {status})"))),
    }
}

/// Sends a request and returns the response as a stream. It fails after `timeout` without progress.
pub(super) async fn download(
    stream: Box<dyn Io>,
    address: &Address,
    request: &HttpRequest,
    mut body: Chunks,
    timeout: Duration,
) -> Result<Download, TransportError> {
    let context = context(address, request);
    let (progress, length) = (body.body.watch_progress(), body.total.to_string());
    let headers = [("Connection", "close"), ("Content-Length", &length)];
    let request = request::build(address, request, &headers, Upload::new(body))?;
    let sent = progress.timeout(timeout, send(Box::new(IgnoreWriteErrors::new(stream)), request)).await;
    let exchange = sent.and_then(|sent| sent.map_err(convert_error)).map_err(|error| error.context(&context))?;
    let download = into_download(exchange).with_timeout(timeout);
    Ok(download.map_chunks(|chunks| chunks.map_err(move |error| error.context(&context))))
}

/// Sends a request and reads the whole response. The upload must make progress within `timeout`, and the response's
/// body must then arrive in full within `timeout`.
pub(super) async fn fetch(
    stream: Box<dyn Io>,
    address: &Address,
    request: &HttpRequest,
    body: Chunks,
    timeout: Duration,
    max_size: usize,
) -> Result<HttpResponse, TransportError> {
    let download = download(stream, address, request, body, timeout).await?;
    let response = rt::timeout(timeout, download.into_response(max_size)).await;
    response.map_err(|_| TransportError::no_reply(timeout).context(context(address, request)))?
}

fn context(address: &Address, request: &HttpRequest) -> String {
    format!("{} at {}", request.summary(), address.authority)
}

/// Returns as soon as the response's head arrives, which may be before the whole request has been sent.
async fn send<'a>(stream: Box<dyn Io + 'a>, request: Request<Upload>) -> hyper::Result<Exchange<'a>> {
    let mut builder = Builder::new();
    builder.title_case_headers(true).max_header_size(MAX_HEAD_SIZE).max_buf_size(MAX_BUFFER_SIZE);
    let (mut sender, mut connection) = builder.handshake(TokioIo::new(stream)).await?;
    let mut response = Box::pin(sender.send_request(request));
    tokio::select! {
        biased;
        response = &mut response => Ok(Exchange { response: response?, connection: Some(connection) }),
        finished = std::future::poll_fn(|cx| connection.poll_without_shutdown(cx)) => {
            match (response.as_mut().now_or_never(), finished) {
                (Some(response), finished) => {
                    let response = response?;
                    let is_upgrade = finished.is_ok() && response.status() == 101;
                    Ok(Exchange { response, connection: is_upgrade.then_some(connection) })
                }
                (None, Err(error)) => Err(error),
                (None, Ok(())) => {
                    // hyper fails a request that is still queued only when its connection is dropped.
                    drop(connection);
                    Ok(Exchange { response: response.await?, connection: None })
                }
            }
        }
    }
}

fn into_download(Exchange { response, mut connection }: Exchange<'static>) -> Download {
    let (head, mut body) = response.into_parts();
    let size = body.size_hint().exact();
    if head.status == 101 {
        connection = None;
    }
    let chunks = stream::poll_fn(move |cx| {
        loop {
            // The body reports any error of the connection.
            connection.take_if(|connection| connection.poll_without_shutdown(cx).is_ready());
            let Some(frame) = ready!(Pin::new(&mut body).poll_frame(cx)) else { return Poll::Ready(None) };
            if let Ok(data) = frame.map_err(convert_error)?.into_data() {
                return Poll::Ready(Some(Ok(data.to_vec())));
            }
        }
    });
    let mut download = Download::new(head.status.as_u16(), chunks);
    (download.headers, download.size) = (header_list(&head.headers), size);
    download
}

/// hyper stores names in lower case. This restores the `Title-Case` in which Juju sends them.
fn header_list(headers: &HeaderMap) -> Vec<(String, String)> {
    let capitalize = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let title_case = |name: &str| name.split_inclusive('-').map(capitalize).collect();
    let text = |value: &[u8]| String::from_utf8_lossy(value).into_owned();
    headers.iter().map(|(name, value)| (title_case(name.as_str()), text(value.as_bytes()))).collect()
}

fn not_opened(what: &str, error: hyper::Error) -> TransportError {
    TransportError::unreachable(format!("it did not open {what}: {}", describe(&error).1)).with_source(error)
}

fn convert_error(error: hyper::Error) -> TransportError {
    // The request's body could not be read.
    if let Some(own) = error.source().and_then(|source| source.downcast_ref::<TransportError>()) {
        return own.clone();
    }
    let (kind, message) = describe(&error);
    TransportError::new(kind, message).with_source(error)
}

fn describe(error: &hyper::Error) -> (crate::TransportErrorKind, &'static str) {
    let io_kind = error.source().and_then(|source| source.downcast_ref()).map(io::Error::kind);
    if error.is_parse() || matches!(io_kind, Some(io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput)) {
        (Protocol, "the answer is not valid HTTP")
    } else {
        (Disconnected, "the connection was cut before the response was complete")
    }
}

#[cfg(test)]
mod tests;
