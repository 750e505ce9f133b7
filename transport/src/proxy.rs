use std::fmt;
use std::sync::Arc;

use crate::address::redact;

/// The proxy between a client and its controller. `Debug` shows no password or token.
///
/// ```
/// use juju_api_transport::Proxy;
///
/// let proxy = Proxy::Http("http://ann:hunter2@proxy.example:3128".into());
/// assert_eq!(format!("{proxy:?}"), r#"Http("proxy.example:3128")"#);
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Proxy {
    /// The proxy in `https_proxy` or else `http_proxy`, except for loopback and the hosts in `no_proxy`.
    #[default]
    FromEnvironment,
    /// No proxy, whatever the environment says.
    Direct,
    /// An HTTP proxy, as `http://[user:password@]host:port`, or the same with `https`.
    Http(String),
    /// A port-forward into a cluster, which replaces the addresses. Needs the feature `kubernetes`.
    Kubernetes(Arc<PortForward>),
}

impl fmt::Debug for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromEnvironment => f.write_str("FromEnvironment"),
            Self::Direct => f.write_str("Direct"),
            Self::Http(url) => f.debug_tuple("Http").field(&redact(url)).finish(),
            Self::Kubernetes(forward) => f.debug_tuple("Kubernetes").field(forward).finish(),
        }
    }
}

/// How to reach a controller inside Kubernetes: the `proxy-config` of the CLI's store.
///
/// ```
/// use juju_api_transport::{PortForward, Proxy};
///
/// # let (pem, token) = ("", "");
/// let forward = PortForward::new("https://192.0.2.9:16443", "controller-dev", "controller-service", 17070);
/// let proxy = Proxy::from(forward.with_ca_cert(pem).with_token(token));
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct PortForward {
    /// The cluster's API server, such as `https://192.0.2.9:16443`.
    pub api_host: String,
    /// The cluster's certificate authority, as PEM. Without one, the system's roots are trusted.
    pub ca_cert: Option<String>,
    /// The controller's namespace.
    pub namespace: String,
    /// The service whose pods run the controller.
    pub service: String,
    /// The controller's port on those pods.
    pub port: u16,
    /// A service account's bearer token.
    pub token: String,
}

impl PortForward {
    /// Creates a port-forward to `port` on one of the service's pods.
    pub fn new(
        api_host: impl Into<String>,
        namespace: impl Into<String>,
        service: impl Into<String>,
        port: u16,
    ) -> Self {
        Self {
            api_host: api_host.into(),
            ca_cert: None,
            namespace: namespace.into(),
            service: service.into(),
            port,
            token: String::new(),
        }
    }

    /// Trusts only this certificate authority for the cluster. An empty string means none.
    #[must_use]
    pub fn with_ca_cert(mut self, pem: impl Into<String>) -> Self {
        self.ca_cert = Some(pem.into()).filter(|pem| !pem.trim().is_empty());
        self
    }

    /// Authenticates to the cluster with this bearer token.
    #[must_use]
    pub fn with_token(mut self, token: impl Into<String>) -> Self {
        self.token = token.into();
        self
    }
}

impl From<PortForward> for Proxy {
    fn from(forward: PortForward) -> Self {
        Self::Kubernetes(Arc::new(forward))
    }
}

impl fmt::Debug for PortForward {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PortForward")
            .field("api_host", &redact(&self.api_host))
            .field("namespace", &self.namespace)
            .field("service", &self.service)
            .field("port", &self.port)
            .finish_non_exhaustive()
    }
}
