use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::SetOnce;

use super::Provides;
use crate::rpc::wire_log;
use crate::rt::{self, AbortOnDrop};
use crate::{Deadline, Reply, Request, Target, Transport, TransportError, TransportErrorKind};

/// Adds to a transport whatever it does not provide.
pub(super) struct ManagedTransport {
    shared: Arc<Shared>,
    /// Numbers the calls in the wire log.
    last_id: AtomicU64,
    call_timeout: Duration,
    close_timeout: Duration,
    _keepalive: Option<AbortOnDrop>,
}

struct Shared {
    inner: Arc<dyn Transport>,
    /// Set when a ping fails or this side closes the transport.
    ended: SetOnce<TransportError>,
    /// Whether any reply has arrived since the last ping.
    has_replied: AtomicBool,
}

impl ManagedTransport {
    pub fn new(inner: Arc<dyn Transport>, target: &Target, address: &str) -> Self {
        let needs_keepalive = inner.provides() == Provides::Nothing;
        let shared = Arc::new(Shared { inner, ended: SetOnce::new(), has_replied: AtomicBool::new(false) });
        let keepalive = needs_keepalive
            .then(|| AbortOnDrop::spawn(keep_alive(shared.clone(), target.keepalive_period(), address.to_owned())));
        Self {
            shared,
            last_id: AtomicU64::new(0),
            call_timeout: target.call_timeout,
            close_timeout: target.dial_timeout,
            _keepalive: keepalive,
        }
    }

    /// Logs the request. Returns its id, and a copy that a wrapped RPC core will not log again.
    fn log<'a>(&self, request: &Request<'a>) -> (u64, Request<'a>) {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        wire_log::request(id, request);
        (id, Request { is_logged: true, ..*request })
    }

    async fn call_with_timeout(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        let Shared { inner, ended, .. } = &*self.shared;
        if inner.provides() != Provides::Nothing {
            return inner.call(request).await;
        }
        if let Some(reason) = ended.get() {
            return Err(reason.clone().never_sent());
        }
        let timeout = request.deadline.timeout(self.call_timeout);
        tokio::select! {
            biased;
            outcome = inner.call(request) => outcome,
            reason = ended.wait() => Err(reason.clone()),
            () = rt::sleep(timeout.unwrap_or_default()), if timeout.is_some() => {
                Err(TransportError::no_reply(timeout.unwrap_or_default()))
            }
        }
    }
}

#[async_trait]
impl Transport for ManagedTransport {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        let (id, logged) = self.log(&request);
        let reply = self.call_with_timeout(logged).await?;
        self.shared.has_replied.store(true, Ordering::Relaxed);
        wire_log::reply(id, &request, &reply);
        Ok(reply)
    }

    fn send(&self, request: Request<'_>) {
        self.shared.inner.send(self.log(&request).1);
    }

    async fn close(&self) {
        let _ = self.shared.ended.set(TransportError::closed());
        let _ = rt::timeout(self.close_timeout, self.shared.inner.close()).await;
    }

    async fn closed(&self) -> TransportError {
        tokio::select! {
            biased;
            reason = self.shared.ended.wait() => reason.clone(),
            reason = self.shared.inner.closed() => reason,
        }
    }

    fn provides(&self) -> Provides {
        Provides::Everything
    }
}

/// Pings until the transport ends, and ends it if it stops answering.
async fn keep_alive(shared: Arc<Shared>, period: Duration, address: String) {
    let reason = tokio::select! {
        biased;
        _ = shared.ended.wait() => return,
        _ = shared.inner.closed() => return,
        reason = ping_until_failure(&shared, period, &address) => reason,
    };
    tracing::debug!(%reason, "socket ended");
    let _ = shared.ended.set(reason);
    shared.inner.close().await;
}

async fn ping_until_failure(shared: &Shared, period: Duration, address: &str) -> TransportError {
    rt::sleep(period).await;
    loop {
        shared.has_replied.store(false, Ordering::Relaxed);
        let mut next_ping = pin!(rt::sleep(period));
        let ping = shared.inner.call(Request { deadline: Deadline::Never, ..Request::keepalive() });
        tokio::select! {
            biased;
            outcome = ping => match outcome {
                Err(error) if error.kind() == TransportErrorKind::Disconnected => return error,
                // Any other error is still an answer. A scripted transport may not know this call.
                _ => next_ping.await,
            },
            () = &mut next_ping => {
                if !shared.has_replied.load(Ordering::Relaxed) {
                    return TransportError::no_ping_reply(period).lost_connection(address);
                }
            }
        }
    }
}
