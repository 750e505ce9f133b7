//! A plain HTTP server on loopback, for standing in for Charmhub.

use std::sync::Arc;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

/// A body, or else where to redirect to.
pub type Reply = Result<Vec<u8>, String>;

/// Serves until the runtime ends, and returns its URL. `reply` is given that URL, and a request's path and body.
pub async fn start(reply: impl Fn(&str, &str, &[u8]) -> Reply + Send + Sync + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let shared = Arc::new((url.clone(), reply));
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            let shared = shared.clone();
            tokio::spawn(serve(socket, move |path, body| shared.1(&shared.0, path, body)));
        }
    });
    url
}

async fn serve(socket: TcpStream, reply: impl FnOnce(&str, &[u8]) -> Reply) -> std::io::Result<()> {
    let (mut socket, mut head) = (BufReader::new(socket), String::new());
    while socket.read_line(&mut head).await? > "\r\n".len() {}
    let length = head.lines().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    socket.read_exact(&mut body).await?;

    let (start, body) = match reply(head.split(' ').nth(1).unwrap_or_default(), &body) {
        Ok(body) => ("200 OK\r\nContent-Type: application/json".to_owned(), body),
        Err(location) => (format!("302 Found\r\nLocation: {location}"), Vec::new()),
    };
    let head = format!("HTTP/1.1 {start}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
    socket.write_all(&[head.as_bytes(), &body].concat()).await
}
