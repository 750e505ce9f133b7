//! Whole frames through a connection: the envelope, a status, and deltas as far as live state.
#![no_main]

use std::sync::Arc;
use std::time::Duration;

use juju_api::transport::{Connector, Reply, Request, Socket, Target, Transport, TransportError, async_trait};
use juju_api::{Config, Credentials, Model, Wait, Watch};
use tokio::time::{sleep, timeout};

const LOGIN: &str =
    r#"{"response":{"facades":[{"name":"Client","versions":[8]},{"name":"AllWatcher","versions":[3]}]}}"#;

/// Answers every status and every watcher with the fuzzer's frame.
#[derive(Clone)]
struct Forged(String);

#[async_trait]
impl Connector for Forged {
    async fn connect(&self, target: &Target, _: Option<&str>) -> Result<Socket, TransportError> {
        Ok(Socket::new(Arc::new(self.clone()), &target.addresses[0]))
    }
}

#[async_trait]
impl Transport for Forged {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        Ok(Reply::from_frame(match request.method {
            "Login" => LOGIN,
            "WatchAll" => r#"{"response":{"watcher-id":"1"}}"#,
            _ => {
                sleep(Duration::from_secs(1)).await;
                &self.0
            }
        }))
    }
}

async fn follow(frame: String) -> juju_api::Result<()> {
    let config = Config::new(["127.0.0.1:1"])
        .model_uuid("00000000-0000-4000-8000-000000000000")
        .credentials(Credentials::password("admin", "password"))
        .connector(Forged(frame));
    let model = Model::connect(config).await?;
    let _ = model.wait(Wait::all_active().timeout(Duration::from_millis(1500))).await;
    let mut changes = model.watch(Watch::new()).await?.changes();
    while changes.try_next().await?.is_some() {}
    Ok(())
}

libfuzzer_sys::fuzz_target!(|frame: &str| {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
    let _ = runtime.block_on(async { timeout(Duration::from_secs(4), follow(frame.to_owned())).await });
});
