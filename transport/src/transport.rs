use async_trait::async_trait;

use crate::managed::Provides;
use crate::{Reply, Request, TransportError};

/// One socket to a controller. Middleware is a transport that wraps another.
///
/// Only [`call`](Self::call) is required. The connection applies timeouts, sends keepalive pings and writes the wire
/// log for every transport that a [`Connector`](crate::Connector) returns. If what you have is a socket of text
/// messages, use [`Socket::from_messages`](crate::Socket::from_messages) instead of implementing this trait.
///
/// ```
/// use juju_api_transport::{Reply, Request, Transport, TransportError, async_trait};
///
/// /// Answers every call with its own parameters.
/// struct Echo;
///
/// #[async_trait]
/// impl Transport for Echo {
///     async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
///         Ok(Reply::from_frame(format!(r#"{{"response":{}}}"#, request.params.unwrap_or("{}"))))
///     }
/// }
/// ```
#[async_trait]
pub trait Transport: Send + Sync + 'static {
    /// Sends a request and waits for its reply.
    ///
    /// Many calls may be in flight, and dropping the future must leave the transport usable.
    ///
    /// # Errors
    ///
    /// Fails if no reply arrives. A refusal by the controller is a [`Reply`], not an error. After an error of kind
    /// [`Disconnected`](crate::TransportErrorKind::Disconnected), the connection opens a new socket.
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError>;

    /// Sends a request without waiting, and discards the reply. A dropped watcher is stopped this way.
    ///
    /// The default sends nothing, which leaves such a watcher running until the socket closes.
    fn send(&self, request: Request<'_>) {
        let _ = request;
    }

    /// Fails the calls in flight and closes the socket. It may be called more than once.
    async fn close(&self) {}

    /// Waits until the socket has ended, and returns the reason. The default never returns.
    async fn closed(&self) -> TransportError {
        std::future::pending().await
    }

    /// Returns what this transport does by itself, so that the connection does not add it again.
    #[doc(hidden)]
    fn provides(&self) -> Provides {
        Provides::Nothing
    }
}
