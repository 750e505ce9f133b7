//! How `juju-api` reaches a controller. This crate knows no facade.
//!
//! A [`Transport`] is one socket, and a [`Connector`] opens them.

mod body;
mod connector;
#[cfg(feature = "websocket")]
mod dial;
mod error;
mod http;
mod message;
mod proxy;
#[doc(hidden)]
pub mod rt;
mod transport;
#[cfg(feature = "websocket")]
mod websocket;

pub use async_trait::async_trait;
pub use body::Body;
pub use connector::{Connector, MessageStream, Socket, Target};
#[cfg(feature = "websocket")]
pub use dial::Dialer;
pub use error::{TransportError, TransportErrorKind};
pub use http::{HttpRequest, HttpResponse};
pub use message::{Deadline, Description, Reply, Request};
pub use proxy::{PortForward, Proxy};
pub use transport::Transport;

/// The server's side of HTTP/1.1 in `juju-api-testing` reads messages with these.
#[cfg(feature = "websocket")]
#[doc(hidden)]
pub mod __http1 {
    pub use crate::dial::http1::{read_body, read_head};
}
