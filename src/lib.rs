//! A client for the API of Juju controllers.

mod config;

pub use config::{Config, Cookie, Credentials, Reconnect, Visit};
#[doc(inline)]
pub use juju_api_transport as transport;
