//! Runs the RPC core over a `tokio-tungstenite` stream that the user opened.

use std::future::ready;
use std::io;

use futures_util::{SinkExt, TryStreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::{Socket, Target};

impl Socket {
    /// Runs Juju's RPC over a WebSocket that you opened with `tokio-tungstenite` 0.30.
    ///
    /// It behaves as [`from_messages`](Self::from_messages) does. Open the WebSocket at `/api` for the controller, or
    /// at `/model/<uuid>/api` for a model.
    ///
    /// tungstenite's own size limits still apply, and a reply over them ends the socket. It also writes whole
    /// messages, including passwords, to the `log` crate at trace level.
    ///
    /// ```no_run
    /// use juju_api_transport::{Socket, Target};
    /// use tokio::io::{AsyncRead, AsyncWrite};
    ///
    /// async fn open<S>(tls: S, target: &Target) -> Result<Socket, Box<dyn std::error::Error>>
    /// where
    ///     S: AsyncRead + AsyncWrite + Send + Unpin + 'static,
    /// {
    ///     let (websocket, _) = tokio_tungstenite::client_async("wss://juju-apiserver/api", tls).await?;
    ///     Ok(Socket::from_tungstenite(websocket, target, "juju-apiserver"))
    /// }
    /// ```
    pub fn from_tungstenite<S>(websocket: WebSocketStream<S>, target: &Target, address: impl Into<String>) -> Self
    where
        S: AsyncRead + AsyncWrite + Send + Unpin + 'static,
    {
        let messages = websocket
            .with(|text: String| ready(Ok::<_, Error>(Message::text(text))))
            .try_filter_map(|message| ready(text_of(message)));
        Self::from_messages(messages, target, address)
    }
}

/// Returns `None` for a control message, which tungstenite has already answered.
fn text_of(message: Message) -> Result<Option<String>, Error> {
    if !message.is_text() && !message.is_binary() {
        return Ok(None);
    }
    let text = String::from_utf8(message.into_data().into());
    text.map(Some).map_err(|_| io::Error::new(io::ErrorKind::InvalidData, "a message is not valid UTF-8").into())
}
