//! Juju's RPC over any socket of text messages.
//!
//! Callers put requests in a shared [`Calls`] table. One task per socket, the driver, writes them in batches, routes
//! each reply to its caller, keeps every deadline on one timer, and pings. A lone caller on a thread that is not one
//! of the runtime's, as in `main`, writes its request itself.

mod calls;
mod driver;
mod envelope;
mod socket;
mod text_socket;
pub(crate) mod wire_log;

use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::SetOnce;

use self::calls::Calls;
use self::driver::Driver;
pub(crate) use self::socket::{Batch, MessageSocket, Received};
use crate::managed::Provides;
use crate::{Reply, Request, Socket, Target, Transport, TransportError, TransportErrorKind, rt};

/// A driver that has been woken and has not run for this long is on a runtime that nobody runs.
const STALL_LIMIT: Duration = Duration::from_secs(10);

/// Spawns the driver for a socket, and returns the transport that calls go through.
pub(crate) fn start(socket: impl MessageSocket, target: &Target, address: String) -> Socket {
    let shared = Arc::new(Shared { socket: Mutex::new(Some(socket)), calls: Mutex::default(), ended: SetOnce::new() });
    rt::spawn(Driver::new(shared.clone(), target, &address).run());
    Socket::new(Arc::new(RpcTransport { shared, call_timeout: target.call_timeout, home: rt::current_id() }), address)
}

struct RpcTransport<S: MessageSocket> {
    shared: Arc<Shared<S>>,
    call_timeout: Duration,
    /// The runtime that the driver runs on.
    home: rt::RuntimeId,
}

struct Shared<S: MessageSocket> {
    /// `None` once the driver has ended. Lock it before `calls`.
    socket: Mutex<Option<S>>,
    calls: Mutex<Calls<S::Batch>>,
    /// Set once the socket has been dropped.
    ended: SetOnce<TransportError>,
}

impl<S: MessageSocket> Shared<S> {
    fn calls(&self) -> MutexGuard<'_, Calls<S::Batch>> {
        self.calls.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn socket(&self) -> MutexGuard<'_, Option<S>> {
        self.socket.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes the queue on the caller's thread, which saves waking the driver's. Returns whether all of it was written.
    fn write_here(&self) -> bool {
        let Ok(mut socket) = self.socket.try_lock() else { return false };
        let Some(socket) = socket.as_mut() else { return false };
        // If this has to wait, the driver is woken and registers its own waker again.
        let flush =
            |socket: &mut S| matches!(socket.poll_send(&mut Context::from_waker(Waker::noop())), Poll::Ready(Ok(())));
        flush(socket) && {
            self.calls().take_queue(socket.batch());
            flush(socket)
        }
    }
}

impl<S: MessageSocket> RpcTransport<S> {
    /// Awaits a call from another runtime. The driver keeps the deadlines, so none would pass if its own is idle.
    async fn unless_stalled(&self, mut call: PendingCall<'_, S>) -> Result<Reply, TransportError> {
        loop {
            let steps = self.shared.calls().steps;
            self.shared.calls().wake_driver();
            match rt::timeout(STALL_LIMIT, &mut call).await {
                Ok(outcome) => return outcome,
                Err(_) if self.shared.calls().steps == steps => break,
                Err(_) => {}
            }
        }
        let message = "the runtime on which the connection was made is not running: make calls on that runtime, or \
                       connect with `juju_api::blocking::block_on`";
        Err(TransportError::new(TransportErrorKind::Closed, message))
    }
}

#[async_trait]
impl<S: MessageSocket> Transport for RpcTransport<S> {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        let call = PendingCall { transport: self, request: &request, id: None };
        if rt::current_id() == self.home { call.await } else { Box::pin(self.unless_stalled(call)).await }
    }

    fn send(&self, request: Request<'_>) {
        let queued = self.shared.calls().enqueue(&request);
        self.shared.calls().wake_driver();
        if let Ok(id) = queued {
            wire_log::request(id, &request);
        }
    }

    async fn close(&self) {
        self.shared.calls().end(TransportError::closed());
        let _ = rt::timeout(STALL_LIMIT, self.shared.ended.wait()).await;
    }

    async fn closed(&self) -> TransportError {
        self.shared.ended.wait().await.clone()
    }

    fn provides(&self) -> Provides {
        Provides::Everything
    }
}

impl<S: MessageSocket> Drop for RpcTransport<S> {
    fn drop(&mut self) {
        self.shared.calls().end(TransportError::closed());
    }
}

/// Queues one call when it is first polled, and waits for the outcome.
/// Dropping it frees the call's slot, so a late reply is discarded.
struct PendingCall<'a, S: MessageSocket> {
    transport: &'a RpcTransport<S>,
    request: &'a Request<'a>,
    /// Set while the call has a slot.
    id: Option<u64>,
}

impl<S: MessageSocket> Future for PendingCall<'_, S> {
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
            let mut calls = transport.shared.calls();
            let id = calls.start(request, timeout, cx.waker())?;
            self.id = Some(id);
            let writes_here = S::REPEATS_ERRORS && calls.has_lone_call() && rt::is_outside_workers();
            if !writes_here {
                calls.wake_driver();
            }
            drop(calls);
            wire_log::request(id, request);
            if writes_here && !transport.shared.write_here() {
                transport.shared.calls().wake_driver();
            }
            return Poll::Pending;
        };
        let outcome = ready!(transport.shared.calls().poll_outcome(id, cx));
        self.id = None;
        Poll::Ready(outcome.inspect(|reply| wire_log::reply(id, request, reply)))
    }
}

impl<S: MessageSocket> Drop for PendingCall<'_, S> {
    fn drop(&mut self) {
        if let Some(id) = self.id {
            self.transport.shared.calls().abandon(id);
        }
    }
}
