use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream, duplex};
use tokio::time::sleep;

use super::*;
use crate::Body;
use crate::TransportErrorKind::{InvalidConfig, Timeout, TooLarge};

const TIMEOUT: Duration = Duration::from_secs(10);

/// Returns the client's end of an in-memory socket. `serve` gets the request's head and the server's end.
fn server<F>(serve: impl FnOnce(String, BufReader<DuplexStream>) -> F + Send + 'static) -> Box<dyn Io>
where
    F: Future<Output = io::Result<()>> + Send,
{
    let (client, server) = duplex(1 << 10);
    tokio::spawn(async {
        let (mut server, mut head) = (BufReader::new(server), String::new());
        while server.read_line(&mut head).await? > "\r\n".len() {}
        serve(head, server).await
    });
    Box::new(client)
}

fn answering(response: String) -> Box<dyn Io> {
    server(|_, mut socket| async move { socket.write_all(response.as_bytes()).await })
}

fn address() -> Address {
    Address::parse_server("127.0.0.1:17070").unwrap()
}

async fn put(stream: Box<dyn Io>, size: usize) -> Result<HttpResponse, TransportError> {
    let request = HttpRequest::new("PUT", "/charms").with_body(Body::bytes(vec![0; size]));
    fetch(stream, &address(), &request, request.body.open().await?, TIMEOUT, 8).await
}

#[tokio::test(start_paused = true)]
async fn each_way_to_delimit_a_body_is_read() {
    for rest in [
        "content-length: 5\r\n\r\nhello, more",
        "Transfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3;x=y\r\nllo\r\n0\r\nTrailer: x\r\n\r\n",
        "\r\nhello",
    ] {
        let text = format!("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\njuju-curl: x\r\n{rest}");
        let response = put(answering(text), 0).await.unwrap();
        assert_eq!(response.body, b"hello", "{rest:?}");
        assert_eq!(response.headers[0], ("Juju-Curl".into(), "x".into()));
    }
}

#[tokio::test(start_paused = true)]
async fn each_kind_of_damaged_response_has_its_own_error() {
    let endless = format!("Long: {}", "x".repeat(200_000));
    for (rest, kind) in [
        ("Content-Length: 5\r\n\r\nhel", Disconnected),
        ("Transfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n", Disconnected),
        ("Content-", Disconnected),
        ("Content-Length: 9\r\n\r\n", TooLarge),
        ("\r\n123456789", TooLarge),
        ("Content-Length: -1\r\n\r\n", Protocol),
        ("Transfer-Encoding: chunked\r\n\r\nzz\r\n", Protocol),
        (&endless, Protocol),
    ] {
        let error = put(answering(format!("HTTP/1.1 200 OK\r\n{rest}")), 0).await.unwrap_err();
        assert_eq!(error.kind(), kind, "{rest:.40}: {error}");
    }
}

#[tokio::test(start_paused = true)]
async fn an_early_refusal_of_an_upload_is_returned() {
    const REFUSAL: &str = "HTTP/1.1 401 No\r\nContent-Length: 2\r\n\r\nno";
    let stops_reading = server(|_, mut socket| async move {
        socket.write_all(REFUSAL.as_bytes()).await?;
        std::future::pending().await
    });
    // Every write fails, and the refusal comes later.
    let (reader, mut far_end) = duplex(1 << 10);
    let fails_writes = Box::new(tokio::io::join(reader, duplex(1).0));
    tokio::spawn(async move {
        sleep(TIMEOUT / 2).await;
        far_end.write_all(REFUSAL.as_bytes()).await
    });
    for stream in [fails_writes, answering(REFUSAL.into()), stops_reading] {
        let response = put(stream, 1 << 20).await.unwrap();
        assert_eq!((response.status, &response.body[..]), (401, &b"no"[..]));
    }
}

#[tokio::test(start_paused = true)]
async fn an_upload_times_out_only_when_it_makes_no_progress() {
    let slow = server(|_, mut socket| async move {
        for _ in 0..32 {
            sleep(TIMEOUT / 8).await;
            socket.read_exact(&mut vec![0; 64 << 10]).await?;
        }
        socket.write_all(b"HTTP/1.1 204 \r\n\r\n").await
    });
    assert_eq!(put(slow, 2 << 20).await.unwrap().status, 204);

    let stalled = server(|_, socket| async move {
        let _open = socket;
        std::future::pending().await
    });
    assert_eq!(put(stalled, 2 << 20).await.unwrap_err().kind(), Timeout);
}

#[tokio::test(start_paused = true)]
async fn a_download_times_out_only_when_it_makes_no_progress() {
    let slow = server(|_, mut socket| async move {
        socket.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\n").await?;
        for _ in 0..5 {
            sleep(TIMEOUT / 2).await;
            socket.write_all(b"x").await?;
        }
        std::future::pending().await
    });
    let request = HttpRequest::new("GET", "/backups");
    let download = download(slow, &address(), &request, request.body.open().await.unwrap(), TIMEOUT).await.unwrap();
    let mut received = Vec::new();
    let error = download.write_to(&mut received).await.unwrap_err();
    assert_eq!((error.kind(), &received[..]), (Timeout, &b"xxxxx"[..]));
}

#[tokio::test]
async fn a_frame_that_arrives_with_the_upgrade_is_kept() {
    let mut stream = server(|head, mut socket| async move {
        let key = head.lines().find_map(|line| line.strip_prefix("Sec-Websocket-Key: ")).unwrap();
        let accept = derive_accept_key(key.as_bytes());
        socket.write_all(format!("HTTP/1.1 101 \r\nSec-WebSocket-Accept: {accept}\r\n\r\nframe").as_bytes()).await
    });
    assert_eq!(upgrade(&mut stream, &address(), &HttpRequest::new("GET", "/log")).await.unwrap(), b"frame");
}

#[test]
fn a_malformed_request_is_refused_without_quoting_a_secret() {
    let get = |path| HttpRequest::new("GET", path);
    for request in [
        get("https://SECRET@127.0.0.1/"),
        get("/a b?token=SECRET"),
        get("/a#b"),
        get("/").with_header("Authorization", "SECRET\r\nOther: x"),
        get("/").with_header("Authorization: SECRET", ""),
        HttpRequest::new("GET /", "/"),
    ] {
        let error = request::build(&address(), &request, &[], Upload::empty()).map(drop).unwrap_err();
        assert_eq!(error.kind(), InvalidConfig);
        assert!(!format!("{error} {error:?} {request:?}").contains("SECRET"), "{error}");
    }
}
