//! Answers the browser's requests: the page's files, and its WebSockets.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::Role;

use crate::gateway::Gateway;

const POLICY: &str =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; form-action 'none'; frame-ancestors 'none'";

pub struct Site {
    pub files: PathBuf,
    pub port: u16,
    pub gateway: Gateway,
}

impl Site {
    pub async fn serve(self: Arc<Self>, stream: TcpStream) {
        let service = service_fn(|request| self.answer(request));
        // An error ends this socket alone, and the page sees that.
        let _ = http1::Builder::new().serve_connection(TokioIo::new(stream), service).with_upgrades().await;
    }

    async fn answer(&self, request: Request<Incoming>) -> Result<Response<Full<Bytes>>> {
        if request.headers().contains_key("Sec-WebSocket-Key") {
            return self.upgrade(request).await;
        }
        let (kind, body) = match request.uri().path() {
            "/" => ("text/html", include_str!("../../page/index.html").into()),
            "/style.css" => ("text/css", include_str!("../../page/style.css").into()),
            "/start.js" => ("text/javascript", include_str!("../../page/start.js").into()),
            "/status_page.js" => ("text/javascript", std::fs::read(self.files.join("status_page.js"))?.into()),
            "/status_page_bg.wasm" => {
                ("application/wasm", std::fs::read(self.files.join("status_page_bg.wasm"))?.into())
            }
            "/favicon.ico" => return status(204),
            _ => return status(404),
        };
        Ok(Response::builder().header("Content-Type", kind).header("Content-Security-Policy", POLICY).body(body)?)
    }

    async fn upgrade(&self, request: Request<Incoming>) -> Result<Response<Full<Bytes>>> {
        let header = |name: &str| request.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        // Any site that the browser shows could otherwise reach the controller through this program.
        if !["127.0.0.1", "localhost"].iter().any(|host| header("Origin") == format!("http://{host}:{}", self.port)) {
            return status(403);
        }
        let protocols = header("Sec-WebSocket-Protocol");
        let Ok(upstream) = self.gateway.open(request.uri(), protocols).await else { return status(502) };
        let mut response = Response::builder()
            .status(101)
            .header("Connection", "Upgrade")
            .header("Upgrade", "websocket")
            .header("Sec-WebSocket-Accept", derive_accept_key(header("Sec-WebSocket-Key").as_bytes()));
        if !protocols.is_empty() {
            response = response.header("Sec-WebSocket-Protocol", "juju");
        }
        tokio::spawn(async move {
            let stream = TokioIo::new(hyper::upgrade::on(request).await?);
            upstream.relay(WebSocketStream::from_raw_socket(stream, Role::Server, None).await).await
        });
        Ok(response.body(Full::default())?)
    }
}

fn status(code: u16) -> Result<Response<Full<Bytes>>> {
    Ok(Response::builder().status(code).body(Full::default())?)
}
