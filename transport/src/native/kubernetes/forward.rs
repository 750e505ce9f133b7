//! A port-forward to a controller's pod, over the WebSocket form of the Kubernetes API.

use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream};

use super::{Cluster, MAX_MESSAGE_SIZE};
use crate::address::redact;
use crate::native::websocket::frames::{Control, Data, Decoder, Event, OpCode, encode_frame};
use crate::native::{Io, TlsStream, TrustCache, http};
use crate::{PortForward, TransportError, rt};

const BUFFER_SIZE: usize = 32 << 10;
/// Each message starts with its channel: this one, or the next for errors.
const DATA_CHANNEL: u8 = 0;

pub(in crate::native) async fn open(forward: &PortForward, cache: &TrustCache) -> Result<Box<dyn Io>, TransportError> {
    let opened = async {
        let PortForward { api_host, ca_cert, namespace, token, .. } = forward;
        Cluster::new(api_host, ca_cert.as_deref(), namespace, token, cache).await?.forward(forward).await
    };
    let context = |error: TransportError| error.context(format_args!("Kubernetes at {}", redact(&forward.api_host)));
    opened.await.map_err(|error| context(error).never_sent())
}

impl Cluster<'_> {
    async fn forward(&self, to: &PortForward) -> Result<Box<dyn Io>, TransportError> {
        let request = self
            .request("GET", &["pods", &self.ready_pod(&to.service).await?, "portforward"])
            .with_query("ports", &to.port.to_string())
            .with_header("Sec-WebSocket-Protocol", "v4.channel.k8s.io");
        let mut stream = self.connect().await?;
        let already_read = http::upgrade(&mut stream, &self.address, &request).await?;
        let (near, far) = tokio::io::duplex(BUFFER_SIZE);
        rt::spawn(pump(stream, already_read, far));
        Ok(Box::new(near))
    }

    async fn ready_pod(&self, name: &str) -> Result<String, TransportError> {
        let service = self.get(self.request("GET", &["services", name])).await?;
        let labels = service.pointer("/spec/selector").and_then(Value::as_object);
        let selector: Vec<_> = labels
            .into_iter()
            .flatten()
            .filter_map(|(key, value)| Some(format!("{key}={}", value.as_str()?)))
            .collect();
        if selector.is_empty() {
            return Err(TransportError::invalid(format!("the service {name:?} selects no pods")));
        }
        let request = self.request("GET", &["pods"]).with_query("labelSelector", &selector.join(","));
        let pods = self.get(request).await?;
        let running: Vec<_> = pods["items"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|pod| pod["status"]["phase"] == "Running")
            .filter(|pod| pod["metadata"]["deletionTimestamp"].is_null())
            .filter_map(|pod| pod["metadata"]["name"].as_str())
            .collect();
        // Chosen at random, so that a reconnection can get past a broken pod.
        let pod = fastrand::choice(running).map(str::to_owned);
        pod.ok_or_else(|| TransportError::unreachable(format!("the service {name:?} has no running pod")))
    }
}

/// Copies bytes both ways until either side ends.
async fn pump(remote: TlsStream, already_read: Vec<u8>, local: DuplexStream) {
    let (remote_reader, remote_writer) = tokio::io::split(remote);
    let (mut local_reader, mut local_writer) = tokio::io::split(local);
    let remote_writer = tokio::sync::Mutex::new(remote_writer);
    let send = async |opcode, parts: &[&[u8]]| {
        let mut frame = Vec::new();
        encode_frame(&mut frame, opcode, parts);
        let mut writer = remote_writer.lock().await;
        writer.write_all(&frame).await.ok()?;
        writer.flush().await.ok()
    };
    let outward = async {
        let mut buffer = vec![0; BUFFER_SIZE];
        while let Ok(size @ 1..) = local_reader.read(&mut buffer).await {
            send(OpCode::Data(Data::Binary), &[&[DATA_CHANNEL], &buffer[..size]]).await?;
        }
        send(OpCode::Control(Control::Close), &[]).await
    };
    let inward = async {
        let mut reader = BufReader::new(already_read.as_slice().chain(remote_reader));
        let mut decoder = Decoder::new(MAX_MESSAGE_SIZE);
        // Each channel opens with the port's number, in two bytes.
        let mut to_skip = [2, 2];
        loop {
            match std::future::poll_fn(|cx| decoder.poll_event(cx, &mut reader)).await.ok()? {
                Event::Message(message) => {
                    let Some((&channel, payload)) = message.split_first() else {
                        continue;
                    };
                    let to_skip = to_skip.get_mut(usize::from(channel))?;
                    let (skipped, payload) = payload.split_at(payload.len().min(*to_skip));
                    *to_skip -= skipped.len();
                    if channel == DATA_CHANNEL {
                        local_writer.write_all(payload).await.ok()?;
                    } else if !payload.is_empty() {
                        let reason = String::from_utf8_lossy(payload);
                        tracing::warn!(%reason, "the Kubernetes port-forward failed");
                        return None::<()>;
                    }
                }
                Event::Ping(payload) => send(OpCode::Control(Control::Pong), &[&payload]).await?,
                Event::TooLarge(_) | Event::End => return None,
            }
        }
    };
    tokio::select! {
        _ = outward => {}
        _ = inward => {}
    }
}
