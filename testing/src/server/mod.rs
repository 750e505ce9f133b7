//! The fake controller's sockets, with faults on demand.
//!
//! [`FakeController::server`](crate::FakeController::server) returns the [`Server`]. It can fail as a whole or one
//! [`Node`] at a time, and can inject a [`Fault`] into a chosen call.

mod certificate;
mod fault;
mod handler;
mod link;
mod listener;
mod memory;
mod node;
mod socket;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use juju_api::transport::{Connector, Dialer, HttpRequest, HttpResponse};
use juju_api::{Config, Method};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

pub use self::fault::Fault;
use self::fault::Faults;
pub use self::handler::{Answer, Incoming};
// What is hidden here serves this project's own tests and benchmarks, and may change in any release.
#[doc(hidden)]
pub use self::handler::{Handler, LogLines, Peer, Responder};
pub use self::node::Node;

/// A controller's nodes, served over TLS on loopback or in memory. Dropping it cuts every socket and stops listening.
pub struct Server {
    shared: Arc<Shared>,
    in_memory: bool,
    _listeners: JoinSet<()>,
}

struct Shared {
    handler: Box<dyn Handler>,
    nodes: Vec<Node>,
    ca_cert: String,
    faults: Faults,
}

impl Server {
    /// Serves one node on a free loopback port.
    #[doc(hidden)]
    pub async fn start(handler: impl Handler) -> io::Result<Self> {
        Self::builder().start(handler).await
    }

    /// Serves one node with no socket, which also suits tokio's paused clock.
    #[doc(hidden)]
    pub fn in_memory(handler: impl Handler) -> Self {
        Self::builder().in_memory(handler)
    }

    /// Starts describing a server with other settings.
    #[doc(hidden)]
    pub fn builder() -> ServerBuilder {
        ServerBuilder {
            nodes: 1,
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            names: ["juju-apiserver", "localhost", "anything"].map(String::from).into(),
        }
    }

    /// Returns a configuration that reaches this server. It has no credentials yet.
    pub fn config(&self) -> Config {
        Config::new(self.addresses()).ca_cert(self.ca_cert()).connector(self.connector())
    }

    /// Returns the connector that reaches this server, for wrapping in one of your own.
    pub fn connector(&self) -> Arc<dyn Connector> {
        match self.in_memory {
            true => Arc::new(memory::MemoryConnector),
            false => Arc::new(Dialer::new()),
        }
    }

    /// Returns each node's `host:port`.
    pub fn addresses(&self) -> Vec<String> {
        self.shared.addresses()
    }

    /// Returns the authority that signed the server's certificate, as PEM. In memory it is a placeholder.
    pub fn ca_cert(&self) -> &str {
        &self.shared.ca_cert
    }

    /// Returns the nodes, each of which can fail alone.
    pub fn nodes(&self) -> &[Node] {
        &self.shared.nodes
    }

    /// Returns how many RPC sockets and log streams are open.
    pub fn open_sockets(&self) -> usize {
        self.nodes().iter().map(Node::open_sockets).sum()
    }

    /// Drops every open socket without closing it cleanly. New ones are accepted.
    pub fn cut(&self) {
        self.nodes().iter().for_each(Node::cut);
    }

    /// Drops every open socket, and refuses new ones until [`restore`](Self::restore).
    pub fn refuse(&self) {
        self.nodes().iter().for_each(Node::refuse);
    }

    /// Stops answering on every socket, old and new, until [`restore`](Self::restore).
    pub fn stall(&self) {
        self.nodes().iter().for_each(Node::stall);
    }

    /// Delays the reply to every call and upload by this long, until [`restore`](Self::restore).
    pub fn delay(&self, delay: Duration) {
        self.nodes().iter().for_each(|node| node.delay(delay));
    }

    /// Ends any refusal, stall or delay on every node.
    pub fn restore(&self) {
        self.nodes().iter().for_each(Node::restore);
    }

