//! A fake Juju controller and test doubles.

pub mod server;
