use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use super::calls::Outcome;
use super::{Batch, MessageSocket, Received, Shared, envelope};
use crate::TransportErrorKind::{Closed, Disconnected, Protocol};
use crate::address::redact;
use crate::rt::{Instant, Sleep, sleep_until, timeout};
use crate::{Reply, Request, Target, TransportError};

/// How long a clean close may take before the socket is just dropped.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// The one task that reads and writes the socket.
pub(super) struct Driver<S: MessageSocket> {
    socket: S,
    /// Safe to print.
    address: String,
    max_message_size: usize,
    keepalive: Duration,
    next_ping: Instant,
    has_pinged: bool,
    // The last field, so that the socket is dropped before its end is announced.
    shared: EndOnDrop<S::Batch>,
}

/// Fails the calls even if the task is dropped, as it is when its runtime shuts down.
struct EndOnDrop<B: Batch>(Arc<Shared<B>>);

impl<B: Batch> Drop for EndOnDrop<B> {
    fn drop(&mut self) {
        let reason = TransportError::new(Disconnected, "the runtime that drove the connection shut down");
        let reason = self.0.calls().end(reason);
        let _ = self.0.ended.set(reason);
    }
}

impl<S: MessageSocket> Driver<S> {
    pub fn new(socket: S, shared: Arc<Shared<S::Batch>>, target: &Target, address: &str) -> Self {
        let keepalive = target.keepalive_period();
        Self {
            socket,
            address: redact(address).to_owned(),
            max_message_size: target.max_message_size,
            keepalive,
            next_ping: Instant::now() + keepalive,
            has_pinged: false,
            shared: EndOnDrop(shared),
        }
    }

    pub async fn run(mut self) {
        let mut timer = pin!(sleep_until(self.next_ping));
        let reason = poll_fn(|cx| match self.step(cx, timer.as_mut()) {
            Ok(()) => Poll::Pending,
            Err(reason) => Poll::Ready(reason),
        });
        let reason = reason.await;
        let reason = self.shared.0.calls().end(reason);
        tracing::debug!(address = self.address, %reason, "socket ended");
        if reason.kind() == Closed {
            let _ = timeout(CLOSE_TIMEOUT, self.socket.close()).await;
        }
    }

    /// Does all the work that is ready, and registers the waker for the rest.
    fn step(&mut self, cx: &mut Context<'_>, mut timer: Pin<&mut Sleep>) -> Result<(), TransportError> {
        // Read first: once the socket is known to be dead, queued requests stay unsent and can be retried.
        while let Poll::Ready(received) = self.socket.poll_receive(cx) {
            self.receive(received.map_err(|error| error.lost_connection(&self.address))?)?;
        }
        loop {
            let deadline = self.write(cx)?;
            let wake_at = deadline.map_or(self.next_ping, |at| at.min(self.next_ping));
            if timer.deadline() != wake_at {
                timer.as_mut().reset(wake_at);
            }
            if timer.as_mut().poll(cx).is_pending() {
                return Ok(());
            }
            self.tick()?;
        }
    }

    /// Writes the queued requests with one flush per batch. Returns the earliest deadline of any call.
    fn write(&mut self, cx: &mut Context<'_>) -> Result<Option<Instant>, TransportError> {
        let is_idle = self.flush(cx)?;
        let mut calls = self.shared.0.calls();
        let deadline = calls.register_driver(cx)?;
        if is_idle {
            calls.take_queue(self.socket.batch());
            drop(calls);
            self.flush(cx)?;
        }
        Ok(deadline)
    }

    /// Returns whether the whole batch has been sent.
    fn flush(&mut self, cx: &mut Context<'_>) -> Result<bool, TransportError> {
        match self.socket.poll_send(cx) {
            Poll::Ready(Err(error)) => Err(error.lost_connection(&self.address)),
            polled => Ok(polled.is_ready()),
        }
    }

    fn receive(&mut self, received: Received) -> Result<(), TransportError> {
        match received {
            Received::Message(message) => {
                let id = envelope::request_id(&message).ok_or_else(|| {
                    let problem = "sent a message that is not JSON with a `request-id`";
                    TransportError::new(Protocol, format!("{} {problem}", self.address))
                })?;
                let text = String::from_utf8(message)
                    .map_err(|_| TransportError::new(Protocol, "the reply is not valid UTF-8"));
                self.complete(id, text.map(Reply::from_frame));
            }
            Received::TooLarge(start) => {
                let error = TransportError::too_large(self.max_message_size);
                let id = envelope::leading_request_id(&start).ok_or_else(|| error.clone())?;
                self.complete(id, Err(error));
            }
            Received::End => {
                let error = TransportError::new(Disconnected, "the controller closed it");
                return Err(error.lost_connection(&self.address));
            }
        }
        Ok(())
    }

    fn complete(&self, id: u64, outcome: Outcome) {
        let caller = self.shared.0.calls().complete(id, outcome);
        if let Some(caller) = caller {
            caller.wake();
        }
    }

    fn tick(&mut self) -> Result<(), TransportError> {
        let now = Instant::now();
        self.shared.0.calls().expire(now);
        if now < self.next_ping {
            return Ok(());
        }
        // Any traffic counts, because a ping's reply may be stuck behind a large message.
        let is_alive = self.socket.take_activity();
        if self.has_pinged && !is_alive {
            return Err(TransportError::no_ping_reply(self.keepalive).lost_connection(&self.address));
        }
        self.has_pinged = true;
        self.next_ping = now + self.keepalive;
        // Ping even a busy socket: Juju drops an agent, though not a user, that does not ping for three minutes.
        self.shared.0.calls().enqueue(&Request::keepalive())?;
        Ok(())
    }
}
