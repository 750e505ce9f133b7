//! A client for the API of Juju controllers.

mod config;
mod connection;
mod controller;
mod login;
#[cfg(doctest)]
mod manual;
mod model;
mod store;

pub use juju_api_facades::{
    Call, DecodeError, Error, ErrorKind, Facade, Method, Output, RawCall, Result, WatchStart, Watcher, Wire, facade,
    facades, tags, types,
};

pub use self::config::{Config, Cookie, Credentials, Reconnect, Visit};
pub use self::connection::{Connection, ConnectionState};
pub use self::controller::Controller;
pub use self::login::Migration;
pub use self::model::{Application, Machine, Model, Remove, Unit};
pub use self::store::{Store, StoreError};

/// The `Transport` trait, for middleware and for other ways of reaching a controller.
pub mod transport {
    pub use juju_api_transport::*;
}
