//! Answers with canned replies over TLS on loopback, until its input closes.
//!
//! A model's UUID chooses the replies. Its last group is the number of units. Its first digit says what a watcher
//! gets: `0` the snapshot and then silence, `1` changes without end, `2` the snapshot and then such changes.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::{env, fs, future, io};

use anyhow::{Context, Result};
use juju_api::transport::async_trait;
use juju_api_testing::server::{Answer, Handler, Incoming, Peer, Responder, Server};
use race::payloads;
use serde_json::json;

const DISTINCT_BATCHES: usize = 8;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let ca_file = env::args().nth(1).context("name a file to write the CA certificate to")?;
    let server = Server::start(Canned::default()).await?;
    fs::write(ca_file, server.ca_cert())?;
    println!("{}", server.addresses().concat());
    tokio::task::spawn_blocking(|| io::copy(&mut io::stdin(), &mut io::sink())).await??;
    Ok(())
}

type Render = fn(usize) -> String;

/// Each payload is rendered once, for the first client that asks.
#[derive(Clone, Default)]
struct Canned(Arc<Mutex<HashMap<(&'static str, usize), Answer>>>);

impl Canned {
    fn answer(&self, name: &'static str, render: Render, size: usize) -> Answer {
        let mut rendered = self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        rendered.entry((name, size)).or_insert_with(|| Answer::response(render(size))).clone()
    }
}

impl Handler for Canned {
    fn open(&self, peer: Peer) -> Box<dyn Responder> {
        let model = peer.model.clone().unwrap_or_default();
        let units = model.rsplit('-').next().and_then(|digits| digits.parse().ok()).unwrap_or(0);
        Box::new(Socket { canned: self.clone(), model, units, batches: AtomicUsize::new(0) })
    }
}

struct Socket {
    canned: Canned,
    model: String,
    units: usize,
    batches: AtomicUsize,
}

#[async_trait]
impl Responder for Socket {
    async fn answer(&self, call: Incoming) -> Answer {
        match call.method.as_str() {
            "Ping" | "Stop" => Answer::empty(),
            "Login" => self.login(),
            "FullStatus" => self.canned.answer("status", payloads::status, self.units),
            "WatchAll" => Answer::response(r#"{"watcher-id":"1"}"#),
            "Next" => match (self.batches.fetch_add(1, Ordering::Relaxed), self.model.as_bytes().first()) {
                (0, Some(b'0' | b'2')) => self.canned.answer("snapshot", payloads::snapshot, self.units),
                (_, Some(b'0')) => future::pending().await,
                (batch, _) => self.canned.answer("changes", payloads::changes, batch % DISTINCT_BATCHES),
            },
            _ => Answer::not_implemented(&call),
        }
    }
}

impl Socket {
    fn login(&self) -> Answer {
        let facades = [("AllWatcher", 3), ("Client", 8), ("Pinger", 1)];
        Answer::response(json!({
            "servers": [],
            "model-tag": format!("model-{}", self.model),
            "controller-tag": "controller-0a1b2c3d-0000-4000-8000-000000000001",
            "user-info": {"identity": "user-admin", "controller-access": "superuser", "model-access": "admin"},
            "facades": facades.map(|(name, version)| json!({"name": name, "versions": [version]})),
            "server-version": "3.6.11",
        }))
    }
}
