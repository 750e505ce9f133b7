//! The facades of the Juju API and their wire types. Use them through `juju-api`.

pub mod syntax;
pub mod tags;
