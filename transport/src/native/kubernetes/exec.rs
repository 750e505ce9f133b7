//! Runs a command in a container.
//!
//! It speaks SPDY, since the role that Juju grants may `create` an exec, and a WebSocket's request counts as a `get`.

use std::convert::Infallible;
use std::future::pending;
use std::io::{self, Cursor};
use std::time::Duration;

use serde_json::Value;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::spdy::{self, Frame};
use super::{Cluster, MAX_MESSAGE_SIZE};
use crate::TransportErrorKind::{Disconnected, InvalidConfig, Protocol};
use crate::native::{Io, TrustCache, http, within};
use crate::{TransportError, rt};

const RESULT: u32 = 1;
const STDIN: u32 = 3;
const STDOUT: u32 = 5;
const STDERR: u32 = 7;
const STREAMS: [(u32, &str); 4] = [(RESULT, "error"), (STDIN, "stdin"), (STDOUT, "stdout"), (STDERR, "stderr")];
const CHUNK_SIZE: usize = 32 << 10;
const KEEPALIVE: Duration = Duration::from_secs(15);

/// A container, and a credential for its cluster.
#[expect(missing_debug_implementations, missing_docs, reason = "it is internal, and holds a token")]
pub struct Container<'a> {
    pub api_host: &'a str,
    pub ca_cert: Option<&'a str>,
    pub token: &'a str,
    pub namespace: &'a str,
    pub pod: &'a str,
    pub name: &'a str,
    pub dial_timeout: Duration,
}

impl Container<'_> {
    /// Runs a command to its end, and returns its exit code.
    pub async fn exec(
        &self,
        words: &[String],
        stdin: impl AsyncRead + Unpin,
        mut stdout: impl AsyncWrite + Unpin,
        mut stderr: impl AsyncWrite + Unpin,
    ) -> Result<u32, TransportError> {
        let (mut reader, writer) = tokio::io::split(within(self.dial_timeout, self.open(words)).await?);
        let (mut result, all_open) = (Vec::new(), tokio::sync::Notify::new());
        let receive = async {
            let mut open = 0;
            // The cluster hangs up when the command has ended.
            while let Ok(frame) = spdy::read(&mut reader).await {
                match frame {
                    Frame::Accepted if open + 1 == STREAMS.len() => all_open.notify_one(),
                    Frame::Accepted => open += 1,
                    Frame::Data { stream: STDOUT, bytes } => pass_on(&bytes, &mut stdout).await?,
                    Frame::Data { stream: STDERR, bytes } => pass_on(&bytes, &mut stderr).await?,
                    Frame::Data { stream: RESULT, bytes } if result.len() < MAX_MESSAGE_SIZE => result.extend(bytes),
                    _ => {}
                }
            }
            Ok(())
        };
        let ended = tokio::select! {
            ended = receive => ended,
            Err(error) = send(stdin, writer, all_open.notified()) => Err(error),
        };
        ended.map_err(|error| TransportError::io(InvalidConfig, error).context("a stream of the command"))?;
        exit_code(&result)
    }

    async fn open(&self, words: &[String]) -> Result<impl Io + use<>, TransportError> {
        let cluster =
            Cluster::new(self.api_host, self.ca_cert, self.namespace, self.token, &TrustCache::default()).await?;
        let mut request = cluster.request("POST", &["pods", self.pod, "exec"]).with_query("container", self.name);
        request = words.iter().fold(request, |request, word| request.with_query("command", word));
        request = STREAMS[1..].iter().fold(request, |request, (_, name)| request.with_query(name, "true"));
        request = request.with_header("X-Stream-Protocol-Version", "v4.channel.k8s.io");
        let mut socket = cluster.connect().await?;
        let (status, already_read) = http::upgrade_to("SPDY/3.1", &mut socket, &cluster.address, &request).await?;
        let problem = match status {
            101 => {
                let (reader, writer) = tokio::io::split(socket);
                return Ok(tokio::io::join(Cursor::new(already_read).chain(reader), writer));
            }
            400 => format!("the pod {} has no running container {:?}", self.pod, self.name),
            401 | 403 => "the cluster refuses the controller's credential".to_owned(),
            404 => format!("the cluster has no pod {} in {}", self.pod, self.namespace),
            _ => "the cluster cannot reach the container".to_owned(),
        };
        Err(TransportError::unreachable(format!("{problem} (HTTP {status})")).with_http_status(status))
    }
}

/// Fails only if `stdin` does. A command may end without reading its input, so a failed write is no error.
async fn send(
    mut stdin: impl AsyncRead + Unpin,
    mut socket: impl AsyncWrite + Unpin,
    all_open: impl Future,
) -> io::Result<Infallible> {
    let mut is_up = pass_on(&STREAMS.map(|(id, kind)| spdy::open(id, kind)).concat(), &mut socket).await.is_ok();
    // The cluster discards data for a stream that it has not accepted yet.
    all_open.await;
    let (mut chunk, mut has_input) = (vec![0; CHUNK_SIZE], true);
    while is_up {
        let frame = tokio::select! {
            size = stdin.read(&mut chunk), if has_input => {
                let input = &chunk[..size?];
                has_input = !input.is_empty();
                spdy::data(STDIN, input)
            }
            () = rt::sleep(KEEPALIVE) => spdy::ping(),
        };
        is_up = pass_on(&frame, &mut socket).await.is_ok();
    }
    pending().await
}

async fn pass_on(bytes: &[u8], writer: &mut (impl AsyncWrite + Unpin)) -> io::Result<()> {
    writer.write_all(bytes).await?;
    writer.flush().await
}

/// Reads the `Status` in which the cluster says how a command ended.
fn exit_code(result: &[u8]) -> Result<u32, TransportError> {
    let lost = |_| TransportError::new(Disconnected, "the connection was lost before the command ended");
    let status: Value = serde_json::from_slice(result).map_err(lost)?;
    if status["status"] == "Success" {
        return Ok(0);
    }
    let mut causes = status["details"]["causes"].as_array().into_iter().flatten();
    let code =
        causes.find(|cause| cause["reason"] == "ExitCode").and_then(|cause| cause["message"].as_str()?.parse().ok());
    // The cluster's own message may quote the command.
    code.ok_or_else(|| TransportError::new(Protocol, "the command did not start; check that the container has it"))
}
