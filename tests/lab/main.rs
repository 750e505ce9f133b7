//! Tests against whole Juju, with machines and running charms. `cargo xtask lab` runs them: see docs/real-servers.md.

#[allow(dead_code)]
#[path = "../operations/shared/support/charm.rs"]
mod charm;
mod lab;
mod probe;

mod browser;
mod bundles;
mod cause;
mod charms;
mod failures;
#[path = "../live/hooks.rs"]
mod hooks;
mod kubernetes;
mod neighbours;
#[cfg(feature = "ssh")]
mod operator;
mod rounds;
mod short;
mod tasks;
