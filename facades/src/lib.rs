//! The facades of the Juju API and their wire types. Use them through `juju-api`.

#[doc(hidden)]
#[path = "private.rs"]
#[allow(missing_docs)]
pub mod __private;
mod bulk_error;
mod catalog;
mod error;
mod registry;
#[allow(missing_docs, reason = "most of it is public only for expansions")]
mod runtime;
mod secrets;
mod syntax;
pub mod tags;
mod values;
#[allow(missing_docs, reason = "most of it is public only for expansions")]
mod wire;

pub use bulk_error::BulkError;
use catalog::topics;
pub use catalog::{facades, types};
pub use error::{Error, ErrorKind, Result};
pub use runtime::{Call, Facade, Method, Output, RawCall, WatchStart, Watcher};
pub use wire::{DecodeError, Wire};

/// The macro is defined in `juju-api-facades`. Use it as `juju_api::facade!`, whose page is the reference.
#[macro_export]
macro_rules! facade {
    ($($declaration:tt)*) => {
        $crate::__private::declare! { $crate $($declaration)* }
    };
}

/// What a declaration's file needs.
#[allow(unused_imports)]
mod prelude {
    pub use std::time::Duration;

    pub use crate::facade;
    pub use crate::facades::*;
    pub use crate::tags::*;
    pub use crate::types::*;
}
