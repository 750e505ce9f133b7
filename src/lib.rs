//! A client for the API of Juju controllers.

#[cfg(doctest)]
mod manual;

pub use juju_api_facades::{
    Call, DecodeError, Error, ErrorKind, Facade, Method, Output, RawCall, Result, WatchStart, Watcher, Wire, facade,
    facades, syntax, tags, types,
};

/// The `Transport` trait, for middleware and for other ways of reaching a controller.
pub mod transport {
    pub use juju_api_transport::*;
}
