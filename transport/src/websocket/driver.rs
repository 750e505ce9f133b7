use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, Sleep, sleep_until, timeout};

use super::calls::Outcome;
use super::frames::{Control, Decoder, Event, NORMAL_CLOSURE, OpCode, encode_frame, too_large};
use super::outbox::Outbox;
use super::{Shared, envelope};
use crate::TransportErrorKind::{Closed, Disconnected, Protocol};
use crate::dial::TlsStream;
use crate::{Reply, Request, Target, TransportError};

/// How long a goodbye may take before the socket is simply dropped.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Keeps a period within what timers can add and what cannot spin.
pub(super) fn keepalive_period(target: &Target) -> Duration {
    target.keepalive.clamp(Duration::from_millis(1), Duration::from_secs(365 * 86_400))
}

/// The one task that touches the socket.
pub(super) struct Driver {
    stream: TlsStream,
    decoder: Decoder,
    outbox: Outbox,
    address: String,
    max_message_size: usize,
    keepalive: Duration,
    next_ping: Instant,
    has_pinged: bool,
    // Last, so that the socket is gone by the time that its end is announced.
    shared: EndOnDrop,
}

/// Ends the calls even if the task is dropped, as it is when its runtime shuts down.
struct EndOnDrop(Arc<Shared>);

impl Drop for EndOnDrop {
    fn drop(&mut self) {
        let reason = TransportError::new(Disconnected, "the runtime that drove the connection shut down");
        let reason = self.0.calls().end(reason);
        let _ = self.0.ended.set(reason);
    }
}

impl Driver {
    pub fn new(stream: TlsStream, shared: Arc<Shared>, target: &Target, address: &str) -> Self {
        let keepalive = keepalive_period(target);
        Self {
            stream,
            decoder: Decoder::new(target.max_message_size),
            outbox: Outbox::default(),
            address: address.to_owned(),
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
            let _ = timeout(CLOSE_TIMEOUT, self.say_goodbye()).await;
        }
    }

    /// Does all that can be done now, and arranges to be woken for the rest.
    fn step(&mut self, cx: &mut Context<'_>, mut timer: Pin<&mut Sleep>) -> Result<(), TransportError> {
        // Reading comes first: once a socket is known to be dead, queued requests stay unsent.
        while let Poll::Ready(event) = self.decoder.poll_event(cx, &mut self.stream) {
            self.receive(event.map_err(|error| self.lost(&error))?)?;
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

    /// Writes the queued requests, a batch to a flush, and gives the next deadline of any call.
    fn write(&mut self, cx: &mut Context<'_>) -> Result<Option<Instant>, TransportError> {
        let is_idle = self.flush(cx)?;
        let mut calls = self.shared.0.calls();
        let deadline = calls.attend(cx)?;
        if is_idle {
            calls.take_queue(&mut self.outbox.bytes);
            drop(calls);
            self.flush(cx)?;
        }
        Ok(deadline)
    }

    fn flush(&mut self, cx: &mut Context<'_>) -> Result<bool, TransportError> {
        match self.outbox.poll_send(cx, &mut self.stream) {
            Poll::Ready(Err(error)) => Err(self.lost(&error)),
            polled => Ok(polled.is_ready()),
        }
    }

    fn receive(&mut self, event: Event) -> Result<(), TransportError> {
        match event {
            Event::Message(message) => {
                let id = envelope::request_id(&message).ok_or_else(|| {
                    let problem = "sent a message that is not JSON with a `request-id`";
                    TransportError::new(Protocol, format!("{} {problem}", self.address))
                })?;
                let text = String::from_utf8(message)
                    .map_err(|_| TransportError::new(Protocol, "the reply is not valid UTF-8"));
                self.settle(id, text.map(Reply::from_frame));
            }
            Event::TooLarge(start) => {
                let error = too_large(self.max_message_size);
                let id = envelope::leading_request_id(&start).ok_or_else(|| error.clone())?;
                self.settle(id, Err(error));
            }
            Event::Ping(payload) => self.outbox.push_control(Control::Pong, &payload),
            Event::End => return Err(self.lost(&"the controller closed it")),
        }
        Ok(())
    }

    fn settle(&self, id: u64, outcome: Outcome) {
        let caller = self.shared.0.calls().settle(id, outcome);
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
        // Any traffic shows life, since a ping's reply may be stuck behind a large one.
        let is_alive = self.decoder.take_heard() | self.outbox.take_drained();
        if self.has_pinged && !is_alive {
            return Err(self.lost(&format_args!("a ping went unanswered for {:?}", self.keepalive)));
        }
        self.has_pinged = true;
        self.next_ping = now + self.keepalive;
        // Juju drops a connection that makes no such call for three minutes, however busy it is.
        self.shared.0.calls().enqueue(&Request::new("Pinger", 1, "Ping"))?;
        Ok(())
    }

    async fn say_goodbye(&mut self) -> std::io::Result<()> {
        let code = NORMAL_CLOSURE.to_be_bytes();
        encode_frame(&mut self.outbox.bytes, OpCode::Control(Control::Close), &[&code]);
        poll_fn(|cx| self.outbox.poll_send(cx, &mut self.stream)).await?;
        self.stream.shutdown().await
    }

    fn lost(&self, why: &dyn std::fmt::Display) -> TransportError {
        TransportError::new(Disconnected, format!("lost the connection to {}: {why}", self.address))
    }
}
