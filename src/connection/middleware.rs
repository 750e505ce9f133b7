//! Wraps a socket in middleware, which need only implement `call`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use juju_api_transport::{Deadline, Reply, Request, Transport, TransportError, TransportErrorKind, rt};

use crate::connection::config::Middleware;

/// How long after a call's deadline its middleware is cancelled. The delay lets it see the socket's own timeout.
const GRACE: Duration = Duration::from_millis(250);

pub(super) fn layer<T: Transport>(wrap: impl Fn(Arc<dyn Transport>) -> T + Send + Sync + 'static) -> Middleware {
    Arc::new(move |inner, call_timeout| {
        let inner = Arc::new(CountSends { transport: inner, sends: AtomicU64::new(0) });
        Arc::new(Layer { outer: Arc::new(wrap(inner.clone())), inner, call_timeout })
    })
}

/// One piece of middleware. Any method that it does not forward is forwarded for it.
struct Layer {
    outer: Arc<dyn Transport>,
    inner: Arc<CountSends>,
    call_timeout: Duration,
}

#[async_trait]
impl Transport for Layer {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        let limit = match request.deadline {
            Deadline::Never => return self.outer.call(request).await,
            Deadline::After(limit) => limit,
            _ => self.call_timeout,
        };
        rt::timeout(limit.saturating_add(GRACE), self.outer.call(request)).await.unwrap_or_else(|_| {
            Err(TransportError::new(TransportErrorKind::Timeout, format!("no reply within {limit:?}")))
        })
    }

    fn send(&self, request: Request<'_>) {
        let before = self.inner.sends.load(Ordering::Relaxed);
        self.outer.send(request);
        if self.inner.sends.load(Ordering::Relaxed) == before {
            self.inner.transport.send(request);
        }
    }

    async fn close(&self) {
        self.outer.close().await;
        self.inner.close().await;
    }

    async fn closed(&self) -> TransportError {
        tokio::select! {
            biased;
            reason = self.outer.closed() => reason,
            reason = self.inner.closed() => reason,
        }
    }
}

/// The transport that middleware wraps. The count shows whether the middleware forwarded a `send`.
struct CountSends {
    transport: Arc<dyn Transport>,
    sends: AtomicU64,
}

#[async_trait]
impl Transport for CountSends {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        self.transport.call(request).await
    }

    fn send(&self, request: Request<'_>) {
        self.sends.fetch_add(1, Ordering::Relaxed);
        self.transport.send(request);
    }

    async fn close(&self) {
        self.transport.close().await;
    }

    async fn closed(&self) -> TransportError {
        self.transport.closed().await
    }
}
