//! Tests against Juju's own API servers. `cargo xtask interop` runs them: see docs/real-servers.md.

// Not every topic needs every part of the harness.
#[allow(dead_code)]
mod agent;
#[allow(dead_code)]
#[path = "../connection/relay.rs"]
mod relay;
#[allow(dead_code)]
mod server;
#[allow(dead_code)]
mod support;
#[allow(dead_code)]
#[macro_use]
mod world;

mod access;
mod administration;
mod amended_replies;
mod applications;
#[path = "bundles/mod.rs"]
mod bundles_differential;
mod charmhub;
mod commands;
mod cuts;
mod differential;
#[path = "first_facades/mod.rs"]
mod first_facades_only_2_9;
mod generated;
mod login;
mod loss;
mod loss_check;
mod names;
#[path = "../operations/shared/mod.rs"]
mod operations;
#[path = "outside_clients.rs"]
mod outside_clients_only_3_6;
#[path = "../bundle/shared/mod.rs"]
mod plans;
mod programs;
mod replay;
mod round_trip;
mod store;
#[cfg(feature = "register")]
mod store_writing;
mod syntax;
mod tour;
mod transfers;
