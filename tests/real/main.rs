//! Tests against Juju's own API servers. `cargo xtask interop` runs them: see docs/real-servers.md.

// Not every topic needs every part of the harness.
#[allow(dead_code)]
mod server;
#[allow(dead_code)]
mod support;

mod generated;
mod names;
mod replay;
mod store;
mod syntax;
