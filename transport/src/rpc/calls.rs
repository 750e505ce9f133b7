use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hasher};
use std::mem;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::{Batch, envelope};
use crate::rt::Instant;
use crate::{Reply, Request, TransportError};

pub(super) type Outcome = Result<Reply, TransportError>;

/// A table that a burst of calls has grown past this is shrunk at the driver's next tick.
const KEPT_SLOTS: usize = 256;

/// The calls in flight on one socket, and the requests that wait to be written.
#[derive(Default)]
pub(super) struct Calls<B> {
    slots: HashMap<u64, Slot, BuildHasherDefault<IdHasher>>,
    last_id: u64,
    /// Requests up to this id have left the queue, and so may have been sent.
    last_taken: u64,
    queue: B,
    scratch: Vec<u8>,
    /// No call's deadline is earlier than this.
    next_deadline: Option<Instant>,
    /// When the driver next pings, and so runs by itself.
    pub next_ping: Option<Instant>,
    driver: Option<Waker>,
    /// How often the driver has run.
    pub steps: u64,
    ended: Option<TransportError>,
}

/// The client chooses the ids, so the hash need not resist attacks.
#[derive(Default)]
struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, id: u64) {
        self.0 = (self.0 ^ id).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

enum Slot {
    Waiting { caller: Waker, deadline: Option<(Instant, Duration)> },
    Done(Outcome),
}

impl Slot {
    /// Keeps the first outcome, and returns the caller to wake.
    fn complete(&mut self, outcome: Outcome) -> Option<Waker> {
        if let Self::Done(_) = self {
            return None;
        }
        match mem::replace(self, Self::Done(outcome)) {
            Self::Waiting { caller, .. } => Some(caller),
            Self::Done(_) => None,
        }
    }
}

impl<B: Batch> Calls<B> {
    /// Queues a request without a slot for its reply, and returns its id. It does not wake the driver.
    pub fn enqueue(&mut self, request: &Request<'_>) -> Result<u64, TransportError> {
        if let Some(reason) = &self.ended {
            return Err(reason.clone().never_sent());
        }
        self.last_id += 1;
        self.scratch.clear();
        envelope::write_head(&mut self.scratch, self.last_id, request);
        let params = request.params.unwrap_or_default().as_bytes();
        self.queue.push(&[&self.scratch, params, b"}"]);
        Ok(self.last_id)
    }

    pub fn wake_driver(&mut self) {
        if let Some(driver) = self.driver.take() {
            driver.wake();
        }
    }

    pub fn start(
        &mut self,
        request: &Request<'_>,
        timeout: Option<Duration>,
        caller: &Waker,
    ) -> Result<u64, TransportError> {
        let id = self.enqueue(request)?;
        let deadline = timeout.and_then(|timeout| Some((Instant::now().checked_add(timeout)?, timeout)));
        if let Some((at, _)) = deadline {
            self.next_deadline = Some(self.next_deadline.map_or(at, |next| next.min(at)));
        }
        self.slots.insert(id, Slot::Waiting { caller: caller.clone(), deadline });
        Ok(id)
    }

    /// Returns whether one call is all there is, and the driver will run by itself before its deadline.
    pub fn has_lone_call(&self) -> bool {
        self.slots.len() == 1 && self.next_deadline.is_none_or(|at| self.next_ping.is_some_and(|ping| ping <= at))
    }

    pub fn poll_outcome(&mut self, id: u64, cx: &Context<'_>) -> Poll<Outcome> {
        if let Entry::Occupied(mut slot) = self.slots.entry(id) {
            if let Slot::Waiting { caller, .. } = slot.get_mut() {
                caller.clone_from(cx.waker());
            } else if let Slot::Done(outcome) = slot.remove() {
                return Poll::Ready(outcome);
            }
        }
        Poll::Pending
    }

    pub fn abandon(&mut self, id: u64) {
        self.slots.remove(&id);
    }

    /// Stores a call's outcome. Returns the caller, to be woken once the lock is released.
    pub fn complete(&mut self, id: u64, outcome: Outcome) -> Option<Waker> {
        self.slots.get_mut(&id)?.complete(outcome)
    }

    /// Moves the queued requests into an empty batch.
    pub fn take_queue(&mut self, into: &mut B) {
        mem::swap(&mut self.queue, into);
        self.last_taken = self.last_id;
    }

    /// Makes the next request wake the driver, and returns the earliest deadline. Fails if the socket has ended.
    pub fn register_driver(&mut self, cx: &Context<'_>) -> Result<Option<Instant>, TransportError> {
        if let Some(reason) = &self.ended {
            return Err(reason.clone());
        }
        self.steps += 1;
        self.driver.get_or_insert_with(|| cx.waker().clone());
        Ok(self.next_deadline)
    }

    /// Fails the calls whose deadlines have passed.
    pub fn expire(&mut self, now: Instant) {
        self.next_deadline = None;
        self.slots.shrink_to(KEPT_SLOTS);
        for slot in self.slots.values_mut() {
            let Slot::Waiting { deadline: Some((at, timeout)), .. } = *slot else {
                continue;
            };
            if at > now {
                self.next_deadline = Some(self.next_deadline.map_or(at, |next| next.min(at)));
                continue;
            }
            if let Some(caller) = slot.complete(Err(TransportError::no_reply(timeout))) {
                caller.wake();
            }
        }
    }

    /// Fails every current and future call. The first reason is kept and returned.
    pub fn end(&mut self, reason: TransportError) -> TransportError {
        let reason = self.ended.get_or_insert(reason).clone();
        self.queue = B::default();
        for (&id, slot) in &mut self.slots {
            let error = match id > self.last_taken {
                true => reason.clone().never_sent(),
                false => reason.clone(),
            };
            if let Some(caller) = slot.complete(Err(error)) {
                caller.wake();
            }
        }
        self.wake_driver();
        reason
    }
}
