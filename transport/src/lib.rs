//! How `juju-api` reaches a controller. This crate knows no facade.
//!
//! A [`Transport`] is one socket, and a [`Connector`] opens them.

#[doc(hidden)]
pub mod address;
mod body;
mod connector;
mod download;
mod error;
mod http;
#[doc(hidden)]
pub mod managed;
mod message;
#[cfg(feature = "websocket")]
mod native;
mod proxy;
mod rpc;
#[doc(hidden)]
pub mod rt;
mod transport;

pub use async_trait::async_trait;
pub use body::Body;
pub use connector::{CLIENT_VERSION_HEADER, Connector, MessageStream, Socket, Target};
pub use download::Download;
pub use error::{TransportError, TransportErrorKind};
pub use http::{HttpRequest, HttpResponse};
pub use message::{Deadline, Description, Reply, Request};
#[cfg(feature = "websocket")]
pub use native::Dialer;
pub use proxy::{PortForward, Proxy};
pub use transport::Transport;
