//! Joins two sockets as a slow link would.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::{Instant, sleep_until};

/// Copies both ways until both have ended. `round_trips` counts each time that `far` answers `near`.
pub async fn join(near: TcpStream, far: TcpStream, round_trip: Duration, round_trips: &AtomicU64) {
    let [(near_in, near_out), (far_in, far_out)] = [near, far].map(|socket| {
        let _ = socket.set_nodelay(true);
        socket.into_split()
    });
    let has_asked = AtomicBool::new(false);
    let ask = || has_asked.store(true, Ordering::Relaxed);
    let answer = || _ = round_trips.fetch_add(has_asked.swap(false, Ordering::Relaxed).into(), Ordering::Relaxed);
    tokio::join!(forward(near_in, far_out, round_trip / 2, ask), forward(far_in, near_out, round_trip / 2, answer));
}

async fn forward(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, delay: Duration, on_data: impl Fn()) {
    let (queue, mut queued) = tokio::sync::mpsc::unbounded_channel();
    let read = async move {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = from.read(&mut buffer).await {
            on_data();
            let _ = queue.send((Instant::now() + delay, buffer[..count].to_vec()));
        }
    };
    let write = async move {
        while let Some((due, bytes)) = queued.recv().await {
            // Even a timer that is due waits for the next millisecond.
            if !delay.is_zero() {
                sleep_until(due).await;
            }
            let _ = to.write_all(&bytes).await;
        }
    };
    tokio::join!(read, write);
}
