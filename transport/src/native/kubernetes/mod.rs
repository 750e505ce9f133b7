//! The two things that Juju's clients ask of a cluster itself: a port-forward, and a command in a container.

mod exec;
mod forward;
mod spdy;

use std::time::Duration;

use serde_json::Value;

pub use self::exec::Container;
pub(super) use self::forward::open;
use super::{TlsStream, Trust, TrustCache, http, tunnel};
use crate::address::Address;
use crate::{HttpRequest, Proxy, TransportError};

const MAX_MESSAGE_SIZE: usize = 16 << 20;

/// One namespace of a cluster, as one account.
struct Cluster<'a> {
    address: Address,
    trust: Trust,
    namespace: &'a str,
    token: &'a str,
}

impl<'a> Cluster<'a> {
    async fn new(
        api_host: &str,
        ca_cert: Option<&str>,
        namespace: &'a str,
        token: &'a str,
        cache: &TrustCache,
    ) -> Result<Self, TransportError> {
        let trust = match ca_cert {
            Some(pem) => cache.authority(pem)?,
            None => Trust::system().await?,
        };
        Ok(Self { address: Address::parse_server(api_host)?, trust, namespace, token })
    }

    fn request(&self, method: &str, segments: &[&str]) -> HttpRequest {
        let base = HttpRequest::new(method, "/api/v1/namespaces")
            .with_segment(self.namespace)
            .with_header("Authorization", format!("Bearer {}", self.token.trim()));
        segments.iter().fold(base, |request, segment| request.with_segment(segment))
    }

    async fn connect(&self) -> Result<TlsStream, TransportError> {
        let stream = tunnel::open(&Proxy::FromEnvironment, &self.address).await?;
        self.trust.handshake(stream, &self.address.host).await
    }

    async fn get(&self, request: HttpRequest) -> Result<Value, TransportError> {
        let (stream, body) = (self.connect().await?, request.body.open().await?);
        // The dial's own deadline covers all of this.
        let response = http::fetch(stream, &self.address, &request, body, Duration::MAX, MAX_MESSAGE_SIZE).await?;
        let problem = |what| format!("GET {} returned HTTP {}{what}", request.route(), response.status);
        match response.status {
            200 => serde_json::from_slice(&response.body)
                .map_err(|_| TransportError::unreachable(problem(" without JSON"))),
            401 | 403 => Err(TransportError::invalid(problem(": check the service account's token"))),
            404 => Err(TransportError::invalid(problem(": check the namespace and the service"))),
            _ => Err(TransportError::unreachable(problem(""))),
        }
    }
}