    /// Injects a fault into the next call of this method, such as `Client::FULL_STATUS`.
    ///
    /// Faults for one method are used once each, in the order given. [`fail_when`](Self::fail_when) reaches methods
    /// that nobody has declared.
    pub fn fail_next<P, R>(&self, method: Method<P, R>, fault: Fault) {
        self.shared.faults.push(method.info().facade.name, method.info().name, fault);
    }

    /// Asks `choose` about every call from now on, in place of any earlier rule.
    pub fn fail_when(&self, choose: impl FnMut(&Incoming) -> Option<Fault> + Send + 'static) {
        self.shared.faults.set_rule(Box::new(choose));
    }

    pub(crate) fn is_in_memory(&self) -> bool {
        self.in_memory
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.refuse();
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}

/// The settings of a [`Server`].
#[derive(Clone, Debug)]
#[doc(hidden)]
#[must_use]
pub struct ServerBuilder {
    nodes: usize,
    listen: SocketAddr,
    names: Vec<String>,
}

impl ServerBuilder {
    /// Serves this many nodes, and at least one. They share the handler.
    pub fn nodes(mut self, count: usize) -> Self {
        self.nodes = count.max(1);
        self
    }

    /// Makes the first node listen at this loopback address. The others take free ports beside it.
    pub fn listen(mut self, address: SocketAddr) -> Self {
        self.listen = address;
        self
    }

    /// Puts these names on the certificate, and not those that Juju uses.
    pub fn certificate_names(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.names = names.into_iter().map(Into::into).collect();
        self
    }

    /// Serves TLS and WebSocket on loopback, under a new certificate authority.
    pub async fn start(self, handler: impl Handler) -> io::Result<Server> {
        if !self.listen.ip().is_loopback() {
            let message = format!("a test server listens on loopback only, not on {}", self.listen);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let (ca_cert, acceptor) = certificate::issue(self.names).map_err(io::Error::other)?;
        let (mut sockets, mut nodes) = (Vec::new(), Vec::new());
        for index in 0..self.nodes {
            let port = if index == 0 { self.listen.port() } else { 0 };
            let socket = TcpListener::bind((self.listen.ip(), port)).await?;
            nodes.push(Node::new(index, socket.local_addr()?));
            sockets.push(socket);
        }
        let shared = Shared::new(handler, nodes, ca_cert);
        let listeners = sockets
            .into_iter()
            .zip(&shared.nodes)
            .map(|(socket, node)| listener::listen(socket, acceptor.clone(), shared.clone(), node.clone()));
        Ok(Server { _listeners: listeners.collect(), shared, in_memory: false })
    }

    /// Serves with no socket. The nodes' addresses are labels that only a [`Server::connector`] can follow.
    pub fn in_memory(self, handler: impl Handler) -> Server {
        let shared = memory::register(|host| {
            let node = |(index, port)| Node::new(index, (host, port).into());
            Shared::new(handler, (0..self.nodes).zip(1..=u16::MAX).map(node).collect(), memory::CA_CERT.to_owned())
        });
        Server { shared, in_memory: true, _listeners: JoinSet::new() }
    }
}

impl Shared {
    fn new(handler: impl Handler, nodes: Vec<Node>, ca_cert: String) -> Arc<Self> {
        Arc::new(Self { handler: Box::new(handler), nodes, ca_cert, faults: Faults::default() })
    }

    fn addresses(&self) -> Vec<String> {
        self.nodes.iter().map(|node| node.address().to_string()).collect()
    }

    async fn http(&self, node: &Node, peer: Peer, request: HttpRequest, body: Vec<u8>) -> HttpResponse {
        let delay = node.current_delay();
        let response = self.handler.http(peer, request, body).await;
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        response
    }

    fn peer(&self, node: &Node, model: Option<&str>) -> Peer {
        Peer {
            model: model.map(str::to_owned),
            node: node.index(),
            addresses: self.nodes.iter().map(Node::address).collect(),
            ca_cert: self.ca_cert.clone(),
            client_version: None,
        }
    }
}

/// Returns the UUID in a route under `/model/<uuid>/` or `/model-<uuid>/`.
fn model_in(route: &str) -> Option<&str> {
    let (_, rest) = route.split_once("/model/").or_else(|| route.split_once("/model-"))?;
    rest.split('/').next()
}
