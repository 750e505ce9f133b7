//! How `juju-api` reaches a controller. This crate knows no facade.

mod error;
mod message;
mod transport;

pub use async_trait::async_trait;
pub use error::{TransportError, TransportErrorKind};
pub use message::{Deadline, Description, Reply, Request};
pub use transport::Transport;
