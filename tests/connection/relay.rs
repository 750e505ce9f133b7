//! An HTTP proxy on loopback, whose tunnels all lead to one address and can be cut.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use tokio::io::{self, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

/// The user `ann` with the password `MARKER@`, as a URL and as a header spell them.
const USER: &str = "ann:MARKER%40";
const AUTHORIZATION: &str = "Proxy-Authorization: Basic YW5uOk1BUktFUkA=\r\n";

pub struct Relay {
    pub address: SocketAddr,
    destination: SocketAddr,
    tunnels: Mutex<JoinSet<io::Result<()>>>,
    requests: Mutex<Vec<String>>,
    is_muted: AtomicBool,
    stalls: AtomicU32,
    budget: AtomicUsize,
}

impl Relay {
    pub async fn to(destination: SocketAddr) -> Arc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let relay = Arc::new(Self {
            address: listener.local_addr().unwrap(),
            destination,
            tunnels: Mutex::default(),
            requests: Mutex::default(),
            is_muted: AtomicBool::new(false),
            stalls: AtomicU32::new(0),
            budget: AtomicUsize::new(usize::MAX),
        });
        let serving = relay.clone();
        tokio::spawn(async move {
            loop {
                let (client, _) = listener.accept().await.unwrap();
                serving.tunnels.lock().unwrap().spawn(serving.clone().tunnel(client));
            }
        });
        relay
    }

    /// With the user and password that it insists on.
    pub fn url(&self) -> String {
        format!("http://{USER}@{}", self.address)
    }

    /// The first line of each request since this was last asked.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }

    /// Loses all that the destination sends, until the next cut.
    pub fn mute(&self) {
        self.is_muted.store(true, Ordering::SeqCst);
    }

    /// Loses all that the destination sends in the tunnels that are open now. New ones work.
    #[allow(dead_code, reason = "only the tests against real servers use it")]
    pub fn stall_open_tunnels(&self) {
        self.stalls.fetch_add(1, Ordering::SeqCst);
    }

    /// Cuts each tunnel once the destination has sent this many bytes through it.
    #[allow(dead_code, reason = "only the tests against real servers use it")]
    pub fn cut_after(&self, bytes: usize) {
        self.budget.store(bytes, Ordering::SeqCst);
    }

    pub fn cut(&self) {
        *self.tunnels.lock().unwrap() = JoinSet::new();
        self.is_muted.store(false, Ordering::SeqCst);
    }

    async fn tunnel(self: Arc<Self>, client: TcpStream) -> io::Result<()> {
        client.set_nodelay(true)?;
        let stalls = self.stalls.load(Ordering::SeqCst);
        let (from_client, mut to_client) = client.into_split();
        let (mut from_client, mut head) = (BufReader::new(from_client), String::new());
        while from_client.read_line(&mut head).await? > "\r\n".len() {}
        self.requests.lock().unwrap().extend(head.lines().next().map(str::to_owned));
        if !head.contains(AUTHORIZATION) {
            return to_client.write_all(b"HTTP/1.1 407 Who\r\n\r\n").await;
        }
        let (mut from_server, mut to_server) = TcpStream::connect(self.destination).await?.into_split();
        to_client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
        let replies = async {
            let (mut buffer, mut passed) = (vec![0; 32 << 10], 0);
            while let size @ 1.. = from_server.read(&mut buffer).await? {
                if !self.is_muted.load(Ordering::SeqCst) && self.stalls.load(Ordering::SeqCst) == stalls {
                    to_client.write_all(&buffer[..size]).await?;
                }
                passed += size;
                if passed > self.budget.load(Ordering::SeqCst) {
                    break;
                }
            }
            Ok(())
        };
        tokio::select! {
            outcome = replies => outcome,
            outcome = io::copy(&mut from_client, &mut to_server) => outcome.map(drop),
        }
    }
}
