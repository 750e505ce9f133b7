//! Passes a page's sockets on to the controller.
//!
//! It does what a page cannot: trusts the controller's own CA, and puts headers on the log's WebSocket. It adds no
//! credentials of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use futures_util::stream::FuturesUnordered;
use futures_util::{SinkExt, StreamExt};
use hyper::Uri;
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use juju_api::transport::{Connector, Deadline, HttpRequest, MessageStream, Request, Target, Transport};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

type Page = WebSocketStream<TokioIo<Upgraded>>;

pub struct Gateway {
    pub connector: Arc<dyn Connector>,
    pub target: Target,
}

pub enum Upstream {
    Calls(Arc<dyn Transport>),
    Log(MessageStream),
}

impl Gateway {
    pub async fn open(&self, uri: &Uri, protocols: &str) -> Result<Upstream> {
        if let Some(route) = uri.path().strip_suffix("/api") {
            let socket = self.connector.connect(&self.target, route.strip_prefix("/model/")).await?;
            return Ok(Upstream::Calls(socket.transport));
        }
        let headers = protocols.split(',').find_map(|protocol| protocol.trim().strip_prefix("headers."));
        let mut request = HttpRequest::new("GET", uri.to_string());
        request.headers = serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(headers.context("no headers")?)?)?;
        Ok(Upstream::Log(self.connector.stream(&self.target, &request).await?))
    }
}

impl Upstream {
    /// An error drops the page's socket, which the page takes for a cut.
    pub async fn relay(self, page: Page) -> Result<()> {
        match self {
            Self::Calls(transport) => relay_calls(&*transport, page).await,
            Self::Log(lines) => relay_log(lines, page).await,
        }
    }
}

async fn relay_calls(transport: &dyn Transport, mut page: Page) -> Result<()> {
    let mut calls = FuturesUnordered::new();
    loop {
        tokio::select! {
            reason = transport.closed() => return Err(reason.into()),
            Some(reply) = calls.next() => page.send(reply?).await?,
            message = page.next() => match message.transpose()? {
                Some(Message::Text(text)) => calls.push(forward(transport, text)),
                Some(_) => {}
                None => return Ok(()),
            },
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Call<'a> {
    request_id: &'a RawValue,
    r#type: &'a str,
    version: u32,
    id: Option<&'a str>,
    request: &'a str,
    params: Option<&'a RawValue>,
}

async fn forward(transport: &dyn Transport, text: Utf8Bytes) -> Result<Message> {
    let call: Call<'_> = serde_json::from_str(&text)?;
    let mut request = Request::new(call.r#type, call.version, call.request);
    (request.id, request.params, request.deadline) = (call.id, call.params.map(RawValue::get), Deadline::Never);
    let reply = transport.call(request).await?;
    let mut frame: BTreeMap<&str, &RawValue> = serde_json::from_str(reply.frame())?;
    frame.insert("request-id", call.request_id);
    Ok(Message::text(serde_json::to_string(&frame)?))
}

async fn relay_log(mut lines: MessageStream, mut page: Page) -> Result<()> {
    loop {
        tokio::select! {
            line = lines.next() => match line {
                Some(line) => page.send(Message::text(line?)).await?,
                None => return Ok(page.close(None).await?),
            },
            message = page.next() => if message.transpose()?.is_none() {
                return Ok(());
            },
        }
    }
}
