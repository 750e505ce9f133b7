//! Juju's RPC over one WebSocket.
//!
//! Callers put requests in a shared [`Calls`] table, and one task per socket, the driver, writes
//! them in batches, hands out replies, keeps every deadline on one timer, and pings.

mod calls;
mod driver;
mod envelope;
mod frames;
mod outbox;
mod stream;
mod wire_log;

use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::SetOnce;

use self::calls::Calls;
#[cfg(feature = "kubernetes")]
pub(crate) use self::frames::{Control, Data, Decoder, Event, OpCode, encode_frame};
pub(crate) use self::stream::text_messages;
use crate::dial::TlsStream;
use crate::{Deadline, Reply, Request, Target, Transport, TransportError, TransportErrorKind};

pub(crate) struct WebSocket {
    shared: Arc<Shared>,
    call_timeout: Duration,
}

struct Shared {
    calls: Mutex<Calls>,
    /// Set once the socket itself is gone.
    ended: SetOnce<TransportError>,
}

impl Shared {
    fn calls(&self) -> MutexGuard<'_, Calls> {
        self.calls.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl WebSocket {
    pub fn start(stream: TlsStream, target: &Target, address: &str) -> Self {
        let shared = Arc::new(Shared { calls: Mutex::default(), ended: SetOnce::new() });
        tokio::spawn(driver::Driver::new(stream, shared.clone(), target, address).run());
        Self { shared, call_timeout: target.call_timeout }
    }

    fn timeout(&self, request: &Request<'_>) -> Option<Duration> {
        match request.deadline {
            Deadline::Default => Some(self.call_timeout),
            Deadline::After(timeout) => Some(timeout),
            Deadline::Never => None,
        }
    }

    fn begin_closing(&self) {
        let reason = TransportError::new(TransportErrorKind::Closed, "the connection was closed");
        self.shared.calls().end(reason);
    }
}

#[async_trait]
impl Transport for WebSocket {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        Answer { socket: self, request: &request, id: None }.await
    }

    fn send(&self, request: Request<'_>) {
        let queued = self.shared.calls().enqueue(&request);
        if let Ok(id) = queued {
            wire_log::request(id, &request);
        }
    }

    async fn close(&self) {
        self.begin_closing();
        self.shared.ended.wait().await;
    }

    async fn closed(&self) -> TransportError {
        self.shared.ended.wait().await.clone()
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        self.begin_closing();
    }
}

/// Queues one call when first polled, and waits for its outcome.
/// Dropping it frees the call's slot, so a late reply is discarded.
struct Answer<'a> {
    socket: &'a WebSocket,
    request: &'a Request<'a>,
    /// Set while the call has a slot.
    id: Option<u64>,
}

impl Future for Answer<'_> {
    type Output = Result<Reply, TransportError>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let Self { socket, request, id } = *self;
        let Some(id) = id else {
            let id = socket.shared.calls().start(request, socket.timeout(request), cx.waker())?;
            self.id = Some(id);
            wire_log::request(id, request);
            return Poll::Pending;
        };
        let outcome = ready!(socket.shared.calls().poll_outcome(id, cx));
        self.id = None;
        Poll::Ready(outcome.inspect(|reply| wire_log::reply(id, request, reply)))
    }
}

impl Drop for Answer<'_> {
    fn drop(&mut self) {
        if let Some(id) = self.id {
            self.socket.shared.calls().abandon(id);
        }
    }
}
