use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use super::calls::Outcome;
use super::{MessageSocket, Received, Shared, envelope};
use crate::TransportErrorKind::{Closed, Disconnected, Protocol};
use crate::address::redact;
use crate::rt::{Instant, Sleep, sleep_until, timeout};
use crate::{Reply, Request, Target, TransportError};

/// How long a clean close may take before the socket is just dropped.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// The one task that reads and writes the socket.
pub(super) struct Driver<S: MessageSocket> {
    /// Safe to print.
    address: String,
    max_message_size: usize,
    keepalive: Duration,
    next_ping: Instant,
    has_pinged: bool,
    has_yielded: bool,
    shared: EndOnDrop<S>,
}

/// Fails the calls even if the task is dropped, as it is when its runtime shuts down.
struct EndOnDrop<S: MessageSocket>(Arc<Shared<S>>);

impl<S: MessageSocket> Drop for EndOnDrop<S> {
    fn drop(&mut self) {
        drop(self.0.socket().take());
        let reason = TransportError::new(Disconnected, "the runtime that drove the connection shut down");
        let reason = self.0.calls().end(reason);
        let _ = self.0.ended.set(reason);
    }
}

impl<S: MessageSocket> Driver<S> {
    pub fn new(shared: Arc<Shared<S>>, target: &Target, address: &str) -> Self {
        let keepalive = target.keepalive_period();
        Self {
            address: redact(address).to_owned(),
            max_message_size: target.max_message_size,
            keepalive,
            next_ping: Instant::now() + keepalive,
            has_pinged: false,
            has_yielded: false,
            shared: EndOnDrop(shared),
        }
    }

    pub async fn run(mut self) {
        let mut timer = pin!(sleep_until(self.next_ping));
        let shared = self.shared.0.clone();
        let reason = poll_fn(|cx| match shared.socket().as_mut().map(|socket| self.step(socket, cx, timer.as_mut())) {
            Some(Err(reason)) => Poll::Ready(reason),
            _ => Poll::Pending,
        });
        let reason = reason.await;
        let reason = self.shared.0.calls().end(reason);
        tracing::debug!(address = self.address, %reason, "socket ended");
        let socket = shared.socket().take();
        if let Some(mut socket) = socket.filter(|_| reason.kind() == Closed) {
            let _ = timeout(CLOSE_TIMEOUT, socket.close()).await;
        }
    }

    /// Does all the work that is ready, and registers the waker for the rest.
    fn step(&mut self, socket: &mut S, cx: &mut Context<'_>, mut timer: Pin<&mut Sleep>) -> Result<(), TransportError> {
        // Read first: once the socket is known to be dead, queued requests stay unsent and can be retried.
        let mut replies = 0;
        while let Poll::Ready(received) = socket.poll_receive(cx) {
            self.receive(received.map_err(|error| error.lost_connection(&self.address))?)?;
            replies += 1;
        }
        // Queue up behind the callers that were just woken, so that their next requests share one write. The
        // multi-thread runtime would otherwise run this task again right after each of them.
        self.has_yielded = replies > 1 && !self.has_yielded;
        if self.has_yielded {
            cx.waker().wake_by_ref();
            return Ok(());
        }
        loop {
            let deadline = self.write(socket, cx)?;
            let wake_at = deadline.map_or(self.next_ping, |at| at.min(self.next_ping));
            if timer.deadline() != wake_at {
                timer.as_mut().reset(wake_at);
            }
            if timer.as_mut().poll(cx).is_pending() {
                return Ok(());
            }
            self.tick(socket)?;
        }
    }

    /// Writes the queued requests with one flush per batch. Returns the earliest deadline of any call.
    fn write(&mut self, socket: &mut S, cx: &mut Context<'_>) -> Result<Option<Instant>, TransportError> {
        let is_idle = self.flush(socket, cx)?;
        let mut calls = self.shared.0.calls();
        let deadline = calls.register_driver(cx)?;
        calls.next_ping = Some(self.next_ping);
        if is_idle {
            calls.take_queue(socket.batch());
            drop(calls);
            self.flush(socket, cx)?;
        }
        Ok(deadline)
    }

    /// Returns whether the whole batch has been sent.
    fn flush(&mut self, socket: &mut S, cx: &mut Context<'_>) -> Result<bool, TransportError> {
        match socket.poll_send(cx) {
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

    fn tick(&mut self, socket: &mut S) -> Result<(), TransportError> {
        let now = Instant::now();
        self.shared.0.calls().expire(now);
        if now < self.next_ping {
            return Ok(());
        }
        // Any traffic counts, because a ping's reply may be stuck behind a large message.
        let is_alive = socket.take_activity();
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
