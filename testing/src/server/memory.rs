//! Reaches the handler without sockets, and fails as the real transport would.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, stream};
use juju_api::transport::TransportErrorKind::{Closed, Disconnected, Protocol, TooLarge, Unreachable};
use juju_api::transport::managed::Provides;
use juju_api::transport::{
    CLIENT_VERSION_HEADER, Connector, HttpRequest, HttpResponse, MessageStream, Reply, Request, Socket, Target,
    Transport, TransportError, async_trait,
};
use tokio::sync::{SetOnce, mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::link::{Action, Link};
use super::{Incoming, Node, Shared, model_in};
use crate::deadline::expiry;
use crate::double::empty_reply;
use crate::sync::lock;

/// A placeholder for the CA certificate, because clients treat a controller without one as a public front end.
pub(super) const CA_CERT: &str = "served in memory, without TLS";

/// Every server in memory, so that one can redirect to another. Each has a host of its own.
static SERVERS: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());

pub(super) fn register(make: impl FnOnce(Ipv4Addr) -> Arc<Shared>) -> Arc<Shared> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let serial = COUNT.fetch_add(1, Ordering::Relaxed) % (1 << 23);
    let shared = make(Ipv4Addr::from_bits(Ipv4Addr::LOCALHOST.to_bits() + serial));
    let mut servers = lock(&SERVERS);
    servers.retain(|server| server.strong_count() > 0);
    servers.push(Arc::downgrade(&shared));
    shared
}

fn find(address: &str) -> Option<(Arc<Shared>, Node)> {
    let address: SocketAddr = address.parse().ok()?;
    let servers = lock(&SERVERS).clone();
    servers.iter().filter_map(Weak::upgrade).find_map(|shared| {
        let node = shared.nodes.iter().find(|node| node.address() == address)?.clone();
        Some((shared, node))
    })
}

pub(super) struct MemoryConnector;

impl MemoryConnector {
    /// Returns the first of the target's nodes that answers, and a future that completes when it cuts the socket.
    async fn dial(
        &self,
        target: &Target,
    ) -> Result<(Arc<Shared>, Node, impl Future<Output = ()> + Send + use<>), TransportError> {
        let mut failures = Vec::new();
        let mut admitted = Vec::new();
        for address in &target.addresses {
            let reason = match find(address).and_then(|(shared, node)| Some((node.admit()?, shared, node))) {
                Some((cut, shared, node)) => {
                    admitted.push(Box::pin(async move {
                        node.until_stalled(false).await;
                        (shared, node, cut)
                    }));
                    format!("no answer within {:?}", target.dial_timeout)
                }
                None => "connection refused".to_owned(),
            };
            failures.push((address.clone(), TransportError::new(Unreachable, reason).never_sent()));
        }
        if !admitted.is_empty() {
            let first = futures_util::future::select_all(admitted);
            if let Ok((answered, ..)) = timeout(target.dial_timeout, first).await {
                return Ok(answered);
            }
        }
        Err(TransportError::from_failures(failures))
    }
}

#[async_trait]
impl Connector for MemoryConnector {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        let (shared, node, cut) = self.dial(target).await?;
        let (requests, inbox) = mpsc::unbounded_channel();
        let ended = Arc::new(SetOnce::new());
        let served = serve(Link::open(&shared, &node, model, Some(CLIENT_VERSION_HEADER.1)), inbox, target.keepalive);
        let silent = until_ping_timeout(node.clone(), target.keepalive);
        let transport = MemoryTransport {
            requests,
            ended: ended.clone(),
            call_timeout: target.call_timeout,
            max_message_size: target.max_message_size,
        };
        tokio::spawn(async move {
            let reason = tokio::select! {
                biased;
                () = cut => lost("it was cut"),
                _ = ended.wait() => return,
                () = silent => lost("a ping went unanswered"),
                reason = served => reason,
            };
            let _ = ended.set(reason);
        });
        Ok(Socket::new(Arc::new(transport), node.address().to_string()))
    }

    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        let (shared, node, cut) = self.dial(target).await?;
        let peer = shared.peer(&node, model_in(request.route()));
        let body = request.body.to_vec().await?;
        let request = request.clone().with_header("Host", node.address().to_string());
        let deadline = request.deadline;
        tokio::select! {
            biased;
            () = cut => Err(lost("it was cut")),
            response = shared.http(&node, peer, request, body) => Ok(response),
            error = expiry(deadline, target.call_timeout) => Err(error),
        }
    }

    async fn stream(&self, target: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        let (shared, node, cut) = self.dial(target).await?;
        let peer = shared.peer(&node, model_in(request.route()));
        let Some(messages) = shared.handler.stream(peer, request.clone()).await else {
            let message = format!("it refused a WebSocket at {} (HTTP 404)", request.route());
            return Err(TransportError::new(Protocol, message).never_sent());
        };
        let open = node.count_socket();
        let messages = messages.then(move |message| {
            let (_open, node) = (&open, node.clone());
            async move {
                node.until_stalled(false).await;
                Ok(message)
            }
        });
        Ok(fail_on_cut(Box::pin(messages), Box::pin(cut)))
    }

    fn provides(&self) -> Provides {
        Provides::TimeoutsAndKeepalive
    }
}

