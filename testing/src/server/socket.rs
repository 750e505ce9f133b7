//! The server's side of an open WebSocket.

use std::sync::Arc;
use std::time::Duration;
use std::{io, mem};

use futures_util::{SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio::task::JoinSet;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::{Bytes, Message};

use super::link::{Action, Link};
use super::listener::Stream;
use super::{Incoming, LogLines, Node};

type Socket = WebSocketStream<Stream>;

/// The payload that fits the buffer of Juju's WebSocket library.
const WRITE_BUFFER: usize = 4082;
const TRICKLE_PIECES: u32 = 10;

pub(super) async fn serve_calls(mut socket: Socket, link: Arc<Link>) -> io::Result<()> {
    let mut calls = JoinSet::new();
    loop {
        let mut action = tokio::select! {
            Some(finished) = calls.join_next() => finished?,
            message = socket.next() => {
                let Some(Ok(message)) = message else { return Ok(()) };
                if message.is_text() || message.is_binary() {
                    let Some((id, call)) = Incoming::parse(&message.into_data()) else {
                        return socket.close(None).await.map_err(io::Error::other);
                    };
                    calls.spawn(link.clone().serve(id, call));
                }
                continue;
            }
        };
        // Replies that are ready at the same time share one flush.
        while let Action::Send(frame) = &mut action
            && let Some(next) = calls.try_join_next()
        {
            feed(&mut socket, mem::take(frame)).await?;
            action = next?;
        }
        if !matches!(action, Action::Send(_)) {
            socket.flush().await.map_err(io::Error::other)?;
        }
        match action {
            Action::Send(frame) => send(&mut socket, frame).await?,
            Action::SendGarbage => send(&mut socket, "<html>502 Bad Gateway</html>".into()).await?,
            Action::Trickle(frame, period) => trickle(&mut socket, &encode(frame)?, period).await?,
            Action::SendHalf(frame) => {
                let bytes = encode(frame)?;
                return write(&mut socket, &bytes[..bytes.len() / 2]).await;
            }
            Action::Cut => return Ok(()),
            Action::Stall => {
                // Reading below the WebSocket, which would answer pings.
                return tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await.map(drop);
            }
        }
    }
}

pub(super) async fn serve_stream(mut socket: Socket, mut messages: LogLines, node: &Node) -> io::Result<()> {
    let _open = node.count_socket();
    loop {
        tokio::select! {
            message = messages.next() => {
                node.until_stalled(false).await;
                match message {
                    Some(message) => send(&mut socket, message).await?,
                    // Juju ends a log with TLS's `close_notify`, and sends no close frame.
                    None => return socket.get_mut().shutdown().await,
                }
            }
            received = socket.next() => if !matches!(received, Some(Ok(_))) {
                return Ok(());
            },
        }
    }
}

async fn send(socket: &mut Socket, text: String) -> io::Result<()> {
    feed(socket, text).await?;
    socket.flush().await.map_err(io::Error::other)
}

/// Frames a message as Juju does: a buffer at a time, or if it is over two buffers, whole and then an empty last frame.
async fn feed(socket: &mut Socket, text: String) -> io::Result<()> {
    let (mut rest, mut data) = (Bytes::from(text), Data::Text);
    let is_large = rest.len() > 2 * WRITE_BUFFER;
    loop {
        let part = rest.split_to(if is_large { rest.len() } else { rest.len().min(WRITE_BUFFER) });
        let is_last = if is_large { part.is_empty() } else { rest.is_empty() };
        let frame = Frame::message(part, OpCode::Data(mem::replace(&mut data, Data::Continue)), is_last);
        socket.feed(Message::Frame(frame)).await.map_err(io::Error::other)?;
        if is_last {
            return Ok(());
        }
    }
}

async fn trickle(socket: &mut Socket, bytes: &[u8], period: Duration) -> io::Result<()> {
    for piece in bytes.chunks(bytes.len().div_ceil(TRICKLE_PIECES as usize)) {
        tokio::time::sleep(period / TRICKLE_PIECES).await;
        write(socket, piece).await?;
    }
    Ok(())
}

fn encode(text: String) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let frame = Frame::message(text, OpCode::Data(Data::Text), true);
    frame.format(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}

/// Writes below the WebSocket, which would only send whole frames.
async fn write(socket: &mut Socket, bytes: &[u8]) -> io::Result<()> {
    socket.get_mut().write_all(bytes).await?;
    socket.get_mut().flush().await
}
