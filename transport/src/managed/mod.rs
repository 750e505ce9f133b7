//! Adds timeouts, keepalive pings and the wire log to a user's own [`Connector`] and [`Transport`](crate::Transport).
//!
//! The RPC core already has them, so its sockets are not wrapped and its calls pay nothing for this.

mod transport;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use self::transport::ManagedTransport;
use crate::{Connector, Download, HttpRequest, HttpResponse, MessageStream, Socket, Target, TransportError, rt};

/// What a connector or transport does by itself. Each variant includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Provides {
    /// Any implementation outside this project.
    Nothing,
    /// A test double, which simulates timeouts and a dead link itself.
    TimeoutsAndKeepalive,
    /// The default connector and the RPC core.
    Everything,
}

/// Wraps a connector. `open_timeout` limits how long it may take to open a socket, unless it has its own limit.
pub fn manage(inner: Arc<dyn Connector>, open_timeout: Duration) -> Arc<dyn Connector> {
    match inner.provides() {
        Provides::Everything => inner,
        _ => Arc::new(ManagedConnector { inner, open_timeout }),
    }
}

struct ManagedConnector {
    inner: Arc<dyn Connector>,
    open_timeout: Duration,
}

impl ManagedConnector {
    fn needs_timeouts(&self) -> bool {
        self.inner.provides() == Provides::Nothing
    }

    async fn open<T>(&self, opening: impl Future<Output = Result<T, TransportError>>) -> Result<T, TransportError> {
        if !self.needs_timeouts() {
            return opening.await;
        }
        let timeout = self.open_timeout;
        rt::timeout(timeout, opening).await.unwrap_or_else(|_| {
            let message = format!("the connector opened no socket within {timeout:?} (`Config::login_timeout`)");
            Err(TransportError::unreachable(message))
        })
    }
}

#[async_trait]
impl Connector for ManagedConnector {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        let mut socket = self.open(self.inner.connect(target, model)).await?;
        if socket.transport.provides() != Provides::Everything {
            socket.transport = Arc::new(ManagedTransport::new(socket.transport, target, &socket.address));
        }
        Ok(socket)
    }

    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        if !self.needs_timeouts() {
            return self.inner.http(target, request).await;
        }
        let mut request = request.clone();
        let progress = request.body.watch_progress();
        let outcome = progress.timeout(request.timeout(target), self.inner.http(target, &request)).await;
        outcome.map_err(|late| late.context(request.summary()))?
    }

    async fn download(&self, target: &Target, request: &HttpRequest) -> Result<Download, TransportError> {
        if !self.needs_timeouts() {
            return self.inner.download(target, request).await;
        }
        let mut request = request.clone();
        let (progress, timeout) = (request.body.watch_progress(), request.timeout(target));
        let outcome = progress.timeout(timeout, self.inner.download(target, &request)).await;
        Ok(outcome.map_err(|late| late.context(request.summary()))??.with_timeout(timeout))
    }

    async fn stream(&self, target: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        self.open(self.inner.stream(target, request)).await
    }

    fn provides(&self) -> Provides {
        Provides::Everything
    }
}