/// Ends the stream with an error when the socket is cut, so that the reader cannot take it for complete.
fn fail_on_cut(messages: MessageStream, cut: BoxFuture<'static, ()>) -> MessageStream {
    let messages = stream::unfold(Some((messages, cut)), |state| async {
        let (mut messages, mut cut) = state?;
        tokio::select! {
            biased;
            () = &mut cut => Some((Err(lost("it was cut")), None)),
            message = messages.next() => Some((message?, Some((messages, cut)))),
        }
    });
    Box::pin(messages.fuse())
}

type QueuedCall = (Incoming, oneshot::Sender<String>);

/// Runs one socket's calls until a fault ends it.
async fn serve(link: Arc<Link>, mut inbox: mpsc::UnboundedReceiver<QueuedCall>, keepalive: Duration) -> TransportError {
    let mut calls = JoinSet::new();
    let mut last_id = 0;
    loop {
        let finished = tokio::select! {
            Some(finished) = calls.join_next() => finished,
            queued = inbox.recv() => {
                let Some((call, reply)) = queued else { return closed() };
                last_id += 1;
                let served = link.clone().serve(last_id, call);
                calls.spawn(async { (served.await, reply) });
                continue;
            }
        };
        match finished {
            Ok((Action::Send(frame), reply)) => drop(reply.send(frame)),
            Ok((Action::Trickle(frame, period), reply)) => {
                sleep(period).await;
                drop(reply.send(frame));
            }
            Ok((Action::Stall, _)) => {
                sleep(keepalive).await;
                return lost("a ping went unanswered");
            }
            Ok((Action::SendGarbage, _)) => {
                return TransportError::new(Protocol, "the controller sent a message that is not JSON");
            }
            Ok((Action::Cut | Action::SendHalf(_), _)) => return lost("it was cut"),
            Err(panic) => return lost(&format!("the handler failed: {panic}")),
        }
    }
}

/// Completes once the node has stalled for as long as a ping may go unanswered.
async fn until_ping_timeout(node: Node, keepalive: Duration) {
    loop {
        node.until_stalled(true).await;
        if timeout(keepalive, node.until_stalled(false)).await.is_err() {
            return;
        }
    }
}

struct MemoryTransport {
    requests: mpsc::UnboundedSender<QueuedCall>,
    ended: Arc<SetOnce<TransportError>>,
    call_timeout: Duration,
    max_message_size: usize,
}

impl MemoryTransport {
    fn enqueue(&self, request: &Request<'_>) -> Result<oneshot::Receiver<String>, TransportError> {
        if let Some(reason) = self.ended.get() {
            return Err(reason.clone().never_sent());
        }
        let params = serde_json::from_str(request.params.unwrap_or("{}"))
            .map_err(|_| TransportError::new(Protocol, "the parameters are not JSON").never_sent())?;
        let call = Incoming {
            facade: request.facade.to_owned(),
            version: request.version,
            method: request.method.to_owned(),
            watcher: request.id.map(str::to_owned),
            params,
        };
        let (reply, receiver) = oneshot::channel();
        // If the socket has just ended, `ended` is about to say why.
        let _ = self.requests.send((call, reply));
        Ok(receiver)
    }
}

#[async_trait]
impl Transport for MemoryTransport {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        if request.is_keepalive {
            return self.ended.get().cloned().map_or_else(|| Ok(empty_reply()), Err);
        }
        let reply = self.enqueue(&request)?;
        let frame = tokio::select! {
            biased;
            Ok(frame) = reply => frame,
            reason = self.closed() => return Err(reason),
            error = expiry(request.deadline, self.call_timeout) => return Err(error),
        };
        let limit = self.max_message_size;
        if frame.len() > limit {
            let message = format!("the reply is over the limit of {limit} bytes: raise `Config::max_message_size`");
            return Err(TransportError::new(TooLarge, message));
        }
        Ok(Reply::from_frame(frame))
    }

    fn send(&self, request: Request<'_>) {
        let _ = self.enqueue(&request);
    }

    async fn close(&self) {
        let _ = self.ended.set(closed());
        self.requests.closed().await;
    }

    async fn closed(&self) -> TransportError {
        self.ended.wait().await.clone()
    }

    fn provides(&self) -> Provides {
        Provides::TimeoutsAndKeepalive
    }
}

fn lost(why: &str) -> TransportError {
    TransportError::new(Disconnected, format!("lost the connection: {why}"))
}

fn closed() -> TransportError {
    TransportError::new(Closed, "the connection was closed")
}
