use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::watch;

/// One address of a [`Server`](super::Server).
#[derive(Clone, Debug)]
pub struct Node {
    index: usize,
    address: SocketAddr,
    health: watch::Sender<Health>,
    open: Arc<AtomicUsize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Health {
    /// Sockets opened before the latest cut are dead.
    cuts: u64,
    refusing: bool,
    stalled: bool,
    delay: Duration,
}

impl Node {
    pub(super) fn new(index: usize, address: SocketAddr) -> Self {
        Self { index, address, health: watch::Sender::default(), open: Arc::default() }
    }

    /// Returns the address at which it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Returns how many RPC sockets and log streams are open.
    pub fn open_sockets(&self) -> usize {
        self.open.load(Ordering::SeqCst)
    }

    /// Drops every open socket without closing it cleanly. New ones are accepted.
    pub fn cut(&self) {
        self.health.send_modify(|health| health.cuts += 1);
    }

    /// Drops every open socket, and refuses new ones until [`restore`](Self::restore).
    pub fn refuse(&self) {
        self.health.send_modify(|health| {
            health.cuts += 1;
            health.refusing = true;
        });
    }

    /// Stops answering on every socket, old and new, until [`restore`](Self::restore).
    pub fn stall(&self) {
        self.health.send_modify(|health| health.stalled = true);
    }

    /// Delays the reply to every call and upload by this long, until [`restore`](Self::restore).
    pub fn delay(&self, delay: Duration) {
        self.health.send_modify(|health| health.delay = delay);
    }

    /// Ends any refusal, stall or delay.
    pub fn restore(&self) {
        self.health.send_modify(|health| *health = Health { cuts: health.cuts, ..Health::default() });
    }

    pub(super) fn index(&self) -> usize {
        self.index
    }

    pub(super) fn current_delay(&self) -> Duration {
        self.health.borrow().delay
    }

    /// Admits a new socket, unless refusing. The future completes when that socket is to be cut.
    pub(super) fn admit(&self) -> Option<impl Future<Output = ()> + Send + use<>> {
        let admitted = *self.health.borrow();
        let node = self.clone();
        (!admitted.refusing).then_some(async move { node.until(|health| health.cuts != admitted.cuts).await })
    }

    pub(super) async fn until_stalled(&self, stalled: bool) {
        self.until(|health| health.stalled == stalled).await;
    }

    async fn until(&self, condition: impl FnMut(&Health) -> bool) {
        // This node holds the sender, so the wait cannot fail.
        let _ = self.health.subscribe().wait_for(condition).await;
    }

    /// Counts a socket as open for as long as the guard lives.
    pub(super) fn count_socket(&self) -> OpenSocket {
        self.open.fetch_add(1, Ordering::SeqCst);
        OpenSocket(self.open.clone())
    }
}

pub(super) struct OpenSocket(Arc<AtomicUsize>);

impl Drop for OpenSocket {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::SeqCst);
    }
}
