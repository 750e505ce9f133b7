//! Middleware, made safe to write with nothing but `call`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use async_trait::async_trait;
use juju_api_transport::{Reply, Request, Transport, TransportError};

use crate::connection::config::Middleware;

pub(super) fn wrap(socket: Arc<dyn Transport>, middleware: &[Middleware]) -> Arc<dyn Transport> {
    middleware.iter().fold(socket, |inner, wrap| {
        let inner = Arc::new(Below { transport: inner, sends: AtomicU64::new(0) });
        Arc::new(Layer { outer: wrap(inner.clone()), inner })
    })
}

/// One piece of middleware. Whatever it does not pass on goes round it.
struct Layer {
    outer: Arc<dyn Transport>,
    inner: Arc<Below>,
}

#[async_trait]
impl Transport for Layer {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        self.outer.call(request).await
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

/// What middleware wraps. It counts the sends that reach it.
struct Below {
    transport: Arc<dyn Transport>,
    sends: AtomicU64,
}

#[async_trait]
impl Transport for Below {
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
