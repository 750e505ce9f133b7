//! Bundles: the format, and plans on the fake controller. The tests in `shared` also run on Juju's own servers.

#[allow(dead_code, reason = "no one topic needs all of it")]
#[macro_use]
#[path = "../operations/world.rs"]
mod world;

#[path = "../operations/shared"]
mod operations {
    #[allow(dead_code, reason = "no one topic needs all of it")]
    pub mod support;
}

mod bad_input;
mod charmhub;
mod format;
mod generated;
#[path = "shared/mod.rs"]
mod plans;
