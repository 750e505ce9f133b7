//! Juju's RPC over any socket of text messages.
//!
//! Callers put requests in a shared [`Calls`] table. One task per socket, the driver, writes them in batches, routes
//! each reply to its caller, keeps every deadline on one timer, and pings.

mod calls;
mod driver;
mod envelope;
mod socket;
mod text_socket;
pub(crate) mod wire_log;

use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::SetOnce;

use self::calls::Calls;
use self::driver::Driver;
pub(crate) use self::socket::{Batch, MessageSocket, Received};
use crate::managed::Provides;
use crate::{Reply, Request, Socket, Target, Transport, TransportError, rt};

/// Spawns the driver for a socket, and returns the transport that calls go through.
pub(crate) fn start(socket: impl MessageSocket, target: &Target, address: String) -> Socket {
    let shared = Arc::new(Shared { calls: Mutex::default(), ended: SetOnce::new() });
    rt::spawn(Driver::new(socket, shared.clone(), target, &address).run());
    Socket::new(Arc::new(RpcTransport { shared, call_timeout: target.call_timeout }), address)
}

struct RpcTransport<B: Batch> {
    shared: Arc<Shared<B>>,
    call_timeout: Duration,
}

struct Shared<B> {
    calls: Mutex<Calls<B>>,
    /// Set once the socket has been dropped.
    ended: SetOnce<TransportError>,
}

impl<B> Shared<B> {
    fn calls(&self) -> MutexGuard<'_, Calls<B>> {
        self.calls.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl<B: Batch> Transport for RpcTransport<B> {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        PendingCall { transport: self, request: &request, id: None }.await
    }

    fn send(&self, request: Request<'_>) {
        let queued = self.shared.calls().enqueue(&request);
        if let Ok(id) = queued {
            wire_log::request(id, &request);
        }
    }

    async fn close(&self) {
        self.shared.calls().end(TransportError::closed());
        self.shared.ended.wait().await;
    }

    async fn closed(&self) -> TransportError {
        self.shared.ended.wait().await.clone()
    }

    fn provides(&self) -> Provides {
        Provides::Everything
    }
}

impl<B: Batch> Drop for RpcTransport<B> {
    fn drop(&mut self) {
        self.shared.calls().end(TransportError::closed());
    }
}

/// Queues one call when it is first polled, and waits for the outcome.
/// Dropping it frees the call's slot, so a late reply is discarded.
struct PendingCall<'a, B: Batch> {
    transport: &'a RpcTransport<B>,
    request: &'a Request<'a>,
    /// Set while the call has a slot.
    id: Option<u64>,
}

impl<B: Batch> Future for PendingCall<'_, B> {
    type Output = Result<Reply, TransportError>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let Self { transport, request, id } = *self;
        let Some(id) = id else {
            if request.is_keepalive {
                // A user's transport wraps this one. The driver already pings, and can also see partial replies.
                let reason = transport.shared.ended.get().cloned();
                return Poll::Ready(reason.map_or_else(|| Ok(Reply::from_frame(r#"{"response":{}}"#)), Err));
            }
            let timeout = request.deadline.timeout(transport.call_timeout);
            let id = transport.shared.calls().start(request, timeout, cx.waker())?;
            self.id = Some(id);
            wire_log::request(id, request);
            return Poll::Pending;
        };
        let outcome = ready!(transport.shared.calls().poll_outcome(id, cx));
        self.id = None;
        Poll::Ready(outcome.inspect(|reply| wire_log::reply(id, request, reply)))
    }
}

impl<B: Batch> Drop for PendingCall<'_, B> {
    fn drop(&mut self) {
        if let Some(id) = self.id {
            self.transport.shared.calls().abandon(id);
        }
    }
}
