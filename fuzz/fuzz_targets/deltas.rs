//! Whole frames through a connection: the envelope, a status, and deltas as far as live state.
#![no_main]

use std::sync::Arc;
use std::time::Duration;

use juju_api::transport::{Reply, Request, Transport, TransportError, async_trait};
use juju_api::{Model, Wait, Watch};
use juju_api_testing::FakeController;
use tokio::time::{sleep, timeout};

/// Answers every status and every watcher with the fuzzer's frame.
struct Forged(Arc<dyn Transport>, String);

#[async_trait]
impl Transport for Forged {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        if matches!(request.method, "FullStatus" | "Next") {
            sleep(Duration::from_secs(1)).await;
            return Ok(Reply::from_frame(&self.1));
        }
        self.0.call(request).await
    }
}

async fn follow(frame: String) -> juju_api::Result<()> {
    let fake = FakeController::in_memory();
    let config = fake.add_model("shop")?.config().middleware(move |inner| Forged(inner, frame.clone()));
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
