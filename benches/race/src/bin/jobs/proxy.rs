//! An HTTP proxy that stands for a slow link. Every client finds it in `https_proxy`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

pub struct Proxy {
    pub url: String,
    round_trips: Arc<AtomicU64>,
}

impl Proxy {
    pub async fn start(round_trip: Duration) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let proxy = Self { url: format!("http://{}", listener.local_addr()?), round_trips: Arc::default() };
        let round_trips = proxy.round_trips.clone();
        tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                tokio::spawn(tunnel(near, round_trip, round_trips.clone()));
            }
        });
        Ok(proxy)
    }

    /// Returns the round trips on all sockets since the last call.
    pub fn take_round_trips(&self) -> u64 {
        self.round_trips.swap(0, Ordering::Relaxed)
    }
}

async fn tunnel(mut near: TcpStream, round_trip: Duration, round_trips: Arc<AtomicU64>) -> Result<()> {
    let mut lines = BufReader::new(&mut near).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}
    let far = TcpStream::connect(request.split(' ').nth(1).context("it is not a CONNECT")?).await?;
    // This stands for TCP's handshake.
    tokio::time::sleep(round_trip).await;
    round_trips.fetch_add(1, Ordering::Relaxed);
    near.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    race::delay::join(near, far, round_trip, &round_trips).await;
    Ok(())
}
