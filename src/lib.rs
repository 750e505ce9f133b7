//! A client for the API of Juju controllers.

mod config;
mod connection;
mod controller;
mod live;
mod login;
mod logs;
#[cfg(doctest)]
mod manual;
mod model;
mod reading;
mod store;
mod tasks;
mod values;
mod wait;

pub use juju_api_facades::{
    Call, DecodeError, Error, ErrorKind, Facade, Method, Output, RawCall, Result, WatchStart, Watcher, Wire, facade,
    facades, tags, types,
};

pub use self::config::{Config, Cookie, Credentials, Reconnect, Visit};
pub use self::connection::{Connection, ConnectionState};
pub use self::controller::{
    AddCloud, AddCredential, AddModel, AddUser, Controller, Grant, ModelReport, Offer, TemporaryModel,
};
pub use self::live::{
    ApplicationSnapshot, Change, Changes, ControllerChange, ControllerSnapshot, Diff, LiveController, LiveModel,
    MachineSnapshot, ModelSnapshot, OfferSnapshot, RelationSnapshot, RemoteApplicationSnapshot, StatusSnapshot,
    UnitSnapshot, Watch, WatchedModel,
};
pub use self::login::Migration;
pub use self::logs::{DebugLog, LogLevel, LogRecord, LogStream};
pub use self::model::{
    AddMachine, AddSecret, AddUnits, Application, AttachResource, ConfigOption, Consume, Deploy, Deployed, Expose,
    Machine, Model, Refresh, Remove, Resolve, Unit, UpdateSecret, UploadProgress, UserSecret,
};
pub use self::store::{Store, StoreError};
pub use self::tasks::{Action, Exec, Operation, Task, TaskOutcome, TaskProgress};
pub use self::wait::{Goal, Unready, Wait, WaitProgress};

/// The `Transport` trait, for middleware and for other ways of reaching a controller.
pub mod transport {
    pub use juju_api_transport::*;
}
