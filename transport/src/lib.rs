//! How `juju-api` reaches a controller. This crate knows no facade.
//!
//! A [`Transport`] is one socket, and a [`Connector`] opens them.

#[doc(hidden)]
pub mod address;
mod body;
#[cfg(all(feature = "websocket", target_family = "wasm"))]
mod browser;
mod connector;
mod download;
mod error;
#[cfg_attr(target_family = "wasm", path = "browser/files.rs")]
mod files;
mod http;
#[doc(hidden)]
pub mod managed;
mod message;
#[cfg(all(feature = "websocket", not(target_family = "wasm")))]
mod native;
mod proxy;
#[cfg(feature = "websocket")]
mod race;
mod rpc;
#[doc(hidden)]
pub mod rt;
mod transport;

pub use async_trait::async_trait;
pub use body::Body;
#[cfg(all(feature = "websocket", target_family = "wasm"))]
pub use browser::Dialer;
pub use connector::{CLIENT_VERSION_HEADER, Connector, MessageStream, Socket, Target};
pub use download::Download;
pub use error::{TransportError, TransportErrorKind};
pub use http::{HttpRequest, HttpResponse};
pub use message::{Deadline, Description, Reply, Request};
#[cfg(all(feature = "kubernetes", not(target_family = "wasm")))]
#[doc(hidden)]
pub use native::Container;
#[cfg(all(feature = "websocket", not(target_family = "wasm")))]
pub use native::Dialer;
pub use proxy::{PortForward, Proxy};
pub use transport::Transport;
