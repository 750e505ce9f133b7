//! A client for [Juju](https://juju.is) controllers. One build talks to Juju 2.9, 3.6 and 4.
//!
//! ```no_run
//! use juju_api::{Deploy, Model, Wait};
//!
//! # async fn example() -> juju_api::Result<()> {
//! let model = Model::connect_current().await?; // the one that `juju status` shows
//! model.deploy(Deploy::new("postgresql").channel("14/stable").units(3)).await?;
//! model.wait(Wait::active(["postgresql"])).await?;
//! # Ok(()) }
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | say where the controller is, and who logs in | [`store`] for the CLI's files, or [`connection`] |
//! | deploy, configure, integrate, scale and remove | [`model`] |
//! | deploy a bundle, or see how a model differs from one | [`bundle`] |
//! | manage models, clouds, users and offers | [`controller`] |
//! | run actions and commands, and read the log | [`model::tasks`], [`model::logs`] |
//! | manage storage and networks | [`model::storage`], [`model::spaces`] |
//! | search Charmhub, or download from it | [`charmhub`] |
//! | wait for a state, or follow changes | [`model::wait`], [`live`] |
//! | call any method of the API | [`Connection`], [`facades`], [`types`], [`tags`] |
//! | declare a facade of your own | [`facade!`] |
//! | wrap or replace the socket | [`transport`] |
//! | tell failures apart | [`error`] |
//! | test your code without a cloud | the crate `juju-api-testing` |
//!
//! It runs on tokio, in a browser, or from plain code through [`blocking`]. The manual is in the `docs` folder, beside the README.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `websocket` | yes | dialling over TLS and WebSocket. Without it, give a [`Connector`](transport::Connector) |
//! | `agent` | yes | the facades that only Juju's agents and controllers call |
//! | `kubernetes` | no | the port-forward to a controller inside Kubernetes |
//! | `ssh` | no | commands and copies on machines and in containers, in `model::ssh`. It turns on `kubernetes` |
//! | `register` | no | `Store::register`, which redeems the token of `juju add-user` |

// What only the store uses is left over in a browser.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[cfg(not(target_family = "wasm"))]
pub mod blocking;
pub mod bundle;
pub mod charm;
pub mod charmhub;
mod checksum;
mod compat;
pub mod connection;
pub mod controller;
#[cfg(not(target_family = "wasm"))]
mod current;
pub mod error;
pub mod live;
#[cfg(doctest)]
mod manual;
pub mod model;
mod names;
pub mod options;
mod retry;
#[cfg(not(target_family = "wasm"))]
pub mod store;
mod text_file;
mod yaml;

pub use juju_api_facades::{
    Call, DecodeError, Error, ErrorKind, Facade, Method, Output, RawCall, Result, WatchStart, Watcher, Wire, facades,
    tags, types,
};

/// Declares a facade: its versions, its methods and the types that they carry.
///
#[doc = include_str!("../docs/macro.md")]
#[doc(inline)]
pub use juju_api_facades::facade;

#[doc(no_inline)]
pub use self::charm::UploadProgress;
#[doc(no_inline)]
pub use self::connection::{Config, Connection, ConnectionState, Cookie, Credentials, Migration, Reconnect, Visit};
#[doc(no_inline)]
pub use self::controller::{
    AddCloud, AddCredential, AddModel, AddUser, Consume, Controller, Grant, ModelReport, Offer, TemporaryModel,
};
#[doc(no_inline)]
pub use self::live::{
    ApplicationSnapshot, Change, Changes, ControllerChange, ControllerSnapshot, Diff, LiveController, LiveModel,
    MachineSnapshot, ModelSnapshot, OfferSnapshot, RelationSnapshot, RemoteApplicationSnapshot, StatusSnapshot,
    UnitSnapshot, Watch, WatchedModel,
};
#[doc(no_inline)]
pub use self::model::logs::{DebugLog, LogLevel, LogRecord, LogStream};
#[doc(no_inline)]
pub use self::model::tasks::{Action, Exec, Operation, Task, TaskOutcome, TaskProgress};
#[doc(no_inline)]
pub use self::model::wait::{Goal, Unready, Wait, WaitProgress};
#[doc(no_inline)]
pub use self::model::{
    AddMachine, AddSecret, AddUnits, Application, AttachResource, ConfigOption, Deploy, Deployed, Expose, Machine,
    Model, ModelSetting, Refresh, Remove, Resolve, Unit, UpdateSecret, UserSecret,
};
#[cfg(not(target_family = "wasm"))]
#[doc(no_inline)]
pub use self::store::{Store, StoreError};

/// The `Transport` trait, for middleware and for other ways of reaching a controller.
pub mod transport {
    pub use juju_api_transport::*;
}
