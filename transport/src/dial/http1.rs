//! As much HTTP/1.1 as one request per socket needs.

use std::io;
use std::pin::pin;
use std::time::Duration;

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::{client::generate_key, derive_accept_key};

use super::{Address, TlsStream, invalid, unreachable};
use crate::body::Chunks;
use crate::http::find_header;
use crate::{HttpRequest, HttpResponse, TransportError, TransportErrorKind};

const MAX_HEAD_SIZE: u64 = 64 << 10;
const MAX_HEADERS: usize = 100;

/// Turns the socket into a WebSocket.
pub(super) async fn upgrade(
    stream: &mut TlsStream,
    address: &Address,
    request: &HttpRequest,
) -> Result<(), TransportError> {
    let key = generate_key();
    let own = [
        ("Connection", "Upgrade"),
        ("Upgrade", "websocket"),
        ("Sec-WebSocket-Version", "13"),
        ("Sec-WebSocket-Key", &key),
    ];
    let head = request_head(address, request, &own)?;
    let cut = |error| unreachable(format!("it did not open a WebSocket: {error}"));
    send(stream, head.as_bytes()).await.map_err(cut)?;
    let response = read_response_head(stream).await.map_err(cut)?;
    let accepted = response.header("Sec-WebSocket-Accept") == Some(&derive_accept_key(key.as_bytes()));
    let message = format!("it refused a WebSocket at {} (HTTP {})", request.route(), response.status);
    match response.status {
        101 if accepted => Ok(()),
        // A controller that is starting or stopping, or the load balancer in front of one.
        408 | 429 | 500.. => Err(unreachable(message)),
        _ => Err(TransportError::new(TransportErrorKind::Protocol, message).never_sent()),
    }
}

/// Sends a request and reads its response, giving up after `patience` without progress.
pub(super) async fn exchange(
    stream: TlsStream,
    address: &Address,
    request: &HttpRequest,
    mut body: Chunks<'_>,
    patience: Duration,
    limit: usize,
) -> Result<HttpResponse, TransportError> {
    let fail = |kind, why: &dyn std::fmt::Display| {
        let (method, route) = (&request.method, request.route());
        TransportError::new(kind, format!("{method} {route} at {}: {why}", address.authority))
    };
    let stalled = |_| fail(TransportErrorKind::Timeout, &format!("no progress for {patience:?}"));

    let length = body.total.to_string();
    let head = request_head(address, request, &[("Connection", "close"), ("Content-Length", &length)])?;
    let (reader, mut writer) = tokio::io::split(stream);
    let upload = async {
        // After a failed write, the response or the lack of one says more than the write's error.
        let mut written = timeout(patience, send(&mut writer, head.as_bytes())).await;
        while written.map_err(stalled)?.is_ok() {
            let Some(chunk) = body.next().await? else {
                break;
            };
            written = timeout(patience, send(&mut writer, chunk)).await;
        }
        Ok::<_, TransportError>(())
    };
    let mut download = pin!(async {
        let mut reader = BufReader::new(reader);
        let mut response = read_response_head(&mut reader).await?;
        while response.status < 200 {
            response = read_response_head(&mut reader).await?;
        }
        response.body = read_body(&mut reader, &response.headers, limit).await?;
        Ok::<_, io::Error>(response)
    });
    // A server may refuse a request without reading all of its body.
    let outcome = tokio::select! {
        biased;
        uploaded = upload => {
            uploaded?;
            timeout(patience, download).await.map_err(stalled)?
        }
        early = &mut download => early,
    };
    outcome.map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => fail(TransportErrorKind::Protocol, &error),
        io::ErrorKind::FileTooLarge => fail(TransportErrorKind::TooLarge, &error),
        _ => fail(TransportErrorKind::Disconnected, &error),
    })
}

async fn send(writer: &mut (impl AsyncWrite + Unpin), bytes: &[u8]) -> io::Result<()> {
    writer.write_all(bytes).await?;
    writer.flush().await
}

fn request_head(address: &Address, request: &HttpRequest, own: &[(&str, &str)]) -> Result<String, TransportError> {
    let HttpRequest { method, path, .. } = request;
    let is_word = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
    if !is_word(method) || !is_word(path) || !path.starts_with('/') {
        return Err(invalid(format!("{method:?} {:?} is not an HTTP request", request.route())));
    }
    let Address { prefix, authority, .. } = address;
    let mut head = format!("{method} {prefix}{path} HTTP/1.1\r\nHost: {authority}\r\n");
    head += concat!("User-Agent: juju-api/", env!("CARGO_PKG_VERSION"), "\r\n");
    let theirs = request.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    for (name, value) in own.iter().copied().chain(theirs) {
        if !is_word(name) || name.contains(':') || value.contains(char::is_control) {
            return Err(invalid(format!("the header {name:?} holds a character that HTTP forbids")));
        }
        head.extend([name, ": ", value, "\r\n"]);
    }
    Ok(head + "\r\n")
}

