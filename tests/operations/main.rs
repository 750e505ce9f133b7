//! `Controller` and `Model` on the fake controller. The tests in `shared` also run on Juju's own servers.

#[allow(dead_code, reason = "no one topic needs all of it")]
#[macro_use]
mod world;

mod charmhub;
#[path = "../common/mod.rs"]
mod common;
mod interruptions;
mod jaas;
mod kubernetes;
mod odd_replies;
#[path = "shared/mod.rs"]
mod operations;
mod process;
mod scripted;
mod surface;
