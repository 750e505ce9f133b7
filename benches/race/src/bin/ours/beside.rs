//! Small calls beside the decoding of a large reply, on one connection.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use juju_api::transport::{Reply, Request, Transport, TransportError, async_trait};
use juju_api::types::StatusParams;
use juju_api::{Config, Connection};

/// Notes when the status has arrived, since nothing can overtake it on the socket before that.
struct Arrival {
    inner: Arc<dyn Transport>,
    time: Arc<OnceLock<Instant>>,
}

#[async_trait]
impl Transport for Arrival {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        let reply = self.inner.call(request).await;
        if request.method == "FullStatus" {
            self.time.get_or_init(Instant::now);
        }
        reply
    }
}

/// The longest that a ping waited while the status was decoded, in thousandths of the time that that took.
pub async fn slowest_ping(config: Config) -> Result<u64> {
    let arrival = Arc::new(OnceLock::new());
    let time = arrival.clone();
    let connection = Connection::connect(config.middleware(move |inner| Arrival { inner, time: time.clone() })).await?;
    let call = connection.client()?.full_status(&StatusParams::default());
    let status = tokio::spawn(async { call.await.map(|status| (Instant::now(), status)) });
    let pinger = connection.pinger()?;
    let mut slowest = Duration::ZERO;
    while !status.is_finished() {
        let sent = Instant::now();
        pinger.ping().await?;
        slowest = slowest.max(arrival.get().map_or(Duration::ZERO, |arrived| sent.max(*arrived).elapsed()));
    }
    let decoding = status.await??.0 - *arrival.get().context("the status never arrived")?;
    Ok((slowest.div_duration_f64(decoding) * 1000.0) as u64)
}