pub(super) async fn read_response_head(reader: &mut (impl AsyncBufRead + Unpin)) -> io::Result<HttpResponse> {
    let head = read_head(reader).await?;
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut parsed = httparse::Response::new(&mut headers);
    parsed.parse(&head).map_err(|error| malformed(&error.to_string()))?;
    let response = HttpResponse::new(parsed.code.ok_or_else(|| malformed("no status"))?, []);
    Ok(parsed
        .headers
        .iter()
        .fold(response, |response, header| response.with_header(header.name, String::from_utf8_lossy(header.value))))
}

/// Reads up to the blank line that ends a message's head, and no further.
pub async fn read_head(reader: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        read_line(reader, &mut head).await?;
    }
    Ok(head)
}

/// Reads the body that these headers announce. If they announce none, it runs to the end of input.
pub async fn read_body(
    reader: &mut (impl AsyncBufRead + Unpin),
    headers: &[(String, String)],
    limit: usize,
) -> io::Result<Vec<u8>> {
    let mut body = Vec::new();
    let encoding = find_header(headers, "Transfer-Encoding");
    if encoding.is_some_and(|encoding| encoding.eq_ignore_ascii_case("chunked")) {
        loop {
            let mut line = Vec::new();
            read_line(reader, &mut line).await?;
            let Ok(httparse::Status::Complete((_, size))) = httparse::parse_chunk_size(&line) else {
                return Err(malformed("bad chunk size"));
            };
            append(reader, &mut body, size, limit).await?;
            read_line(reader, &mut line).await?;
            if size == 0 {
                break;
            }
        }
    } else if let Some(length) = find_header(headers, "Content-Length") {
        let length = length.trim().parse().map_err(|_| malformed("bad Content-Length"))?;
        append(reader, &mut body, length, limit).await?;
    } else {
        reader.take((limit as u64).saturating_add(1)).read_to_end(&mut body).await?;
        append(reader, &mut body, 0, limit).await?;
    }
    Ok(body)
}

async fn append(
    reader: &mut (impl AsyncBufRead + Unpin),
    body: &mut Vec<u8>,
    size: u64,
    limit: usize,
) -> io::Result<()> {
    if size.saturating_add(body.len() as u64) > limit as u64 {
        let message = format!("the body is over the limit of {limit} bytes (`Config::max_message_size`)");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    if (reader.take(size).read_to_end(body).await? as u64) < size {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(())
}

async fn read_line(reader: &mut (impl AsyncBufRead + Unpin), into: &mut Vec<u8>) -> io::Result<()> {
    let room = MAX_HEAD_SIZE.saturating_sub(into.len() as u64);
    match reader.take(room).read_until(b'\n', into).await? {
        1.. if into.ends_with(b"\n") => Ok(()),
        read if read as u64 == room => Err(malformed("its head is over 64 KiB")),
        _ => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}

fn malformed(why: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("the answer is not valid HTTP: {why}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn read(mut text: &[u8]) -> io::Result<Vec<u8>> {
        let response = read_response_head(&mut text).await?;
        read_body(&mut text, &response.headers, 8).await
    }

    #[tokio::test]
    async fn each_way_to_delimit_a_body_is_read() {
        for rest in [
            "content-length: 5\r\n\r\nhello, more",
            "Transfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3;x=y\r\nllo\r\n0\r\n\r\n",
            "\r\nhello",
        ] {
            let text = format!("HTTP/1.1 200 OK\r\n{rest}");
            assert_eq!(read(text.as_bytes()).await.unwrap(), b"hello", "{rest:?}");
        }
    }

    #[tokio::test]
    async fn damaged_responses_are_told_apart() {
        use io::ErrorKind::{FileTooLarge, InvalidData, UnexpectedEof};
        let endless = "x".repeat(70_000);
        for (rest, kind) in [
            ("Content-Length: 5\r\n\r\nhel", UnexpectedEof),
            ("Content-Length: 9\r\n\r\n", FileTooLarge),
            ("Content-Length: -1\r\n\r\n", InvalidData),
            ("Transfer-Encoding: chunked\r\n\r\nffffffffffffffff\r\n", FileTooLarge),
            ("Transfer-Encoding: chunked\r\n\r\nzz\r\n", InvalidData),
            ("\r\n123456789", FileTooLarge),
            ("Content-", UnexpectedEof),
            (&endless, InvalidData),
        ] {
            let text = format!("HTTP/1.1 200 OK\r\n{rest}");
            assert_eq!(read(text.as_bytes()).await.unwrap_err().kind(), kind, "{rest:.40}");
        }
    }
}
