use async_trait::async_trait;

use crate::{Reply, Request, TransportError};

/// One socket to a controller. Middleware is a transport that wraps another.
#[async_trait]
pub trait Transport: Send + Sync + 'static {
    /// Sends a request and waits for its reply. A refusal by the controller is a [`Reply`] too.
    ///
    /// Many calls may be in flight, and dropping the future must leave the transport usable.
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError>;

    /// Sends a request without waiting, and discards the reply. A dropped watcher stops this way.
    ///
    /// The default sends nothing, which leaves such a watcher running until the socket closes.
    fn send(&self, request: Request<'_>) {
        let _ = request;
    }

    /// Ends the calls in flight and closes the socket. It may be called more than once.
    async fn close(&self) {}

    /// Waits until the socket has ended, and says why. The default waits for ever.
    async fn closed(&self) -> TransportError {
        std::future::pending().await
    }
}
